"""Years by themselves, or within a name."""

from ontocrawl.late import late_compile
from ontocrawl.text.memo import memoised
from ontocrawl.values.found import Found

_YEAR = late_compile(
    r"(?=[ '’‘\d-])(?:(?:(?<![\d.:#=])|(?<=\d\.\d\d\.))((?:19[5-9]|20[0-4])\d)(?!\d|\.\d)"
    r"|(?<=[A-Za-z])(?: ?['’‘]|(?<=[A-Z]{2})-?)(\d\d)(?!\w))"
)
# An earlier year looks like any number, so it must stand by itself, in brackets, or after a colon or a word for a time.
_EARLY_YEAR = late_compile(
    r"(?:^|: |\(|\b(?i:in|since|circa|ca?\.|est\.|built|born|[a-z]{2,}ed) )(1[5-8]\d\d|19[0-4]\d)(?=$|\)|[.,;](?: |$))"
)
#: Every year has them, and they are much quicker to look for.
TWO_DIGITS = late_compile(r"\d\d")


def find_years(text: str) -> list[Found]:
    """Return years of four digits, and with less confidence those of two that follow a name: PODS'09."""
    return [
        Found(*match.span(1), int(match[1]))
        if match[1]
        else Found(*match.span(2), int(match[2]) + (1900 if int(match[2]) >= 50 else 2000), 0.7)
        for match in (_YEAR.finditer(text) if TWO_DIGITS.search(text) else ())
    ]


@memoised
def find_years_of_any_age(text: str) -> list[Found]:
    """Return what `find_years` does, and the years from 1500 on that are set apart, as in "Built 1932".

    Those have no confidence, so that it takes a label to tell them from a page's or a course's number.
    """
    early = [Found(*match.span(1), int(match[1]), 0.0) for match in _EARLY_YEAR.finditer(text)] if "1" in text else []
    return sorted([*find_years(text), *early], key=lambda year: year.start) if early else find_years(text)
