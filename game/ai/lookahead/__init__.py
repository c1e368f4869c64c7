"""Rehearses the next rounds after each plan, on a simpler game that numpy can play many times at once."""
