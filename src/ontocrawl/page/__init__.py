"""Bytes to a Page: blocks of text that know their place."""

from ontocrawl.page.formats import UnreadablePage, UnsupportedFormat, parse
from ontocrawl.page.model import IMPLIED_HEADING, Block, Link, Node, Page, Region, Span

__all__ = [
    "IMPLIED_HEADING",
    "Block",
    "Link",
    "Node",
    "Page",
    "Region",
    "Span",
    "UnreadablePage",
    "UnsupportedFormat",
    "parse",
]
