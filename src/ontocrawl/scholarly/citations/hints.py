"""Hints that make the tagger see titles which it would miss. Each function sets `hints` on some tokens."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ontocrawl.page import Span
from ontocrawl.scholarly.citations.announced import FEWEST_TITLES, Announced, list_of
from ontocrawl.scholarly.citations.entries import FULL_TITLE, LONGEST_TITLE, CitationEntry, title_strength
from ontocrawl.scholarly.citations.tagging.tagger import fields_of
from ontocrawl.scholarly.citations.tagging.tokens import TaggedField, TaggedLine

#: The hint on the words of a known title.
KNOWN = 1.5
#: A line is a title by itself from this strength on, and gets this hint.
SURE_TITLE, HINT = 0.6, 0.3
#: The hint on the words before "joint with".
SURE_HINT = 1.0
#: The hint for a title on the words beside authors who have none.
NEEDED = 0.3
#: Fewer words may be one person, such as a member on a roster.
FEWEST_WORDS = 4

_JOINT = re.compile(
    r"(?!(?:I|We|My|Our|This|These)\b)([^.]{12,200}?)[,.]? \(?(?:[Jj]oint (?:work )?with|(?<=\()with) [A-Z]"
)


def hint_known_titles(lines: Sequence[TaggedLine], known: Sequence[Span]) -> None:
    """Hint the words within the sorted spans of known titles."""
    for token in (token for line in lines for token in line.tokens) if known else ():
        if (at := bisect_left(known, (token.end, 0))) and known[at - 1][1] > token.start:
            token.hints, token.is_known = {"title": KNOWN}, True


def hint_bare_titles(
    runs: Sequence[Sequence[TaggedLine]], entries: Sequence[CitationEntry], announced: Announced
) -> list[TaggedLine]:
    """Hint an announced list's lines that read as titles, if more of one format do than it has entries. Return them."""
    taken = {line for entry in entries for line in entry.lines}
    sizes = Counter(list_of(entry.title.line, announced) for entry in entries)
    alike: dict[tuple[int, str], list[TaggedField]] = defaultdict(list)
    for line in (line for run in runs for line in run if line not in taken):
        if (own := list_of(line, announced)) is not None and (title := _opening_title(line)):
            alike[own, title.format].append(title)
    bare = [
        title
        for (own, _), titles in alike.items()
        if len(titles) >= max(FEWEST_TITLES, sizes[own] + 1)
        for title in titles
    ]
    for token in (token for title in bare for token in title.tokens):
        token.hints, token.is_bare = {"title": HINT}, True
    return [title.line for title in bare]


def hint_joint_works(
    runs: Sequence[Sequence[TaggedLine]], entries: Sequence[CitationEntry], announced: Announced
) -> list[TaggedLine]:
    """Hint the words before "joint with Jane Doe" in an announced list, which read like prose. Return their lines."""
    taken, hinted = {line for entry in entries for line in entry.lines}, []
    for line in (line for run in runs for line in run if line not in taken):
        if line.block and line.block.index in announced and (joint := _JOINT.match(line.block.text)):
            for token in line.tokens:
                is_title = token.start < line.block.start + joint.end(1)
                token.hints, token.is_bare = {"title": SURE_HINT if is_title else -SURE_HINT}, is_title
            hinted.append(line)
    return hinted


def hint_beside_orphans(runs: Sequence[Sequence[TaggedLine]], entries: Sequence[CitationEntry]) -> list[TaggedLine]:
    """Hint the words beside authors without a title, on the side where most entries have theirs. Return the lines."""
    sides = [authors[0].start > entry.title.start for entry in entries if (authors := entry.of("author"))]
    if not sides:
        return []
    taken, hinted = {line for entry in entries for line in entry.lines}, []
    for run in runs:
        fields = [field for line in run for field in fields_of(line)]
        for field in _beside_orphans(fields if 2 * sum(sides) < len(sides) else fields[::-1], taken):
            for token in field.tokens:
                token.hints = {**token.hints, "title": NEEDED}
            hinted.append(field.line)
    return hinted


def _beside_orphans(fields: list[TaggedField], taken: set[TaggedLine]) -> Iterator[TaggedField]:
    for at, field in enumerate(fields):
        if field.label == "author" and field.line not in taken and len(field.tokens) >= FEWEST_WORDS:
            near = (other for other in fields[at + 1 : at + 3] if other.line not in taken and other.label != "date")
            other = next(near, None)
            if other and other.label != "author" and FULL_TITLE - 1 <= len(other.tokens) <= LONGEST_TITLE:
                yield other


def _opening_title(line: TaggedLine) -> TaggedField | None:
    first = next((field for field in fields_of(line) if any(token.word.case != "-" for token in field.tokens)), None)
    if first is None or first.label != "title" or len(first.tokens) < FULL_TITLE - 1:
        return None
    return first if title_strength(first) >= SURE_TITLE else None
