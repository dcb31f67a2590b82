"""Of the items in a page's markup, the one that the page is about.

The others describe the site, the way to the page, the publisher, reviews, or related things.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ontocrawl.page.markup.items import Item, Syntax
from ontocrawl.page.markup.open_graph import without_site
from ontocrawl.page.markup.vocabulary import PACKAGE, is_known_type, with_supertypes
from ontocrawl.page.model import Page
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_set
from ontocrawl.urls import address, path_of, resolve, site_host

#: What speaks for an item: the markup declares it the main one, or it has the page's address; its name is the page's
#: heading; the title holds its name; and the title starts with it.
DECLARED, IS_HEADING, IN_TITLE, OPENS_TITLE = 3.0, 2.0, 2.0, 1.0
#: What speaks against it: it is the site's owner or an author; it is a business, which sites describe on all their
#: pages; it is another item's venue, brand or the like; and it is an article, which may only wrap a recipe or an event.
OWNER, BUSINESS, SUPPORTING, WRAPPER = -6.0, -1.5, -2.0, -0.5
#: A video or a review is mostly there for the sake of another thing, even under the same name.
ACCOMPANYING = -5.0
#: This many things of one type, none of which the page names, are a list.
LISTED = 3
#: A headline that is cut short still names the page, if it is this long.
LONG_NAME = 25
MAX_NAME = 300

#: The properties by which a page or a review points to its subject.
_SUBJECT_KEYS = ("mainentity", "itemreviewed")
#: What a work shares with the article or the page that presents it.
_CREDIT_KEYS = ("author", "datepublished", "datemodified", "publisher")


class MainItemFinder:
    """Weighs a page's items against what the page calls itself."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def among_declared(self, tops: list[Item]) -> Item | None:
        """Return the main item of JSON-LD, microdata and RDFa, or None if the page has none, as a list has not."""
        subjects = dict.fromkeys(inner for top in tops for inner in _subjects(top))
        items = [item for item in dict.fromkeys((*tops, *subjects)) if _is_thing(item)]
        supporting = {inner for item in items for inner in _supporting(item) if inner not in subjects}
        alike = Counter(types for types, _ in {(item.types, key(item.name) or item) for item in items})
        scores: dict[Item, float] = {}
        for item in items:
            is_declared = (item in subjects or self._has_page_address(item)) and not self.is_elsewhere(item)
            naming = self._naming(item)
            if is_owner(item):
                stands = item in subjects or self._opens_title(item)
            elif naming:
                stands = True
            else:
                is_ordinary = any(map(is_known_type, item.types)) or (item.syntax is not Syntax.RDFA and item.name)
                is_single = bool(is_ordinary) and alike[item.types] < LISTED and not self.is_elsewhere(item)
                stands = is_single and (is_declared or (item not in supporting and not _accompanies(item)))
            if stands:
                scores[item] = DECLARED * is_declared + naming + SUPPORTING * (item in supporting) + _kind_weight(item)
        if not scores:
            return None
        best = max(scores, key=lambda item: (scores[item], bool(item.name)))
        if best.is_a("Article"):
            best = next((item for item in scores if self._is_presented_by(item, best)), best)
        return best

    def among_inline(self, items: list[Item], is_shell: bool) -> Item | None:
        """Return the main item of the data for scripts, which also holds menus, settings and other pages' things.

        It is the outermost that the page names. A shell often has the site's title only, so there the sole thing
        of a known type will do.
        """
        things = [item for item in items if item.name and len(item.properties) > 2 and not _is_furniture(item)]
        typed = [item for item in things if any(map(is_known_type, item.types)) and not is_owner(item)]
        for candidates in (typed, things) if is_shell else (typed,):
            if named := [item for item in candidates if self._naming(item) or self._has_page_slug(item)]:
                return max(named, key=lambda item: (self._has_page_slug(item), self._naming(item) + _kind_weight(item)))
        if not is_shell:
            return None
        listed = {member for item in items for member in _list_members(item)}
        return next((item for item in typed if item not in listed and not _accompanies(item)), None)

    def names(self, item: Item) -> bool:
        """Return whether the page's title or heading holds the item's name."""
        return self._naming(item) > 0

    def is_headline(self, item: Item) -> bool:
        """Return whether the item's name is in the page's heading or opens its title, or the page is a home page."""
        in_heading = any(f" {key(item.name[:MAX_NAME])} " in heading for heading in self._headings)
        return in_heading or self._opens_title(item) or (path_of(self._page.url) == "/" and self.names(item))

    def is_elsewhere(self, item: Item) -> bool:
        """Return whether the item has its own page elsewhere on the site, as a related product or article has."""
        if item.is_a("Organization", "Person", "Place") or not (stated := item.text("url")) or self.names(item):
            return False
        url = resolve(self._page.url, stated) or ""
        is_on_site = any(site_host(url) == site_host(own) for own in self._urls)
        return is_on_site and path_of(url) != "/" and _without_query(url) not in map(_without_query, self._urls)

    def _is_presented_by(self, item: Item, article: Item) -> bool:
        """Return whether an article is only the frame of a more special thing, as a blog post is of its recipe."""
        if item.is_a("Article", "Organization", "Person") or _accompanies(item) or self.is_elsewhere(item):
            return False
        return item.is_a("HowTo") or article in item.get("isPartOf") or key(item.name) in map(key, article.names)

    def _naming(self, item: Item) -> float:
        names = [f" {key(name[:MAX_NAME])} " for name in item.names[:LISTED]]
        return max((self._name_weight(name) for name in names if name.strip()), default=0.0)

    def _name_weight(self, name: str) -> float:
        is_heading = any(_same_name(name, heading) for heading in self._headings)
        in_title = any(name in title or _same_name(name, title) for title in self._titles)
        return IS_HEADING * is_heading + IN_TITLE * in_title + OPENS_TITLE * self._titles[0].startswith(name)

    def _opens_title(self, item: Item) -> bool:
        return bool(name := key(item.name[:MAX_NAME])) and self._titles[0].startswith(f" {name} ")

    def _has_page_address(self, item: Item) -> bool:
        if item.is_a("Organization"):  # a site's owner gives whichever page it is described on
            return False
        stated = filter(None, (item.text("url"), item.id))
        own = {address(url) for url in self._urls}
        return bool(item.get("mainEntityOfPage")) or any(address(url) in own for url in stated)

    def _has_page_slug(self, item: Item) -> bool:
        last = address(self._page.url).partition("?")[0].rpartition("/")[2]
        return any(value.text.strip("/").rpartition("/")[2] == last for value in item.literals("slug"))

    @cached_property
    def _titles(self) -> list[str]:
        return [f" {key(title[:MAX_NAME])} " for title in (self._page.title, *self._page.meta.get("og:title", ())[:1])]

    @cached_property
    def _headings(self) -> list[str]:
        return [f" {key(block.text[:MAX_NAME])} " for block in self._page.blocks if block.level == 1][:LISTED]

    @cached_property
    def _urls(self) -> list[str]:
        canonical = [link.url for link in self._page.links if link.rel == "canonical"]
        return [self._page.url, *canonical[:1], *self._page.meta.get("og:url", ())[:1]]


