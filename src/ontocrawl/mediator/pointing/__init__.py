"""What a user points at on a stored page: the entries of a list, or the right value of a slot."""
