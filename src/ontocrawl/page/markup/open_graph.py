"""OpenGraph's meta tags to an item with schema.org's type and property names."""

from collections.abc import Iterable

from ontocrawl.late import late_compile
from ontocrawl.page.markup.items import Item, Syntax, literal
from ontocrawl.page.markup.vocabulary import PACKAGE
from ontocrawl.page.model import Page
from ontocrawl.text.word_lists import word_table

_SEPARATOR = late_compile(r" [-|–—·•:»]{1,2} ")


def open_graph_item(page: Page) -> Item | None:
    """Return the item that the page's OpenGraph tags describe, or None if it has none.

    Sites call all their pages articles, so that type is believed only if a time of publication is given.
    """
    if "og:title" not in page.meta and "og:type" not in page.meta:
        return None
    stated = page.meta.get("og:type", [""])[0].lower().removeprefix("og:")
    kind = word_table(PACKAGE, "open_graph_types").get(stated)
    if stated == "article" and "article:published_time" not in page.meta:
        kind = None
    item = Item(Syntax.META, (kind,) if kind else ())
    for title in page.meta.get("og:title", [])[:1]:
        item.add("headline" if kind == "Article" else "name", literal(_own_part(title, page), Syntax.META))
    for tag, path in word_table(PACKAGE, "open_graph_properties").items():
        if tag in page.meta:
            _add_once(item, path, page.meta[tag])
    return item


def without_site(title: str, sites: Iterable[str]) -> str:
    """Return a title without its last part, if that is one of these names of the site."""
    separators = list(_SEPARATOR.finditer(title))
    if separators and title[separators[-1].end() :].casefold() in map(str.casefold, sites):
        return title[: separators[-1].start()]
    return title


def _own_part(title: str, page: Page) -> str:
    """Return the part of a title that the page shows as its heading, or else the title without the site's name."""
    parts, sites = _SEPARATOR.split(title), page.meta.get("og:site_name", ())
    headings = {block.text for block in page.blocks if block.level == 1}.difference(sites) if parts[1:] else ()
    return next((part for part in parts[:-1] if part in headings), None) or without_site(title, sites)


def _add_once(item: Item, path: str, values: list[str]) -> None:
    """Set a property, such as `offers.price`, unless an earlier tag has."""
    inner, _, name = path.rpartition(".")
    if inner:
        if not item.get(inner):
            item.add(inner, Item(Syntax.META))
        item = item.items(inner)[0]
    if not item.get(name):
        for value in values:
            if not (name == "author" and value.startswith("http")):  # the address of a profile is no name
                item.add(name, literal(value, Syntax.META))
