"""Word lists, kept as `words/LANGUAGE/NAME.txt` in the package that uses them.

A file has one word or phrase a line, in UTF-8, and `#` starts a comment line. In a table, a line is `word = value`.
LANGUAGE is an ISO 639 code, or `mul` for what belongs to no one language. To add a language, add its folder.
"""

import re
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable


@cache
def word_list(package: str, name: str, language: str | None = None) -> tuple[str, ...]:
    """Return a list's entries as written, in one language or in all. Raise LookupError if no language has the list."""
    found = _list_files(package).get(f"{name}.txt")
    if not found:
        raise LookupError(f"{package} has no word list {name!r}")
    texts = (path.read_text(encoding="utf-8") for code, path in found.items() if language in (None, code))
    lines = (line.strip() for text in texts for line in text.splitlines())
    return tuple(dict.fromkeys(line for line in lines if line and not line.startswith("#")))


def languages_of(package: str) -> list[str]:
    """Return the languages in which a package has any list."""
    return sorted(folder.name for folder in files(package).joinpath("words").iterdir() if folder.is_dir())


@cache
def word_set(package: str, name: str, language: str | None = None) -> frozenset[str]:
    """Return a list's entries as a set."""
    return frozenset(word_list(package, name, language))


@cache
def word_table(package: str, name: str, language: str | None = None) -> dict[str, str]:
    """Return the value of each word of a table. Callers must not change it."""
    rows = (line.partition(" = ") for line in word_list(package, name, language))
    return {word: value for word, _, value in rows}


def word_pattern(package: str, name: str, language: str | None = None) -> str:
    """Return a regular expression, without capturing groups, for any entry of a list. Longer entries come first.

    An entry that ends in `*` matches any ending, as a concept's synonym does.
    """
    entries = sorted(word_table(package, name, language), key=len, reverse=True)
    patterns = (rf"{re.escape(entry[:-1])}\w*" if entry[1:].endswith("*") else re.escape(entry) for entry in entries)
    return f"(?:{'|'.join(patterns) or '(?!)'})"


@cache
def _list_files(package: str) -> dict[str, dict[str, Traversable]]:
    """Return a package's files by their name and language."""
    found: dict[str, dict[str, Traversable]] = {}
    for folder in sorted(files(package).joinpath("words").iterdir(), key=lambda folder: folder.name):
        for path in folder.iterdir() if folder.is_dir() else ():
            found.setdefault(path.name, {})[folder.name] = path
    return found
