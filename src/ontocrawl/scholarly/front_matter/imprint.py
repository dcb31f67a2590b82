"""Reads a paper's notes for its venue, its issue and its year."""

import re
from enum import IntEnum

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.scholarly.words import any_of
from ontocrawl.values.dates.precision import find_partial_dates

LONGEST_JOURNAL = 100
#: The word that says what a year dates lies within this many characters before it.
CUE_REACH = 40

_YEAR = r"(?:19|20)\d\d"
_PAGE = r"(?:pp?\. ?)?[A-Za-z]?\d[\w–-]*"
_VOLUME = late_compile(
    "|".join(
        (
            rf"\b(?i:{any_of('volumes')}\.? ?(?:\d+|[IVXLC]+\b))|\bv\. ?\d+, ?n|[第제] ?\d+ ?[卷巻권]",
            rf"\b\d{{1,4}} ?\(\d\d?(?:[-–/]\d\d?)?\)[:,] ?{_PAGE}",  # 12(3): 45-67
            rf"\b\d{{1,4}} \({_YEAR}\),? {_PAGE}",  # 12 (2020) 45-67
            rf"\({_YEAR}\),? \d{{1,4}}[:,–-] ?{_PAGE}",  # (2020) 12, 45-67
            rf"\b\d{{1,4}}[:,] ?{_PAGE}(?:\(R\))? \((?:{_YEAR}|\d+pp)\)",  # 12, 045067 (2020)
            rf"\b{_YEAR}(?: [A-Z][\w -]{{2,8}})?[;,] ?\d{{1,4}}(?:\(\d+\))?[:,] ?{_PAGE}",  # 2020 May;12:45-67
        )
    )
)
_REVIEWED = late_compile(rf"\b(?:e-?)?ISSN\b|\b(?i:{any_of('received')})\b.{{0,25}}{_YEAR}")
_MEETING = late_compile(rf"\b(?i:{any_of('meetings')})\b|\(Eds?\.\)|\bISBN\b")
# As in "SNAIL '27, May 3-5, 2027, Lyon", "SNAIL 2027 (Oral)" and "A. Quill (Ed.): SNAIL 2027".
_ACRONYM = rf"(?!IS[SB]N|IEEE\W+\d|ACM\W+\d)[A-Za-z][\w&+-]*[A-Z][\w+-]*(?: [A-Z][\w-]+)? ?(?:['’] ?\d\d|{_YEAR})\b"
_MEETING_ACRONYM = late_compile(
    rf"^({_ACRONYM})(?=, [^,]*\d.*, |\W*(?: \(?[\w ]{{4,20}}\)?)?$)|\(Eds?\.\): ({_ACRONYM})"
)
_BEFORE_JOURNAL = late_compile(r".*(?: [/|•·] (?=\w)|[”\"][.,]? |\bet al\.,? )")
_AFTER_JOURNAL = late_compile(rf"(?:[\s,;:|•·(–-]+|\b{_YEAR}\b\)?[.,]?)*$")
_WRITTEN_YEAR = late_compile(r"(?<![\d./=-])(?:19[5-9]|20[0-4])\d(?![\d/]|\.\d|-\d{3})")
_CUE = late_compile(
    rf"(?P<published>©|\b{any_of('published')})|\b(?P<received>{any_of('received')})"
    rf"|\b(?P<fetched>{any_of('fetched')})",
    re.IGNORECASE,
)


class _Standing(IntEnum):
    """How well a year stands for that of publication."""

    FETCHED = 0
    RECEIVED = 1
    STATED = 2
    PUBLISHED = 3
    OF_VENUE = 4


def find_issue(text: str, notes: list[Span]) -> list[Span]:
    """Return the span of what only a journal prints: its volume, or else its ISSN or the date of a submission."""
    others = [note for note in notes if not _MEETING.search(text, *note)]
    signs = [_VOLUME] if len(others) < len(notes) else [_VOLUME, _REVIEWED]
    return next(([match.span()] for sign in signs for note in others if (match := sign.search(text, *note))), [])


def find_venues(text: str, notes: list[Span]) -> list[Span]:
    """Return the spans of the venues that their form shows: a journal before its volume, or a meeting's acronym."""
    venues = []
    for start, end in notes:
        note = text[start:end]
        if (acronym := _MEETING_ACRONYM.search(note)) and not find_partial_dates(acronym[0], [], "month"):
            first, last = acronym.span(acronym.lastindex or 0)
        elif (volume := _VOLUME.search(note)) and not _MEETING.search(note):
            first, last = _journal_in(note[: volume.start()])
        else:
            continue
        venues += [(start + first, start + last)] if first < last else []
    return venues


def _journal_in(lead: str) -> Span:
    """Return the span of the name that ends the text before a volume. It is empty if the text says more."""
    start = before.end() if (before := _BEFORE_JOURNAL.match(lead)) else 0
    if len(lead) - start > LONGEST_JOURNAL:
        return 0, 0
    end = after.start() if (after := _AFTER_JOURNAL.search(lead, start)) else len(lead)
    return (0, 0) if any(map(str.isdigit, lead[start:end])) else (start, end)


def find_year(text: str, notes: list[Span]) -> list[Span]:
    """Return the span of the year of publication: the latest of those that stand best for it."""
    years = [
        (_standing(text[start:end], year.start() - start), year[0], year.span())
        for start, end in notes
        for year in _WRITTEN_YEAR.finditer(text, start, end)
    ]
    best = max(years, key=lambda year: year[:2], default=None)
    return [best[2]] if best and best[0] is not _Standing.FETCHED else []


def _standing(note: str, at: int) -> _Standing:
    cues = [cue for cue in _CUE.finditer(note, 0, at) if cue["fetched"] or at - cue.end() < CUE_REACH]
    if cues:
        return _Standing[(cues[-1].lastgroup or "").upper()]
    is_of_venue = _VOLUME.search(note) or _MEETING.search(note) or _MEETING_ACRONYM.search(note)
    return _Standing.OF_VENUE if is_of_venue else _Standing.STATED
