"""An army, a faction, a scenario or a save as one file for a friend. `docs/sharing.md` describes it."""
