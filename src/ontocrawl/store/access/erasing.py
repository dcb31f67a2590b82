"""Removes pages, and the history of entities, from a database."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, select, update

from ontocrawl.outcomes import Outcome
from ontocrawl.store.access.judgements import FORGOTTEN, Forgotten
from ontocrawl.store.access.messages import erase_hints
from ontocrawl.store.access.readings import drop_readings, mark_unsettled
from ontocrawl.store.access.register import ORDER_KEY
from ontocrawl.store.dialect import batches
from ontocrawl.store.meta import drop_meta
from ontocrawl.store.schema import metadata
from ontocrawl.store.schema.crawl import State, links, urls, versions
from ontocrawl.store.schema.knowledge import changes, redirects
from ontocrawl.store.schema.topics import topic_index
from ontocrawl.values import key


def erase_pages(connection: Connection, forgotten: Forgotten, hosts: Collection[str]) -> int:
    """Erase all that is stored of the forgotten URLs on some hosts (without `www.`). Return the number of pages."""
    spellings = [prefix + host for host in hosts for prefix in ("", "www.")]
    known = connection.execute(select(urls.c.id, urls.c.url, urls.c.version_id).where(urls.c.host.in_(spellings)))
    rows = [row for row in known if row.url in forgotten]
    drop_readings(connection, [row.id for row in rows])
    mark_unsettled(connection, hosts)  # the other pages lose their links to these
    connection.execute(delete(topic_index))  # it has their words as hashes; the next search makes it anew
    drop_meta(connection, ORDER_KEY)  # they may be among its seeds
    blank = dict.fromkeys(("version_id", "final_url", "read_with", "redirect_id"))
    linking = select(links.c.from_id).distinct()
    for batch in batches(row.id for row in rows):
        for table in metadata.sorted_tables:
            if "url_id" in table.c:
                connection.execute(delete(table).where(table.c.url_id.in_(batch)))
        erase_hints(connection, connection.scalars(linking.where(links.c.to_id.in_(batch))).all(), forgotten)
        connection.execute(delete(links).where(links.c.from_id.in_(batch) | links.c.to_id.in_(batch)))
        ending = {"state": State.SKIPPED.value, "outcome": Outcome.OUT_OF_SCOPE.value, "reason": FORGOTTEN}
        connection.execute(update(urls).where(urls.c.id.in_(batch)).values(gone=False, **blank, **ending))
    return sum(row.version_id is not None for row in rows)


def erase_former_versions(connection: Connection, version_ids: Collection[int]) -> None:
    """Delete those of the versions that are not their pages' current ones."""
    is_current = select(urls.c.id).where(urls.c.id == versions.c.url_id, urls.c.version_id == versions.c.id).exists()
    for batch in batches(version_ids):
        connection.execute(delete(versions).where(versions.c.id.in_(batch), ~is_current))


def last_change(connection: Connection) -> int:
    """Return the number of the latest change, or 0."""
    return connection.scalar(select(func.max(changes.c.id))) or 0


def erase_history(connection: Connection, entities: Collection[str], since: int) -> None:
    """Erase the changes of some entities, and all after the change `since`, which would tell what was removed."""
    connection.execute(delete(changes).where(changes.c.id > since))
    for batch in batches(entities):
        connection.execute(delete(changes).where(changes.c.entity.in_(batch)))


def erase_redirects(connection: Connection, entities: Collection[str]) -> None:
    for batch in batches(entities):
        connection.execute(delete(redirects).where(redirects.c.entity.in_(batch)))


def erase_from_history(connection: Connection, slots: Collection[tuple[str, str]], names: Collection[str]) -> None:
    """Take some names out of the past values of some slots, each of which is given with its class."""
    keys = set(map(key, names))

    def without(value: object) -> object:
        if isinstance(value, list):
            return [one for one in value if without(one) is not None] or None
        return None if isinstance(value, str) and key(value) in keys else value

    for row in connection.execute(select(changes).where(changes.c.slot.in_({slot for _, slot in slots}))).all():
        before, after, own = without(row.before), without(row.after), changes.c.id == row.id
        if (row.cls, row.slot) in slots and (before, after) != (row.before, row.after):
            rest = update(changes).values(before=before, after=after)
            connection.execute((delete(changes) if before == after else rest).where(own))
