"""Gets art painted in another process, and serves the best to hand meanwhile."""
