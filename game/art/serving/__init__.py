"""Gets art painted in another process, and shows the best that is ready meanwhile."""
