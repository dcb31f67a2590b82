"""The head of a record, which is its name or title, and the cues that help to tell heads from other lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote

from ontocrawl.page import Block, Node, Span
from ontocrawl.page.model import node_at
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import TYPES, Found, Scan
from ontocrawl.values.lexicon import is_common_word

#: A shorter word of a name is found in an address by chance.
SHORTEST_TELLING = 4


@dataclass(slots=True, eq=False)  # never changed; not frozen, for speed
class RecordHead:
    """The name or title that opens a record."""

    start: int
    end: int
    value: str
    line: Block
    #: Set if it stands only because of the lines that are set like it: how many of those are heads, of how many.
    support: tuple[int, int] | None = None

    @property
    def node(self) -> Node:
        """The innermost element that holds the head."""
        return node_at(self.line, self.start, self.end)


class Cues:
    """What a caller knows of a page's words. This base class knows nothing; a domain's reader overrides it."""

    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.page = scan.page

    def values(self, kind: str, line: Block) -> list[Found]:
        """Return the values of a type in a line."""
        return TYPES[kind].find(self.scan, line)

    def is_label(self, line: Block) -> bool:
        """Return whether a line only says what other lines are, as a list's heading or an entry's role does."""
        return False

    def heads_list(self, line: Block) -> bool:
        """Return whether a line is the label of a list, wanted or not."""
        return False

    def opens_list(self, line: Block) -> bool:
        """Return whether a line is the label of a wanted list."""
        return False

    def entry_start(self, line: Block) -> int:
        """Return the offset after a label that opens a line, as in "Jury: ", or else the line's start."""
        return line.start

    def roles(self, start: int, end: int) -> Sequence[Span]:
        """Return the words in a span that say what an entry is."""
        return ()

    def digressions(self, start: int, end: int) -> Sequence[Span]:
        """Return the words in a span that turn from an entry to someone or something else."""
        return ()

    def organization_words(self, start: int, end: int) -> Sequence[Span]:
        """Return the words in a span that make a name an organisation's."""
        return ()


@cache
def name_label() -> re.Pattern[str]:
    """Return the pattern of a label that announces a head, such as "Project title: "."""
    return re.compile(rf"(?i:(?:\w+ )?{word_pattern(__package__, 'name_labels')} ?(?:: |： ?))")


def fills_cell(line: Block) -> bool:
    """Return whether a line is all the text of its table cell or list item."""
    return line.item is not None and (line.item.start, line.item.end) == (line.start, line.end)


def resembles(name: str, address: str) -> bool:
    """Return whether a URL or a mailbox has a word of a name."""
    squeezed = key(unquote(address.partition("@")[0])).replace(" ", "")
    words = (word for word in key(name).split() if len(word) >= SHORTEST_TELLING)
    return any(word in squeezed and not is_common_word(word) for word in words)
