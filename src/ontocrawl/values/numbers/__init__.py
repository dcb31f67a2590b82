"""Numbers in any notation, and what is made of them: sums of money, quantities and years."""
