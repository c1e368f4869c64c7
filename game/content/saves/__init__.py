"""Saved battles: the file (`format`), the player's folder of them (`folder`), and saving as play goes on."""
