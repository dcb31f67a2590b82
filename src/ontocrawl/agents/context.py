"""One page as the agents see it: its concepts, and its values as far as anyone has asked for them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

from ontocrawl.agents import site
from ontocrawl.agents.results import Support
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Domain, Matches, Slot
from ontocrawl.layout import layout_of
from ontocrawl.page import OWN_REGIONS, Block, Page, Region, Span
from ontocrawl.page.tables import Grid
from ontocrawl.plugins import BUNDLED, bundled
from ontocrawl.values import Found, Scan
from ontocrawl.values.titles import is_prose
from ontocrawl.values.types import value_type

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

#: The headline is the first few of the top's most prominent lines.
HEADLINES = 3
INNER_SHARE = 0.7
PRINTED = ("pdf", "postscript")


@dataclass(slots=True)  # never changed, but freezing would triple the cost of making one
class Candidate:
    """A value where it stands. `type` names the value type that found it."""

    found: Found
    block: Block
    type: str
    #: The weight that it loses by itself, and what it gets from the lines that are set like it.
    doubt: float = 0.0
    support: Support | None = None


class PageContext:
    def __init__(self, page: Page, domain: Domain) -> None:
        self.page = page
        self.domain = domain
        self.layout = layout_of(page)
        self.folded = self.layout.folded
        self.matches = domain.matcher.match_folded(self.folded)
        self.scan = Scan(page)
        #: The card that each entry of a slot heads, by the entry's start.
        self.cards: dict[tuple[object, int], Any] = {}
        #: The stretches that cases have asked about, by name.
        self.stretches: dict[str, Any] = {}
        #: What the functions that run `once_per_view` have given.
        self.results: dict[tuple[object, ...], Any] = {}
        #: The values of a slot in a block.
        self.candidates: dict[tuple[Slot, Block], list[Candidate]] = {}
        self._values: dict[tuple[str, int], list[Found]] = {}

    def values(self, kind: str, block: Block) -> list[Found]:
        found = self._values.get((kind, block.index))
        if found is None:
            found = self._values[kind, block.index] = value_type(kind).find(self.scan, block)
        return found

    def sentence(self, block: Block, offset: int) -> Span:
        return self.layout.sentence(block, offset)

    def neighbour(self, block: Block, step: int) -> Block | None:
        return self.layout.neighbour(block, step)

    def grid(self, block: Block) -> Grid | None:
        return self.layout.grid(block)

    def blocks_with(self, concepts: tuple[str, ...]) -> list[Block]:
        return list(dict.fromkeys(self.page.block_at(start) for start, _ in self.matches.of(concepts)))

    @cached_property
    def regions(self) -> dict[str, list[Block]]:
        """The blocks of each region, and the `heading` and `headline` blocks."""
        found: dict[str, list[Block]] = {region: [] for region in Region}
        for block in self.page.blocks:
            found[block.region].append(block)
        found["heading"] = [block for block in self.page.blocks if block.level]
        headings = [block for block in found[Region.TOP] if block.level and not block.hidden]
        prominent = sorted(headings, key=lambda block: block.level)[:HEADLINES]
        prominent = [block for block in prominent if prominent[0].level > 2 or block.level <= prominent[0].level + 2]
        lines = [block for block in found[Region.TOP][:2] if len(block.text) < 150 and not is_prose(block.text)]
        has_title = any(
            block.level <= 2 and block in found[Region.TOP][: 5 if block.level == 1 else 2] for block in prominent
        )
        found["headline"] = sorted({*prominent, *(() if has_title else lines)}, key=lambda block: block.index)
        return found

    @cached_property
    def fields(self) -> dict[str, list[str]]:
        """The metadata that plugins find beside the page's markup, by lower-case name, such as `bibtex.year`."""
        found: dict[str, list[str]] = {}
        for prefix in self.domain.metadata_prefixes & BUNDLED["metadata"].keys():
            found |= {f"{prefix}.{name}": values for name, values in bundled("metadata", prefix)(self.page).items()}
        return found

    @cached_property
    def length(self) -> int:
        """The characters of the page's own text, without menus and footer."""
        return sum(len(block.text) for region in OWN_REGIONS for block in self.regions[region])

    @cached_property
    def is_front(self) -> bool:
        """A folder that is called what agents call parts and lists, such as /people/, is no site of its own."""
        if not site.is_front(self.page):
            return False
        words = url_words(site.file_name(self.page.url)).strip()
        spans = self.domain.matcher.match(words).of(self.domain.inner_names)
        return not any(end - start >= INNER_SHARE * len(words) for start, end in spans)

    @cached_property
    def name(self) -> str:
        return "\n".join(site.names_of(self.page))

    @cached_property
    def name_matches(self) -> Matches:
        return self.domain.matcher.match(self.name)


def once_per_page(work: Callable[[PageContext, *Arguments], T]) -> Callable[[PageContext, *Arguments], T]:
    """Remembers a function's result for as long as the view lasts. Callers must not change it."""

    def remembered(context: PageContext, *arguments: *Arguments) -> T:
        asked = (work, *arguments)
        if asked not in context.results:
            context.results[asked] = work(context, *arguments)
        result: T = context.results[asked]
        return result

    return remembered
