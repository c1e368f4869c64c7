"""The cards and panels that stand round the table."""
