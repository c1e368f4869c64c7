"""What is special to squads, mobs and hordes, each as its own rulebook has it."""
