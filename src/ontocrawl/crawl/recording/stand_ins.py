"""Recognises answers that only stand in for a page: a notice, a parked domain, half a body.

They are told by comparison with the version that is stored. That runs in the process which records the crawl, so it
takes words from the raw bytes and parses nothing.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, select

from ontocrawl.agents.results import Reading, Role
from ontocrawl.store.access.readings import load_reading
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.crawl import urls
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_list
from ontocrawl.urls import address, resolve

#: A notice brings at most this many words of its own.
LONGEST_NOTICE = 100
#: The shares of its words, or of its values, that a page may lose: beside a notice of an outage, and without one.
LOSS_WITH_NOTICE, MOST_LOSS = 0.15, 0.66
#: The share of its words that a page may lose to a few words which give no value, and how many those are.
LOSS_TO_REMARK, LONGEST_REMARK = 0.4, 30
#: A page with fewer distinct words, or values, is too small for their loss to mean anything.
FEWEST_WORDS, FEWEST_VALUES = 8, 4
#: A page that has grown this many times over is no stand-in; its stored version may have been one.
GROWTH = 3
#: A page has real news if this many of its slots have values that it had not.
RENEWED_SLOTS = 3
#: A page lives on in one that has this share of its words.
SUCCESSOR_SHARE = 0.6
#: Two pages are copies if they differ in less than this share of their words.
COPY_DIFFERENCE = 0.1
#: The bytes at the end of a body that are compared.
ENDING = 24

# A notice may stand within the site's own menus, which therefore don't count.
_MARKUP = re.compile(r"<(script|style|nav|footer)\b.*?(?:</\1|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_START_TAG = re.compile(rb"<(?:html|body)\b", re.IGNORECASE)
_END_TAG = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)


class StandIn(NamedTuple):
    """Why an answer is not taken for the page. One that is `certain` has nothing to read, however long it lasts."""

    reason: str
    certain: bool = False


@dataclass(frozen=True)
class Capture:
    """One version of a page. `reading` is None if no domain has read it."""

    body: bytes
    content_type: str
    reading: Reading | None

    @cached_property
    def text(self) -> str:
        """The folded words of the body; none for a binary format."""
        is_text = not self.content_type or any(kind in self.content_type for kind in ("text", "html", "xml"))
        return key(_MARKUP.sub(" ", self.body.decode(errors="ignore"))) if is_text else ""

    @cached_property
    def words(self) -> set[str]:
        return set(self.text.split())

    @cached_property
    def values(self) -> set[tuple[str, str]]:
        """The slots and values that it claims."""
        return {(c.slot, str(c.value)) for c in self.reading.claims if c.weight > 0} if self.reading else set()

    @property
    def is_recognised(self) -> bool:
        return self.reading is not None and self.reading.verdict.role is not Role.GARBAGE

    @cached_property
    def notices(self) -> set[str]:
        return {phrase for phrase in word_list(__package__, "outage_notices") if key(phrase) in self.text}


def stored_capture(connection: Connection, url_id: int, version_id: int) -> Capture:
    """Return a page's current version."""
    version = load_version(connection, version_id)
    return Capture(version.body, version.content_type, load_reading(connection, url_id))


def stored_homes(connection: Connection, url: str) -> Iterator[Capture]:
    """Yield the stored front pages of a URL's folder, of the folder above, and of its host."""
    fronts = {front for path in ("./", "../", "/") if (front := resolve(url, path)) and address(front) != address(url)}
    found = select(urls.c.id, urls.c.version_id).where(urls.c.url.in_(fronts), urls.c.version_id.is_not(None))
    for url_id, version_id in connection.execute(found).all():
        yield stored_capture(connection, url_id, version_id)


