"""What a short text looks like: enough to name a column, and to tell one field from its neighbours."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?(?: ?[-–] ?\d\d?)?"
_WORDED_DATE = rf"(?:{_DAY} )?{_MONTH}(?: {_DAY})?,? \d{{4}}|{_MONTH} {_DAY}"
_AMOUNT = r"\d[\d.,' ]*"
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)"
_KINDS = {
    "email": r"[\w.+-]+(?:@| ?[\[(]at[\])] ?)[\w-]+(?:(?:\.| ?[\[(]dot[\])] ?)[\w-]+)+",
    "website": r"(?:https?://|www\.)\S+",
    "year": r"(?:19|20)\d\d",
    "date": rf"\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{{2,4}}|{_WORDED_DATE}",
    "price": rf"{_CURRENCY} ?{_AMOUNT}|{_AMOUNT}{_CURRENCY}",
    "phone": r"(?=(?:\D*\d){7,15}$)(?:\+\d[\d ()./-]+|\(?\d{2,5}\)?[ ./-]+\d{3,4}[ .-]\d{3,4}|\d{3}-\d{4})",
    "number": rf"[-+−]?{_AMOUNT}%?",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.IGNORECASE)
_WITHIN = {
    kind: re.compile(rf"(?<![^\W_])(?:{pattern.replace('){7,15}$)', '){7})')})(?<![., '])(?!\d)", re.IGNORECASE)
    for kind, pattern in _KINDS.items()
}
KINDS = tuple(_KINDS)
_LONGEST_TYPED = 100
_LETTERS, _DIGITS = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*"), re.compile(r"\d+(?:,\d{3})*")


def kind_of(text: str) -> str | None:
    """The value type that the whole text has, if it has one."""
    match = _KIND.fullmatch(text) if len(text) <= _LONGEST_TYPED else None
    return match.lastgroup if match else None


def find_kind(kind: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """The first value of a type in a span."""
    match = _WITHIN[kind].search(text, start, end)
    return match.span() if match else None


def pattern_of(text: str) -> str | None:
    """A text with digits, with `9` for each number and `a` for each run of words: `(9) 9-9`."""
    pattern, numbers = _DIGITS.subn("9", text.strip(":|, "))
    return _LETTERS.sub("a", pattern) if numbers else None


def shape_of(text: str) -> tuple[str, ...]:
    """Marks that the values of one column tend to share."""
    words = text.split() or [""]
    return (
        f"kind {kind_of(text)}",
        f"digits {any(map(str.isdigit, text))}",
        f"length {len(text).bit_length()}",
        f"capitals {all(not word[:1].islower() for word in words)}",
        f"first {words[0]}",
        f"last {words[-1]}",
    )
