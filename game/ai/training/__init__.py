"""Trains the network from nothing: `python -m game.ai.training`. Play needs none of this, and no torch."""
