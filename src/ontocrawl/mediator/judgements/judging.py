"""Store a user's merges, splits, corrections, rejections and page labels. Each outranks the pages from then on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from sqlalchemy import Connection

from ontocrawl.agents import Role
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.typed_values import holds_dates, typed_clock, typed_value
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.judgements.relations import foremost, held_entity, related_entity, relation
from ontocrawl.mediator.judgements.removal import others_marked, recognising_marks, reinstate, remnants
from ontocrawl.mediator.judgements.splitting import mentions_at, split_off, unmerge
from ontocrawl.mediator.rows import require_entity
from ontocrawl.settle.entities.choices import EntityChoices, entity_choices
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.erasure import finish_erasure, names_of
from ontocrawl.settle.mentions.added import ADDED
from ontocrawl.settle.mentions.judged import KEPT, MERGED, TAKEN
from ontocrawl.settle.settling import finish_killed_run, settle
from ontocrawl.settle.site.whole import digest
from ontocrawl.sheets import column_name
from ontocrawl.store import Database
from ontocrawl.store.access.entities import StoredEntity
from ontocrawl.store.access.judgements import (
    LABEL,
    REJECT,
    StoredJudgement,
    add_judgement,
    drop_judgement,
    judgement_numbered,
    judgement_requested,
    last_number,
    mark_judged,
    note_request,
)
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.access.readings import read_page
from ontocrawl.store.access.shards import mark_mentions_unsettled
from ontocrawl.store.structs import Mention
from ontocrawl.values import key

Arguments = ParamSpec("Arguments")


class TakenBack(OntocrawlError):
    """The judgement with the given number has been taken back or dropped."""


@contextmanager
def judging(database: Database) -> Iterator[tuple[Connection, Domain]]:
    """Open the transaction in which a judgement is stored, and settle after it."""
    finish_erasure(database)
    domain = domain_of(database)
    finish_killed_run(database, domain)
    with database.begin() as connection:
        yield connection, domain
    if not finish_erasure(database):
        settle(database, domain)


def stores_judgement(
    decide: Callable[Concatenate[Connection, Domain, Arguments], StoredJudgement],
) -> Callable[Concatenate[Database, Arguments], StoredJudgement]:
    """Turn a function that stores a judgement into one that takes a database, and also settles it.

    A call that repeats the one before, as a double click does, stores nothing and returns the same judgement.
    """

    @wraps(decide)
    def carry_out(database: Database, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> StoredJudgement:
        request = digest(decide.__name__, ascii(arguments), ascii(options))
        with judging(database) as (connection, domain):
            judgement = judgement_requested(connection, request) or decide(connection, domain, *arguments, **options)
            note_request(connection, request, judgement)
        return judgement

    return carry_out


@stores_judgement
def merge(connection: Connection, domain: Domain, subjects: Sequence[str]) -> StoredJudgement:
    """Make several entities one."""
    entities = list({e.id: e for e in (require_entity(connection, domain, one) for one in subjects)}.values())
    if len(entities) < 2:
        raise OntocrawlError("these are one entity already; name two or more")
    if len({domain.lineage(entity.cls)[-1] for entity in entities}) > 1:
        raise OntocrawlError(f"only things of one class merge, not {' and '.join(e.cls for e in entities)}")
    mentions = mentions_of(connection, [entity.id for entity in entities])
    ids = {mention.entity: mention.key for mention in reversed(in_order_of_authority(mentions))}
    return _record(connection, "merge", " = ".join(map(_titled, entities)), dict.fromkeys(mentions, MERGED), ids=ids)


@stores_judgement
def split(connection: Connection, domain: Domain, subject: str, places: Sequence[str]) -> StoredJudgement:
    """Make another entity of what some pages say. A place that is none of the pages stands for all below it."""
    entity = require_entity(connection, domain, subject)
    mentions = mentions_of(connection, [entity.id])
    taken = {place: mentions_at(place, mentions) for place in places}
    if idle := [place for place, own in taken.items() if not own]:
        raise OntocrawlError(
            "\n".join([f"{idle[0]} says nothing of {_titled(entity)}; these do:", *entity.sources[:20]])
        )
    sides = dict.fromkeys(mentions, KEPT) | {mention: TAKEN for own in taken.values() for mention in own}
    if KEPT not in sides.values():
        raise OntocrawlError(f"that is all that is known of {_titled(entity)}; name the pages about the other one")
    split_off(connection, *([mention for mention in sides if sides[mention] == side] for side in (KEPT, TAKEN)))
    return _record(connection, "split", f"{_titled(entity)} is another than on {', '.join(places)}", sides)


@stores_judgement
def keep_apart(connection: Connection, domain: Domain, subjects: Sequence[str]) -> StoredJudgement:
    """Rule that two entities are different things, whatever later pages say."""
    entities = list({e.id: e for e in (require_entity(connection, domain, one) for one in subjects)}.values())
    if len(entities) != 2:
        raise OntocrawlError("name two different entities; to divide one, split it")
    sides = {
        mention: side
        for entity, side in zip(entities, (KEPT, TAKEN), strict=True)
        for mention in mentions_of(connection, [entity.id])
    }
    return _record(connection, "split", " is another than ".join(map(_titled, entities)), sides)


@stores_judgement
def keep_together(connection: Connection, domain: Domain, subject: str) -> StoredJudgement:
    """Rule that all that is joined in an entity is one thing, whatever later pages say."""
    entity = require_entity(connection, domain, subject)
    sides = dict.fromkeys(mentions_of(connection, [entity.id]), MERGED)
    return _record(connection, "merge", f"{_titled(entity)} is one thing", sides)


@stores_judgement
def correct(
    connection: Connection,
    domain: Domain,
    subject: str,
    slot_name: str,
    typed: str | None,
    right: bool = True,
    new: bool = False,
) -> StoredJudgement:
    """Set or add a value; or if it isn't `right`, remove it. Without a value, a slot of one value is emptied.

    A related thing that is not stored is added. `new` says that it is none of those with a similar name.
    """
    entity = require_entity(connection, domain, subject)
    slots = domain.shown_slots(entity.cls)
    if (slot := slots.get(column_name(slot_name))) is None:
        raise OntocrawlError(f'{entity.cls} has no slot "{slot_name}"; {suggestion(slot_name, slots)}')
    choices, typed = entity_choices(connection, domain, entity.id), (typed or "").strip()
    if not typed and (right or slot.rules.many):
        raise OntocrawlError(f"give the value of {slot.name}" + ", or --remove to empty it" * (not slot.rules.many))
    detail: dict[str, Any] = {"slot": slot.name, "value": None, "target": None}
    sides = dict.fromkeys(foremost(choices.mentions), "")
    if new and not (slot.target and right):
        raise OntocrawlError(f"only a related thing that is added can be new, and this value of {slot.name} is none")
    if typed and slot.target and right:
        other, added = related_entity(connection, domain, slot, choices.mentions[0].host, typed, new)
        detail, sides = relation(connection, domain, slot, entity, other)
        detail |= {ADDED: added, "hosts": [added["host"]]} if added else {}
    elif typed and slot.target:
        detail, sides = relation(connection, domain, slot, entity, held_entity(connection, choices, slot, typed))
    elif typed and not right:
        detail["value"] = _held(choices, slot, typed)
    elif typed:
        # A candidate that is confirmed stays as it is: read anew, the country DE would be Delaware.
        candidates = {str(c.value): c.value for c in choices.stated(slot.name)}
        detail["value"] = candidates[typed] if candidates.get(typed) is not None else typed_value(slot, typed)
        detail |= {"clock": clock} if holds_dates(slot) and (clock := typed_clock(typed)) else {}
    said = "not " * (not right) + str(typed if detail["value"] is None else detail["value"]) if typed else "unknown"
    notes = [*detail.get("clock", {}).values(), *["(added by a user)"] * (ADDED in detail)]
    summary = " ".join([f"{_titled(entity)}: {slot.name} is {said}", *notes])
    return _record(connection, "correct", summary, sides, **detail, right=right or not typed)


@stores_judgement
def reject(connection: Connection, domain: Domain, subject: str) -> StoredJudgement:
    """Rule that an entity is no thing of its class. It goes, with what only it names; its pages stay stored."""
    entity = require_entity(connection, domain, subject)
    own, family = mentions_of(connection, [entity.id]), domain.lineage(entity.cls)[-1]
    marks, hosts = recognising_marks(domain, own, anywhere=False), sorted({mention.host for mention in own})
    sides = dict.fromkeys(marks, "") | {other.key: KEPT for other in others_marked(connection, domain, own, marks)}
    detail = {"class": family, "names": names_of(own), "sources": entity.sources, "hosts": hosts}
    mark_mentions_unsettled(connection, (mention.key for mention in own))
    summary = f"{_titled(entity)} is no {family.replace('_', ' ')}"
    return add_judgement(connection, REJECT, summary, sides, **detail, remnants=remnants(connection, own))


def undo(database: Database, number: int) -> StoredJudgement:
    """Take a judgement back, and return it. Raise TakenBack if that has been done already."""
    with judging(database) as (connection, domain):
        judgement = judgement_numbered(connection, number)
        if judgement is None and 0 < number <= last_number(connection):
            raise TakenBack(f"there is no judgement {number} any more; it was taken back, or went with a `forget`")
        if judgement is None:
            raise OntocrawlError(f"there is no judgement {number}; `ontocrawl judgements` lists them")
        if judgement.kind == "merge":
            unmerge(connection, domain, judgement)
        elif judgement.kind == REJECT:
            reinstate(connection, judgement)
        drop_judgement(connection, judgement)
    return judgement


def _record(
    connection: Connection, kind: str, summary: str, sides: dict[Mention, str], **detail: Any
) -> StoredJudgement:
    judgement = add_judgement(connection, kind, summary, {m.key: side for m, side in sides.items()}, **detail)
    mark_judged(connection, judgement)
    return judgement


def _titled(entity: StoredEntity) -> str:
    return f"{entity.name or entity.cls} ({entity.id})"


def _held(choices: EntityChoices, slot: Slot, typed: str) -> Any:
    held = [choice.value for choice in choices.merged(slot) if choice.won]
    if (value := next((value for value in held if key(str(value)) == key(typed)), None)) is None:
        raise OntocrawlError(f'{slot.name} has no value "{typed}"; {suggestion(typed, map(str, held))}')
    return value


@stores_judgement
def label(connection: Connection, domain: Domain, url: str, role: Role, cls: str | None) -> StoredJudgement:
    """Give a page a role and a class. Raise OntocrawlError if it has not been read."""
    cls = domain.require_class(cls) if cls and role is not Role.GARBAGE else None
    if cls is None and role not in (Role.GARBAGE, Role.MESSAGE):
        raise OntocrawlError(f"a page with the role {role} needs a class")
    if (page := read_page(connection, url)) is None:
        raise OntocrawlError(f"no page at the url {url} has been read; gather it first")
    detail = {"url": page.url, "role": role.value, "class": cls, "hosts": [page.host]}
    return _record(connection, LABEL, f"{page.url} is {role}" + f" ({cls})" * bool(cls), {}, **detail)
