"""What a player wants to know before committing, worked out from the geometry of the rules, a slice a frame."""
