"""Entity resolution: linking mentions, merging their values, keeping ids, and recording changes."""
