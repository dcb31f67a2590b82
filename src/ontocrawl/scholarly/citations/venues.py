"""Chooses an entry's venue among its fields, and cleans its name."""

import re
from itertools import pairwise

from ontocrawl.scholarly.citations.entries import LONGEST_BADGE, Entry
from ontocrawl.scholarly.citations.tagger import Field

#: Words that no label calls a venue may be one, up to so many; or so many, if they only read like a second title.
LONGEST_VENUE, LONGEST_PLAIN_VENUE = 25, 10
#: What a venue loses for each that stands before it.
LATER = 0.25

_INTRO = re.compile(
    r"(?i)^[^\w(\[]*(?:(?:paper )?(?:to appear|appear(?:s|ed|ing)|accepted|published|presented|forthcoming|in press)\b"
    r"(?: for publication| as an? \w+(?: paper)?)?,?(?: (?:in|at|to|by)\b)?:? ?"
    r"|in\b(?!-):? ?|at |(?:venue|journal|conference): |(?-i:the ))+"
)
_AFTERTHOUGHT = re.compile(r"(?i)[(\[]?\b(?:doi:|impact factor|acceptance rate|https?:).*")
_ACRONYM = re.compile(r"\b[A-Za-z]*[A-Z][a-z]*[A-Z][A-Za-z]*")


def venue_of(entry: Entry, text: str) -> str | None:
    """The fullest, with the acronym of a badge if it lacks one."""
    unlabelled = [field for field in entry.of("other", "note", "title") if _may_be_venue(field, entry)]
    fields = entry.of("genre") if entry.of("genre") and not any(map(_is_cued, entry.of("venue"))) else entry.of("venue")
    fields = fields or unlabelled or entry.of("publisher") or _leftovers(entry)
    named = {field: name for field in fields if (name := _venue_name(field.words(text)))}
    if not named:
        return None
    best = max(named, key=lambda field: _fullness(field) - LATER * fields.index(field))
    if best.label == "genre" and (schools := entry.of("publisher")):
        return f"{named[best]}, {_venue_name(schools[0].words(text))}"
    badges = (
        name for field, name in named.items() if len(field.tokens) <= LONGEST_BADGE and _is_badge(field, best, entry)
    )
    acronym = next((found[0] for badge in badges if (found := _ACRONYM.search(badge))), "")
    return named[best] if acronym.lower() in named[best].lower() else f"{named[best]} ({acronym})"


def _is_badge(field: Field, venue: Field, entry: Entry) -> bool:
    """A short line after the venue's is more often a keyword."""
    return field is not venue and (field.start < max(entry.title.start, venue.start) or field.line is venue.line)


def _is_cued(field: Field) -> bool:
    return any(token.word.kind in ("meeting", "periodical", "archive") for token in field.tokens)


def _may_be_venue(field: Field, entry: Entry) -> bool:
    kinds = [token.word.kind for token in field.tokens]
    is_dated = "dated" in kinds or ("acronym", "year") in pairwise(kinds)
    return (
        field.start >= entry.title.end
        and len(kinds) < LONGEST_VENUE
        and "button" not in kinds
        and (is_dated or _is_cued(field))
    )


def _leftovers(entry: Entry) -> list[Field]:
    """An acronym that was taken for the last author, the words before a date, or a weak second title."""
    for authors in entry.of("author"):
        *others, last = authors.tokens
        if (
            others
            and others[-1].word.after == ","
            and last.word.kind in ("acronym", "dated")
            and len(last.word.folded) > 2
        ):
            return [Field("venue", [last], authors.line)]
    for field, following in pairwise(one for one in entry.fields if one.tokens[0].word.kind != "mark"):
        opens_dated_line = (
            field.tokens[0] is field.line.tokens[0] and following.line is field.line and following.label == "date"
        )
        if (
            opens_dated_line
            and field.label in ("other", "note", "location")
            and 1 < len(field.tokens) <= LONGEST_PLAIN_VENUE
        ):
            return [field]
    seconds = (field for field in entry.of("title") if field.start > entry.title.end)
    return [field for field in seconds if len(field.tokens) <= LONGEST_PLAIN_VENUE and field.probability < 0.95]


def _fullness(venue: Field) -> float:
    length = min(len(venue.tokens), LONGEST_BADGE + 1) / LONGEST_BADGE
    return venue.probability * (length + _is_cued(venue) + (length > 1 and venue.tokens[0].is_hinted("venue")))


def _venue_name(words: str) -> str:
    name = _AFTERTHOUGHT.sub("", _INTRO.sub("", words)).strip(' .,;:，；。·|–—-“”"')
    if name[:1] + name[-1:] in ("()", "[]") and name.count(name[0]) == 1:
        name = name[1:-1]
    name = re.sub(r",? (?:19|20)\d\d$", "", name) if name.count(" ") > 2 else name
    if name.count("(") > name.count(")"):
        name = name[1:] if name[0] == "(" else f"{name})"
    elif name.count(")") > name.count("("):
        name = name.removesuffix(")")
    return re.sub(r"(?i)[ ,]*(?:arxiv)?: ?\d{4}\.\d+\S*$", "", name if name[:6].lower() != "arxiv:" else "arXiv").strip(
        "[] ,."
    )
