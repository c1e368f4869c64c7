"""What players already own, brought in: battlemaps and stat sheets."""
