"""Painted miniatures, terrain and sounds, all made by code."""
