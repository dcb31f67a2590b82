"""Joins the lines that were wrapped, and leaves apart those that were ended on purpose."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from ontocrawl.late import late_compile
from ontocrawl.page.pdf.lines import Line

# Distances, as shares of the font size.
USUAL_LEADING = 1.2
WIDEST_LEADING = 2.6
TITLE_LEADING = 2.1
LEADING_SLACK = 0.22
LEAST_INDENT = 0.5
#: Two sizes that differ by less than this share are the same.
SIZE_TOLERANCE = 0.06
SHORTEST_WRAPPED_LINE = 28
#: Without positions, a line counts as full if it has this share of the characters of the page's median line.
FULL_LINE = 0.85

BULLET = late_compile(r"[•▪◦●■▶►‣\uf0a7\uf0b7]")
_NEW_ENTRY = late_compile(rf"{BULLET.pattern}|\[\d{{1,3}}\] [A-Z]")
_UNFINISHED = late_compile(r"(?:[^\W\d]-|\b(?:of|for|and|the|in|on|de|für)|&)$")


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: list[Line]

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the part that lies in its first column."""
        lines = [line for line in self.lines if line is self.lines[0] or line.overlaps(self.lines[0])]
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        return left, lines[0].base - self.size, right, lines[-1].base


def same_size(a: float, b: float) -> bool:
    return abs(a - b) <= SIZE_TOLERANCE * max(a, b)


def paragraphs_of(lines: list[Line], title_size: float = 0.0) -> list[Paragraph]:
    """Join lines into paragraphs. Those of `title_size` are joined wherever they were broken."""
    paragraphs: list[Paragraph] = []
    for stack in _stacks(lines, title_size):
        parts = [stack] if same_size(stack[0].size, title_size) else _split(stack)
        if paragraphs and _flows_into_column(paragraphs[-1].lines[-1], stack[0]):
            paragraphs[-1].lines.extend(parts.pop(0))
        paragraphs += map(Paragraph, parts)
    return paragraphs


def plain_paragraphs(text: str) -> list[str]:
    """Return the paragraphs of a page that was not laid out. A line is joined to the next if it is full."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    full = max(FULL_LINE * median(map(len, lines or [""])), SHORTEST_WRAPPED_LINE)
    paragraphs: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        if len(before) < full or _NEW_ENTRY.match(line):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return list(map(" ".join, paragraphs))


def _stacks(lines: list[Line], title_size: float) -> list[list[Line]]:
    """Group the lines into runs in one font, each right under the one before."""
    steps = [(b.base - a.base) / a.size for a, b in pairwise(lines) if len(a.text) > 50 and a.size == b.size]
    steps = [step for step in steps if 0.9 < step < WIDEST_LEADING]
    leading = max(median(steps) if len(steps) > 3 else 0, USUAL_LEADING) + LEADING_SLACK
    stacks: list[list[Line]] = []
    for line in lines:
        if stacks and _is_under(stacks[-1][-1], line, TITLE_LEADING if same_size(line.size, title_size) else leading):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _is_under(above: Line, line: Line, leading: float) -> bool:
    if not (same_size(above.size, line.size) and above.overlaps(line)):
        return False
    same_weight = above.bold == line.bold or line.text[0].islower()
    return same_weight and 0 < line.base - above.base <= leading * line.size


def _split(stack: list[Line]) -> list[list[Line]]:
    margin = max(line.right for line in stack)
    parts = [[stack[0]]]
    for line in stack[1:]:
        if _wraps(parts[-1], line, margin):
            parts[-1].append(line)
        else:
            parts.append([line])
    return parts


def _wraps(paragraph: list[Line], line: Line, margin: float) -> bool:
    above, least = paragraph[-1], LEAST_INDENT * line.size
    if _NEW_ENTRY.match(line.text) or line.is_raised(line.words[0]):
        return False
    if _UNFINISHED.search(above.text[-6:]):
        return True
    indent = line.left - above.left
    centred = abs(indent) > least and abs(indent - (above.right - line.right)) < least
    if centred or len(above.text) < SHORTEST_WRAPPED_LINE:
        return line.text[0].islower() and "@" not in line.text and above.right > margin - least
    # Only a paragraph's first line may stand in or out.
    if abs(indent) > least and len(paragraph) > 1:
        return False
    first_word = line.words[0]
    return above.right + (first_word.right - first_word.left) + least > margin


def _flows_into_column(last: Line, first: Line) -> bool:
    is_prose = min(len(last.text), len(first.text)) >= SHORTEST_WRAPPED_LINE and same_size(last.size, first.size)
    moves_up = first.left > last.right and first.base < last.base - 5 * last.size
    return is_prose and moves_up and first.text[0].islower() and last.text[-1] not in ".!?"
