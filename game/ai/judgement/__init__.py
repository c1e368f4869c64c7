"""What a position is worth, by a small network that has learnt it from self-play. `docs/computer.md` has the method."""
