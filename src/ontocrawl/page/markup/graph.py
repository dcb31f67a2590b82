"""The graph of one page's markup, and the names by which a domain asks for its values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ontocrawl.page.markup.attributes import attribute_items
from ontocrawl.page.markup.inline_json import inline_items
from ontocrawl.page.markup.items import Item, Literal, Syntax, link_references
from ontocrawl.page.markup.json_ld import ItemBuilder
from ontocrawl.page.markup.main_item import MainItemFinder, completed, is_owner
from ontocrawl.page.markup.open_graph import open_graph_item
from ontocrawl.page.markup.properties import follow, plain_value, values_of
from ontocrawl.page.model import Page, Span
from ontocrawl.page.shell import is_shell

MAX_FIELDS = 5000
#: The longest path that is listed, in properties.
MAX_DEPTH = 8
#: The items of a type that are asked for a value, where only one is wanted.
MAX_RIVALS = 20
#: What stands for the main item in a field's name.
MAIN = "main"

#: The properties that only say what an item is called and looks like.
PREVIEW_KEYS = {"name", "title", "headline", "description", "image", "logo", "url", "sameas", "id", "slug", "type"}


@dataclass(frozen=True, slots=True)
class Field:
    """A plain value of the graph, with the way to it."""

    source: Syntax
    #: The type of the top item, such as `Event`; empty for a meta tag.
    type: str
    #: `location.address.addressLocality`, or a meta tag's name in lower case.
    path: str
    value: str
    #: Fields of one top item share this number. All meta tags are item 0.
    item: int
    #: Where the page shows the value, if microdata or RDFa marks it there.
    span: Span | None = None


class Markup:
    """A page's items with their references resolved. Each part is worked out when it is first asked for."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._finder = MainItemFinder(page)

    @cached_property
    def items(self) -> list[Item]:
        """The items of JSON-LD, microdata and RDFa that stand in no other. What is lost is noted in `page.limits`."""
        page = self._page
        if not (page.json_ld or page.item_scopes):
            return []
        builder = ItemBuilder(page)
        for script in page.json_ld:
            builder.add_script(script)
        marked, marked_tops = attribute_items(page)
        tops = link_references([*builder.items, *marked], [*builder.tops, *marked_tops], page.url)
        return [item for item in tops if item.properties]

    @cached_property
    def open_graph(self) -> Item | None:
        return open_graph_item(self._page)

    @cached_property
    def inline(self) -> list[Item]:
        """All items of the data that the page holds for its scripts, the outer ones first."""
        return inline_items(self._page) if self._page.data_scripts else []

    @cached_property
    def main(self) -> Item | None:
        """The item that the page is about, with all that any syntax says of it."""
        page, finder, social = self._page, self._finder, self.open_graph
        candidates = [finder.among_declared(self.items) if self.items else None]
        if page.data_scripts and ((lacks_text := is_shell(page)) or not candidates[0]):
            candidates.append(finder.among_inline(self.inline, lacks_text))
        if social and social.types and finder.names(social):
            candidates.append(social)
        found = [item for item in candidates if item]
        if not found:
            return None
        # A shop that describes itself on every page may tell of the page's product only in a lesser syntax.
        is_site = self.may_be_site(found[0])
        main = next((item for item in found if is_site and not item.is_a("Organization", "Article")), found[0])
        return completed(main, [*self.items, *found, *filter(None, [social])], page)

    @property
    def describes_a_thing(self) -> bool:
        """Whether the main item has a name, and says more than a link's preview does or a site of its owner."""
        main = self.main
        if main is None or not main.name or main.syntax is Syntax.META or is_owner(main):
            return False
        return not main.properties.keys() <= PREVIEW_KEYS

    def may_be_site(self, item: Item) -> bool:
        """Return whether an item is an organisation, and the page's heading and title put something else first."""
        return item.is_a("Organization") and not self._finder.is_headline(item)

    def has(self, name: str) -> bool:
        """Return whether any item has a value for a field's name. See `lookup`."""
        return bool(self._page.meta.get(name.lower())) or any(follow(*start) for start in self._starts(name, True))

    def lookup(self, name: str, many: bool = False) -> list[tuple[Item | None, Literal]]:
        """Return the values of a field, each with the item that has it.

        The name is a meta tag's, or a path that starts with `main` or with a type: `Event.location.name`. A type means
        the main item if that is one. Otherwise it means all top items of the type, but for those that have their own
        page elsewhere, unless `many` values are wanted.
        """
        if tags := self._page.meta.get(name.lower()):
            return [(None, Literal(value, Syntax.META)) for value in tags]
        own = self._starts(name, False)
        if not many:
            here = (start for start in own if start[0] is self.main or start[0] not in self._elsewhere)
            own = list(islice(here, MAX_RIVALS))
        found: list[tuple[Item | None, Literal]] = [found for start in own for found in follow(*start)]
        # OpenGraph's title is written for sharing, as in "Dune (2021)", so the page's heading is the better name.
        if found and found[0][1].syntax is Syntax.META and name.lower().endswith(".name"):
            return [] if any(block.level == 1 for block in self._page.blocks) else found
        return found

    def _starts(self, name: str, includes_others: bool) -> list[tuple[Item, str]]:
        """Return the items that a field's name starts from, each with the path that follows."""
        main = self.main
        if not (main or self.items):
            return []
        kind, _, path = name.lower().partition(".")
        starts = [(item, path) for item in self._by_type.get(kind, ())] if path else []
        if path and main and (kind == MAIN or main.is_a(kind)):
            return [(main, path), *(starts if includes_others else ())]
        return starts or [(item, name) for item in self._by_type.get("", ())]

    @cached_property
    def _elsewhere(self) -> set[Item]:
        return set(filter(self._finder.is_elsewhere, self.items))

    @cached_property
    def _by_type(self) -> dict[str, list[Item]]:
        found: dict[str, list[Item]] = {}
        for item in self.items:
            for kind in item.types or ("",):
                found.setdefault(kind.lower(), []).append(item)
        return found

    def fields(self) -> Iterator[Field]:
        """Yield the meta tags, then the values of each top item. An item of several types is given under each."""
        for name, values in self._page.meta.items():
            yield from (Field(Syntax.META, "", name, value, 0) for value in values)
        main = self.main
        stored = [main] if main and main.syntax is Syntax.INLINE_JSON else []
        for number, item in enumerate((*self.items, *stored), 1):
            for kind in item.types or ("",):
                for path, value in paths_of(item):
                    yield Field(value.syntax, kind, path, value.text, number, value.span)


