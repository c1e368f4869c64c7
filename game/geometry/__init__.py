"""Shapes, the pymunk index, sweeps, sight and paths. Knows no rule."""
