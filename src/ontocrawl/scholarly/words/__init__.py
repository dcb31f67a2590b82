"""The extension's word lists, in a folder for each language. `ontocrawl.text.word_lists` has the format."""

from functools import cache

from ontocrawl.text.word_lists import languages_of, word_pattern, word_set

_PACKAGE = __name__.rpartition(".")[0]


def any_of(name: str) -> str:
    """Return a regular expression for any entry of a list, in any language."""
    return word_pattern(_PACKAGE, name)


@cache
def by_language(name: str) -> dict[str, frozenset[str]]:
    """Return a list's entries in each language that has any."""
    return {code: words for code in languages_of(_PACKAGE) if (words := word_set(_PACKAGE, name, code))}
