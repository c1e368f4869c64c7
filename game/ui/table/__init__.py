"""The table as it is seen: camera, miniatures, markers and motion. None of it needs a window."""
