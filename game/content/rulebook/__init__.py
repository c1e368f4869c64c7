"""The rulebook: the text of every rule, and lessons that show each one through the engine."""
