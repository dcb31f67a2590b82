"""A page's links, meta tags and words, without its blocks: all that a crawl needs of a page that it only stores."""

import re
from itertools import accumulate
from typing import NamedTuple

import turbohtml

from ontocrawl.late import late_compile
from ontocrawl.page.composer import FOLLOWED_RELS, printed
from ontocrawl.page.encoding import parse_tree
from ontocrawl.page.html import UNSEEN_TAGS
from ontocrawl.page.media_types import HEAD_BYTES, HTML, is_binary, media_type
from ontocrawl.page.shell import shows_signs
from ontocrawl.urls import resolve

#: With fewer characters outside its links and menus, a page with scripts or frames may be a shell or a stub.
LEAST_TEXT = 300

_UNSEEN = ", ".join(sorted(UNSEEN_TAGS))
_LEADING = "a[href], area[href], iframe, frame, base[href], " + ", ".join(
    f"link[href][rel~={rel} i]" for rel in sorted(FOLLOWED_RELS)
)
_NO_CONTENT = "a, nav, footer, noscript, iframe, title, [hidden]"
_OFF_THE_WEB = late_compile(r"(?!https?:)[a-z][a-z0-9+.-]*:", re.IGNORECASE | re.ASCII)


class Skim(NamedTuple):
    #: Absolute URLs without fragments, each with the first text that it has. `mailto:` and the like are left out.
    anchors: dict[str, str]
    meta: dict[str, list[str]]
    text: str
    title: str
    canonical: str | None
    #: The URLs that it links to only with `rel=nofollow`.
    unendorsed: set[str]


def skim(body: bytes, url: str, content_type: str) -> Skim | None:
    """Return an HTML page's links and words, or None if it needs a full parse or is of another format."""
    if media_type(body, content_type, url) != HTML:
        return None
    try:
        document = parse_tree(body, content_type)
        head = body[:HEAD_BYTES].decode(f"whatwg-{document.encoding}", "replace")
        return None if is_binary(head) else _skim(document, url)
    except RecursionError:
        return None


def _skim(document: turbohtml.Document, url: str) -> Skim | None:
    is_scripted = document.select_one("script") is not None
    document.remove(_UNSEEN)
    meta: dict[str, list[str]] = {}
    for element in document.select("meta[content]"):
        name = element.attr("name") or element.attr("property") or element.attr("http-equiv") or ""
        meta.setdefault(name.strip().lower(), []).append(element.attr("content") or "")
    base, labels, is_framed = url, dict[str, str](), False
    for element in document.select(_LEADING):
        tag = element.tag
        if tag in ("iframe", "frame"):
            is_framed, href = True, element.attr("src")
        else:
            href = element.attr("href")
        if href is None:
            continue
        if tag == "base":
            base = (resolve(url, href) or url) if base == url else base
        elif not (labels.get(href := href.partition("#")[0]) or _OFF_THE_WEB.match(href)):
            labels[href] = element.text if tag == "a" else ""
    title, canonical = (document.select_one(selector) for selector in ("title", "link[href][rel~=canonical i]"))
    title_text = "" if title is None else printed(title.text)
    canonical_url = None if canonical is None else resolve(base, canonical.attr("href") or "")
    unendorsed = _targets(document, "a[href][rel~=nofollow i]", base)
    if unendorsed:
        unendorsed -= _targets(document, "a[href]:not([rel~=nofollow i])", base)
    texts = list(document.stripped_strings)
    if (is_scripted or is_framed) and _may_stand_in(document, texts, is_framed):
        return None
    anchors: dict[str, str] = {}
    for href, label in labels.items():
        if (target := resolve(base, href)) and not anchors.get(target):
            anchors[target] = printed(label)
    return None if "refresh" in meta else Skim(anchors, meta, "\n".join(texts), title_text, canonical_url, unendorsed)


def _targets(document: turbohtml.Document, selector: str, base: str) -> set[str]:
    hrefs = ((element.attr("href") or "").partition("#")[0] for element in document.select(selector))
    return {target for href in hrefs if (target := resolve(base, href))}


def _may_stand_in(document: turbohtml.Document, texts: list[str], is_framed: bool) -> bool:
    """Return whether the page may be a shell, or a stub for its frames. Elements are removed from `document`."""
    is_linked = document.select_one("a[href]") is not None
    if any(length >= LEAST_TEXT for length in accumulate(map(len, document.remove(_NO_CONTENT).stripped_strings))):
        return False
    names = (element.attr("id") or element.tag for element in document.select("*"))
    return is_framed or not is_linked or shows_signs(texts, names)
