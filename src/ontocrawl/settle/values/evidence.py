"""A chosen value's evidence, as users are shown it."""

from typing import Any

from ontocrawl.store.structs import Choice

#: The `field` of a value that a user gave.
USER = "user"
#: The `field` of a value that only echoes what the other end of its relation says, to identify a mention by.
ECHO = "echo"
#: The weight at which confidence is one half.
EVEN_ODDS = 1.5
#: A claim's `field` when it rests on a page's address or verdict, which are no metadata.
_OF_THE_PAGE = (None, "url", "case")


def confidence(weight: float) -> float:
    """Return a weight on a scale from 0 to 1. It ranks values; it is not a probability."""
    return round(max(weight, 0) / (max(weight, 0) + EVEN_ODDS), 2)


def source_kind(field: str | None) -> str:
    """Return `page`, `metadata`, `library` or `user`."""
    if field == USER:
        return "user"
    if field is None or field in _OF_THE_PAGE:
        return "page"
    return "library" if field.endswith(" record") else "metadata"


def evidence_of(choice: Choice) -> dict[str, Any]:
    """Return where a value stands, the words there, and why it won."""
    return {
        "kind": source_kind(choice.field),
        "url": choice.url or None,
        "field": choice.field,
        "quote": choice.quote or None,
        "rule": choice.rule,
        "confidence": confidence(choice.weight),
        "probability": choice.probability,
    }
