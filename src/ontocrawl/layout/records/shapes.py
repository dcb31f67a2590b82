"""What a short text looks like: enough to name a column, and to tell one field from its neighbours."""

import re
from collections.abc import Callable

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.text.memo import memoised
from ontocrawl.values import Found
from ontocrawl.values.dates.days import find_dates
from ontocrawl.values.dates.precision import find_partial_dates
from ontocrawl.values.numbers.money import find_money

_AMOUNT = r"\d[\d.,' ]*"
_KINDS = {
    "email": r"[\w.+-]+(?:@| ?[\[(]at[\])] ?)[\w-]+(?:(?:\.| ?[\[(]dot[\])] ?)[\w-]+)+",
    "website": r"(?:https?://|www\.)\S+",
    "year": r"(?:19|20)\d\d",
    "phone": r"(?=(?:\D*\d){7,15}$)(?:\+\d[\d ()./-]+|\(?\d{2,5}\)?[ ./-]+\d{3,4}[ .-]\d{3,4}|\d{3}-\d{4})",
    "number": rf"[-+−]?{_AMOUNT}%?",
}
_KIND = late_compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.IGNORECASE)
_WITHIN = {
    kind: late_compile(rf"(?<![^\W_])(?:{pattern.replace('){7,15}$)', '){7})')})(?<![., '])(?!\d)", re.IGNORECASE)
    for kind, pattern in _KINDS.items()
}
KINDS = ("email", "website", "year", "date", "price", "phone", "number")
_LONGEST_TYPED = 100
_LETTERS, _DIGITS = late_compile(r"[^\W\d_]+(?: [^\W\d_]+)*"), late_compile(r"\d+(?:,\d{3})*")


def _find_dates(text: str) -> list[Found]:
    days = find_dates(text)
    return sorted([*days, *find_partial_dates(text, days, "month")], key=lambda date: date.start)


_RECOGNISERS: dict[str, Callable[[str], list[Found]]] = {"price": find_money, "date": _find_dates}


@memoised
def kind_of(text: str) -> str | None:
    """Return which of `KINDS` a whole text is, or None."""
    if len(text) > _LONGEST_TYPED:
        return None
    for kind, find in _RECOGNISERS.items() if _DIGITS.search(text) and not text.isdecimal() else ():
        if any(found.start == 0 and found.end == len(text) for found in find(text)):
            return kind
    return match.lastgroup if (match := _KIND.fullmatch(text)) else None


def find_kind(kind: str, text: str, start: int, end: int) -> Span | None:
    """Return the first value of one of `KINDS` in a span, or None."""
    if kind in _RECOGNISERS:
        values = _RECOGNISERS[kind](text[start:end]) if _DIGITS.search(text, start, end) else ()
        return next(((start + found.start, start + found.end) for found in values), None)
    return match.span() if (match := _WITHIN[kind].search(text, start, end)) else None


def pattern_of(text: str) -> str | None:
    """Return a text with `9` for each number and `a` for each run of words, or None if it has no digit."""
    pattern, numbers = _DIGITS.subn("9", text.strip(":|, "))
    return _LETTERS.sub("a", pattern) if numbers else None


def shape_of(text: str) -> tuple[str, ...]:
    """Return the marks that the values of one column tend to share."""
    words = text.split() or [""]
    return (
        f"kind {kind_of(text)}",
        f"digits {any(map(str.isdigit, text))}",
        f"length {len(text).bit_length()}",
        f"capitals {all(not word[:1].islower() for word in words)}",
        f"first {words[0]}",
        f"last {words[-1]}",
    )
