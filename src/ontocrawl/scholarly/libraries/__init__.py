"""Confirms works in digital libraries, and fills their gaps from the records."""
