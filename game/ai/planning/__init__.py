"""Scripts that propose whole turns, and the rules of thumb that score them."""
