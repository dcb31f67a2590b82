"""Turns an entry's fields into clean values."""

from itertools import pairwise
from operator import attrgetter
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.scholarly.citations.entries import LONGEST_BADGE, CitationEntry
from ontocrawl.scholarly.citations.tagging.table import VENUE, TaggedField
from ontocrawl.scholarly.identifiers import find_dois
from ontocrawl.text.memo import memoised
from ontocrawl.values.names import split_names
from ontocrawl.values.types import IMPLIED

_WITH = late_compile(r"(?i)(?:\bwith|\bw/|co-?authors?:)\W*$")
YEAR = late_compile(r"(?<![\d.:/–-])(?:19|20)\d\d(?!\d|\.\d{4}|[–-]\d{3})")
_SHORT_YEAR = late_compile(r"(?:[A-Za-z)] ?['’‘`]|[A-Z]{2}[- ]?)(\d\d)(?![\d(:.,]\d|\w)")
_BADGE = late_compile(
    r"(?:^[(\[]|[(\[](?=[^()\[\]]*[)\]]\W*$))"
    r"(?P<venue>[A-Za-z]*[A-Z]{2}[A-Za-z&-]*) ?['’]?(?P<year>(?:19|20)?\d\d)[)\]]"
)
_SOURCE = late_compile(r"(?<= )\((?P<venue>[A-Z][^()]{2,120}?),? (?P<year>(?:19|20)\d\d)\)\W*$")
_ARCHIVED = late_compile(r"(?i)arxiv\D{0,16}(\d\d)[01]\d\.\d{4}")
_QUOTES = {"''": "''", "“": "”", '"': '"', "‘": "’", "'": "'", "«": "»", "``": "''", "„": "“", "”": "”"}
_LEADING = late_compile(r"^(?:[\s.,;:·•|*–—-]+|\[[^\]]{1,24}\]|\d{1,3}[.)] |(?i:title): )+")
_JOINT = late_compile(r"(?:, | \()joint(?: work)?(?: with [A-Z].*)?$")
_LEFT_OPEN = late_compile(r"^((?:[^ ]+ ){3,}?)\([A-Z][^()]*$")
_TRAILING = late_compile(r"(?:[\s.,;:，；。´·•|*–—(\[/-]|\[[^\[\]]{0,30}\])$")

#: Words that no label calls a venue may be one, up to so many; or so many, if they only read like a second title.
LONGEST_VENUE, LONGEST_PLAIN_VENUE = 25, 10
#: What a venue loses for each that stands before it.
LATER = 0.25
#: The probabilities from which a further line of authors counts, and a second title is no venue.
LIKELY_AUTHORS, SURE_TITLE = 0.7, 0.95

_INTRO = late_compile(
    r"(?i)^[^\w(\[]*(?:(?:paper )?(?:to appear|appear(?:s|ed|ing)|accepted|published|presented|forthcoming|in press)\b"
    r"(?: for publication| as an? \w+(?: paper)?)?,?(?: (?:in|at|to|by)\b)?:? ?"
    r"|in\b(?!-):? ?|at |(?:venue|journal|conference): |(?-i:the ))+"
)
_AFTERTHOUGHT = late_compile(r"(?i)[(\[]?\b(?:doi:|impact factor|acceptance rate|https?:).*")
_CUES = frozenset({"meeting", "periodical", "archive"})
_KIND = attrgetter("kind")
_LAST_YEAR = late_compile(r",? (?:19|20)\d\d$")
_ARCHIVE_NUMBER = late_compile(r"(?i)[ ,]*(?:arxiv)?: ?\d{4}\.\d+\S*$")
_ACRONYM = late_compile(r"\b[A-Za-z]*[A-Z][a-z]*[A-Z][A-Za-z]*")


