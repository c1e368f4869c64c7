"""What the mouse does on the table, and the panel of choices that goes with it."""
