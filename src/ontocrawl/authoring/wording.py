"""Bits of a domain and of a page, as they read in a message."""

from collections.abc import Iterable, Mapping

from ontocrawl.domain import Domain

LONGEST_QUOTE = 80
SYNONYMS_NAMED = 6


def quoted(text: str) -> str:
    words = " ".join(text.split())
    return f'"{words[: LONGEST_QUOTE - 1]}…"' if len(words) > LONGEST_QUOTE else f'"{words}"'


def synonyms_of(domain: Domain, concepts: Iterable[str]) -> str:
    synonyms = list(dict.fromkeys(synonym for concept in concepts for synonym in domain.spec.concepts[concept]))
    more = len(synonyms) - SYNONYMS_NAMED
    return ", ".join(map(quoted, synonyms[:SYNONYMS_NAMED])) + (f" and {more} more" if more > 0 else "")


def flow(value: object) -> str:
    """Return a value as a domain file would have it on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return flow(value[0]) if len(value) == 1 else "[" + ", ".join(map(flow, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else f"{value:g}" if isinstance(value, float) else str(value)