def details_of(entry: CitationEntry) -> dict[str, Any]:
    """Return the parts of a citation that the entry's own words give."""
    after_title = " ".join(field.text for field in entry.fields if field.label != "title")
    title = entry.title.text
    venue = venue_of(entry)
    has_brackets = ")" in title or "]" in title
    if badge := (_BADGE.search(title) or (None if venue else _SOURCE.search(title))) if has_brackets else None:
        title = title[: badge.start()] + title[badge.end() :] or title
    return ({IMPLIED: "authors"} if _omits_an_author(entry) else {}) | {
        "title": clean_title(title),
        "authors": _authors(entry),
        "year": _year(entry) or (badge and _full_year(badge["year"])),
        "venue": venue or (badge and badge["venue"]),
        "link": None,
        "doi": next((found.value for found in find_dois(after_title)), None),
    }


def _omits_an_author(entry: CitationEntry) -> bool:
    """Return whether an entry names nobody, or only those "with" whom the work was written."""
    if not (authors := entry.of("author")):
        return True
    tokens, first = entry.title.tokens, authors[0].first
    edges = tokens.starts[first], tokens.ends[first]
    return any(_WITH.search(tokens.text, max(at - 16, entry.start), at) for at in edges)


def clean_title(title: str) -> str:
    """Return a title without the numbers, quotation marks and buttons around it."""
    title = _JOINT.sub("", title) if "joint" in title else title
    title = _trimmed(_LEFT_OPEN.sub(r"\1", title) if "(" in title else title)
    for opening, closing in _QUOTES.items():
        if not title.startswith(opening):
            continue
        inner = title.removeprefix(opening)
        is_one = not any(mark in inner[:-1] for mark in "“”") or (inner.find("“") < inner.find("”") and "“" in inner)
        if is_one and (last := max(inner.rfind(closing), inner.rfind('"'))) >= len(inner) - len(closing):
            return _trimmed(inner[:last])
    marks = sum(map(title.count, '"“”'))
    return _trimmed(title.strip('"“”')) if marks % 2 else title


def _trimmed(words: str) -> str:
    words = _LEADING.sub("", words) or words
    while not words[-1:].isalnum() and (end := _TRAILING.search(words, max(len(words) - 32, 1))):
        words = words[: end.start()]
    return words


def _authors(entry: CitationEntry) -> list[str]:
    """Return the names in the surest line of authors, and in the lines that continue it."""
    editors = {before for before, field in pairwise(entry.fields) if field.opening.kind == "editor"}
    fields = [field for field in entry.of("author") if field not in editors or field.start < entry.title.start]
    if not fields:
        return []
    best = max(fields, key=lambda field: field.probability * min(field.size, 4))
    alike = [f for f in fields if f.line is best.line or (f.probability > LIKELY_AUTHORS and _is_set_like(f, best))]
    names = split_names("\n".join(_parted(field) for field in alike))
    return list(dict.fromkeys(name.value for name in names))


def _is_set_like(field: TaggedField, other: TaggedField) -> bool:
    markup = field.tokens.markup
    formats = {own.format for own in markup[field.first : field.stop]}
    return not formats.isdisjoint(own.format for own in markup[other.first : other.stop])


def _parted(field: TaggedField) -> str:
    """Return the field's words, with a line feed where only markup parts two names."""
    tokens = field.tokens
    text, starts, ends, markup = tokens.text, tokens.starts, tokens.ends, tokens.markup
    words, length = [text[field.start : ends[field.first]]], 1
    for at, (last, word) in enumerate(pairwise(field.words), field.first + 1):
        length = 0 if last.after.strip(".") or last.kind == "and" else length
        is_cut = length > 1 and markup[at - 1].node is not markup[at].node and last.kind not in ("initial", "particle")
        words += "\n" if is_cut and word.case != "-" else " ", text[starts[at] : ends[at]]
        length = 1 if is_cut else length + 1
    return "".join(words)


def _year(entry: CitationEntry) -> int | None:
    for labels in (("date",), ("venue",), ("note", "genre", "publisher", "location", "volume", "author", "other")):
        for field in (field for field in entry.of(*labels) if field.label != "other" or field.size < LONGEST_VENUE):
            if year := YEAR.search(field.text):
                return int(year[0])
    sources = " ".join(field.text for field in entry.fields if field.label not in ("title", "author"))
    if short := _SHORT_YEAR.search(sources):
        return _full_year(short[1])
    return None


def _full_year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 1900 if digits > "50" else 2000)


