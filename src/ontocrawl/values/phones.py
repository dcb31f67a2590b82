"""Telephone numbers. A value is in international form where the text gives the country, else as written."""

from ontocrawl.late import late_compile
from ontocrawl.text.memo import memoised
from ontocrawl.values.found import Found

_DIGITS = late_compile(r"\d\D{0,20}\d")
_CANDIDATE = late_compile(r"(?<![\w/.=-])(?:\(?\+\s?|\()?\d[\d\s().\-‐–/]{5,22}\d(?![\w/])")
_NORTH_AMERICAN = late_compile(
    r"(?<![\d/=+])(?<!\d[.-])(?:\+?1[ .-]{0,3})?(?:\( ?[2-9]\d\d ?\)[ .-]{0,3}|[2-9]\d\d(?: ?[.\-‐‑–/] ?| ))"
    r"(?:\d{3}(?: ?[.\-‐‑–] ?| )\d{4}(?![\d]|[.-]\d)|(?<!\d )(?=[\d-]{0,6}[A-Z]{2})(?:[A-Z\d][.-]?){6}[A-Z\d]{1,3}\b)"
)
_NOT_A_NUMBER = late_compile(
    r"(?:(?:19|20)\d\d\W*)+$|\d{4}[-/.]\d\d?[-/.]\d\d?\b|\d\d?[-/.]\d\d?[-/.]\d{4}|\d{5}-\d{4}$"
    r"|(?:\d\d?\W+){3}\d\W|\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d|\d+\.\d{5,}$|97[89]-?\d"
)
# A trunk prefix or an area code in brackets, then groups of digits.
_DIALLED = late_compile(r"(?:0[1-9]\d{0,4}|\(\d{2,5}\)|1[38]00)(?:[ ./-]{0,3}\d{2,8}){1,4}$")
_CODE_BEFORE = late_compile(r"(?:\+ ?|\b00)\d{1,3}[ .-]*(?:\(0\) ?)?$")
_SECOND = late_compile(r" [/–-] (?=[+(0])")
#: A number without its country code could be some other number, though hardly if it is grouped as for dialling.
NATIONAL_CONFIDENCE, GROUPED_CONFIDENCE = 0.6, 0.9


@memoised
def find_phones(text: str) -> list[Found]:
    """Return the telephone numbers in a text, in order."""
    if not _DIGITS.search(text):
        return []
    found = []
    text = _SECOND.sub(" ; ", text)
    for match in _NORTH_AMERICAN.finditer(text):
        if not _CODE_BEFORE.search(text, max(match.start() - 9, 0), match.start()):
            number = _international(match[0]) if match[0][0] == "+" else None
            found.append(Found(*match.span(), number or match[0], 1.0 if number else GROUPED_CONFIDENCE))
            text = text[: match.start()] + ";" * len(match[0]) + text[match.end() :]
    for match in _CANDIDATE.finditer(text):
        digits = sum(map(str.isdigit, match[0]))
        if not 7 <= digits <= 16 or _NOT_A_NUMBER.match(match[0]):
            continue
        if "+" not in match[0]:
            confidence = GROUPED_CONFIDENCE if digits > 8 and _DIALLED.match(match[0]) else NATIONAL_CONFIDENCE
            found.append(Found(*match.span(), " ".join(match[0].split()), confidence))
        elif number := _international(match[0]):
            found.append(Found(*match.span(), number))
    return sorted(found, key=lambda phone: phone.start)


def _international(text: str) -> str | None:
    import phonenumbers  # slow to import, and most pages have no number

    try:
        number = phonenumbers.parse(text)
    except phonenumbers.NumberParseException:
        return None
    if not phonenumbers.is_possible_number(number):
        return None
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL)
