"""The examples that a user gave for a class, and the things that were discovered from them."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, delete, func, insert, select, update

from ontocrawl.store.access.readings import mark_unsettled
from ontocrawl.store.schema.discovery import discoveries, examples
from ontocrawl.values import key

#: What the slot, the case and the file that `discover` saves are named after.
DISCOVERED = "discovered"

_IN_ORDER = select(discoveries).order_by(*discoveries.primary_key)


@dataclass(frozen=True, slots=True)
class Discovery:
    """A thing's name on one page, and the strategy and cycle that found it there."""

    cls: str
    name: str
    url_id: int
    version_id: int
    host: str
    start: int
    end: int
    quote: str
    link: str | None
    strategy: str
    cycle: int
    reason: str
    weight: float

    @property
    def rule(self) -> str:
        return wording(self.strategy, self.cycle, self.reason)


def file_name(cls: str) -> str:
    """Return the name of the file that holds a class's saved rules."""
    return f"{DISCOVERED}-{cls}.yaml"


def wording(strategy: str, cycle: int, reason: str) -> str:
    return f"{DISCOVERED} in cycle {cycle}, by {strategy}: {reason}"


def names_given(connection: Connection, cls: str, rejected: bool) -> list[str]:
    query = select(examples.c.name).where(examples.c.cls == cls, examples.c.rejected == rejected)
    return list(connection.scalars(query.order_by(examples.c.key)))


def replace_examples(connection: Connection, cls: str, wanted: Collection[str], rejected: Collection[str]) -> None:
    connection.execute(delete(examples).where(examples.c.cls == cls))
    rows = [{"cls": cls, "key": key(name), "name": name, "rejected": name in rejected} for name in (*wanted, *rejected)]
    if rows:
        connection.execute(insert(examples), rows)


def discoveries_on(
    connection: Connection, hosts: Sequence[str], url_ids: Collection[int] | None = None
) -> dict[str, list[Discovery]]:
    """Return each host's discoveries, on all its pages or only on some."""
    found: dict[str, list[Discovery]] = {host: [] for host in hosts}
    query = _IN_ORDER.where(discoveries.c.host.in_(hosts))
    for row in connection.execute(query if url_ids is None else query.where(discoveries.c.url_id.in_(url_ids))):
        found[row.host].append(Discovery(*row))
    return found


def discoveries_of(connection: Connection, cls: str) -> list[Discovery]:
    return [Discovery(*row) for row in connection.execute(_IN_ORDER.where(discoveries.c.cls == cls))]


def discovered_names(connection: Connection) -> set[tuple[str, str]]:
    """Return the class and the folded name of every discovered thing."""
    return {(cls, key(name)) for cls, name in connection.execute(select(discoveries.c.cls, discoveries.c.name))}


def replace_discoveries(connection: Connection, cls: str, found: Sequence[Discovery]) -> None:
    mark_unsettled(connection, (discovery.host for discovery in (*discoveries_of(connection, cls), *found)))
    connection.execute(delete(discoveries).where(discoveries.c.cls == cls))
    if found:
        connection.execute(insert(discoveries), [asdict(discovery) for discovery in found])


def erase_names(connection: Connection, classes: Collection[str], names: Collection[str]) -> None:
    """Remove a forgotten thing's names as examples, as discoveries, and from the reasons for others."""
    keys, own = set(map(key, names)), discoveries.c.cls.in_(classes)
    connection.execute(delete(examples).where(examples.c.cls.in_(classes), examples.c.key.in_(keys)))
    for name in connection.scalars(select(discoveries.c.name).where(own).distinct()).all():
        if key(name) in keys:
            connection.execute(delete(discoveries).where(own, discoveries.c.name == name))
            reason = func.replace(discoveries.c.reason, f'"{name}"', "a forgotten name")
            connection.execute(update(discoveries).where(own).values(reason=reason))
