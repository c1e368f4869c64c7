"""Choosing and playing challenges: see docs/challenges.md."""
