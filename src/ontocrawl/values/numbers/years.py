"""Years by themselves, or within a name."""

import re

from ontocrawl.values.found import Found

_YEAR = re.compile(
    r"(?=[ '’‘\d-])(?:(?:(?<![\d.:#=])|(?<=\d\.\d\d\.))((?:19[5-9]|20[0-4])\d)(?!\d|\.\d)"
    r"|(?<=[A-Za-z])(?: ?['’‘]|(?<=[A-Z]{2})-?)(\d\d)(?!\w))"
)
#: Every year has them, and they are much quicker to look for.
TWO_DIGITS = re.compile(r"\d\d")


def find_years(text: str) -> list[Found]:
    """Return years of four digits, and with less confidence those of two that follow a name: PODS'09."""
    return [
        Found(*match.span(1), int(match[1]))
        if match[1]
        else Found(*match.span(2), int(match[2]) + (1900 if int(match[2]) >= 50 else 2000), 0.7)
        for match in (_YEAR.finditer(text) if TWO_DIGITS.search(text) else ())
    ]
