"""Plays many battles without a window, and counts what comes of them."""
