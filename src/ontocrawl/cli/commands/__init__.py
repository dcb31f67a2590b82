"""The commands. Each is a function that `ontocrawl.cli` registers, and that imports what it needs when it runs."""
