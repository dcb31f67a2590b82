"""What settling saw when it last looked for known titles on a page, so that it need not parse the page again."""

import struct
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select

from ontocrawl.store import dialect
from ontocrawl.store.schema.knowledge import looks


class Seen(NamedTuple):
    #: Of the titles that the page may hold.
    openings: Sequence[int]
    #: Of all that the outcome depended on.
    digest: str


def seen_on(connection: Connection, slot: int, url_ids: Collection[int]) -> dict[int, Seen]:
    rows = select(looks.c.url_id, looks.c.openings, looks.c.digest).where(looks.c.slot == slot)
    return {
        url_id: Seen(struct.unpack(f"<{len(openings) // 4}I", openings), digest)
        for url_id, openings, digest in connection.execute(rows.where(looks.c.url_id.in_(url_ids)))
    }


def save_seen(connection: Connection, slot: int, seen: Mapping[int, Seen]) -> None:
    rows = [
        {"url_id": url_id, "slot": slot, "openings": struct.pack(f"<{len(openings)}I", *openings), "digest": digest}
        for url_id, (openings, digest) in seen.items()
    ]
    if rows:
        connection.execute(dialect.upsert(connection, looks), rows)
