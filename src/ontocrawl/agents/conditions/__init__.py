"""The conditions that a template can put on a value, and the rules that are compiled from them."""
