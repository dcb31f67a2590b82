"""Cuts lines into tokens, and notes what the markup says of each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Node, Page
from ontocrawl.scholarly.citations.tagging.table import TaggedLine, TokenMarkup, TokenTable

#: A line is read up to this many characters. Some papers have thousands of authors.
LONGEST_LINE = 100_000
#: A page is read up to this many words and marks, each of which takes a kilobyte meanwhile.
MOST_TOKENS = 300_000
#: Prose is told in steps of so many characters, in which this share of the words are in lower case, and none is a year.
PROSE_STEP, PROSE_SHARE = 150, 0.6
#: So many characters of it are read. They hold a title that looks like prose, and show the tagger that a line is none.
PROSE_READ = 250
#: A preformatted line of so many characters may go on in the next, until they have so many tokens together.
WRAPPED_AT, MOST_WRAPPED = 55, 100
#: A format is the innermost few elements around a word. Its style and role come from a few more.
FORMAT_DEPTH, STYLE_DEPTH = 3, 5
#: Raised text of up to so many characters marks a footnote.
LONGEST_FOOTNOTE_MARK = 4

_TOKEN = late_compile(
    r"""\(?[\w-]++[.,:)]*+(?=\s|$) | [·|•] | [^\s·|•]+? (?: (?=[\s·|•]|$)
    # Where a space is missing:
    | (?<=[a-z]{2}[,;])(?=[A-Z]) | (?<=[”"'][,.]|[,.][”"]|\s[,;.])(?=[A-Z])
    | (?<=[a-z]{3})(?=\([A-Za-z]{3}) | (?<=[^\s(\[])(?=\[) | (?<=[，；。、])(?![”"]) | (?<=[，。]”) )""",
    re.VERBOSE,
)
_STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "cite": "i", "a": "a", "u": "u", "sup": "s"}
_ROLES = {
    "other": late_compile(r"abstract|btn|button|links|award|\btags?\b|keyword|descr|summary|excerpt"),
    "venue": late_compile(r"venue|journal|periodical|booktitle|\bconf(?:erence)?\b"),
    "author": late_compile(r"author"),
    "title": late_compile(r"title"),
    "date": late_compile(r"year|\bdate"),
    "badge": late_compile(r"badge|abbr"),
}
_FINISHED = late_compile(r"(?:\d\)?\.|\d{4}\)?|\])$")
_START = attrgetter("start")
_SMALL_WORD = late_compile(r" [a-z]")
_YEAR = late_compile(r"(?:19|20)\d\d")
_NUMBERS = late_compile(r"\d+")


def tokens_of(text: str) -> TokenTable:
    """Return a bare text as a table of at most one line."""
    spans = [match.span() for match in _TOKEN.finditer(text, 0, LONGEST_LINE)]
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    lines = [TaggedLine(0, len(spans))] if spans else []
    return TokenTable(text, starts, ends, [TokenMarkup()], [0] * len(spans), [lines])


def tokens_in(page: Page, runs: Iterable[Iterable[Block]]) -> TokenTable:
    """Return the tokens of some runs of blocks. Preformatted lines that were wrapped are joined."""
    reader = _TokenReader(page)
    lines = [reader.lines_of(blocks) for blocks in runs]
    return TokenTable(page.text, reader.starts, reader.ends, reader.pieces, reader.piece_of, lines)


class _TokenReader:
    """Collects the columns of a page's tokens, line by line."""

    def __init__(self, page: Page) -> None:
        self._page, self._is_full = page, False
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.pieces: list[TokenMarkup] = []
        self.piece_of: list[int] = []
        self._elements: dict[Node, tuple[str, str, str]] = {}

    def lines_of(self, blocks: Iterable[Block]) -> list[TaggedLine]:
        """Add the tokens of consecutive blocks, and return the lines that have any."""
        lines: list[TaggedLine] = []
        last = None
        for block in () if self._is_full else blocks:
            first = len(self.starts)
            self._add_line(block)
            if (stop := len(self.starts)) > MOST_TOKENS:
                self._is_full = self._page.exceeds(stop, MOST_TOKENS, "words of citations")
                del self.starts[first:], self.ends[first:], self.piece_of[first:]
                break
            if last and lines and _is_wrapped(last, block) and first - lines[-1].first < MOST_WRAPPED:
                lines[-1].stop = stop
            elif stop > first:
                lines.append(TaggedLine(first, stop, block))
            last = block
        return lines

    def _add_line(self, block: Block) -> None:
        text, starts, ends = self._page.text, self.starts, self.ends
        length = _read_length(block.text)
        self._page.exceeds(length, LONGEST_LINE, "characters in a citation")
        reached = None
        for start, end, node in _pieces(block.node, block.start, block.start + min(length, LONGEST_LINE)):
            markup = self._markup(node, block)
            shortest = LONGEST_FOOTNOTE_MARK if "s" in markup.style else 0
            for match in _TOKEN.finditer(text, start, end):
                first, last = match.span()
                is_apart = reached is None or (first > reached and text[first].isalnum())
                if not is_apart and _continues(text, ends[-1], first, match[0]):
                    reached = ends[-1] = last
                elif last - first > shortest:
                    starts.append(first)
                    ends.append(reached := last)
            self.piece_of += [len(self.pieces)] * (len(starts) - len(self.piece_of))
            self.pieces.append(markup)

    def _markup(self, node: Node, block: Block) -> TokenMarkup:
        """Return the markup of the tokens in an element."""
        styles, role = "h" if block.is_declared_heading else "b" * block.bold, ""
        names: list[str] = []
        around: Node | None = node
        while around and len(names) < STYLE_DEPTH:
            if not (element := self._elements.get(around)):
                attrs = around.attrs
                element = self._elements[around] = _of_element(around.tag, attrs.get("class"), attrs.get("style"))
            style, suggested, name = element
            styles += style
            if suggested and not role and around.end - around.start <= 2 * len(block.text):
                role = suggested
            names.append(name)
            around = around.parent
        style = "".join(sorted(set(styles))) if len(styles) > 1 else styles
        return TokenMarkup(style, role, " ".join(names[:FORMAT_DEPTH]), node)


def _read_length(text: str) -> int:
    """Return how much of a line is read. Of prose that ends it, such as an abstract, the opening is enough."""
    if len(text) <= PROSE_READ + PROSE_STEP:
        return len(text)
    start = len(text)
    while start > 0 and _is_prose(text[max(start - PROSE_STEP, 0) : start]):
        start -= PROSE_STEP
    return space if (space := text.find(" ", max(start, 0) + PROSE_READ)) > 0 else len(text)


def _is_prose(text: str) -> bool:
    return len(_SMALL_WORD.findall(text)) > PROSE_SHARE * text.count(" ") and not _YEAR.search(text)


def _is_wrapped(block: Block, following: Block) -> bool:
    is_full = block.node.tag == "pre" and following.node is block.node and len(block.text) >= WRAPPED_AT
    return is_full and not _FINISHED.search(block.text, len(block.text) - 8)


def _continues(text: str, reached: int, start: int, piece: str) -> bool:
    """Return whether a piece belongs to the token that ends at `reached`, from which only markup parts it."""
    if not piece.strip(".,;:”’)") and start - reached <= 1:
        return True
    if start != reached:
        return False
    return not piece.strip('.,;:"”’)]*†') or (text[start - 1].isalnum() and (piece[0].islower() or piece[0] == "-"))


def _pieces(holder: Node, start: int, end: int) -> list[tuple[int, int, Node]]:
    """Return the parts of a span between the edges of its elements, each with its innermost element."""
    if not holder.children:
        return [(start, end, holder)]
    pieces, at, pending = [], start, [(holder, iter(children_within(holder, start, end - 1)))]
    while pending:
        node, children = pending[-1]
        for child in children:
            if child.end <= start or child.end <= child.start:
                continue
            if child.start > at:
                pieces.append((at, child.start, node))
                at = child.start
            pending.append((child, iter(child.children and children_within(child, start, end - 1))))
            break
        else:
            pending.pop()
            if (until := node.end if pending and node.end < end else end) > at:
                pieces.append((at, until, node))
                at = until
    return pieces


def children_within(node: Node, start: int, end: int) -> list[Node]:
    """Return the children that begin within a span, ends included, and the one before them."""
    first = bisect_left(node.children, start, key=_START)
    return node.children[max(first - 1, 0) : bisect_right(node.children, end, key=_START)]


@lru_cache(maxsize=4096)
def _of_element(tag: str, classes: str | None, css: str | None) -> tuple[str, str, str]:
    """Return the style of an element, the role that its names suggest, and its part of a format."""
    classes, css = classes or "", css or ""
    said = f"{tag} {classes}".lower().replace("_", " ")
    style = _STYLES.get(tag, "") + "b" * ("bold" in said + css) + "i" * ("italic" in said + css)
    role = next((role for role, pattern in _ROLES.items() if pattern.search(said)), "")
    return style, role, f"{tag}.{_NUMBERS.sub('', next(iter(classes.split()), ''))}{style}"
