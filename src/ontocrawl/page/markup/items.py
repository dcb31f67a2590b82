"""The nodes of the markup graph, which every syntax is read into, and the linking of their references."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from html import unescape

from ontocrawl.late import late_compile
from ontocrawl.page.composer import printed
from ontocrawl.page.markup.vocabulary import with_supertypes
from ontocrawl.page.model import Node, Span
from ontocrawl.text.memo import memoised
from ontocrawl.urls import resolve

#: The items that are read from one syntax on one page.
MAX_ITEMS = 20_000
#: Items that share an id are compared with this many earlier ones.
MAX_NAMESAKES = 8

_NAME_PROPERTIES = ("name", "headline", "title")
_TAG = late_compile(r"</?[a-zA-Z][^<>]*>")
_PREFIX = late_compile(r"[/#:]")
#: What a template engine or a script leaves where it had no value.
_PLACEHOLDER = late_compile(r"null|undefined|NaN|\[object Object\]|\{\{[^{}]*\}\}|\$\{[^{}]*\}|%%\w+%%")


class Syntax(StrEnum):
    JSON_LD = "json-ld"
    MICRODATA = "microdata"
    RDFA = "rdfa"
    META = "meta"
    INLINE_JSON = "inline-json"


@dataclass(frozen=True, slots=True)
class Literal:
    """A property's plain value, on one line and without tags."""

    text: str
    syntax: Syntax
    #: Where the page shows it, if an element with text carries it.
    span: Span | None = None
    #: The currency of a price, or the unit of a quantity, which the markup states in another property.
    unit: str | None = None
    #: The item that it sums up, if it is a whole address.
    parts: Item | None = None


@dataclass(slots=True, eq=False)
class Item:
    """A thing that the markup describes. Items may refer to each other in circles."""

    syntax: Syntax
    #: Without their vocabulary's prefix, such as `Event`.
    types: tuple[str, ...] = ()
    id: str | None = None
    #: The element that opens it, in microdata and RDFa.
    node: Node | None = None
    #: The values of each property, by its `property_key`.
    properties: dict[str, list[Item | Literal]] = field(default_factory=dict, repr=False)
    #: Each property's name as the page first spells it, by its key.
    spellings: dict[str, str] = field(default_factory=dict, repr=False)

    def add(self, name: str, value: Item | Literal | None) -> None:
        """Append a value to a property. None is ignored."""
        if value is not None:
            key = property_key(name)
            self.properties.setdefault(key, []).append(value)
            if key not in self.spellings:
                self.spellings[key] = local_name(name)

    def get(self, name: str) -> list[Item | Literal]:
        """Return a property's values as stated. Callers must not change the list."""
        return self.properties.get(property_key(name), [])

    def items(self, name: str) -> list[Item]:
        return [value for value in self.get(name) if isinstance(value, Item)]

    def literals(self, name: str) -> list[Literal]:
        return [value for value in self.get(name) if isinstance(value, Literal)]

    def text(self, *names: str) -> str:
        """Return the first plain value of the first of these properties that has one, or the empty string."""
        for name in names:
            for value in self.get(name):
                if isinstance(value, Literal):
                    return value.text
        return ""

    @property
    def name(self) -> str:
        return self.text(*_NAME_PROPERTIES)

    @property
    def names(self) -> list[str]:
        return [value.text for name in _NAME_PROPERTIES for value in self.literals(name)]

    def is_a(self, *types: str) -> bool:
        """Return whether the item has one of these types, or a schema.org subtype of one. Case is ignored."""
        return not with_supertypes(self.types).isdisjoint(map(str.lower, types))

    def children(self) -> Iterator[tuple[str, Item]]:
        """Yield the items that are values of its properties, each with the property's key."""
        for key, values in self.properties.items():
            yield from ((key, value) for value in values if isinstance(value, Item))

    def fill_from(self, other: Item, keys: Iterable[str] | None = None) -> None:
        """Take the properties that this item lacks from another, or only those with the given keys."""
        for key in other.properties if keys is None else keys:
            if key in other.properties and key not in self.properties:
                self.properties[key], self.spellings[key] = other.properties[key], other.spellings[key]


@memoised
def local_name(name: str) -> str:
    """Return `Event` for `https://schema.org/Event` or `schema:Event`."""
    return printed(_PREFIX.split(name.rstrip("/"))[-1])


@memoised
def property_key(name: str) -> str:
    """Return what `startDate`, `start_date` and `schema:startdate` have in common."""
    return local_name(name).lower().replace("_", "").replace("-", "")


def literal(written: str, syntax: Syntax, span: Span | None = None) -> Literal | None:
    """Return a value without entities, tags and line breaks, or None if it is blank or a placeholder."""
    if ("&" in written or "<" in written) and not written.startswith("http"):  # in a URL, "&copy=1" is no entity
        written = _TAG.sub(" ", unescape(unescape(written)))  # many sites escape twice
    text = printed(written)
    return Literal(text, syntax, span) if text and not _PLACEHOLDER.fullmatch(text) else None


def link_references(items: list[Item], tops: list[Item], base: str) -> list[Item]:
    """Replace each reference among `items` by the item that it names, and return the distinct `tops`.

    Descriptions that share an id become one item, unless their types or names show them to be different things:
    sites often give the page's address as the id of everything on it.
    """
    described: dict[str, list[Item]] = {}
    same: dict[Item, Item] = {}
    for item in sorted((item for item in items if item.id), key=lambda item: -len(item.properties)):
        namesakes = described.setdefault(_absolute(item.id or "", base), [])
        if first := next((other for other in namesakes if _may_be_same(item, other)), None):
            first.fill_from(item)
            first.types = first.types or item.types
            same[item] = first
        elif len(namesakes) < MAX_NAMESAKES:
            namesakes.append(item)

    def target(value: Item | Literal, key: str) -> Item | Literal:
        if isinstance(value, Item):
            return same.get(value, value)
        may_refer = key != "url" and ("#" in value.text or value.text.startswith("_:")) and " " not in value.text
        found = described.get(_absolute(value.text, base)) if may_refer else None
        return found[0] if found else value

    for item in items if described else ():
        for key, values in item.properties.items():
            values[:] = (target(value, key) for value in values)
    return list(dict.fromkeys(same.get(item, item) for item in tops))


def _absolute(identifier: str, base: str) -> str:
    return identifier if identifier.startswith(("http", "_:")) else resolve(base, identifier) or identifier


def _may_be_same(item: Item, other: Item) -> bool:
    fits_types = not item.types or not other.types or item.is_a(*other.types) or other.is_a(*item.types)
    return fits_types and (not item.names or not other.names or not set(item.names).isdisjoint(other.names))
