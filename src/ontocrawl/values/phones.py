"""Telephone numbers. A value is in international form where the text gives the country, else as written."""

import re

from ontocrawl.values.found import Found

_CANDIDATE = re.compile(r"(?<![\w/.=-])(?:\(?\+\s?|\()?\d[\d\s().\-‐–/]{5,22}\d(?![\w/])")
_NOT_A_NUMBER = re.compile(r"(?:(?:19|20)\d\d\W*)+$|\d{4}[-/.]\d\d?[-/.]\d\d?\b|\d\d?[-/.]\d\d?[-/.]\d{4}|\d{5}-\d{4}$")
#: A number without its country code could be some other number.
NATIONAL_CONFIDENCE = 0.6


def find_phones(text: str) -> list[Found]:
    found = []
    for match in _CANDIDATE.finditer(text):
        digits = sum(map(str.isdigit, match[0]))
        if not 7 <= digits <= 16 or _NOT_A_NUMBER.match(match[0]):
            continue
        if "+" not in match[0]:
            found.append(Found(*match.span(), " ".join(match[0].split()), NATIONAL_CONFIDENCE))
        elif number := _international(match[0]):
            found.append(Found(*match.span(), number))
    return found


def _international(text: str) -> str | None:
    import phonenumbers  # slow to import, and most pages have no number

    try:
        number = phonenumbers.parse(text)
    except phonenumbers.NumberParseException:
        return None
    if not phonenumbers.is_possible_number(number):
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
