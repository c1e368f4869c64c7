"""What scores and what ends a battle: the goals as data, how each stands, and the briefing."""
