"""Which URLs a crawl fetches, and in which order: the queue, its scope, budgets, priorities and traps."""
