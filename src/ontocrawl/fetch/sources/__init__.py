"""Documents that need no request: files, folders, WARC archives and plugins' sources."""
