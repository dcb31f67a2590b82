"""Apply what `discover` learned: known values, the captions of lists, and token rules."""
