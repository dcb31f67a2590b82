"""Site learning: what a host's other pages say of each page, and which pages form a whole."""
