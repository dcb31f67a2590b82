"""The changes by which a user overrules the pages: merge, split, correct, label and forget."""
