"""Writing down what came of each attempt: its URL's row, its version, its reading and its links."""
