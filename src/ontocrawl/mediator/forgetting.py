"""Removes a thing or a site from a database, and keeps it out of later crawls."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, func, select

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.judging import applied
from ontocrawl.mediator.naming import require_entity
from ontocrawl.mediator.unlearning import unlearn_files, unlearn_stored
from ontocrawl.settle.extensions import erase_from_extensions
from ontocrawl.settle.judged import KEPT, forgetting_marks, name_marks
from ontocrawl.settle.merging import merged_choices
from ontocrawl.store import Database
from ontocrawl.store.discoveries import erase_names
from ontocrawl.store.entities import entities_by_id
from ontocrawl.store.erasing import (
    erase_former_versions,
    erase_from_history,
    erase_history,
    erase_pages,
    erase_redirects,
)
from ontocrawl.store.judgements import Forgotten, Ruling, add_ruling, all_rulings, drop_ruling, marks_of, rulings_on
from ontocrawl.store.labels import LABEL
from ontocrawl.store.mentions import Mention, Presence, keys_linked, mentions_by_key, mentions_of, mentions_on
from ontocrawl.store.own_domain import domain_of
from ontocrawl.store.readings import mark_unsettled
from ontocrawl.store.schema.knowledge import changes
from ontocrawl.urls import address, site_host
from ontocrawl.values import key

_HOST = re.compile(r"(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?")


@dataclass(frozen=True, slots=True)
class Forgetting:
    ruling: Ruling
    #: The stored pages that were removed.
    pages: int
    #: Pages of others that named the thing. They stay, but give no mention of it.
    naming_pages: int = 0
    #: The ids of things of the same name that have pages of their own, and stay.
    namesakes: tuple[str, ...] = ()
    #: Files of discovered rules that could not be rewritten, and may still have its name.
    unchanged: tuple[Path, ...] = ()


def forget_entity(database: Database, subject: str) -> Forgetting:
    domain = domain_of(database)
    with database.begin() as connection:
        entity = require_entity(connection, domain, subject)
        own = mentions_of(connection, [entity.id])
        hosts = sorted({mention.host for mention in own})
        names, family = _names(own), domain.lineage(entity.cls)[-1]
        classes = domain.subclasses(family)
        marks = {mark for mention in own for mark in forgetting_marks(mention, domain)}
        marks |= {mark for name in names for mark in name_marks(domain, entity.cls, name, hosts)}
        namesakes = _namesakes(connection, domain, own, marks)
        spared = _drop_judgements(connection, {mention.key for mention in own}, names)
        spared |= {mention.key for mention in mentions_of(connection, namesakes)}
        pages = _own_pages(connection, own, hosts)
        detail = {"pages": pages, "sites": [], "hosts": hosts, "class": family}
        sides = dict.fromkeys(marks, "") | dict.fromkeys(spared, KEPT)
        ruling = add_ruling(connection, "forget", f"{entity.cls} {entity.id}", sides, **detail)
        _drop_labels(connection, Forgotten(frozenset(pages)))
        erased, since = erase_pages(connection, Forgotten(frozenset(pages)), hosts), _last_change(connection)
        erase_names(connection, classes, names)
        erase_from_extensions(connection, domain, entity.cls, names)
        unlearn_stored(connection, domain, classes, names)
        mark_unsettled(connection, hosts)
    unchanged = unlearn_files(domain, classes, names)
    _conclude(database, ruling, own, since)
    return Forgetting(ruling, erased, len(set(entity.sources) - set(entity.pages)), namesakes, tuple(unchanged))


def forget_site(database: Database, url: str) -> Forgetting:
    """`url` is a host, or a folder or page on it. It need not have been seen yet."""
    full = url.strip() if "://" in url else f"https://{url.strip()}"
    host, site = site_host(full).lower(), address(full)
    if not site or not (_HOST.fullmatch(host) or (not host and full.startswith("file:"))):
        raise OntocrawlError(f'"{url}" is no site; give a URL such as example.org/~name/')
    with database.begin() as connection:
        touched = mentions_on(connection, [host])
        ruling = add_ruling(connection, "forget", f"site {site}", {}, pages=[], sites=[site], hosts=[host])
        _drop_labels(connection, Forgotten(sites=(site,)))
        erased, since = erase_pages(connection, Forgotten(sites=(site,)), [host]), _last_change(connection)
    _conclude(database, ruling, touched, since)
    return Forgetting(ruling, erased)


def _own_pages(connection: Connection, own: Sequence[Mention], hosts: Sequence[str]) -> list[str]:
    """Return the addresses to forget. Of a past edition's pages that present the next, erase only the old versions."""
    current = (mention for mention in mentions_on(connection, hosts) if mention.presence is not Presence.PAST)
    taken = {address(url) for mention in current if mention.entity != own[0].entity for url in mention.pages}
    past = [mention for mention in own if mention.presented and mention.presence is Presence.PAST]
    erase_former_versions(connection, {c.version_id for m in past for choices in m.choices.values() for c in choices})
    pages = ((address(url), mention) for mention in own for url in mention.pages)
    return sorted({page for page, mention in pages if not (mention in past and page in taken)})


