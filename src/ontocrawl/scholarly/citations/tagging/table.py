"""The tokens of a page's lines, in columns, and the lines and fields that are ranges of them."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ontocrawl.models.categorical import Categorical
from ontocrawl.models.chain import Table
from ontocrawl.page import Block, Node
from ontocrawl.scholarly.citations.tagging.words import WordShape, word_of

#: The fields that a hint can speak for or against. They are the columns of `TokenTable.hints`.
HINTED = ("title", "author", "venue")
TITLE, VENUE = HINTED.index("title"), HINTED.index("venue")
#: No real field but the authors, who are read token by token, comes near so many characters.
LONGEST_FIELD = 8000


class TokenMarkup(NamedTuple):
    """What the elements around a token say of it."""

    #: Bold, italic, a link, a heading and so on, a letter for each.
    style: str = ""
    #: What their names suggest.
    role: str = ""
    #: Their tags and classes, which mean something on this page alone.
    format: str = ""
    #: The innermost one.
    node: Node | None = None


@dataclass(slots=True, eq=False)
class TaggedLine:
    """The tokens `first:stop`, which are those of a block, or of several wrapped ones. Tagging sets the fields."""

    first: int
    stop: int
    block: Block | None = None
    fields: "list[TaggedField]" = field(default_factory=list)


class TokenTable:
    """The tokens of some runs of consecutive lines, numbered on from one line to the next. No line is empty."""

    def __init__(
        self,
        text: str,
        starts: list[int],
        ends: list[int],
        pieces: list[TokenMarkup],
        piece_of: list[int],
        runs: list[list[TaggedLine]],
    ) -> None:
        """Token `i` is `text[starts[i]:ends[i]]`, and has the markup `pieces[piece_of[i]]`."""
        self.text, self.starts, self.ends, self.runs = text, starts, ends, runs
        self.lines = [line for run in runs for line in run]
        self.line_firsts = np.array([line.first for line in self.lines], np.intp)
        self.line_sizes = np.array([line.stop - line.first for line in self.lines], np.intp)
        #: For each line, the number of its run.
        self.run_of = np.repeat(np.arange(len(runs)), list(map(len, runs)))
        #: For each token, the number of its line and its place in that.
        self.line_of = np.repeat(np.arange(len(self.lines)), self.line_sizes)
        self.place = np.arange(len(starts)) - self.line_firsts[self.line_of]

        written = Categorical.of([text[start:end] for start, end in zip(starts, ends, strict=True)])
        self.shape = Categorical(list(map(word_of, written.values)), written.codes)
        self.words: list[WordShape] = self.shape.tolist()
        self.folded, self.kind, self.case, self.before, self.after = _columns(self.shape, len(WordShape._fields))
        #: How many tokens before each one, and in all, are no mere marks or numbers.
        self.words_before = [0, *accumulate(self.case.where(lambda case: case != "-").tolist())]

        marked = Categorical(pieces, np.array(piece_of, np.intp))
        self.markup: list[TokenMarkup] = marked.tolist()
        self.style, self.role, self.format, self.node = _columns(marked, len(TokenMarkup._fields))

        #: What the rest of the page says for and against the `HINTED` fields. At 1, a hint overrules nearly anything.
        self.hints: Table = np.zeros((len(starts), len(HINTED)))
        #: Whether a token is in a title that is known from elsewhere.
        self.is_known = np.zeros(len(starts), bool)
        #: Whether it is in a title that only its place in an announced list shows to be one.
        self.is_bare = np.zeros(len(starts), bool)

        #: What a token's features say for each of the model's labels, once it has been tagged. Hints come on top.
        self.scores: Table | None = None
        self.label = Categorical(["other"], np.zeros(len(starts), np.intp))
        self.probability = np.zeros(len(starts))

    def __len__(self) -> int:
        return len(self.starts)

    def hint_title(self, places: slice, strength: float) -> None:
        """Replace the hints of some tokens with one for or against a title."""
        self.hints[places] = 0
        self.hints[places, TITLE] = strength


def _columns(rows: Categorical[Any], width: int) -> list[Categorical[Any]]:
    """Return a column for each part of a column of tuples."""
    columns = zip(*rows.values, strict=True) if rows.values else [()] * width
    return [Categorical.of(column)[rows.codes] for column in columns]


@dataclass(slots=True, eq=False)
class TaggedField:
    """The tokens `first:stop`, which have one label. Both kinds of venue are `venue` here."""

    tokens: TokenTable
    line: TaggedLine
    label: str
    first: int
    stop: int
    #: The mean of its tokens'.
    probability: float

    @classmethod
    def of(cls, tokens: TokenTable, line: TaggedLine, label: str, first: int, stop: int) -> "TaggedField":
        """Return a field of tagged tokens, whatever their own labels."""
        return cls(tokens, line, label, first, stop, float(tokens.probability[first:stop].mean()))

    @property
    def size(self) -> int:
        return self.stop - self.first

    @property
    def start(self) -> int:
        return self.tokens.starts[self.first]

    @property
    def end(self) -> int:
        return self.tokens.ends[self.stop - 1]

    @property
    def text(self) -> str:
        tokens = self.tokens
        return tokens.text[tokens.starts[self.first] : tokens.ends[self.stop - 1]][:LONGEST_FIELD].replace("\n", " ")

    @property
    def words(self) -> list[WordShape]:
        return self.tokens.words[self.first : self.stop]

    @property
    def opening(self) -> WordShape:
        return self.tokens.words[self.first]

    @property
    def is_known(self) -> bool:
        """Whether it opens in a title that is known from elsewhere."""
        return bool(self.tokens.is_known[self.first])

    @property
    def word_count(self) -> int:
        """The number of its tokens that are no mere marks or numbers."""
        return self.tokens.words_before[self.stop] - self.tokens.words_before[self.first]

    @property
    def middle(self) -> int:
        return (self.first + self.stop) // 2

    @property
    def format(self) -> str:
        return self.tokens.markup[self.middle].format

    def is_hinted(self, column: int) -> bool:
        """Return whether its first token has a hint for one of the `HINTED` fields."""
        return bool(self.tokens.hints.item(self.first, column) > 0)
