"""Citations, front matter, BibTeX and digital libraries: the extension that ships with the engine.

The engine never imports this package. `ontocrawl.plugins.BUNDLED` names what it adds:

- `citations` and `identifiers`: the value types `citation`, `doi` and `orcid`.
- `front_matter`: the template keys `front_matter` and `in_byline`.
- `bibtex` and `bibtex_export`: the metadata fields `bibtex.*`, and the export format.
- `settling`: rereading lists with the titles that other pages know, and adding the libraries' records.
- `libraries` and `command`: `ontocrawl confirm`.
- `words`: its word lists, by language.
"""
