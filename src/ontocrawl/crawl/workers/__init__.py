"""Fetching one URL and reading its document, in worker processes that never touch the database."""
