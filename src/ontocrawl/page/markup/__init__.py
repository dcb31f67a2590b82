"""A page's structured markup as one graph of typed items: JSON-LD, microdata, RDFa, OpenGraph and inline JSON."""

from ontocrawl.page.markup.graph import Field, Markup, is_empty_shell, markup_of, may_hide_its_site, metadata
from ontocrawl.page.markup.items import Item, Literal, Syntax

__all__ = [
    "Field",
    "Item",
    "Literal",
    "Markup",
    "Syntax",
    "is_empty_shell",
    "markup_of",
    "may_hide_its_site",
    "metadata",
]
