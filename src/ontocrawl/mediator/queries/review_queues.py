"""What most needs a user's eye, the least certain first: values, pages' verdicts, and entities to merge or split."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, product
from typing import Any, NamedTuple

from rapidfuzz import fuzz
from sqlalchemy import Connection, func, select

from ontocrawl.agents.results import CONVINCING, Role
from ontocrawl.domain import Domain, Slot
from ontocrawl.mediator.queries.changes import change_summary
from ontocrawl.mediator.queries.entity_details import EntityDetails, ValueOption
from ontocrawl.mediator.row_values import listed
from ontocrawl.settle.mentions.judged import JUDGED
from ontocrawl.store.access.cells import TITLE, UNNAMED
from ontocrawl.store.access.entities import ChangeKind, StoredEntity, changes_of_kind, current_id, entities_by_id
from ontocrawl.store.access.judgements import judgements_on, page_labels
from ontocrawl.store.dialect import batches
from ontocrawl.store.packed_readings import unpack
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import entities, identifiers, mentions, readings, verdicts
from ontocrawl.urls import address, site_host
from ontocrawl.values import key

#: The pages that are ranked, and the entities of each class whose values are. They are the least certain ones.
POOL, POOL_OF_CLASS = 3000, 500
#: The values that a user sees at once.
SCREEN = 20
#: What the doubt about a value counts if its thing has no page of its own, and if it is one entry of a list.
MENTIONED, ENTRY = 0.5, 0.7
#: A second answer for one slot on one site teaches less than one from another site: it counts as this many more.
SAME_SITE = 2
#: Names are alike from this similarity on, of 100.
ALIKE = 88
_NUMBERS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class DoubtfulValue:
    """A value that may well be wrong, and its rivals."""

    entity: StoredEntity
    slot: str
    option: ValueOption
    rivals: list[ValueOption]


class _WeakValue(NamedTuple):
    """The least probable value that an entity has in a slot. They sort by their first three fields."""

    probability: float
    entity: str
    name: str
    slot: Slot
    host: str
    presented: bool
    #: What a relation has in common with its inverse at the other end; None for other values.
    fact: frozenset[str] | None

    @property
    def doubt(self) -> float:
        return (1 - self.probability) * (1 if self.presented else MENTIONED) * (ENTRY if self.slot.rules.many else 1)


@dataclass(frozen=True, slots=True)
class ContestedValue:
    """A corrected slot whose page has changed since. `kept` is the user's value, and `offered` the page's new one."""

    entity: StoredEntity
    slot: str
    summary: str
    kept: ValueOption | None
    offered: ValueOption | None


@dataclass(frozen=True, slots=True)
class DoubtfulPage:
    """A page whose verdict was close.

    `margin` is how far the score is from giving another verdict. `guess` is the best one that did not stand.
    """

    margin: float
    id: int
    url: str
    title: str
    role: str
    cls: str | None
    guess: str | None


def contested_values(connection: Connection, domain: Domain) -> Iterator[ContestedValue]:
    """Yield them newest first, until the page agrees or the user has judged the slot again."""
    overruled = changes_of_kind(connection, ChangeKind.OVERRULED)
    latest = {(current_id(connection, change.entity), change.slot or ""): change for change in overruled}
    stored = entities_by_id(connection, {entity for entity, _ in latest})
    for (entity, slot), change in reversed(latest.items()):
        if entity not in stored or slot not in domain.shown_slots(stored[entity].cls):
            continue
        details = EntityDetails(connection, domain, stored[entity])
        judgements = judgements_on(connection, (mention.key for mention in details.mentions)).values()
        times = [judgement.at for found in judgements for judgement, _ in found if judgement.detail.get("slot") == slot]
        options, said = details.options(slot), {key(str(value)) for value in listed(change.after)}
        offered = next((option for option in options if key(str(option.value)) in said), None)
        if times and max(times) < change.at and not (offered and offered.won):
            kept = next((option for option in options if option.won and option.judged), None)
            yield ContestedValue(stored[entity], slot, change_summary(change), kept, offered)


def doubtful_values(connection: Connection, domain: Domain, start: int, stop: int) -> list[DoubtfulValue]:
    """Return the values whose review would teach most: the least probable, but of many slots and sites.

    Each `SCREEN` of them is in order of probability.
    """
    ranked = _varied(_weakest_values(connection, domain))
    screens = (sorted(ranked[at : at + SCREEN]) for at in range(0, stop, SCREEN))
    shown = list(chain.from_iterable(screens))[start:stop]
    stored, found = entities_by_id(connection, {weak.entity for weak in shown}), []
    all_details = {entity: EntityDetails(connection, domain, thing) for entity, thing in stored.items()}
    for weak in shown:
        options = all_details[weak.entity].options(weak.slot.name)
        unjudged = [option for option in options if option.judged is None]
        if option := min((o for o in unjudged if o.won), key=lambda option: option.probability, default=None):
            rivals = [] if weak.slot.rules.many else [other for other in unjudged if not other.won]
            found.append(DoubtfulValue(stored[weak.entity], weak.slot.name, option, rivals))
    return found


def _weakest_values(connection: Connection, domain: Domain) -> Iterator[_WeakValue]:
    """Yield the least probable value of each slot, for the entities of each class that have the least probable."""
    query = select(entities.c.id, entities.c.name, entities.c.sources, entities.c.slots, entities.c.probabilities)
    query = query.where(entities.c.least_probability < 1).order_by(entities.c.least_probability).limit(POOL_OF_CLASS)
    for cls, presented in product(domain.classes, (True, False)):
        slots = domain.shown_slots(cls)
        for row in connection.execute(query.where(entities.c.cls == cls, entities.c.presented == presented)):
            host = site_host(row.sources[0]) if row.sources else ""
            for name, probabilities in row.probabilities.items():
                if name in slots and (least := min(probabilities)) < 1:
                    fact = _fact(slots[name], row.name, listed(row.slots[name])[probabilities.index(least)])
                    yield _WeakValue(least, row.id, name, slots[name], host, presented, fact)


def _fact(slot: Slot, name: str | None, value: Any) -> frozenset[str] | None:
    if not (slot.inverses and name and isinstance(value, dict)):
        return None
    return frozenset({key(name), key(str(value.get("name"))), slot.full_name, *slot.inverses})


def _varied(values: Iterable[_WeakValue]) -> list[_WeakValue]:
    """Return the values by their doubt, which counts less for each before it of its slot, and of its slot and site.

    A relation is there once, at its more doubtful end.
    """
    of_slot, of_site, worths = Counter[Slot](), Counter[tuple[Slot, str]](), []
    asked: dict[frozenset[str], Slot] = {}
    for weak in sorted(values, key=lambda weak: (-weak.doubt, weak)):
        if weak.fact and asked.setdefault(weak.fact, weak.slot) is not weak.slot:
            continue
        worths.append((-weak.doubt / (1 + of_slot[weak.slot] + SAME_SITE * of_site[weak.slot, weak.host]), weak))
        of_slot[weak.slot] += 1
        of_site[weak.slot, weak.host] += 1
    return [weak for _, weak in sorted(worths)]


def doubtful_pages(connection: Connection, start: int, stop: int) -> list[DoubtfulPage]:
    """Return the pages whose verdicts were closest, the closest first."""
    labelled, found = page_labels(connection), []
    query = select(verdicts, readings.c.packed).join(readings, readings.c.url_id == verdicts.c.url_id)
    query = query.where(verdicts.c.role != Role.PART, verdicts.c.score < 2 * CONVINCING)
    query = query.order_by(verdicts.c.score.desc(), verdicts.c.url)
    for row in connection.execute(query.limit(POOL + len(labelled))):
        if address(row.url) in labelled:
            continue
        margin, guess = abs(row.score - CONVINCING), None
        if not row.case:
            rivals = [rival for rival in unpack(row.packed).rivals if rival.role is not Role.PART]
            if not rivals or row.role != Role.GARBAGE:
                continue
            margin, guess = abs(CONVINCING - rivals[0].score), f"{rivals[0].role} {rivals[0].cls or ''}".strip()
        found.append(DoubtfulPage(round(margin, 2), row.url_id, row.url, row.title, row.role, row.cls, guess))
    return sorted(found, key=lambda page: (page.margin, page.url))[start:stop]


def likely_twins(connection: Connection, domain: Domain, start: int, stop: int) -> list[list[StoredEntity]]:
    """Return pairs of one family whose names are neighbours and nearly the same, and whose dates agree."""
    pairs = []
    for family in (name for name, entry in domain.classes.items() if not entry.is_a):
        titles = select(cells.c.key, cells.c.entity).where(cells.c.slot == TITLE, cells.c.key != UNNAMED)
        titles = titles.where(cells.c.cls.in_(domain.subclasses(family))).order_by(cells.c.key, cells.c.entity)
        for (name, one), (other_name, other) in pairwise(connection.execute(titles).all()):
            likeness = fuzz.ratio(name, other_name, score_cutoff=ALIKE)
            if likeness and _NUMBERS.findall(name) == _NUMBERS.findall(other_name):
                pairs.append((-likeness, name, one, other))
    return list(islice(_undecided(connection, domain, [pair[2:] for pair in sorted(pairs)]), start, stop))


def _undecided(connection: Connection, domain: Domain, pairs: list[tuple[str, str]]) -> Iterator[list[StoredEntity]]:
    judgements = _judgements_by_entity(connection)
    for batch in batches(pairs, 100):
        stored = entities_by_id(connection, {entity for pair in batch for entity in pair})
        for one, other in ((stored[a], stored[b]) for a, b in batch):
            dates = (s.name for s in domain.slots(one.cls).values() if s.type == "date" and not s.rules.many)
            differ = any(one.slots[s] != other.slots[s] for s in dates if s in one.slots and s in other.slots)
            if not differ and judgements.get(one.id, set()).isdisjoint(judgements.get(other.id, ())):
                yield [one, other]


def likely_mixtures(connection: Connection, start: int, stop: int) -> list[tuple[StoredEntity, int]]:
    """Return the entities that several hosts speak of, each with their number.

    Those with the weakest mention come first.
    """
    hosts, decided = func.count(mentions.c.host.distinct()), _judgements_by_entity(connection)
    query = select(mentions.c.entity, hosts).where(mentions.c.entity.is_not(None)).group_by(mentions.c.entity)
    query = query.having(hosts > 1).order_by(func.min(mentions.c.score), hosts.desc(), mentions.c.entity)
    rows = list(islice((row for row in connection.execute(query) if row.entity not in decided), start, stop))
    stored = entities_by_id(connection, (entity for entity, _ in rows))
    return [(stored[entity], count) for entity, count in rows if entity in stored]


def _judgements_by_entity(connection: Connection) -> dict[str, set[str]]:
    """Return the merges and splits that each entity came of."""
    query = select(mentions.c.entity, identifiers.c.identifier).join(mentions, mentions.c.key == identifiers.c.mention)
    found: dict[str, set[str]] = {}
    for entity, mark in connection.execute(query.where(identifiers.c.identifier.between(JUDGED, JUDGED + UNNAMED))):
        found.setdefault(entity, set()).add(mark.partition(":")[0])
    return found
