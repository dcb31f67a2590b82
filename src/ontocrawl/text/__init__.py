"""Words and strings, apart from any page: folding, inflection, and word lists by language."""
