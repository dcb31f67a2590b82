"""Reads the kinds of document whose parts a domain spells out."""
