"""One page as a domain's rules see it: its layout, its concepts, and the values that have been asked for."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct

from ontocrawl.agents import site
from ontocrawl.agents.results import Evidence, Support
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Domain, Matches
from ontocrawl.domain.concepts import Concepts
from ontocrawl.late import LazyDict
from ontocrawl.layout import headline_of, layout_of
from ontocrawl.page import OWN_REGIONS, Block, Page, Region
from ontocrawl.plugins import BUNDLED, bundled
from ontocrawl.text.scripts import letter_count
from ontocrawl.values import Found, Scan
from ontocrawl.values.types import value_type

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

#: Characters of context on each side of a quoted value.
QUOTED = 60
#: A folder is called what a concept says if that covers this share of its name.
INNER_SHARE = 0.7
#: The formats whose pages are laid out for print.
PRINTED = ("pdf", "postscript")

_UNKNOWN = object()


class Candidate(Struct, gc=False):
    """A value that a template may claim, with its line. `type` names the value type that found it."""

    found: Found
    block: Block
    type: str
    #: The weight that it loses by itself, and what it gets from the lines that are set like it.
    doubt: float = 0.0
    support: Support | None = None


class PageContext:
    """A page with a domain's concepts matched on it. All else is worked out on demand, and cached."""

    def __init__(self, page: Page, domain: Domain) -> None:
        self.page = page
        self.domain = domain
        self.layout = layout_of(page)
        self.folded = self.layout.folded
        self.scan = Scan(page)
        #: Finds the concepts in the languages of the page.
        self.matcher = domain.languages.matcher_for(self.folded, self.scan.conventions.language)
        self.matches = self.matcher.match_folded(self.folded)
        #: The label matcher and the entry of each listed candidate, by its slot and start.
        self.entries: dict[tuple[object, int], Any] = {}
        #: What the functions that run `once_per_page` have returned.
        self.results: dict[tuple[object, ...], Any] = {}
        # These hold no reference to the context, so that it is freed without the help of the garbage collector.
        #: By the name of a type, its values in each line.
        self.found: dict[str, dict[Block, list[Found]]] = LazyDict(partial(_values_by_line, self.scan))
        self._blocks_with: dict[Concepts, list[Block]] = LazyDict(partial(_blocks_with, page, self.matches))

    def clear(self) -> None:
        """Drop the cached results. They refer to the context, and such cycles cost more to collect than to break."""
        self.entries.clear()
        self.results.clear()

    def values(self, kind: str, block: Block) -> list[Found]:
        """Return the values of a type in a line. Callers must not change the list."""
        return self.found[kind][block]

    def evidence(self, found: Found, block: Block) -> Evidence:
        """Return a value's span, with a quote of the words around it in its line."""
        first, last = max(block.start, found.start - QUOTED), max(min(block.end, found.end + QUOTED), found.end)
        return Evidence(self.page.text[first:last].replace("\n", " "), found.start, found.end)

    def blocks_with(self, concepts: Concepts) -> list[Block]:
        """Return the lines in which any of the concepts occurs. Callers must not change the list."""
        return self._blocks_with[concepts]

    @cached_property
    def regions(self) -> dict[str, list[Block]]:
        """The lines of each region, and under `heading` and `headline` those of that kind."""
        found: dict[str, list[Block]] = {region: [] for region in Region}
        for block in self.page.blocks:
            found[block.region].append(block)
        found["heading"] = [block for block in self.page.blocks if block.level]
        found["headline"] = headline_of(found[Region.TOP])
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
        """The characters of the page's own text, without menus and footer. A Chinese character counts for several."""
        return letter_count("".join([block.text for region in OWN_REGIONS for block in self.regions[region]]))

    @cached_property
    def is_front(self) -> bool:
        """Whether the page is the front of a site. A folder named like a part or a list, such as /people/, is none."""
        if not site.is_front(self.page):
            return False
        words = url_words(site.file_name(self.page.url)).strip()
        spans = self.matcher.match(words).of(self.domain.inner_names)
        return not any(end - start >= INNER_SHARE * len(words) for start, end in spans)

    @cached_property
    def name(self) -> str:
        """What the site calls the page: its file name and its entry in the menu, a line each."""
        return "\n".join(site.names_of(self.page))

    @cached_property
    def name_matches(self) -> Matches:
        """The concepts in `name`."""
        return self.matcher.match(self.name)


def _values_by_line(scan: Scan, kind: str) -> dict[Block, list[Found]]:
    return LazyDict(partial(value_type(kind).find, scan))


def _blocks_with(page: Page, matches: Matches, concepts: Concepts) -> list[Block]:
    return list(dict.fromkeys([page.block_at(start) for start, _ in matches.of(concepts)]))


def once_per_page(work: Callable[[PageContext, *Arguments], T]) -> Callable[[PageContext, *Arguments], T]:
    """Cache a function's results, by its further arguments, in the context. Callers must not change them."""

    def remembered(context: PageContext, *arguments: *Arguments) -> T:
        asked = (work, *arguments)
        result: T = context.results.get(asked, _UNKNOWN)
        if result is _UNKNOWN:
            result = context.results[asked] = work(context, *arguments)
        return result

    return remembered
