"""Removes a thing or a site from a database, and keeps it out of later crawls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.judgements.judging import judging
from ontocrawl.mediator.judgements.learned_names import unlearn
from ontocrawl.mediator.judgements.removal import others_marked, recognising_marks
from ontocrawl.mediator.rows import require_entity
from ontocrawl.settle.erasure import begin_erasure, drop_judgements_on, names_of
from ontocrawl.settle.extensions import erase_from_extensions
from ontocrawl.settle.mentions.identifiers import is_named_as_a_person
from ontocrawl.settle.mentions.judged import KEPT
from ontocrawl.settle.mentions.spellings import barred_spellings
from ontocrawl.settle.site.whole import digest
from ontocrawl.store import Database
from ontocrawl.store.access.discoveries import discovered_names, erase_names
from ontocrawl.store.access.entities import entities_by_id
from ontocrawl.store.access.erasing import (
    erase_former_versions,
    erase_pages,
)
from ontocrawl.store.access.judgements import (
    LABEL,
    Forgotten,
    StoredJudgement,
    add_judgement,
    all_judgements,
    drop_judgement,
    judgement_requested,
    note_request,
)
from ontocrawl.store.access.mentions import mentions_of, mentions_on
from ontocrawl.store.access.readings import pages_of_wholes
from ontocrawl.store.structs import Mention, Presence
from ontocrawl.urls import address, site_host
from ontocrawl.values.names import name_form

_HOST = re.compile(r"(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?")


@dataclass(frozen=True, slots=True)
class Forgetting:
    """What came of forgetting a thing or a site."""

    judgement: StoredJudgement
    #: The stored pages that were removed.
    pages: int
    #: Pages of others that named the thing. They stay, but give no mention of it.
    naming_pages: int = 0
    #: The ids of things of the same name that have pages of their own, and stay.
    namesakes: tuple[str, ...] = ()
    #: Files of discovered rules that could not be rewritten, and may still have its name.
    unchanged: tuple[Path, ...] = ()


def forget_entity(database: Database, subject: str) -> Forgetting:
    """Remove an entity with its own pages and its history, and keep it out."""
    request = digest("forget", ascii(subject))
    with judging(database) as (connection, domain):
        if judgement := judgement_requested(connection, request):
            return Forgetting(judgement, 0)
        entity = require_entity(connection, domain, subject)
        own = mentions_of(connection, [entity.id])
        hosts = sorted({mention.host for mention in own})
        names, family = names_of(own), domain.lineage(entity.cls)[-1]
        classes = domain.subclasses(family)
        marks = recognising_marks(domain, own, anywhere=True) | barred_spellings(own)
        others = entities_by_id(connection, {m.entity or "" for m in others_marked(connection, domain, own, marks)})
        namesakes = tuple(sorted(other.id for other in others.values() if other.presented))
        spared = drop_judgements_on(connection, {mention.key for mention in own}, names)
        unlike = [other.id for other in others.values() if _is_someone_else(domain, other.cls, other.name, names)]
        spared |= {mention.key for mention in mentions_of(connection, {*namesakes, *unlike})}
        pages = _own_pages(connection, own, hosts)
        detail = {"pages": pages, "sites": [], "hosts": hosts, "class": family}
        sides = dict.fromkeys(marks, "") | dict.fromkeys(spared, KEPT)
        judgement = add_judgement(connection, "forget", f"{entity.cls} {entity.id}", sides, **detail)
        _drop_judgements_of_pages(connection, Forgotten(frozenset(pages)))
        erased = erase_pages(connection, Forgotten(frozenset(pages)), hosts)
        erase_names(connection, classes, names)
        erase_from_extensions(connection, domain, entity.cls, names)
        # Before the commit, after which the names are not known.
        unchanged = unlearn(connection, domain, classes, names, bar=True)
        begin_erasure(connection, own)
        note_request(connection, request, judgement)
    return Forgetting(judgement, erased, len(set(entity.sources) - set(entity.pages)), namesakes, unchanged)


def forget_site(database: Database, url: str) -> Forgetting:
    """Remove the pages of a host, folder or URL, and keep them out. They need not have been seen yet."""
    full = url.strip() if "://" in url else f"https://{url.strip()}"
    host, site = site_host(full).lower(), address(full)
    if not site or not (_HOST.fullmatch(host) or (not host and full.startswith("file:"))):
        raise OntocrawlError(f'"{url}" is no site; give a URL such as example.org/~name/')
    request = digest("forget site", site)
    with judging(database) as (connection, domain):
        if judgement := judgement_requested(connection, request):
            return Forgetting(judgement, 0)
        begin_erasure(connection, mentions_on(connection, [host]))
        judgement = add_judgement(connection, "forget", f"site {site}", {}, pages=[], sites=[site], hosts=[host])
        _drop_judgements_of_pages(connection, Forgotten(sites=(site,)))
        discovered = discovered_names(connection)
        erased = erase_pages(connection, Forgotten(sites=(site,)), [host])
        # No other page has these names. They are not barred, since only the site is to be forgotten.
        lost = discovered - discovered_names(connection)
        unchanged = unlearn(connection, domain, {cls for cls, _ in lost}, {name for _, name in lost}, bar=False)
        note_request(connection, request, judgement)
    return Forgetting(judgement, erased, unchanged=unchanged)


def _is_someone_else(domain: Domain, cls: str, name: str | None, names: Sequence[str]) -> bool:
    """Return whether a person's name can't be the fullest of some names, though they may share an initial."""
    if not (name and names and is_named_as_a_person(domain, cls)):
        return False
    fullest = [form for form in map(name_form, names) if form.is_full] or map(name_form, names)
    return not any(map(name_form(name).fits, fullest))


def _own_pages(connection: Connection, own: Sequence[Mention], hosts: Sequence[str]) -> list[str]:
    """Return the addresses to forget. Of a past edition's pages that present the next, erase only the old versions."""
    past = [mention for mention in own if mention.presented and mention.presence is Presence.PAST]
    current = (m for m in mentions_on(connection, hosts if past else []) if m.presence is not Presence.PAST)
    taken = {address(url) for mention in current if mention.entity != own[0].entity for url in mention.pages}
    erase_former_versions(connection, {c.version_id for m in past for choices in m.choices.values() for c in choices})
    pages = ((address(url), mention) for mention in own for url in mention.pages)
    # A very large whole does not list all its parts.
    parts = map(address, pages_of_wholes(connection, [mention.key for mention in own if mention.presented]))
    return sorted({*parts, *(page for page, mention in pages if not (mention in past and page in taken))})


def _drop_judgements_of_pages(connection: Connection, forgotten: Forgotten) -> None:
    """Drop the labels of forgotten pages, and the rejections of things that only such pages gave."""
    for judgement in all_judgements(connection):
        urls = [judgement.detail["url"]] if judgement.kind == LABEL else judgement.detail.get("sources")
        if urls and all(url in forgotten for url in urls):
            drop_judgement(connection, judgement)
