"""Sculpts and paints miniatures and terrain. Slow, and knows nothing of frames."""
