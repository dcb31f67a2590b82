"""Years and plain numbers."""

import re

from ontocrawl.values.found import Found

_YEAR = re.compile(
    r"(?=[ '’‘\d-])(?:(?:(?<![\d.:#=])|(?<=\d\.\d\d\.))((?:19[5-9]|20[0-4])\d)(?!\d|\.\d)"
    r"|(?<=[A-Za-z])(?: ?['’‘]|(?<=[A-Z]{2})-?)(\d\d)(?!\w))"
)
#: Every year has them, and they are much quicker to look for.
TWO_DIGITS = re.compile(r"\d\d")
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER = re.compile(rf"(?<![\w.])(?:(\d{{1,3}}(?:,\d{{3}})+|\d{{1,15}})(\.\d+)?(?!\d)|(?i:({'|'.join(_WORDS)}))\b)")


def find_years(text: str) -> list[Found]:
    """Four digits, or with less confidence two that follow a name: PODS'09."""
    return [
        Found(*match.span(1), int(match[1]))
        if match[1]
        else Found(*match.span(2), int(match[2]) + (1900 if int(match[2]) >= 50 else 2000), 0.7)
        for match in (_YEAR.finditer(text) if TWO_DIGITS.search(text) else ())
    ]


def find_numbers(text: str) -> list[Found]:
    return [Found(*match.span(), _number(match)) for match in _NUMBER.finditer(text)]


def _number(match: re.Match[str]) -> float:
    if match[3]:
        return _WORDS.index(match[3].casefold()) + 1 if match[3].isascii() else 0
    whole = match[1].replace(",", "")
    return float(whole + match[2]) if match[2] else int(whole)
