"""Getting about: models on foot, blocks by their steps, charges and flight."""
