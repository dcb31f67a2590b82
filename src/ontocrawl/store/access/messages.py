"""The record of what the agents told each other."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, select

from ontocrawl.agents.links.messages import Message, MessageKind, introductions
from ontocrawl.store.dialect import batches, delete_rows, insert_rows
from ontocrawl.store.packing import json_of
from ontocrawl.store.schema.knowledge import messages

if TYPE_CHECKING:
    from ontocrawl.domain import Domain


def introduce(connection: Connection, domain: "Domain") -> None:
    """Let the agents that are new to this database meet the others."""
    present = connection.scalars(select(messages.c.sender).where(messages.c.origin.is_(None)).distinct()).all()
    _send(connection, [(None, message) for message in introductions(domain, present)])


def replace_messages(connection: Connection, by_origin: Mapping[str, Sequence[Message]]) -> None:
    """Replace the messages that each page or host gave rise to with those that it gives rise to now."""
    delete_rows(connection, messages, ("origin",), [(origin,) for origin in by_origin])
    _send(connection, [(origin, message) for origin, sent in by_origin.items() for message in sent])


def erase_hints(connection: Connection, url_ids: Iterable[int], targets: Container[str]) -> None:
    """Delete the hints by which some pages have recommended one of the URLs `targets`."""
    for batch in batches(f"url:{url_id}" for url_id in url_ids):
        hints = connection.execute(select(messages.c.id, messages.c.content).where(messages.c.origin.in_(batch)))
        delete_rows(connection, messages, ("id",), [(id_,) for id_, hint in hints.all() if hint["url"] in targets])


def message_rows(
    connection: Connection, agent: str | None = None, kind: MessageKind | None = None
) -> Iterator[dict[str, Any]]:
    """Yield the messages, oldest first; with `agent`, those that it sent or received."""
    columns = messages.c
    query = select(columns.at, columns.performative, columns.kind, columns.sender, columns.receiver, columns.content)
    if agent:
        query = query.where((columns.sender == agent) | (columns.receiver == agent))
    if kind:
        query = query.where(columns.kind == kind)
    for row in connection.execute(query.order_by(columns.id).execution_options(yield_per=1000)).mappings():
        yield dict(row) | {"at": row["at"].isoformat(timespec="seconds")}


def _send(connection: Connection, sent: list[tuple[str | None, Message]]) -> None:
    now = datetime.now(UTC)
    rows = [
        (now, origin, m.performative.value, m.kind.value, m.sender, m.receiver, json_of(m.content))
        for origin, m in sent
    ]
    insert_rows(connection, messages, ("at", "origin", "performative", "kind", "sender", "receiver", "content"), rows)
