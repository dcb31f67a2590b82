"""Proposes values for a template, from the text of a page and from its markup."""
