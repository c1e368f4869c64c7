"""The rules: a battle and an order in, events and a new battle out."""