def markup_of(page: Page) -> Markup:
    """Return the page's markup graph, which is made once."""
    if not isinstance(page.markup, Markup):
        page.markup = Markup(page)
    return page.markup


def is_empty_shell(page: Page) -> bool:
    """Return whether a page needs a browser: it is a shell for scripts, and its markup describes no thing either."""
    return is_shell(page) and not markup_of(page).describes_a_thing


def may_hide_its_site(page: Page) -> bool:
    """Return whether a page is a shell without links that describes a business, as all of an app's pages may."""
    if any(link.kind == "anchor" for link in page.links) or not is_shell(page):
        return False
    main = markup_of(page).main
    return main is not None and main.is_a("Organization")


def metadata(page: Page) -> list[Field]:
    """Return the page's meta tags and the values of its items as flat fields, at most MAX_FIELDS of them."""
    return list(islice(markup_of(page).fields(), MAX_FIELDS))


def paths_of(item: Item) -> Iterator[tuple[str, Literal]]:
    """Yield each plain value that an item leads to, with its path. An inner item is entered once, by its first path."""
    return _paths(item, (), {item})


def _paths(item: Item, path: tuple[str, ...], entered: set[Item]) -> Iterator[tuple[str, Literal]]:
    names = dict(item.spellings)
    if item.get("openingHoursSpecification"):
        names.setdefault("openinghours", "openingHours")
    for key, name in names.items():
        for value in values_of(item, key) if key == "openinghours" else item.properties.get(key, ()):
            if plain := plain_value(value):
                yield ".".join((*path, name)), plain
            if isinstance(value, Item) and value not in entered and len(path) + 1 < MAX_DEPTH:
                entered.add(value)
                yield from _paths(value, (*path, name), entered)
