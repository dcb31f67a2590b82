"""A line as the tagger reads it: words, with what the markup says of each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.page import Block, Node, Page
from ontocrawl.scholarly.citations.tagging.words import WordShape, word_of

if TYPE_CHECKING:
    from ontocrawl.models.chain import Table

#: A line is read up to this many words and characters. Some papers have hundreds of authors.
MOST_WORDS, LONGEST_LINE = 800, 8000
#: A page is read up to this many words and marks, each of which takes some kilobytes meanwhile.
MOST_TOKENS = 300_000
#: A preformatted line of so many characters may go on in the next.
WRAPPED_AT = 55
#: A format is the innermost few elements around a word.
FORMAT_DEPTH = 3

_TOKEN = re.compile(
    r"""[A-Za-z][a-z]*+[.,]?(?=\s|$) | [·|•] | [^\s·|•]+? (?: (?=[\s·|•]|$)
    # Where a space is missing:
    | (?<=[a-z]{2}[,;])(?=[A-Z]) | (?<=[”"'][,.]|[,.][”"]|\s[,;.])(?=[A-Z])
    | (?<=[a-z]{3})(?=\([A-Za-z]{3}) | (?<=[^\s(\[])(?=\[) | (?<=[，；。、])(?![”"]) | (?<=[，。]”) )""",
    re.VERBOSE,
)
_STYLES = {"b": "b", "strong": "b", "i": "i", "em": "i", "cite": "i", "a": "a", "u": "u", "sup": "s"}
_ROLES = {
    "other": re.compile(r"abstract|btn|button|links|award|\btags?\b|keyword|descr|summary|excerpt"),
    "venue": re.compile(r"venue|journal|periodical|booktitle|\bconf(?:erence)?\b"),
    "author": re.compile(r"author"),
    "title": re.compile(r"title"),
    "date": re.compile(r"year|\bdate"),
    "badge": re.compile(r"badge|abbr"),
}
_FINISHED = re.compile(r"(?:\d\)?\.|\d{4}\)?|\])$")
_START = attrgetter("start")
_PROBABILITY = attrgetter("probability")
_NUMBERS = re.compile(r"\d+")


@dataclass(slots=True)
class TaggedToken:
    """A word of a line, with its markup, its hints and its label."""

    start: int
    end: int
    word: WordShape
    #: Bold, italic, a link, a heading and so on, a letter for each.
    style: str = ""
    #: What the names of the elements around it suggest.
    role: str = ""
    #: Its elements' tags and classes, which mean something on this page alone.
    format: str = ""
    #: The innermost element.
    node: Node | None = None
    #: What the rest of the page says for and against some fields. At 1, a hint overrules nearly anything.
    hints: Mapping[str, float] = field(default_factory=dict)
    #: Whether the word is in a title that is known from elsewhere.
    is_known: bool = False
    #: Whether it is in a title that only its place in an announced list shows to be one.
    is_bare: bool = False
    label: str = "other"
    opens: bool = False
    probability: float = 0.0

    def is_hinted(self, label: str) -> bool:
        return self.hints.get(label, 0) > 0


#: A start and an end among the line's tokens, and what the words between them mostly are.
Phrase = tuple[int, int, str]


class Phrasing(NamedTuple):
    """A line's phrases and sentences, and what kind of line it is."""

    kind: str
    phrases: list[Phrase]
    sentences: list[Phrase]


@dataclass(slots=True, eq=False)
class TaggedLine:
    """The tokens of a block, or of several wrapped ones."""

    tokens: list[TaggedToken]
    block: Block | None = None
    phrasing: Phrasing | None = None
    #: The features that it has from its own kind and from the lines around it.
    context: tuple[str, ...] = ()
    #: What its features say for each label of each token. Hints come on top.
    scores: "Table | None" = None
    fields: "list[TaggedField] | None" = None


class TaggedField:
    """Consecutive words with one label. Both kinds of venue are `venue` here."""

    __slots__ = ("end", "label", "line", "probability", "start", "tokens")

    def __init__(self, label: str, tokens: list[TaggedToken], line: TaggedLine) -> None:
        self.label, self.tokens, self.line = label, tokens, line
        self.start, self.end = tokens[0].start, tokens[-1].end
        self.probability: float = sum(map(_PROBABILITY, tokens)) / len(tokens)

    def words(self, text: str) -> str:
        return text[self.start : self.end].replace("\n", " ")

    @property
    def format(self) -> str:
        return self.tokens[len(self.tokens) // 2].format


def line_of(text: str) -> TaggedLine:
    """Return a bare text as a line that is yet to be tagged."""
    return TaggedLine(
        [TaggedToken(*match.span(), word_of(match[0])) for match in _TOKEN.finditer(text, 0, LONGEST_LINE)][:MOST_WORDS]
    )


def lines_in(page: Page, runs: Iterable[Iterable[Block]]) -> list[list[TaggedLine]]:
    """Return the lines with words of each run of blocks. Preformatted lines that were wrapped are joined."""
    found, room = [], MOST_TOKENS
    for blocks in runs:
        found.append(lines := _lines_of(page, blocks, room))
        room -= sum(len(line.tokens) for line in lines)
    return found


def _lines_of(page: Page, blocks: Iterable[Block], room: int) -> list[TaggedLine]:
    lines: list[TaggedLine] = []
    last = None
    for block in blocks:
        line = line_at(page, block)
        room -= len(line.tokens)
        if page.exceeds(MOST_TOKENS - room, MOST_TOKENS, "words of citations"):
            break
        if last and lines and _is_wrapped(last, block) and len(lines[-1].tokens) < MOST_WORDS // 8:
            lines[-1].tokens += line.tokens
        elif line.tokens:
            lines.append(line)
        last = block
    return lines


def _is_wrapped(block: Block, following: Block) -> bool:
    is_full = block.node.tag == "pre" and following.node is block.node and len(block.text) >= WRAPPED_AT
    return is_full and not _FINISHED.search(block.text, len(block.text) - 8)


def line_at(page: Page, block: Block) -> TaggedLine:
    """Return a block as a line that is yet to be tagged."""
    tokens: list[TaggedToken] = []
    styles_of_node: dict[Node, tuple[str, str, str]] = {}
    for start, end, node in _pieces(block):
        style, role, format = styles_of_node.get(node) or styles_of_node.setdefault(node, _style_of(node, block))
        for match in _TOKEN.finditer(page.text, start, min(end, block.start + LONGEST_LINE)):
            first, last = match.span()
            is_apart = not tokens or (first > tokens[-1].end and match[0][0].isalnum())
            if not is_apart and _continues(page.text, tokens[-1], first, match[0]):
                tokens[-1].end, tokens[-1].word = last, word_of(page.text[tokens[-1].start : last])
            elif "s" not in style or len(match[0]) > 4:
                tokens.append(TaggedToken(first, last, word_of(match[0]), style, role, format, node))
        if len(tokens) >= MOST_WORDS:
            break
    return TaggedLine(tokens[:MOST_WORDS], block)


def _continues(text: str, token: TaggedToken, start: int, piece: str) -> bool:
    """Return whether a piece belongs to the token before it, from which only markup parts it."""
    if not piece.strip(".,;:”’)") and start - token.end <= 1:
        return True
    if start != token.end:
        return False
    return not piece.strip('.,;:"”’)]*†') or (text[start - 1].isalnum() and (piece[0].islower() or piece[0] == "-"))


def _pieces(block: Block) -> Iterator[tuple[int, int, Node]]:
    """Yield the spans of a line between the edges of its elements, each with its innermost element."""
    at, pending = block.start, [(block.node, iter(_children_in(block.node, block)))]
    while pending:
        node, children = pending[-1]
        child = next(children, None)
        until = min(child.start if child else node.end if len(pending) > 1 else block.end, block.end)
        if until > at:
            yield at, until, node
            at = until
        if child:
            pending.append((child, iter(_children_in(child, block))))
        else:
            pending.pop()


def children_within(node: Node, start: int, end: int) -> list[Node]:
    """Return the children that begin within a span, ends included, and the one before them."""
    first = bisect_left(node.children, start, key=_START)
    return node.children[max(first - 1, 0) : bisect_right(node.children, end, key=_START)]


def _children_in(node: Node, block: Block) -> list[Node]:
    near = node.children and children_within(node, block.start, block.end - 1)
    return [child for child in near if child.end > max(child.start, block.start)]


def _style_of(node: Node, block: Block) -> tuple[str, str, str]:
    """Return the `style`, `role` and `format` of the tokens in an element."""
    styles, roles, names = {"h"} if block.is_declared_heading else {"b"} if block.bold else set(), [], []
    for around in islice(node.lineage(), FORMAT_DEPTH + 2):
        style, role, name = _of_element(around.tag, around.attrs.get("class") or "", around.attrs.get("style") or "")
        styles.update(style)
        if around.end - around.start <= 2 * len(block.text):
            roles.append(role)
        names.append(name)
    return "".join(sorted(styles)), next(filter(None, roles), ""), " ".join(names[:FORMAT_DEPTH])


@lru_cache(maxsize=4096)
def _of_element(tag: str, classes: str, css: str) -> tuple[str, str, str]:
    said = f"{tag} {classes}".lower().replace("_", " ")
    style = _STYLES.get(tag, "") + "b" * ("bold" in said + css) + "i" * ("italic" in said + css)
    role = next((role for role, pattern in _ROLES.items() if pattern.search(said)), "")
    return style, role, f"{tag}.{_NUMBERS.sub('', next(iter(classes.split()), ''))}{style}"
