"""The options of a slot that holds a link."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from urllib.parse import unquote

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.cells import PROSE, Cell, header_over
from ontocrawl.agents.listings.options import (
    BY_ELEMENT,
    BY_NEIGHBOURS,
    WHOLE,
    CueText,
    Option,
    cell_cues,
)
from ontocrawl.agents.listings.targets import Target, ValueShape
from ontocrawl.late import late_compile
from ontocrawl.layout.records import RecordList
from ontocrawl.page import Link, Span
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_set
from ontocrawl.urls import site_host
from ontocrawl.values import Found
from ontocrawl.values.cues import name_words

#: What any link is worth to a class's only slot for links.
ANY_LINK = 1.0
#: How far a link's file name and the heading above it are trusted, beside its text.
BY_ADDRESS, BY_HEADING = 0.7, 0.6
#: Where the cue stands that is a link's own text.
LINK_TEXT = "link text"

_ADDRESS_WORD = late_compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")


def link_options(
    context: PageContext, target: Target, records: RecordList, cells: Sequence[Sequence[Cell]], names: dict[int, Span]
) -> Iterator[Option]:
    """Yield the links of each record. `names` are the spans of the records' names."""
    is_own = target.shape is ValueShape.OWN_LINK
    for number, links in enumerate(records.links):
        links = [link for link in links if _leads_away(context, link) and _may_fill(context, target, link)]
        name, is_only = names.get(number), len({link.url for link in links}) == 1
        lines = context.page.blocks_in(*records.records[number][:2])
        heading = None if any(line.level for line in lines) else context.layout.sections.at(lines[0]).heading
        places = Counter[Hashable]()
        for link in links:
            cell = next((cell for cell in cells[number] if cell.start < link.end and link.start < cell.end), None)
            is_on_name = bool(name and link.start < name[1] and name[0] < link.end)
            score = (is_own or target.is_sole) * (ANY_LINK + WHOLE * is_only + (WHOLE + is_own) * is_on_name)
            cues = _link_cues(context, link)
            cues += cell_cues(cell)[:2] if cell else []
            cues += [("heading", heading.text[:PROSE], BY_HEADING)] if heading and is_only else []
            column = cell.column if cell else None
            places[column] += 1
            why = "the link on the name" if is_on_name else "a link"
            found = Found(link.start, link.end, link.url)
            yield Option(target, number, (column, places[column]), found, score, why, cues)


def _leads_away(context: PageContext, link: Link) -> bool:
    """Return whether a link leads to another document."""
    return link.url.startswith(("http", "file:")) and link.url.partition("#")[0] != context.page.url


def _may_fill(context: PageContext, target: Target, link: Link) -> bool:
    """Return False for a link within the site if the slot asks for another, unless it says "Website" too."""
    if not target.leaves_the_host or site_host(link.url) != site_host(context.page.url):
        return True
    return not word_set(__package__, "site_slots").isdisjoint(key(link.text).split())


def _link_cues(context: PageContext, link: Link) -> list[CueText]:
    address = " ".join(
        _ADDRESS_WORD.findall(unquote(link.url.partition("://")[2].partition("/")[2].rpartition("/")[2]))
    )
    cues = [
        (LINK_TEXT, " ".join(_ADDRESS_WORD.findall(link.text[:PROSE])) or link.text[:PROSE], 1.0),
        ("address", address, BY_ADDRESS),
    ]
    if node := link.node:
        hints = (
            inner.attrs.get(name) for inner in (node, *node.children[:2]) for name in ("title", "alt", "aria-label")
        )
        cues.append(("tooltip", "\n".join(filter(None, hints))[:PROSE], BY_NEIGHBOURS))
        cues.append(("element", " ".join(name_words(node)), BY_ELEMENT))
        cues.append(("header", header_over(context, node), 1.0))
    return cues
