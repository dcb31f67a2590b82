"""Reads and writes BibTeX."""
