"""What a short text looks like: enough to name a column, and to tell one field from its neighbours."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?(?: ?[-–] ?\d\d?)?"
_AMOUNT = r"\d[\d.,' ]*"
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)"
_KINDS = {
    "email": r"[\w.+-]+(?:@| ?[\[(]at[\])] ?)[\w-]+(?:(?:\.| ?[\[(]dot[\])] ?)[\w-]+)+",
    "website": r"(?:https?://|www\.)\S+",
    "year": r"(?:19|20)\d\d",
    "date": rf"\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{{2,4}}|(?:{_DAY} )?{_MONTH}(?: {_DAY})?,? \d{{4}}|{_MONTH} {_DAY}",
    "price": rf"{_CURRENCY} ?{_AMOUNT}|{_AMOUNT}{_CURRENCY}",
    "phone": r"(?=(?:\D*\d){7,15}$)(?:\+\d[\d ()./-]+|\(?\d{2,5}\)?[ ./-]+\d{3,4}[ .-]\d{3,4}|\d{3}-\d{4})",
    "number": rf"[-+−]?{_AMOUNT}%?",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.IGNORECASE)
_LONGEST_TYPED = 100


def kind_of(text: str) -> str | None:
    """The value type that the whole text has, if it has one."""
    match = _KIND.fullmatch(text) if len(text) <= _LONGEST_TYPED else None
    return match.lastgroup if match else None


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
