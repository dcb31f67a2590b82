"""Choosing each slot's value from the claims of a whole's pages."""
