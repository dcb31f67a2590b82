"""How a page is laid out, apart from any domain. Readers get it from `layout_of(page)`.

formats.py   which lines and spans are set alike
sections.py  the tree of headings, captions and leads
periods.py   the dates of entries, and whether they have ended
labels/      which words label which values
records/     the lists of a page, and the fields of their records
"""

from ontocrawl.layout.formats import Formats, LinePosition, TextFormat, selector_of, style_of
from ontocrawl.layout.labels import Labels, Pair, Tie, TypedLabels
from ontocrawl.layout.page_layout import Layout, layout_of
from ontocrawl.layout.sections import PLAIN_RANK, HeadingKind, Section, Sections, after_bullet, headline_of, rank_of
from ontocrawl.page.model import node_at

__all__ = [
    "PLAIN_RANK",
    "Formats",
    "HeadingKind",
    "Labels",
    "Layout",
    "LinePosition",
    "Pair",
    "Section",
    "Sections",
    "TextFormat",
    "Tie",
    "TypedLabels",
    "after_bullet",
    "headline_of",
    "layout_of",
    "node_at",
    "rank_of",
    "selector_of",
    "style_of",
]
