"""The street line of a postal address, in the word orders that the world uses."""

import re
from collections.abc import Iterator
from functools import partial

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.text.word_lists import word_pattern

_words = partial(word_pattern, __package__)

_PLAIN_KINDS, _LOOSE_KINDS = _words("street_kinds"), _words("loose_street_kinds")
_LEADING_KINDS = _words("leading_street_kinds")
_GLUED_KINDS, _PARTED_KINDS = _words("glued_street_kinds"), _words("parted_street_kinds")
_UNITS = _words("units")

_CAPITAL = r"[^\W\d_a-zß-ÿ]"
_ORDINAL = r"\d{1,3}(?i: ?(?:st|nd|rd|th)|d)\b"
_WORD = rf"(?:{_ORDINAL}|(?:[dlO]['’])?{_CAPITAL}[\w'’-]*\.?(?:{_CAPITAL}\.)*)"
_JOINT = rf"(?:{_words('street_joints')} )"
_NAME = rf"{_JOINT}{{0,2}}{_WORD}(?: {_JOINT}{{0,2}}{_WORD}){{0,4}}"
_DIGITS = r"\d{1,6}(?:-?[A-Za-z]\b| 1/2|½| ?(?:bis|ter)\b)?(?: ?[-–/&] ?\d{1,5}[A-Za-z]?\b){0,2}"
_START = r"(?<![\w$£€/+-])(?<!\d[.:])(?!\d{3}-\d{4})"
_NUMBER = rf"{_START}(?:(?:No\.? ?|#)?{_DIGITS}|[NSEW]\d+ ?[NSEW]\d+|(?i:{_words('house_numbers')}))"
_LAST_NUMBER = (
    r"(?:(?i:n[or°º]?\.? ?[°º]? ?|#)?\d{1,4}(?: ?[A-Za-z]\b(?![.'’-]\w))?(?:[-–/]\w{1,4})?(?![\w:%]|[.,]\d)|s/n)"
)
_COMPASS = r"(?:[NS]\.? ?[EW]\b\.?|[NSEW]\b\.?|(?i:(?:north|south)(?:east|west)?|east|west)\b)"
_AFTER_KIND = (
    rf"\b\.?(?: (?:[NS][EW]|[NSEW])\b(?![.'’-])|,? {_COMPASS}(?![\w'’-]| (?!(?i:{_UNITS})\b){_CAPITAL}[a-z]))?"
)
_BOX = rf"(?i:(?:g\.?)?p\.? ?[o0]\.? ?(?:box|drawer)|{_words('post_boxes')})"

