"""The `rabble` command."""
