"""The plural and singular of English nouns in lower case. Of a phrase, the last word is inflected."""

from collections.abc import Container
from functools import cache

from ontocrawl.text.word_lists import word_table

_SIBILANTS = ("s", "x", "z", "ch", "sh")
#: Nouns that end so are singular: "class", "campus", "thesis", "physics".
_SINGULAR_ENDINGS = ("ss", "us", "is", "ics")


def plural(noun: str) -> str:
    """Return the plural of a singular noun."""
    head, word = _split(noun)
    if irregular := word_table(__package__, "irregular_plurals").get(word):
        return head + irregular
    if word.endswith("sis"):
        return f"{noun[:-2]}es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if word.endswith(_SIBILANTS) else f"{noun}s"


def singulars(noun: str) -> list[str]:
    """Return what a noun may be the plural of, likeliest first, or nothing if it is no plural.

    Spelling alone does not decide: "stories" and "movies" each give two. A caller keeps the one that it knows.
    """
    head, word = _split(noun)
    if irregular := _irregular_singulars().get(word):
        return [head + irregular]
    if not word.endswith("s") or word.endswith(_SINGULAR_ENDINGS) or len(word) < 3:
        return []
    if word.endswith("ies"):
        return [f"{noun[:-3]}y", noun[:-1]]
    if word.endswith(("sses", "xes", "ches", "shes", "oes")):
        return [noun[:-2], noun[:-1]]
    return [noun[:-1], noun[:-2]] if word.endswith(("ses", "zes")) else [noun[:-1]]


def known_singular(noun: str, known: Container[str]) -> str | None:
    """Return the known noun of which a word is a plural, be it regular ("persons", "mechanics") or not ("people")."""
    return next((form for form in (*singulars(noun), noun.removesuffix("s")) if form != noun and form in known), None)


def is_plural(noun: str) -> bool:
    """Return whether a noun is spelled as a plural."""
    return bool(singulars(noun))


def _split(noun: str) -> tuple[str, str]:
    """Return all that stands before the last word of a phrase or an identifier, and that word."""
    start = max(noun.rfind(" "), noun.rfind("_")) + 1
    return noun[:start], noun[start:]


@cache
def _irregular_singulars() -> dict[str, str]:
    return {many: one for one, many in word_table(__package__, "irregular_plurals").items()}
