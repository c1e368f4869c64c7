"""What the mouse does on the table: one tool for each kind of decision."""
