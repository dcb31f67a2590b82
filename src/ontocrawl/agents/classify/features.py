"""A page as a trained model sees it: words by where they stand, the shape of its URL, and its own shape.

Stored models know these terms by name, so a change in their spelling or limits changes what such models say.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ontocrawl.agents import site
from ontocrawl.agents.classify.regions import regions_of
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.site import url_words
from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.page import OWN_REGIONS, Block, Page
from ontocrawl.urls import host_of, path_of
from ontocrawl.values import fold

#: The characters of a page whose words count, the words whose pairs do, those of its opening, and its links that do.
MOST_TEXT, MOST_PHRASES, OPENING, MOST_LINKS = 6000, 400, 30, 200
#: A list has at least this many entries, each of at most so many words, among the first so many lines.
LEAST_ENTRIES, LONGEST_ENTRY, MOST_LINES = 3, 4, 1000
#: Value types that are looked for in short texts, such as titles.
SHAPES = {"person_name": 0.7, "code": 0.5}
#: The groups of concepts, and the region that each is found in.
CONCEPT_GROUPS = {"title's sense": "title", "top's sense": "top", "links' sense": "links", "name's sense": "name"}

_ENTRY = late_compile(r"[^,;:(|–—]{5,50}?(?=$|[,;:(|–—]| - )")
_DIGITS = late_compile(r"\d\d*")  # searched faster than \d+
_LETTERS = late_compile(r"[^\W\d_]+")

#: By group, such as `title`, the terms that the page has there.
Features = dict[str, list[str]]


def page_features(context: PageContext) -> Features:
    """Return the page's distinct terms, by group."""
    page = context.page
    body = words(context.folded[len(page.title) : MOST_TEXT], folded=True)
    headline = next(iter(context.regions["headline"]), None)
    links = [link for link in page.links[:MOST_LINKS] if link.kind == "anchor"]
    groups: dict[str, Iterable[str]] = {
        "text": body,
        "phrase": map(" ".join, pairwise(body[:MOST_PHRASES])),
        "opening": body[:OPENING],
        "title": [*text_terms(page.title), *_types_in(context, page.blocks[0] if page.title else None)],
        "headline": [*text_terms(headline.text if headline else ""), *_types_in(context, headline)],
        "heading": words(" ".join(block.text for block in context.regions["heading"][:30])),
        "link": words(" ".join(link.text[:80] for link in links)),
        "url": _url_terms(page.url),
        "shape": _shape(context),
    }
    return {group: list(dict.fromkeys(terms)) for group, terms in groups.items()}


def concept_terms(context: PageContext) -> Features:
    """Return the domain's concepts in some regions of the page. Unlike words, they are the same in every language."""
    return {group: list(regions_of(context)[region].first) for group, region in CONCEPT_GROUPS.items()}


def list_entries(page: Page) -> dict[str, list[str]]:
    """Return, by heading, the short strings that open the lines below it, such as names."""
    found: dict[str, list[str]] = {}
    sections = layout_of(page).sections
    for block in page.blocks[:MOST_LINES]:
        entry = _ENTRY.match(block.text) if block.region in OWN_REGIONS else None
        if entry and (heading := sections.heading_above(block)) and 2 <= len(own := words(entry[0])) <= LONGEST_ENTRY:
            found.setdefault(heading.text[:80], []).append(" ".join(own))
    return {heading: entries for heading, entries in found.items() if len(entries) >= LEAST_ENTRIES}


def words(text: str, folded: bool = False) -> list[str]:
    """Return a text's folded words. A number becomes as many zeros as it has digits."""
    return [word[:20] for word in _DIGITS.sub(_as_zeros, text if folded else fold(text)).split()]


def _as_zeros(number: re.Match[str]) -> str:
    return f" {'00000'[: len(number[0])] if number[0][0] <= '9' else number[0]} "


def text_terms(text: str) -> list[str]:
    """Return the words of a short text, and a term for its length."""
    found = words(text[:200])
    return [*found, f"({min(len(found), 8)} words)"]


def _url_terms(url: str) -> Iterator[str]:
    """Yield the terms of a URL's path. Its host would not carry over to another site."""
    steps = [step for step in path_of(url).split("/") if step]
    is_index = site.is_index(url)
    if is_index and steps and not steps[-1].startswith("~") and not path_of(url).endswith("/"):
        steps.pop()
    owner = next((at for at, step in enumerate(steps) if step.startswith("~")), None)
    kind = "folder" if is_index else "file"
    yield f"({kind})"
    yield f"({kind} at depth {min(len(steps), 6)})"
    if owner is not None:
        yield f"({kind} {min(len(steps) - owner - 1, 3)} below ~)"
    stems = [step.partition(".")[0].lower().lstrip("~") for step in steps]
    if len(stems) > 1 and stems[-1] == stems[-2]:
        yield "(named as its folder)"
    for back, step in enumerate(stems[::-1][:4]):
        yield f"({kind} {back} up like {_LETTERS.sub('a', _DIGITS.sub('0', step))[:6]})"
        for word in words(url_words(step)):
            yield from (f"{word} ({kind} {back} up)", word)
    if "?" in url:
        yield "(query)"


def _types_in(context: PageContext, block: Block | None) -> Iterator[str]:
    if block is None or len(block.text) > 200:
        return
    stems = words(path_of(context.page.url))
    if any(len(word) > 3 and any(word[:6] in stem for stem in stems[-2:]) for word in words(block.text)):
        yield "(echoes the URL)"
    for kind, least in SHAPES.items():
        for found in context.values(kind, block):
            if found.confidence >= least:
                yield f"({kind})"
                yield f"({kind} {'alone' if found.end - found.start > 0.8 * len(block.text) else 'and more'})"


def _shape(context: PageContext) -> Iterator[str]:
    page = context.page
    yield f"(format {page.format})"
    yield _amount("characters", context.length)
    yield _amount("headings", len(context.regions["heading"]))
    yield _amount("list items", sum(block.item is not None for block in page.blocks))
    folder, host = site.folder_of(page.url), host_of(page.url)
    links = [link.url for link in page.links[:MOST_LINKS] if link.kind == "anchor"]
    local = [path_of(url) for url in links if host_of(url) == host]
    yield _amount("links into its folder", sum(path.startswith(folder) for path in local))
    yield _amount("links elsewhere on its host", sum(not path.startswith(folder) for path in local))
    yield _amount("links to other hosts", len(links) - len(local))
    yield _amount("mail links", sum(url.startswith("mailto:") for url in links))
    if context.is_front:
        yield "(front of a site)"


def _amount(what: str, count: int) -> str:
    return f"(about {1 << count.bit_length() >> 1} {what})"
