"""Cuts a large host into shards that are settled apart, and passes between them what they need of each other."""
