"""Gives a page its verdicts: the cases fire, and trained models vote."""
