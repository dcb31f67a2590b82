"""What a user gives to a run: sources, lists of URLs, the settings file, and documents that need no request."""