UNIT = (
    rf"(?:(?i:{_UNITS})(?:\b[.:]? ?|(?=\d))(?:#|No\.)? ?(?:[A-Z]{{0,2}}-?\d[\w-]*|[A-Z]\b)"
    rf"|# ?[A-Z]?-?\d[\w-]*|# ?[A-Z]\b"
    rf"|(?:{_ORDINAL}|(?i:{_words('floor_ordinals')})) (?i:floor|flr?\b\.?|level)"
    rf"|\d\d?[º°ª] ?(?i:{_words('floors')})"
    rf"|{_BOX} ?#? ?\d+)"
)
_SURE = late_compile(
    rf"{_NUMBER} (?:{_COMPASS} )?"
    rf"(?i:(?:(?:state|county|old|u\.?s\.?) )?{_words('numbered_roads')}|county road|fm|sr|us)"
    rf"\.?[ -]\d+[A-Z]?{_AFTER_KIND}"
    rf"|{_NUMBER} (?:(?:{_WORD}|\d{{1,3}}) {_JOINT}{{0,2}}){{1,4}}?(?i:{_PLAIN_KINDS})\b"
    rf"(?:\.? (?!St\.? [A-Z])(?i:{_PLAIN_KINDS}|extension|ext|place|way)\b| of the Americas| \d{{1,3}}\b(?=,))?"
    rf"{_AFTER_KIND}"
    rf"|{_NUMBER} (?:{_COMPASS} )?(?i:broadway|bowery){_AFTER_KIND}"
    rf"|{_NUMBER},? (?:{_COMPASS} )?(?i:{_words('sure_leading_street_kinds')}) {_NAME}"
    rf"|(?<![\w-])(?:{_CAPITAL}[\w-]+ )??{_CAPITAL}[\w-]+(?i:{_GLUED_KINDS})\.? ?{_LAST_NUMBER}"
    rf"|(?<!\w){_BOX} ?#? ?\d+"
)
_LIKELY = late_compile(
    rf"{_NUMBER},? (?:{_WORD} {_JOINT}{{0,2}}){{1,4}}(?i:{_PLAIN_KINDS}|{_LOOSE_KINDS})(?: \d{{1,4}}\b)?{_AFTER_KIND}"
    rf"|{_NUMBER},? (?i:{_LEADING_KINDS})\.? {_NAME}"
    rf"|(?<!\w)(?=[A-Z]|ul)(?i:{_LEADING_KINDS})(?:\.? |(?<=/)|\.){_NAME},? {_LAST_NUMBER}"
    rf"|(?<![\w-])(?:{_WORD} ){{1,2}}(?i:{_PARTED_KINDS})\.? {_LAST_NUMBER}"
)
# What passes for a street when it fills the place before a town.
_POSSIBLE = late_compile(
    rf"(?:{_NUMBER},? (?:[^\W\d_]|{_ORDINAL}|\d+ [NSEW])[\w'’.&/ -]{{1,40}}"
    rf"|{_NAME},? {_LAST_NUMBER}|\d+-\d+-\d+ {_NAME}"
    rf"|(?:{_WORD} ){{1,4}}(?i:{_PLAIN_KINDS}|{_LOOSE_KINDS}){_AFTER_KIND}|(?i:{_LEADING_KINDS})\.? {_NAME})$"
)
_UNIT_AFTER = late_compile(rf"(?:[ ,.|•·–-]{{0,3}}\n?{UNIT}){{1,3}}")
_BUILDING = rf"(?:{_WORD} ){{1,3}}{_words('buildings')}"
_UNIT_BEFORE = late_compile(rf"(?<!\w)(?:(?:(?:{UNIT}|{_BUILDING})[ ,|/–-]{{0,3}}\n?){{1,2}}|(?i:unit|shop|suite) )$")
_STREET_END = late_compile(rf"(?:(?<=\w )|(?<=\. ))(?:(?i:{_PLAIN_KINDS}|way){_AFTER_KIND}|{UNIT})")
_NOT_NAMES = late_compile(rf"(?i)\b{_words('not_streets')}\b")
_STRAY_STOP = late_compile(r"[^\W\d]{5}\.$")


def sure_streets(text: str) -> Iterator[Span]:
    """Yield the spans of the streets that can hardly be anything else."""
    return _spans(_SURE, text)


def likely_streets(text: str) -> Iterator[Span]:
    """Yield the spans of what are streets if a town follows them."""
    return _spans(_LIKELY, text)


def street_ending(text: str, start: int, end: int) -> Span | None:
    """Return the span of whatever could be a street at the end of a span."""
    match = _POSSIBLE.search(text, start, end)
    return _with_units(text, *match.span()) if match and not _NOT_NAMES.search(match[0]) else None


def end_of_street(text: str, start: int, end: int) -> int:
    """Return where the last word that closes a street ends within a span, or else the span's start."""
    return max((match.end() for match in _STREET_END.finditer(text, start, end) if match.end() < end), default=start)


def _spans(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (_with_units(text, *match.span()) for match in pattern.finditer(text) if not _NOT_NAMES.search(match[0]))


def _with_units(text: str, start: int, end: int) -> Span:
    before, after = _UNIT_BEFORE.search(text, max(start - 45, 0), start), _UNIT_AFTER.match(text, end)
    end = after.end() if after else end
    return before.start() if before else start, end - bool(_STRAY_STOP.search(text, max(end - 6, 0), end))
