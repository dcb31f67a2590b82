"""Joins words into lines. A line ends at a column's edge, and at any gap as wide as a table's."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from ontocrawl.late import late_compile
from ontocrawl.page.pdf.words import Word

# Distances, as shares of the font size.
SMALLEST_SPACE = 0.15
WIDEST_SPACE = 1.5
WIDEST_SPACE_AFTER_LABEL = 3.5
MOST_BASELINE_SHIFT = 0.65
LEAST_RISE = 0.15
#: A superscript is at most this large beside its line.
LARGEST_SUPERSCRIPT = 0.9
#: The widest space of a justified line is at most this many times its narrowest; TeX stretches more after a comma.
MOST_STRETCH_SPREAD = 1.35

_LABEL = late_compile(r"\[\w{1,8}\]|(?:\d{1,3}|[A-Z]|[IVX]{1,4})(?:\.\d{1,2})*[.)]?|[•·▪◦●–*-]")


@dataclass(frozen=True, slots=True)
class Line:
    """`base` is the distance of the baseline from the top of the page."""

    words: list[Word]
    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool
    #: Whether it runs another way than the page's text, like a stamp in the margin.
    sideways: bool

    def is_raised(self, word: Word) -> bool:
        return word.size <= LARGEST_SUPERSCRIPT * self.size and self.base - word.base > LEAST_RISE * self.size

    def overlaps(self, other: "Line") -> bool:
        return self.left < other.right and other.left < self.right


def lines_of(words: list[Word], turn: int) -> list[Line]:
    """Join words into lines. `turn` is the direction of the page's text."""
    lines: list[Line] = []
    run: list[Word] = []
    largest: Word | None = None
    for word in words:
        if largest is not None and _continues(run, largest, word):
            if word.spaced is None:
                word.spaced = word.left - run[-1].right > SMALLEST_SPACE * max(word.size, run[-1].size)
            run.append(word)
            largest = word if word.size > largest.size else largest
        else:
            if run:
                lines.append(_line(run, turn))
            run, largest, word.spaced = [word], word, False
    return _unstretched([*lines, _line(run, turn)], turn) if run else lines


def _unstretched(lines: list[Line], turn: int) -> list[Line]:
    """Rejoin a justified line that fell into single words. Unlike a table's cells, they are evenly spaced."""
    joined: list[Line] = []
    for _, group in groupby(lines, lambda line: (round(line.base), line.size)):
        row = list(group)
        gaps = [after.left - before.right for before, after in pairwise(row)]
        is_even = len(gaps) > 1 and min(gaps) > 0 and max(gaps) < MOST_STRETCH_SPREAD * min(gaps)
        if is_even and all(" " not in line.text and any(map(str.isalpha, line.text)) for line in row[1:]):
            for line in row[1:]:
                line.words[0].spaced = True
            joined.append(_line([word for line in row for word in line.words], turn))
        else:
            joined += row
    return joined


def _continues(run: list[Word], largest: Word, word: Word) -> bool:
    size, gap = max(largest.size, word.size), word.left - run[-1].right
    if word.turn != largest.turn or abs(word.base - largest.base) > MOST_BASELINE_SHIFT * size:
        return False
    if gap <= WIDEST_SPACE * size:
        return word.left > run[-1].left - size
    return len(run) == 1 and gap <= WIDEST_SPACE_AFTER_LABEL * size and bool(_LABEL.fullmatch(run[0].text))


def _line(words: list[Word], turn: int) -> Line:
    text = "".join([" " + word.text if word.spaced else word.text for word in words])
    sizes = dict.fromkeys([word.size for word in words], 0)
    if len(sizes) > 1:
        for word in words:
            sizes[word.size] += len(word.text) if word.text[0].isalpha() else 1
    # Small capitals are drawn as capitals of two sizes.
    size = max(sizes) if text.isupper() else max(sizes, key=lambda size: sizes[size] * size**2)
    main = [word for word in words if word.size == size]
    in_bold = sum([len(word.text) for word in main if word.bold])
    bold = in_bold > 0 and in_bold > 0.8 * sum([len(word.text) for word in main])
    right = max([word.right for word in words])
    return Line(words, text, words[0].left, right, main[0].base, size, bold, words[0].turn != turn)
