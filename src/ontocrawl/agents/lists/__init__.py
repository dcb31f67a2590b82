"""Read the lists that a template's `list_under` concepts head, from the page's record finder."""
