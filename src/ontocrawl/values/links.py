"""Addresses on the web: those of a page's links and pictures, and those that its text spells out."""

import re

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Node
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.urls import resolve
from ontocrawl.values.cues import name_words
from ontocrawl.values.found import Found
from ontocrawl.values.numbers.years import find_years
from ontocrawl.values.scan import LONGEST_BLOCK, Scan

IMAGE_TRAITS = ("small", "large", "decorative")
#: A picture is `small` if a stated side has fewer pixels than the first, and `large` if one has the second.
SMALL, LARGE = 100, 300
MOST_IMAGES = 300

_WRITTEN = late_compile(
    r"(?<![\w@./-])(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]'’”…](?!\S*(?:\.\.\.|…))", re.IGNORECASE
)
_HOST = late_compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:/\S*)?", re.IGNORECASE)
#: Where scripts that load pictures late keep their addresses, before `src`, which then holds a placeholder.
_SOURCES = ("data-src", "data-lazy-src", "data-original", "src")
_SOURCE_SETS = ("data-srcset", "srcset")
_SIZED_SOURCE = late_compile(r"(\S+?),?(?:\s+([\d.]{1,9})[wx]\s*(?:,|$)|\s*$|(?<=,)\s)")
_DECORATION = late_compile(rf"(?<![a-z]){word_pattern(__package__, 'decorations')}s?(?![a-z])")


def find_urls(text: str) -> list[Found]:
    """Return the addresses that a text spells out, or the text itself if it is a host's name."""
    spans = [match.span() for match in _WRITTEN.finditer(text)] or [(0, len(text))] * bool(_HOST.fullmatch(text[:300]))
    written = ((span, text[slice(*span)]) for span in spans)
    return [
        Found(*span, url if "://" in url else f"https://{url}") for span, url in written if resolve("https://a/", url)
    ]


def urls_in(scan: Scan, block: Block) -> list[Found]:
    """Return the addresses of a line's links to other pages, and those written out without a link."""
    links = [link for link in scan.links_in(block.start, block.end) if _leads_away(scan, link.url)]
    found = []
    for link in links:
        traits = ["dated", *["year"] * link.text.isdigit()] if find_years(link.text) else []
        found.append(Found(link.start, link.end, link.url, traits=frozenset(traits)))
    if "www." not in block.text and "://" not in block.text:
        return found
    written = (url.moved(block.start) for url in find_urls(block.text[:LONGEST_BLOCK]))
    return sorted([*found, *(url for url in written if not scan.link_over(url))], key=lambda url: url.start)


def urls_in_span(scan: Scan, start: int, end: int) -> list[Found]:
    """Return the addresses of the links in or around a span, or else those that it spells out."""
    span = Found(start, end, None)
    links = [link for link in scan.links_in(start, end - 1) if _leads_away(scan, link.url)]
    links = links or [link for link in filter(None, [scan.link_over(span)]) if _leads_away(scan, link.url)]
    linked = [Found(max(link.start, start), min(link.end, end), link.url) for link in links]
    return linked or [url.moved(start) for url in find_urls(scan.page.text[start:end])]


def url_in_field(scan: Scan, text: str) -> list[Found]:
    """Return a field's address in full, if it holds one."""
    if re.match(r"[A-Za-z][\w+.-]*://\S|(?:mailto|tel|urn|doi):", text):
        return [Found(0, len(text), text)]
    is_path = " " not in text and ("/" in text or re.search(r"\.(?:html?|php|pdf|jpe?g|png|gif|webp|avif|svg)$", text))
    is_relative = is_path and not (_HOST.fullmatch(text[:300]) and ("/" in text or text.startswith("www.")))
    url = resolve(scan.page.url, text) if is_relative else None
    return [Found(0, len(text), url)] if url and url.startswith(("http", "file:")) else find_urls(text)


def images_on(scan: Scan) -> list[Found]:
    """Return the address of each picture, at the place in the text where it stands."""
    found = []
    for node in scan.page.images[:MOST_IMAGES]:
        url = _address(scan, node)
        sides = [
            int(side) for name in ("width", "height") if re.fullmatch(r"\d{1,5}", side := node.attrs.get(name) or "")
        ]
        if url and min(sides, default=SMALL) > 2:  # smaller ones count visits
            names = " ".join([*name_words(node), *name_words(node.parent or node), url.rpartition("/")[2].lower()])
            holds = (min(sides, default=SMALL) < SMALL, max(sides, default=0) >= LARGE, is_decoration(names))
            at = min(node.start, len(scan.page.text))
            found.append(
                Found(at, at, url, traits=frozenset(t for t, held in zip(IMAGE_TRAITS, holds, strict=True) if held))
            )
    return found


def image_element(scan: Scan, found: Found) -> Node | None:
    """Return the element of a picture that `images_on` found."""
    beside = scan.elements_in(scan.page.images, scan.page.block_at(found.start))
    return next((node for node in beside[:MOST_IMAGES] if _address(scan, node) == found.value), None)


def is_decoration(name: str) -> bool:
    """Return whether a name in lower case speaks of a logo, an icon or the like."""
    return bool(_DECORATION.search(name))


def images_in(scan: Scan, block: Block) -> list[Found]:
    """Return the pictures in a line, or just before it."""
    return images_in_span(scan, block.start, block.end)


def images_in_span(scan: Scan, start: int, end: int) -> list[Found]:
    return [image for image in scan.once(images_on) if start <= image.start <= end]


def _leads_away(scan: Scan, url: str) -> bool:
    return url.startswith("http") and url.partition("#")[0] != scan.page.url


def _sources(node: Node) -> list[str]:
    """Return a picture's addresses, best first."""
    sets = (node.attrs.get(name) or "" for name in _SOURCE_SETS)
    sized = [source for own in sets for source in _SIZED_SOURCE.findall(own[:LONGEST_BLOCK])]
    largest = max(sized, key=lambda source: int(source[1].partition(".")[0] or 1), default=("",))[0]
    return [*(node.attrs.get(name) or "" for name in _SOURCES), largest]


def _address(scan: Scan, picture: Node) -> str | None:
    sources = (source for source in _sources(picture) if source.strip() and not source.startswith("data:"))
    urls = (resolve(scan.page.base or scan.page.url, source) for source in sources)
    return next((url for url in urls if url and url.startswith(("http", "file:"))), None)
