"""The stretches of a line that could be an entry's name: its elements, quotations, sentences and cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.layout import after_bullet, style_of
from ontocrawl.lists.spans import SpanIndex, TextSpan, bare
from ontocrawl.page import MARGINS, Block, Node, Span

#: Longer lines are prose; only their elements and first sentences are tried.
LONGEST_LINE = 700
#: The clarity of a phrase between full stops, and between commas.
SENTENCE, CLAUSE = 0.7, 0.5
#: The clarity of a chosen example that nothing clear bounds, and of what is cut out in the same way.
CUT = 0.95
_QUOTED = late_compile(r"(?:[\"“„«”]|‘‘|``|''|(?<!\w)['‘])(?=\S| \w)(.{3,}?)(?:[\"”“»]|’’|''|['’](?!\w))(?![^\W\d])")
_SENTENCE_END = late_compile(r"(?<!\bvs)(?<!\bDr)(?<!\bSt)\.(?: |$)|(?<=[?!]) (?=[A-Z])|\(\d{4}[a-z]?\)[.,:]? ?")
_BREAK = late_compile(r" [|–—·•-] | ?[|\[] ?|\] ?")
_CLAUSE_END = late_compile(r"[,;:] | \(")
_LINK_LIST = late_compile(r"(?: ?[\[(][^\])]{1,20}[\])])+\.?$")
_QUOTES = "\"“”„«»‘’'`"


class Phrase(NamedTuple):
    """A stretch of a line.

    `opener` and `closer` are the marks around it: `^` and `$` at its line's ends, `<` and `>` at a tag.
    """

    start: int
    end: int
    node: Node
    line: Block
    opener: str
    closer: str
    #: 1 for an element, a line or a quotation; less for what only weaker punctuation bounds.
    clarity: float
    #: Whether its line opens an element, or follows an empty line.
    fresh: bool
    #: Its table column, from 1. It is 0 outside tables, and in a cell of several lines, which may be a card in a grid.
    column: int
    #: Whether a cut that the examples taught bounds it, rather than tags or punctuation.
    is_cut: bool = False

    @property
    def is_distinct(self) -> bool:
        """Whether it is a whole element, line or quotation."""
        return self.clarity > CUT

    def as_cut(self) -> "Phrase":
        """Return the phrase as one that a taught cut bounds."""
        return self._replace(clarity=CUT, is_cut=True)


def phrases_in(span_index: SpanIndex, line: Block, cuts_clauses: bool) -> list[Phrase]:
    """Return the phrases of a line. With `cuts_clauses`, commas and colons bound phrases too."""
    text = span_index.page.text
    clarity: dict[Span, float] = {}
    for start, end, clear in _spans(span_index, line, cuts_clauses):
        span = stripped(text, start, end)
        if clear > clarity.get(span, 0) and any(map(str.isalnum, text[span[0] : span[1]])):
            clarity[span] = clear
    return [phrase(span_index, *span, clear) for span, clear in clarity.items()]


def phrase(span_index: SpanIndex, start: int, end: int, clarity: float = 1.0) -> Phrase:
    """Return a span as a phrase."""
    text, line = span_index.page.text, span_index.page.block_at(start)
    node = span_index.at(start, end).node
    before, after = text[max(line.start, start - 3) : start].strip(), text[end : min(line.end, end + 3)].strip()
    if before and before[-1] in _QUOTES:
        opener = '"'
    elif start <= after_bullet(line):
        opener = "^"
    else:
        opener = "<" if start - node.start < 2 or before[-1:].isalnum() else before[-1:]
    if after.lstrip(".,")[:1] in tuple(_QUOTES):
        closer = '"'
    elif line.end - end < 2:
        closer = "$"
    else:
        closer = ">" if node.end - end < 2 or after[:1].isalnum() else after[:1]
    cell = span_index.cell(TextSpan(start, end, node))
    column = 1 + cell[0].places[cell[1]][1] if cell and (cell[1].start, cell[1].end) == (line.start, line.end) else 0
    return Phrase(start, end, node, line, opener, closer, clarity, line.start in span_index.fresh_starts, column)


def mended(span_index: SpanIndex, part: Phrase) -> Phrase:
    """Return a phrase with the rest of its line's plain text, if nothing but an editor's stray tags cuts it off."""
    text, line, (start, end) = span_index.page.text, part.line, part[:2]

    def is_plain(node: Node) -> bool:
        return node is line.node or (node.tag in ("span", "font") and "class" not in node.attrs)

    if not is_plain(part.node) or part.closer == '"':
        return part
    before = span_index.before(start)
    if before and before.start >= line.start and before.node.tag == part.node.tag and is_plain(before.node):
        start = (
            max(before.start, after_bullet(line)) if before.node is not part.node and start - before.end < 2 else start
        )
    rest = span_index.texts_in(end + 1, line.end)
    if (
        rest
        and all(is_plain(text_span.node) for text_span in rest)
        and text[end : line.end].lstrip(",:- ")[:1].isalnum()
    ):
        end = line.end
    start, end = stripped(text, start, end)
    return part._replace(start=start, end=end)


def lines_for(span_index: SpanIndex, seeds: Sequence[Phrase], hidden: bool = False) -> list[Block]:
    """Return the lines that may hold entries.

    Menus and hidden text don't, unless they are laid out like a seed's line.
    """
    path = span_index.elements.path
    paths = {(path[seed.line.node], style_of(seed.line.node, 2)) for seed in seeds}
    return [
        line
        for line in span_index.page.blocks
        if not (line.hidden > hidden or line.region in MARGINS)
        or (path.get(line.node), style_of(line.node, 2)) in paths
    ]


def stripped(text: str, start: int, end: int) -> Span:
    """Return a span without joining punctuation, a final stop, or quotation marks around it."""
    start, end = bare(text, start, end)
    end -= text.endswith(".", start, end) and not text[max(start, end - 3) : end].isupper()
    if end - start > 2 and text[start] in _QUOTES and text[end - 1] in _QUOTES:
        return stripped(text, start + 1, end - 1)
    return start, end


def _spans(span_index: SpanIndex, line: Block, cuts_clauses: bool) -> Iterator[tuple[int, int, float]]:
    text, first = span_index.page.text, after_bullet(line)
    texts = span_index.texts_in(line.start, line.end)
    yield line.start if line.text[0] in "$€£¥#@+-−" and line.text[1:2] != " " else first, line.end, 1.0
    if links := _LINK_LIST.search(text, max(first + 1, line.end - 100), line.end):
        yield first, links.start(), 0.9
    for text_span in texts if len(texts) > 1 else ():
        node: Node | None = text_span.node
        yield max(text_span.start, first), text_span.end, 0.9
        while node is not None and node.start >= line.start and node is not line.node:
            yield max(node.start, first), min(node.end, line.end), 1.0
            node = node.parent
    if len(texts) > 2:  # a line that opens with a badge
        yield texts[1].start, line.end, 0.7
    end = min(line.end, line.start + LONGEST_LINE)
    for quoted in _QUOTED.finditer(text, first, end):
        yield *quoted.span(1), 1.0
    marks = [match.span() for pattern in (_SENTENCE_END, _BREAK) for match in pattern.finditer(text, first, end)]
    yield from _between(first, end, marks, SENTENCE)
    if cuts_clauses:
        marks += [match.span() for match in _CLAUSE_END.finditer(text, first, end)]
        marks += [(edge, edge) for text_span in texts for edge in text_span[:2] if edge > first]
        yield from _between(first, end, marks, CLAUSE)


def _between(start: int, end: int, marks: Sequence[Span], clarity: float) -> Iterator[tuple[int, int, float]]:
    """Yield the text from each mark to the next, and to the one after that."""
    cuts = [(start, start), *sorted(set(marks)), (end, end)] if marks else []
    for at, (_, since) in enumerate(cuts):
        for skipped, (until, _) in enumerate(cuts[at + 1 : at + 3]):
            if since < until:
                yield since, until, clarity - 0.3 * skipped
