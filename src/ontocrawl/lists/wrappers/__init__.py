"""Wrappers: rules, learned from a few pages of one template, that extract the fields of its other pages."""