def stand_in(old: Capture, new: Capture, is_delimited: bool, homes: Iterable[Capture]) -> StandIn | None:
    """Return why `new` is no new version of the page `old`, or None if it is one.

    `is_delimited` tells that the server marked the end of the new body, with a length or a last chunk. `homes` are
    the pages above it, with one of which a server may answer every URL.
    """
    if not new.body.strip():
        return StandIn("it came back empty", certain=True)
    if _is_cut_short(old, new, is_delimited):
        return StandIn("its body broke off")
    if not is_successor(old, new) and any(_is_copy(home, new) for home in homes):
        return StandIn("the site's home page stands in for it")
    was_notice = old.notices and not new.notices and len(old.words) <= LONGEST_NOTICE
    was_stand_in = not old.is_recognised and (new.is_recognised or was_notice)
    if was_stand_in or _is_renewed(old, new):
        return None
    lost, values_lost = _word_loss(old, new), len(old.values - new.values) / max(len(old.values), 1)
    is_intact = lost < LOSS_WITH_NOTICE or (new.is_recognised and bool(old.values) and values_lost < LOSS_WITH_NOTICE)
    if (notices := new.notices - old.notices) and not is_intact and len(new.words - old.words) <= LONGEST_NOTICE:
        return StandIn(f'a notice stands in for it ("{max(sorted(notices), key=len)}")', certain=True)
    is_unread = new.reading is None or not new.reading.is_read
    if old.is_recognised and not (new.is_recognised or is_unread):
        return StandIn("it no longer shows what it did")
    if not is_unread and len(old.values) >= FEWEST_VALUES and values_lost > MOST_LOSS:
        return StandIn("most of its values are missing")
    if new.is_recognised and _slots(new.values - old.values) & _slots(old.values - new.values):
        return None  # it was rewritten
    if lost > LOSS_TO_REMARK and values_lost and not is_unread and 0 < _added_words(old, new) <= LONGEST_REMARK:
        return StandIn("a few words stand in for its text")
    has_grown = not old.is_recognised and old.words and len(new.words) >= GROWTH * len(old.words)
    if lost > MOST_LOSS and not has_grown and not 0 < len(old.words) < FEWEST_WORDS:
        return StandIn("most of its text is missing")
    return None


def is_successor(old: Capture, new: Capture) -> bool:
    """Return whether the page `old` lives on in `new`, to which its URL redirects."""
    return old.body == new.body or (bool(old.words) and 1 - _word_loss(old, new) >= SUCCESSOR_SHARE)


def _is_cut_short(old: Capture, new: Capture, is_delimited: bool) -> bool:
    if len(new.body) >= len(old.body) or _END_TAG.search(new.body):
        return False
    if not _END_TAG.search(old.body):
        return not is_delimited and not new.body.rstrip().endswith(old.body.rstrip()[-ENDING:])
    # A cache, or a script that fails midway, sends half a page with its length.
    is_beginning = bool(_START_TAG.search(new.body)) and _added_words(old, new) <= LONGEST_REMARK
    return not is_delimited or is_beginning or old.body.startswith(new.body)


def _is_copy(one: Capture, other: Capture) -> bool:
    return len(one.words ^ other.words) < COPY_DIFFERENCE * len(one.words)


def _added_words(old: Capture, new: Capture) -> int:
    return sum(word.isalpha() for word in new.words - old.words)


def _word_loss(old: Capture, new: Capture) -> float:
    if old.words:
        return len(old.words - new.words) / len(old.words)
    return float(bool(new.words) and old.content_type != new.content_type)  # a PDF has become a web page


def _is_renewed(old: Capture, new: Capture) -> bool:
    """Return whether the domain recognises the page, and finds other values in the place of those that it lost."""
    fresh, lost = new.values - old.values, old.values - new.values
    is_replaced = len(fresh) > 1 and 2 * len(fresh) >= len(lost)
    return new.is_recognised and (is_replaced or len(_slots(fresh)) >= RENEWED_SLOTS)


def _slots(values: set[tuple[str, str]]) -> set[str]:
    return {slot for slot, _ in values}
