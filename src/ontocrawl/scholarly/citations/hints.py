"""Hints that make the tagger see titles which it would miss. Each function sets the `hints` of some tokens."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.scholarly.citations.announced import FEWEST_TITLES, Announced, list_of
from ontocrawl.scholarly.citations.entries import FULL_TITLE, LONGEST_TITLE, CitationEntry, title_strength
from ontocrawl.scholarly.citations.tagging.table import TITLE, TaggedField, TaggedLine, TokenTable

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

_JOINT = late_compile(
    r"(?!(?:I|We|My|Our|This|These)\b)([^.]{12,200}?)[,.]? \(?(?:[Jj]oint (?:work )?with|(?<=\()with) [A-Z]"
)


def hint_known_titles(tokens: TokenTable, known: Iterable[Span]) -> None:
    """Hint the words within the spans of known titles."""
    for start, end in known:
        title = slice(bisect_right(tokens.ends, start), bisect_left(tokens.starts, end))
        tokens.hint_title(title, KNOWN)
        tokens.is_known[title] = True


def hint_bare_titles(tokens: TokenTable, entries: Sequence[CitationEntry], announced: Announced) -> list[TaggedLine]:
    """Hint an announced list's lines that read as titles, if more of one format do than it has entries. Return them."""
    sizes = Counter(list_of(entry.title.line, announced) for entry in entries)
    alike: dict[tuple[int, str], list[TaggedField]] = defaultdict(list)
    for line in _left_over(tokens, entries):
        if (own := list_of(line, announced)) is not None and (title := _opening_title(line)):
            alike[own, title.format].append(title)
    bare = [
        title
        for (own, _), titles in alike.items()
        if len(titles) >= max(FEWEST_TITLES, sizes[own] + 1)
        for title in titles
    ]
    for title in bare:
        tokens.hint_title(slice(title.first, title.stop), HINT)
        tokens.is_bare[title.first : title.stop] = True
    return [title.line for title in bare]


def hint_joint_works(tokens: TokenTable, entries: Sequence[CitationEntry], announced: Announced) -> list[TaggedLine]:
    """Hint the words before "joint with Jane Doe" in an announced list, which read like prose. Return their lines."""
    hinted = []
    for line in _left_over(tokens, entries):
        if line.block and line.block.index in announced and (joint := _JOINT.match(line.block.text)):
            stop = bisect_left(tokens.starts, line.block.start + joint.end(1))
            tokens.hint_title(slice(line.first, stop), SURE_HINT)
            tokens.hint_title(slice(stop, line.stop), -SURE_HINT)
            tokens.is_bare[line.first : stop] = True
            hinted.append(line)
    return hinted


def hint_beside_orphans(tokens: TokenTable, entries: Sequence[CitationEntry]) -> list[TaggedLine]:
    """Hint the words beside authors without a title, on the side where most entries have theirs. Return the lines."""
    sides = [authors[0].first > entry.title.first for entry in entries if (authors := entry.of("author"))]
    if not sides:
        return []
    left_over, hinted = set(_left_over(tokens, entries)), []
    for run in tokens.runs:
        fields = [field for line in run for field in line.fields]
        for field in _beside_orphans(fields if 2 * sum(sides) < len(sides) else fields[::-1], left_over):
            tokens.hints[field.first : field.stop, TITLE] = NEEDED
            hinted.append(field.line)
    return hinted


def _left_over(tokens: TokenTable, entries: Sequence[CitationEntry]) -> list[TaggedLine]:
    """Return the lines that are in no entry."""
    taken = {line for entry in entries for line in entry.lines}
    return [line for line in tokens.lines if line not in taken]


def _beside_orphans(fields: list[TaggedField], left_over: set[TaggedLine]) -> Iterator[TaggedField]:
    for at, field in enumerate(fields):
        if field.label == "author" and field.line in left_over and field.size >= FEWEST_WORDS:
            near = (other for other in fields[at + 1 : at + 3] if other.line in left_over and other.label != "date")
            other = next(near, None)
            if other and other.label != "author" and FULL_TITLE - 1 <= other.size <= LONGEST_TITLE:
                yield other


def _opening_title(line: TaggedLine) -> TaggedField | None:
    first = next((field for field in line.fields if field.word_count), None)
    if first is None or first.label != "title" or first.size < FULL_TITLE - 1:
        return None
    return first if title_strength(first) >= SURE_TITLE else None
