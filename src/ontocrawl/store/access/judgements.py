"""The stored judgements. A user's label of a page is a judgement on its address."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from ontocrawl.store.access.readings import mark_changed_pages, mark_unsettled, read_page
from ontocrawl.store.access.shards import Shard, mark_mentions_unsettled, mark_shards_unsettled
from ontocrawl.store.dialect import batches, insert_ignore
from ontocrawl.store.meta import get_meta, set_meta
from ontocrawl.store.schema.judgements import judged, judgements
from ontocrawl.store.schema.knowledge import verdicts
from ontocrawl.urls import address

FORGOTTEN = "it was forgotten; `ontocrawl judgements` lists that"

#: Keys of `meta`: the highest number that a dropped judgement had, what asked for the latest judgement, and what is
#: left to do of a forgetting.
DROPPED_KEY, REQUEST_KEY, ERASURE_KEY = "last_dropped_judgement", "last_judgement_request", "unfinished_erasure"

LABEL, REJECT = "label", "reject"


@dataclass(frozen=True, slots=True)
class StoredJudgement:
    """The `detail` of a correction has its `slot`, `value`, `target` mention, and whether the value is `right`. For a
    relation it has the `spellings` that pages use, and in format 0001 under `inverse` the same as the other thing sees
    it. For a date it may have a `clock`, with a `time` and a `zone`. A related thing that was not stored is under
    `added`.

    That of a forgetting has the addresses of `pages` and of `sites`, and the `hosts` that must settle if it is undone.
    That of a rejection has the thing's `class`, `names`, `sources` and `hosts`, and the `remnants` of its mentions.
    That of a merge has the `ids` that were merged, each with the key of one of its mentions.
    """

    id: int
    at: datetime
    kind: str
    summary: str
    detail: dict[str, Any]


def add_judgement(
    connection: Connection, kind: str, summary: str, sides: Mapping[str, str], **detail: Any
) -> StoredJudgement:
    """Store a judgement on the marks in `sides`, under a number that no other has had."""
    row: dict[str, Any] = {"at": datetime.now(UTC), "kind": kind, "summary": summary, "detail": detail}
    number = last_number(connection) + 1  # users see it, so no sequence skips one
    connection.execute(insert(judgements), {"id": number, **row})
    extend_judgements(connection, [(mark, number, side) for mark, side in sides.items()])
    return StoredJudgement(number, **row)


def last_number(connection: Connection) -> int:
    """Return the highest number that any judgement has had, or 0."""
    return max(connection.scalar(select(func.max(judgements.c.id))) or 0, int(get_meta(connection, DROPPED_KEY) or 0))


def judgement_numbered(connection: Connection, number: int) -> StoredJudgement | None:
    return next((judgement for judgement in all_judgements(connection) if judgement.id == number), None)


def note_request(connection: Connection, request: str, judgement: StoredJudgement) -> None:
    """Remember the hash of what asked for the latest judgement."""
    set_meta(connection, REQUEST_KEY, f"{request} {judgement.id}")


def judgement_requested(connection: Connection, request: str) -> StoredJudgement | None:
    """Return the latest judgement if this request asked for it, and it still stands."""
    noted, _, number = (get_meta(connection, REQUEST_KEY) or "").partition(" ")
    return judgement_numbered(connection, int(number)) if noted == request else None


def extend_judgements(connection: Connection, rows: Iterable[tuple[str, int, str]]) -> None:
    """Attach judgements to further marks. Each row is a mark, a judgement and a side."""
    if values := [dict(zip(("mark", "judgement", "side"), row, strict=True)) for row in rows]:
        connection.execute(insert_ignore(connection, judged), values)


def narrow_judgement(connection: Connection, number: int, marks: Iterable[str]) -> None:
    for batch in batches(marks):
        connection.execute(delete(judged).where(judged.c.judgement == number, judged.c.mark.in_(batch)))


def amend_judgement(connection: Connection, judgement: StoredJudgement, **detail: Any) -> None:
    connection.execute(
        update(judgements).where(judgements.c.id == judgement.id).values(detail=judgement.detail | detail)
    )


def all_judgements(connection: Connection) -> list[StoredJudgement]:
    return [StoredJudgement(*row) for row in connection.execute(select(judgements).order_by(judgements.c.id))]


def has_judgements(connection: Connection, kinds: Collection[str] = ()) -> bool:
    """Return whether any judgement is about a mention, or with `kinds`, any of those kinds."""
    found = (
        select(judged.c.mark).join(judgements).where(judgements.c.kind.in_(kinds)) if kinds else select(judged.c.mark)
    )
    return connection.scalar(found.limit(1)) is not None


def judgements_on(connection: Connection, marks: Iterable[str]) -> dict[str, list[tuple[StoredJudgement, str]]]:
    """Return, for each mark that has any, the judgements and its side in them, oldest first."""
    found: dict[str, list[tuple[StoredJudgement, str]]] = defaultdict(list)
    query = select(judged.c.mark, judged.c.side, judgements).join(judgements).order_by(judgements.c.id)
    for batch in batches(marks):
        for mark, side, *judgement in connection.execute(query.where(judged.c.mark.in_(batch))):
            found[mark].append((StoredJudgement(*judgement), side))
    return dict(found)


def marks_of(connection: Connection, judgement: StoredJudgement) -> set[str]:
    return set(connection.scalars(select(judged.c.mark).where(judged.c.judgement == judgement.id)))


def mark_judged(connection: Connection, judgement: StoredJudgement) -> None:
    """Have all that a judgement touches settled anew."""
    hosts = judgement.detail.get("hosts", ())
    mark_mentions_unsettled(connection, marks_of(connection, judgement))
    if judgement.kind == "correct":  # what it adds is kept with the host's first shard
        mark_shards_unsettled(connection, set(map(Shard, hosts)))
    elif judgement.kind == LABEL and (page := read_page(connection, judgement.detail["url"])):
        mark_changed_pages(connection, {page.url_id: page.url})
    else:
        mark_unsettled(connection, hosts)


def drop_judgement(connection: Connection, judgement: StoredJudgement) -> None:
    """Delete a judgement, and have what it touched settled anew."""
    mark_judged(connection, judgement)
    set_meta(connection, DROPPED_KEY, str(last_number(connection)))
    connection.execute(delete(judgements).where(judgements.c.id == judgement.id))


@dataclass(frozen=True, slots=True)
class Forgotten:
    """The URLs that are kept out of crawls."""

    pages: frozenset[str] = frozenset()
    sites: tuple[str, ...] = ()

    @classmethod
    def in_database(cls, connection: Connection) -> "Forgotten":
        details = connection.scalars(select(judgements.c.detail).where(judgements.c.kind == "forget")).all()
        return cls(
            frozenset(a for own in details for a in own["pages"]), tuple(a for own in details for a in own["sites"])
        )

    def __bool__(self) -> bool:
        return bool(self.pages or self.sites)

    def __contains__(self, url: object) -> bool:
        if not self:
            return False
        own = address(str(url))
        return own in self.pages or any(f"{own}/".startswith((f"{site}/", f"{site}?")) for site in self.sites)


@dataclass(frozen=True, slots=True)
class PageLabel:
    """The role and class that a user gave a page."""

    judgement: int
    url: str
    role: str
    cls: str | None


def page_labels(connection: Connection) -> dict[str, PageLabel]:
    """Return the latest label of each address."""
    query = select(judgements.c.id, judgements.c.detail).where(judgements.c.kind == LABEL).order_by(judgements.c.id)
    return {
        address(said["url"]): PageLabel(number, said["url"], said["role"], said["class"])
        for number, said in connection.execute(query)
    }


def disown_pages(connection: Connection, mention: str, reasons: Any) -> None:
    """Make garbage of the pages that present a mention, for some reasons."""
    verdict = {"role": "garbage", "cls": None, "case": None, "whole": None, "mention": None, "reasons": reasons}
    connection.execute(update(verdicts).where(verdicts.c.mention == mention).values(verdict))
