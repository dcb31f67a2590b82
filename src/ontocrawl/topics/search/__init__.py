"""Searching the index: what a query means, how pages rank for it, and their snippets."""
