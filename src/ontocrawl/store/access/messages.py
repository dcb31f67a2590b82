"""The record of what the agents told each other."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, delete, insert, select

from ontocrawl.agents.links.messages import Message, MessageKind, introductions
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import messages

if TYPE_CHECKING:
    from ontocrawl.domain import Domain


def introduce(connection: Connection, domain: "Domain") -> None:
    """Let the agents that are new to this database meet the others."""
    present = connection.scalars(select(messages.c.sender).where(messages.c.origin.is_(None)).distinct()).all()
    _send(connection, [(None, message) for message in introductions(domain, present)])


def replace_messages(connection: Connection, by_origin: Mapping[str, Sequence[Message]]) -> None:
    """Replace the messages that each page or host gave rise to with those that it gives rise to now."""
    for batch in batches(by_origin):
        connection.execute(delete(messages).where(messages.c.origin.in_(batch)))
    _send(connection, [(origin, message) for origin, sent in by_origin.items() for message in sent])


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
        {"at": now, "origin": origin, "performative": m.performative, "kind": m.kind}
        | {"sender": m.sender, "receiver": m.receiver, "content": m.content}
        for origin, m in sent
    ]
    if rows:
        connection.execute(insert(messages), rows)
