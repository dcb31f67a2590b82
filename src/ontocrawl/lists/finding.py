"""The entries to list finding."""

from collections.abc import Sequence

from ontocrawl.lists.items import item_list
from ontocrawl.lists.layout import Layout
from ontocrawl.lists.model import ItemList
from ontocrawl.lists.ranking import ranked
from ontocrawl.page import Page, Span, parse


def lists_of(page: Page, *, within: Span | None = None, known: Sequence[str] = ()) -> list[ItemList]:
    """A page's lists, best first.

    `within` keeps to a part of the page, such as the text under one heading. `known` texts, which need
    not be on the page, raise the lists that resemble them.
    """
    layout = Layout(page, within)
    return [item_list(layout, candidate.records, score) for score, candidate in ranked(layout, known)]


def find_lists(html: bytes | str, url: str = "", examples: Sequence[str] = ()) -> list[ItemList]:
    return lists_of(parse(html, url))
