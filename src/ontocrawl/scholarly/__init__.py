"""Citations, front matter, BibTeX and digital libraries: an extension that ships with the engine."""
