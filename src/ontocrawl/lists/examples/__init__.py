"""Every entry of a page that is of one kind with a few examples."""
