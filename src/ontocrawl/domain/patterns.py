"""Users' regular expressions. They run on RE2, whose time is linear whatever the pattern."""

from functools import cache, lru_cache
from typing import Any


@cache
def compiled(pattern: str) -> Any:
    import re2  # type: ignore[import-untyped]

    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern, options)


def first_match(pattern: str, text: str) -> str | None:
    """Return the words of a pattern's first match in a text, or None if there is none."""
    # Given a string, the library spends several times as long on converting offsets as on the search.
    match = compiled(pattern).search(text.encode(errors="replace"))
    return match[0].decode(errors="replace") if match else None


@lru_cache(maxsize=20_000)
def finds(pattern: str, text: str) -> bool:
    """Return whether a pattern occurs in a text. It is meant for short texts, which recur from page to page."""
    return first_match(pattern, text) is not None


def pattern_fault(pattern: str) -> str | None:
    import re2

    try:
        compiled(pattern)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        return f"bad pattern: {reason}; the syntax is RE2's, without look-around or back-references"
    return None
