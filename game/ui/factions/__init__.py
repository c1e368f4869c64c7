"""The player's own factions: importing a stat sheet, and editing profiles. See docs/factions.md."""
