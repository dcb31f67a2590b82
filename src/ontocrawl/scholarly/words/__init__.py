"""The extension's word lists, in a folder for each language. `ontocrawl.text.word_lists` has the format."""

from ontocrawl.text.word_lists import word_pattern


def any_of(name: str) -> str:
    """Return a regular expression for any entry of a list, in any language."""
    return word_pattern(__name__.rpartition(".")[0], name)
