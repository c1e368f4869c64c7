"""One attack in two halves: the attacker builds the pool, and the target takes the hits."""
