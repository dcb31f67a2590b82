"""Microdata and RDFa to items. Both mark the page's own elements, so their values have spans."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ontocrawl.page.markup.items import MAX_ITEMS, Item, Literal, Syntax, literal, local_name, property_key
from ontocrawl.page.model import Node, Page
from ontocrawl.urls import resolve

#: Properties may nest, and each then holds the text of all below it.
MAX_ELEMENT_TEXT = 5000
#: Many items may refer to one large element, which would be read again for each.
MAX_REFERRED_ELEMENTS = 50_000

_URL_ATTRIBUTES = {
    **dict.fromkeys(("a", "link", "area"), "href"),
    **dict.fromkeys(("img", "iframe", "embed", "audio", "video", "source"), "src"),
    "object": "data",
}
_VALUE_ATTRIBUTES = {"time": "datetime", "data": "value", "meter": "value"}
#: Links that mean their address. Pages put any other property on a link and mean its text, whatever the standards say.
_LINK_ENDINGS = ("url", "image", "logo", "photo", "sameas", "item", "ofpage", "map", "menu", "license", "homepage")
#: Meta tags have `property` too, but describe the page and not the item around them.
_META_PREFIXES = ("og:", "fb:", "article:", "twitter:")


@dataclass(frozen=True, slots=True)
class _Attributes:
    """The names that a syntax gives to its attributes."""

    syntax: Syntax
    scope: str
    type: str
    property: str
    ids: tuple[str, ...]


_SYNTAXES = (
    _Attributes(Syntax.MICRODATA, "itemscope", "itemtype", "itemprop", ("itemid",)),
    _Attributes(Syntax.RDFA, "typeof", "typeof", "property", ("resource", "about")),
)


def attribute_items(page: Page) -> tuple[list[Item], list[Item]]:
    """Return all items of the page's microdata and RDFa, and those among them that stand in no other."""
    readers = [_ScopeReader(page, attributes) for attributes in _SYNTAXES]
    tops = [item for reader in readers for item in reader.read()]
    return [item for reader in readers for item in reader.items], tops


class _ScopeReader:
    def __init__(self, page: Page, attributes: _Attributes) -> None:
        self._page = page
        self._attributes = attributes
        scopes = [node for node in page.item_scopes if attributes.scope in node.attrs]
        scopes = page.limited(scopes, MAX_ITEMS, "items of microdata or RDFa")
        self._by_scope = {node: self._new_item(node) for node in scopes}
        self._referred_left = MAX_REFERRED_ELEMENTS
        self.items = list(self._by_scope.values())

    def read(self) -> list[Item]:
        """Fill in the items' properties, and return the items that are no property of another."""
        owned: set[Item] = set()
        for scope, item in self._by_scope.items():
            for node in self._elements_of(scope):
                for name in self._property_names(node):
                    if inner := self._by_scope.get(node):
                        owned.add(inner)
                    item.add(name, inner or self._value(node, name))
        return [item for item in self._by_scope.values() if item not in owned]

    def _new_item(self, node: Node) -> Item:
        types = tuple(map(local_name, (node.attrs.get(self._attributes.type) or "").split()))
        identifier = next(filter(None, map(node.attrs.get, self._attributes.ids)), None)
        return Item(self._attributes.syntax, types, identifier, node)

    def _property_names(self, node: Node) -> list[str]:
        names = node.attrs.get(self._attributes.property)
        if not names and self._attributes.syntax is Syntax.RDFA and node in self._by_scope and node.parent:
            # RDFa 1.0 ties an inner item to its owner by `rel`, on its own element or on the one around it.
            names = node.attrs.get("rel") or node.parent.attrs.get("rel")
        return [name for name in names.split() if not name.startswith(_META_PREFIXES)] if names else []

    def _elements_of(self, scope: Node) -> Iterator[Node]:
        """Yield the elements that may hold an item's properties: those within it, and those that `itemref` names."""
        yield from self._within(scope.children)
        for identifier in dict.fromkeys((scope.attrs.get("itemref") or "").split()):
            for node in self._within([self._by_id[identifier]] if identifier in self._by_id else []):
                self._referred_left -= 1
                if self._referred_left < 0:
                    return
                if node is not scope:
                    yield node

    def _within(self, nodes: list[Node]) -> Iterator[Node]:
        pending = nodes[::-1]
        while pending:
            yield (node := pending.pop())
            if self._attributes.scope not in node.attrs:
                pending += reversed(node.children)

    @cached_property
    def _by_id(self) -> dict[str, Node]:
        return {identifier: node for node in list(self._page.root.walk())[::-1] if (identifier := node.attrs.get("id"))}

    def _value(self, node: Node, name: str) -> Item | Literal | None:
        page, syntax, attrs = self._page, self._attributes.syntax, node.attrs
        span = (node.start, node.end) if node.start < node.end else None
        if span and _is_struck(page, node):
            return None
        if stated := attrs.get("content") or attrs.get(_VALUE_ATTRIBUTES.get(node.tag, "")):
            return literal(stated, syntax, span)
        target = attrs.get(_URL_ATTRIBUTES.get(node.tag, "")) or (syntax is Syntax.RDFA and attrs.get("resource"))
        if target and (not span or property_key(name).endswith(_LINK_ENDINGS) or "schema.org/" in target):
            return literal(resolve(page.url, target) or "", syntax, span)
        return literal(page.text[node.start : min(node.end, node.start + MAX_ELEMENT_TEXT)], syntax, span)


def _is_struck(page: Page, node: Node) -> bool:
    """Return whether all of an element is struck through, as a former price is."""
    at = bisect_right(page.struck, node.start, key=lambda span: span[0])
    return at > 0 and node.end <= page.struck[at - 1][1]
