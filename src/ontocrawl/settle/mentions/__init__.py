"""Turning wholes and the entries of lists into mentions, with their identifiers and users' judgements."""
