"""Shows a stored page. None of its markup is passed on: the page is written anew from the tree that the agents read,
with a few tags and no attribute of its own. That serves for PDF and mail too, and makes a claim's span exact."""

import base64
import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

from starlette.responses import HTMLResponse

from ontocrawl.page import Node, Page, Span
from ontocrawl.page.composer import BLOCK_TAGS

_KEPT = frozenset(
    {"b", "blockquote", "code", "del", "em", "h1", "h2", "h3", "h4", "h5", "h6", "i", "p", "s", "small", "strong"}
    | {"sub", "sup", "dd", "dl", "dt", "li", "ol", "ul"}
    | {"caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"}
)
_RENAMED = {"a": "u", "title": "header", "strike": "s", "nav": "nav", "footer": "footer"}
_STYLE = """
:root { color-scheme: light dark; --line: light-dark(#dde1e6, #39424d); --soft: light-dark(#5b6672, #9ba7b4) }
body { font: 15px/1.5 system-ui, sans-serif; margin: 1rem 1.25rem; overflow-wrap: break-word;
  color: light-dark(#1c232b, #e3e8ee); background: light-dark(#fff, #181d24) }
header, nav, footer { color: var(--soft); font-size: .85em }
header { border-bottom: 1px solid var(--line); padding-bottom: .4em; margin-bottom: .8em }
nav ul { padding: 0; margin: .2em 0 } nav li { display: inline-block; margin-right: 1em }
h1 { font-size: 1.5em; line-height: 1.25 } h2 { font-size: 1.25em }
table { border-collapse: collapse }
td, th { padding: .2em .6em; vertical-align: top; text-align: left; border: 1px solid var(--line) }
/* A table that holds tables or headings lays the page out, and would make it wider than its frame. */
table:has(table, h1, h2), table:has(table, h1, h2) > *, table:has(table, h1, h2) > * > tr,
table:has(table, h1, h2) > * > tr > * { display: block; padding: 0; border: 0 }
ul, ol { padding-left: 1.5em }
u { text-decoration-color: var(--soft); text-underline-offset: 2px }
mark { background: #ffe066; color: #1c232b; border-radius: 2px; box-shadow: 0 0 0 2px #ffe066;
  scroll-margin-top: 30vh }
a { color: inherit; text-decoration: none; user-select: text }
a:hover, a:focus-visible { outline: 2px solid light-dark(#0b6b63, #5fd0c3); outline-offset: 1px; border-radius: 2px }
"""
_POLICY = (
    "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
    f"style-src 'sha256-{base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()}'; sandbox"
)


class ClickTargets(NamedTuple):
    """Makes each text of a page a link, to `address` with the text's span appended as `START-END`."""

    address: str
    #: Offsets, in order, at which a text is divided into several links.
    cuts: Sequence[int]


def sandboxed(page: Page, marks: Sequence[Span], targets: ClickTargets | None = None, focus: int = 0) -> HTMLResponse:
    """Write a stored page anew as safe HTML, with its marks. The first mark from `focus` on has the id `here`."""
    body = "".join(_Writer(page, marks, targets, focus).markup())
    html = f'<!doctype html><meta charset="utf-8"><title>Stored page</title><style>{_STYLE}</style><body>{body}'
    # The page around the frame reads what is selected in it. The frame itself still runs no script.
    policy = _POLICY + " allow-same-origin allow-top-navigation-by-user-activation" * bool(targets)
    return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": policy})


class _Writer:
    def __init__(self, page: Page, marks: Sequence[Span], targets: ClickTargets | None, focus: int) -> None:
        self._page, self._targets = page, targets
        self._marks = sorted(span for span in marks if span[0] < span[1])
        self._ends = [end for _, end in self._marks]
        self._written = 0
        self._anchored: int | None = min(bisect_right(self._ends, focus), len(self._marks) - 1)

    def markup(self) -> Iterator[str]:
        """Yield the page's HTML without recursion, since it may be nested to any depth.

        A string on the stack closes an element.
        """
        pending: list[tuple[Node, str | None]] = [(self._page.root, None)]
        while pending:
            node, closing = pending.pop()
            if closing is not None:
                yield from self._text_until(node.end)
                yield closing
            elif node.end > node.start:
                yield from self._text_until(node.start)
                tag = node.tag if node.tag in _KEPT else _RENAMED.get(node.tag, "div" * (node.tag in BLOCK_TAGS))
                yield tag and f"<{tag}{_spans(node)}>"
                pending += [(node, tag and f"</{tag}>"), *((child, None) for child in reversed(node.children))]
            elif node.tag in ("td", "th"):
                yield "<td></td>"
            elif node.tag in BLOCK_TAGS and node.tag != "tr" and self._written < node.start:
                yield from self._text_until(node.start - 1)
                yield "<br>"

    def _text_until(self, end: int) -> Iterator[str]:
        start, self._written = self._written, max(end, self._written)
        for at, line in enumerate(lines := self._page.text[start:end].split("\n")):
            if line:
                yield "<br>" * (at > 0 and bool(lines[at - 1]))
                yield from (self._linked if self._targets else self._marked)(start, start + len(line))
            start += len(line) + 1

    def _linked(self, start: int, end: int) -> Iterator[str]:
        """Yield a text as links. Each piece has its offset, from which a selection's span is worked out."""
        address, cuts = self._targets or ("", ())
        for first, last in pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]):
            marked = "".join(self._marked(first, last))
            if any(map(str.isalnum, self._page.text[first:last])):
                link = f'href="{escape(address)}{first}-{last}" target="_top" draggable="false"'
                yield f'<a data-at="{first}" {link}>{marked}</a>'
            else:
                yield f'<span data-at="{first}">{marked}</span>'

    def _marked(self, start: int, end: int) -> Iterator[str]:
        text, at = self._page.text, bisect_right(self._ends, start)
        while at < len(self._marks) and self._marks[at][0] < end:
            first, last = max(self._marks[at][0], start), max(min(self._marks[at][1], end), start)
            anchor, self._anchored = (' id="here"', None) if at == self._anchored else ("", self._anchored)
            yield f"{escape(text[start:first])}<mark{anchor}>{escape(text[first:last])}</mark>"
            start, at = last, at + 1
        yield escape(text[start:end])


def _spans(node: Node) -> str:
    spans = ((name, node.attrs.get(name) or "") for name in ("colspan", "rowspan") if node.tag in ("td", "th"))
    return "".join(f' {name}="{int(count)}"' for name, count in spans if count.isdecimal() and len(count) < 3)