def _drop_judgements(connection: Connection, own: set[str], names: list[str]) -> set[str]:
    """Earlier judgements would go on showing its name and values. Returns the mentions that were split from it."""
    about = {ruling.id for found in rulings_on(connection, own).values() for ruling, _ in found}
    keys, namesakes = set(map(key, names)), set[str]()
    for ruling in all_rulings(connection):
        said = ruling.detail
        is_denied = said.get("right") is False and key(str(said.get("value"))) in keys
        if ruling.kind != "forget" and (ruling.id in about or said.get("target") in own or is_denied):
            namesakes |= marks_of(connection, ruling) - own if ruling.kind == "split" else set()
            mark_unsettled(connection, drop_ruling(connection, ruling))
    return namesakes


def _drop_labels(connection: Connection, forgotten: Forgotten) -> None:
    for ruling in all_rulings(connection):
        if ruling.kind == LABEL and ruling.detail["url"] in forgotten:
            drop_ruling(connection, ruling)


def _names(own: Iterable[Mention]) -> list[str]:
    """Those that the pages give, and those that a user has put in their place."""
    choices = (choice for mention in own for choice in merged_choices([mention], "name", True))
    return sorted({str(choice.value) for choice in choices if choice.won and choice.value is not None})


def _namesakes(connection: Connection, domain: Domain, own: Sequence[Mention], marks: set[str]) -> tuple[str, ...]:
    """The other entities that have pages of their own, and that the marks would hit."""
    linked = keys_linked(connection, (), {mark for mention in own for mark in mention.identifiers})
    near = (*mentions_by_key(connection, linked), *mentions_on(connection, sorted({m.host for m in own})))
    hit = {m.entity for m in near if m.entity and not marks.isdisjoint(forgetting_marks(m, domain))}
    others = entities_by_id(connection, hit - {own[0].entity}).values()
    return tuple(sorted(other.id for other in others if other.presented))


def _last_change(connection: Connection) -> int:
    return connection.scalar(select(func.max(changes.c.id))) or 0


def _conclude(database: Database, ruling: Ruling, touched: Sequence[Mention], since: int) -> None:
    """Settle, and then remove what still tells of the mentions and entities that are no more."""
    applied(database, ruling)
    domain = domain_of(database)
    with database.begin() as connection:
        ids = {mention.entity for mention in touched if mention.entity}
        ids -= entities_by_id(connection, ids).keys()
        left = {mention.key for mention in mentions_by_key(connection, (mention.key for mention in touched))}
        lost = {mention.key for mention in touched} - left
        for idle in {r.id: r for found in rulings_on(connection, lost).values() for r, _ in found}.values():
            if idle.kind != "forget" and marks_of(connection, idle) <= lost:
                drop_ruling(connection, idle)
        gone = [mention for mention in touched if mention.entity in ids and mention.key in lost]
        _drop_judgements(connection, {mention.key for mention in gone}, [])
    applied(database, ruling)
    with database.begin() as connection:
        presented = {m.entity for m in touched if m.entity and m.presented and m.key in lost}
        erase_history(connection, ids | presented, since)
        erase_redirects(connection, ids)
        for family in {domain.lineage(mention.cls)[-1] for mention in gone}:
            classes = domain.subclasses(family)
            slots = {(c, s.name) for c in domain.classes for s in domain.slots(c).values() if s.target in classes}
            erase_from_history(connection, slots, _names(mention for mention in gone if mention.cls in classes))
    database.scrub()
