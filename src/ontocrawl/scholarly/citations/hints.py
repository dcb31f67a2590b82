"""Authors without a title beside them suggest that the tagger took one for something else."""

from collections.abc import Iterator, Sequence

from ontocrawl.scholarly.citations.entries import FULL_TITLE, LONGEST_TITLE, Entry
from ontocrawl.scholarly.citations.tagging.tagger import Field, fields_of
from ontocrawl.scholarly.citations.tagging.tokens import Line

#: The hint for a title on the words beside such authors.
NEEDED = 0.3
#: Fewer words may be one person, such as a member on a roster.
FEWEST_WORDS = 4


def hint_beside_orphans(runs: Sequence[Sequence[Line]], entries: Sequence[Entry]) -> list[Line]:
    """Returns the lines that got a hint. The side on which most of the page's entries have their title is tried."""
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


def _beside_orphans(fields: list[Field], taken: set[Line]) -> Iterator[Field]:
    for at, field in enumerate(fields):
        if field.label == "author" and field.line not in taken and len(field.tokens) >= FEWEST_WORDS:
            near = (other for other in fields[at + 1 : at + 3] if other.line not in taken and other.label != "date")
            other = next(near, None)
            if other and other.label != "author" and FULL_TITLE - 1 <= len(other.tokens) <= LONGEST_TITLE:
                yield other
