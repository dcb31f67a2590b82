"""Compares the variants of a page: the URLs that share its path and differ in their queries.

A variant is redundant if it has no word and no link that the others lack, as when it only sorts or filters their items.
"""

import re
from array import array
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from zlib import crc32

from ontocrawl.urls import host_of

#: Bounds on memory: the pages without a query, the paths with variants, and the terms of one set.
MOST_PLAIN_PAGES, MOST_PATHS, MOST_TERMS = 5_000, 100, 50_000

_WORD = re.compile(r"\w+")
_VALUE_SEPARATOR = re.compile(r"[,|]|%2C|%7C", re.IGNORECASE)
#: Such a link, like `/login?next=/here`, differs on every variant.
_RETURN_ADDRESS = re.compile(r"\?.*(?:/|%2F)", re.IGNORECASE)

T = TypeVar("T")
Parameter = tuple[str, str]


class PageTerms(NamedTuple):
    """The hashes of a page's words, and of its links to other paths."""

    words: "array[int]"
    links: "array[int]"
    #: The page says that its query makes no page of its own: by a canonical URL without it, or by `noindex`.
    is_disowned: bool


def page_terms(
    url: str, title: str, text: str, links: Sequence[str], canonical: str | None, may_index: bool
) -> PageTerms | None:
    """Return the terms of a page that is a variant or links to one of its own, and None for any other."""
    path, _, query = url.partition("?")
    start = f"{path}?"
    if not query and not any(link.startswith(start) for link in links):
        return None
    parameters = parameters_of(url)
    drops_some = canonical is not None and _path(canonical) == path and parameters_of(canonical) < parameters
    is_disowned = bool(query) and (drops_some or not may_index)
    words = set(_WORD.findall(text.lower()))
    if is_disowned:  # it may echo its query, as in "Reply to comment 17"
        words.difference_update(_WORD.findall(query.lower()))
    if len(parameters) <= 1:  # `?id=17` may have a wrong canonical URL, and differ only in a title with that number
        words.add(title)
    elsewhere = (link for link in links if _path(link) != path and not _RETURN_ADDRESS.search(link))
    return PageTerms(_hashes(words), _hashes(elsewhere), is_disowned)


def parameters_of(url: str) -> frozenset[Parameter]:
    """Return the names and values of a URL's query. A list such as `color=red,blue` gives one for each value."""
    pairs = (pair.partition("=") for pair in url.partition("?")[2].split("&") if pair)
    return frozenset((name, value) for name, _, values in pairs for value in _VALUE_SEPARATOR.split(values))


def query_pattern(url: str) -> str:
    """Return a URL's host with the names of its parameters, such as `shop.example?color&size`."""
    return f"{host_of(url)}?{'&'.join(sorted(name for name, _ in parameters_of(url)))}"


@dataclass(slots=True)
class _Path:
    #: The terms of its variants: by pattern for those with one parameter, and of them all.
    terms_by_pattern: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    terms: set[int] = field(default_factory=set)
    #: The parameters that a link gives on their own, and those of the variants that were fetched.
    offered: set[Parameter] = field(default_factory=set)
    fetched: set[Parameter] = field(default_factory=set)


class Variants:
    """What one run has seen of variants. When it forgets something, a page only seems newer than it is."""

    def __init__(self) -> None:
        self._plain: OrderedDict[str, PageTerms] = OrderedDict()
        self._paths: OrderedDict[str, _Path] = OrderedDict()
        #: By pattern, the words that disowned variants add to their pages, such as "Cancel reply".
        self._additions: OrderedDict[str, set[int]] = OrderedDict()

    def add(self, url: str, terms: PageTerms, links: Iterable[str]) -> bool:
        """Take in a page, and return whether it is a redundant variant."""
        name, parameters = _path(url), parameters_of(url)
        path = _recent(self._paths, name, _Path(), MOST_PATHS)
        for linked in (parameters_of(link) for link in links if link.startswith(f"{name}?")):
            _grow(path.offered, linked if len(linked) == 1 else ())
        if not parameters:
            _recent(self._plain, name, terms, MOST_PLAIN_PAGES)
            return False
        pattern, words, targets = query_pattern(url), set(terms.words), set(terms.links)
        if plain := self._plain.get(name):
            words.difference_update(plain.words)
            targets.difference_update(plain.links)
        # `?page=3` is not held against `?color=red`, which may have shown the same items by chance.
        known = path.terms_by_pattern[pattern] if len(parameters) == 1 else path.terms
        new_words, new_targets = words - known, targets - known
        if terms.is_disowned and plain:
            usual = _recent(self._additions, pattern, set(), MOST_PATHS)
            new_words -= usual
            _grow(usual, new_words)
        for seen in (known, path.terms):
            _grow(seen, words | targets)
        _grow(path.fetched, parameters)
        return not (new_words or new_targets)

    def has_seen(self, url: str) -> bool:
        """Return whether a page at the URL's path is remembered."""
        return _path(url) in self._paths

    def combines_links(self, url: str) -> bool:
        """Return whether a URL has several parameters, each of which is also linked on its own."""
        path = self._paths.get(_path(url)) if "?" in url else None
        return path is not None and len(parameters := parameters_of(url)) > 1 and parameters <= path.offered

    def has_new_value(self, url: str) -> bool:
        """Return whether a URL has a parameter value that is neither linked on its own nor fetched at its path."""
        path = self._paths.get(_path(url))
        return path is None or bool(parameters_of(url) - path.offered - path.fetched)


def _path(url: str) -> str:
    return url.partition("?")[0]


def _hashes(terms: Iterable[str]) -> "array[int]":
    return array("I", (crc32(term.encode(errors="replace")) for term in terms))


def _grow(known: set[T], new: Iterable[T]) -> None:
    if len(known) < MOST_TERMS:
        known.update(new)


def _recent(cache: OrderedDict[str, T], key: str, default: T, most: int) -> T:
    """Return the key's value, which is `default` if it is new, and forget the one that was used longest ago."""
    value = cache.setdefault(key, default)
    cache.move_to_end(key)
    if len(cache) > most:
        cache.popitem(last=False)
    return value
