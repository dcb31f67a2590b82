"""Rows, documents and communities as files for other programs."""
