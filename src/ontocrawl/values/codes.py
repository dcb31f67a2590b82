"""Catalogue codes, such as "CS 760"."""

from ontocrawl.late import late_compile
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values.found import Found
from ontocrawl.values.months import MONTHS

_CODE = late_compile(
    r"(?<![\w.-])(?P<letters>[A-Z]{2,6}(?:[/-][A-Z]{2,4})?|[A-Z][a-z]{1,3}(?:[A-Z][a-z]{0,3})?"
    rf"|{word_pattern(__package__, 'lower_case_codes')})[ -]?"
    r"(?!(?:19|20)\d\d\b)\d{3,5}[A-Za-z]?(?!\w|\.\d)"
)
_DIGITS = late_compile(r"\d\d\d")
_NOT_LETTERS = word_set(__package__, "not_codes")


@memoised
def find_codes(text: str) -> list[Found]:
    """Return the codes in a text, as they are written."""
    if not _DIGITS.search(text):
        return []
    matches = ((match, match["letters"].lower()) for match in _CODE.finditer(text))
    return [Found(*m.span(), m[0]) for m, letters in matches if letters not in _NOT_LETTERS and letters not in MONTHS]