def completed(main: Item, others: list[Item], page: Page) -> Item:
    """Return a copy of the main item, with its gaps filled from the page's other descriptions of the same thing.

    A name that is the page's title loses the site's name.
    """
    whole = replace(main, properties=dict(main.properties), spellings=dict(main.spellings))
    names = set(map(key, main.names))
    for other in others:
        is_alike = other.is_a(*main.types) or main.is_a(*other.types)
        has_its_name = not names.isdisjoint(map(key, other.names))
        if other.syntax is Syntax.META and (has_its_name or is_alike):
            whole.fill_from(other, (name for name in other.properties if not (names and name in ("name", "headline"))))
        elif is_alike and has_its_name:
            whole.fill_from(other)
        elif main.is_a("CreativeWork") and (other.is_a("WebPage") or other in main.get("isPartOf")):
            whole.fill_from(other, _CREDIT_KEYS)
    sites = [*page.meta.get("og:site_name", ()), *(item.name for item in others if item.is_a("WebSite"))]
    for name in () if main.is_a("Organization", "Place") else whole.properties.keys() & {"name", "headline"}:
        whole.properties[name] = [
            replace(value, text=without_site(value.text, sites)) for value in whole.literals(name)
        ]
    return whole


def _subjects(item: Item) -> Iterator[Item]:
    """Yield what a page or a review says that it is about, and what that in turn reviews."""
    for name in _SUBJECT_KEYS:
        for subject in item.items(name):
            yield subject
            yield from subject.items("itemReviewed")


def _supporting(item: Item) -> Iterator[Item]:
    backward = ("ispartof", "mainentityofpage", "subjectof", *_SUBJECT_KEYS)
    return (inner for name, inner in item.children() if name not in backward and inner is not item)


def _list_members(item: Item) -> Iterator[Item]:
    lists = (values for values in item.properties.values() if len(values) > 1)
    return (value for values in lists for value in values if isinstance(value, Item))


def _is_thing(item: Item) -> bool:
    return bool(item.types and item.properties) and not _is_furniture(item)


def _is_furniture(item: Item) -> bool:
    furniture = word_set(PACKAGE, "furniture_types")
    return bool(item.types) and not any(furniture.isdisjoint(with_supertypes((kind,))) for kind in item.types)


def is_owner(item: Item) -> bool:
    """Return whether the item is of a type that sites use for their owner or their authors."""
    return item.is_a("Organization", "Person") and not item.is_a("Place", "PerformingGroup", "SportsTeam")


def _accompanies(item: Item) -> bool:
    """Return whether the item is a video, a review, or only the holder of the stars that a plugin adds."""
    return item.is_a("MediaObject", "Review") or item.properties.keys() == {"name", "aggregaterating"}


def _kind_weight(item: Item) -> float:
    if is_owner(item):
        return OWNER
    if _accompanies(item) and not item.is_a("Article"):
        return ACCOMPANYING
    return BUSINESS if item.is_a("Organization") else WRAPPER if item.is_a("Article") else 0.0


def _without_query(url: str) -> str:
    return address(url).partition("?")[0]


def _same_name(name: str, other: str) -> bool:
    short, long = sorted((name, other), key=len)
    return short == long or (len(short) > LONG_NAME and short.rstrip() in long)