def archived_in(words: str) -> int | None:
    """Return the year in an arXiv number, if the words have one."""
    return 2000 + int(number[1]) if (number := _ARCHIVED.search(words)) else None


def venue_of(entry: CitationEntry) -> str | None:
    """Return the entry's fullest venue, with the acronym of a badge if it lacks one."""
    venues, genres = entry.of("venue"), entry.of("genre")
    fields = (
        (genres if genres and not any(map(_is_cued, venues)) else venues)
        or [field for field in entry.of("other", "note", "title") if _may_be_venue(field, entry)]
        or entry.of("publisher")
        or _leftovers(entry)
    )
    named = {field: name for field in fields if (name := _venue_name(field.text))}
    if not named:
        return None
    if len(fields) == 1 and fields[0].label != "genre":
        return named[fields[0]]
    places = {field: at for at, field in enumerate(fields)}
    best = max(named, key=lambda field: _fullness(field) - LATER * places[field])
    if best.label == "genre" and (schools := entry.of("publisher")):
        return f"{named[best]}, {_venue_name(schools[0].text)}"
    badges = (name for field, name in named.items() if field.size <= LONGEST_BADGE and _is_badge(field, best, entry))
    acronym = next((found[0] for badge in badges if (found := _ACRONYM.search(badge))), "")
    return named[best] if acronym.lower() in named[best].lower() else f"{named[best]} ({acronym})"


def _is_badge(field: TaggedField, venue: TaggedField, entry: CitationEntry) -> bool:
    """Return whether a short field is the venue's badge. One on a later line is more often a keyword."""
    return field is not venue and (field.start < max(entry.title.start, venue.start) or field.line is venue.line)


def _is_cued(field: TaggedField) -> bool:
    return not _CUES.isdisjoint(map(_KIND, field.words))


def _may_be_venue(field: TaggedField, entry: CitationEntry) -> bool:
    if field.first < entry.title.stop or field.size >= LONGEST_VENUE:
        return False
    kinds = [word.kind for word in field.words]
    return "button" not in kinds and ("dated" in kinds or ("acronym", "year") in pairwise(kinds) or _is_cued(field))


def _leftovers(entry: CitationEntry) -> list[TaggedField]:
    """Return what else may be the venue: an acronym taken for an author, words before a date, or a second title."""
    for authors in entry.of("author"):
        *others, last = authors.words
        if others and others[-1].after == "," and last.kind in ("acronym", "dated") and len(last.folded) > 2:
            return [TaggedField.of(authors.tokens, authors.line, "venue", authors.stop - 1, authors.stop)]
    for field, following in pairwise(one for one in entry.fields if one.opening.kind != "mark"):
        opens_dated_line = (
            field.first == field.line.first and following.line is field.line and following.label == "date"
        )
        if opens_dated_line and field.label in ("other", "note", "location") and 1 < field.size <= LONGEST_PLAIN_VENUE:
            return [field]
    seconds = (field for field in entry.of("title") if field.start > entry.title.end)
    return [field for field in seconds if field.size <= LONGEST_PLAIN_VENUE and field.probability < SURE_TITLE]


def _fullness(venue: TaggedField) -> float:
    length = min(venue.size, LONGEST_BADGE + 1) / LONGEST_BADGE
    return venue.probability * (length + _is_cued(venue) + (length > 1 and venue.is_hinted(VENUE)))


@memoised
def _venue_name(words: str) -> str:
    name = _AFTERTHOUGHT.sub("", _INTRO.sub("", words)).strip(' .,;:，；。·|–—-“”"')
    if name[:1] + name[-1:] in ("()", "[]") and name.count(name[0]) == 1:
        name = name[1:-1]
    name = _LAST_YEAR.sub("", name) if name.count(" ") > 2 else name
    if name.count("(") > name.count(")"):
        name = name[1:] if name[0] == "(" else f"{name})"
    elif name.count(")") > name.count("("):
        name = name.removesuffix(")")
    return _ARCHIVE_NUMBER.sub("", name if name[:6].lower() != "arxiv:" else "arXiv").strip("[] ,.")
