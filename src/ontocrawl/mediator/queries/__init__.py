"""Questions to the knowledge base, answered as plain data. None of them changes it."""
