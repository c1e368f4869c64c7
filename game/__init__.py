"""Rank & Rabble. `docs/architecture.md` has the map, and says what is public."""
