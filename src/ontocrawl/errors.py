"""The error that users are meant to read, and the words that messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


class OntocrawlError(Exception):
    """Bad input or a state that the user can mend. Its message names the thing, the place and the fix."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """Return the end of a message about an unknown name: the nearest known one, or else the choices."""
    names = sorted(known)
    if close := get_close_matches(wrong.lower(), names, n=1):
        return f'did you mean "{close[0]}"?'
    if not names:
        return "none is defined"
    return "choose from " + ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
