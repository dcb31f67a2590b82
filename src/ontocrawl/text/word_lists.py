"""Word lists, kept as `words/LANGUAGE/NAME.txt` in the package that uses them.

A file has one word or phrase a line, in UTF-8, and `#` starts a comment line. In a table, a line is `word = value`.
LANGUAGE is an ISO 639 code, or `mul` for what belongs to no one language. To add a language, add its folder.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path


@cache
def word_list(package: str, name: str, language: str | None = None) -> tuple[str, ...]:
    """Return a list's entries as written, in one language or in all. Raise LookupError if no language has the list."""
    paths = {code: own[name] for code, own in _list_files(package).items() if name in own}
    if not paths:
        raise LookupError(f"{package} has no word list {name!r}")
    texts = (Path(path).read_bytes().decode() for code, path in paths.items() if language in (None, code))
    lines = (line.strip() for text in texts for line in text.splitlines())
    return tuple(dict.fromkeys(line for line in lines if line and not line.startswith("#")))


def languages_of(package: str) -> list[str]:
    """Return the languages in which a package has any list."""
    return list(_list_files(package))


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
    return alternation(word_table(package, name, language), _with_any_ending)


def alternation(words: Iterable[str], escape: Callable[[str], str] = re.escape) -> str:
    """Return a regular expression, without capturing groups, for any of some words. Longer words come first."""
    # `re` tries each alternative in turn, so those with the same first letter share one.
    by_initial: dict[str, list[str]] = {}
    for word in sorted(words, key=len, reverse=True):
        by_initial.setdefault(word[0].lower(), []).append(escape(word))
    branches = []
    for patterns in by_initial.values():
        first = patterns[0][0]
        if len(patterns) > 1 and first.isalpha() and all(pattern[0] == first for pattern in patterns):
            branches.append(f"{first}(?:{'|'.join(pattern[1:] for pattern in patterns)})")
        else:
            branches += patterns
    return f"(?:{'|'.join(branches) or '(?!)'})"


def _with_any_ending(entry: str) -> str:
    return rf"{re.escape(entry[:-1])}\w*" if entry[1:].endswith("*") else re.escape(entry)


@cache
def _list_files(package: str) -> dict[str, dict[str, str]]:
    """Return the paths of a package's files, by language and name."""
    folders = sorted(os.scandir(f"{import_module(package).__path__[0]}/words"), key=attrgetter("name"))
    lists = {folder.name: os.scandir(folder) for folder in folders if folder.is_dir()}
    return {code: {file.name.removesuffix(".txt"): file.path for file in files} for code, files in lists.items()}
