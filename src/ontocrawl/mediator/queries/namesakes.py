"""What tells two entities of like names apart, and what they have in common."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.mediator.queries.associates import associates_of
from ontocrawl.mediator.queries.entity_details import EntityDetails
from ontocrawl.mediator.row_values import listed, plain
from ontocrawl.store.access.entities import StoredEntity
from ontocrawl.store.structs import Choice
from ontocrawl.urls import site_host
from ontocrawl.values import key


@dataclass(frozen=True, slots=True)
class ComparedFact:
    """One slot, or another kind of fact, of two entities."""

    label: str
    #: The values that only the first has, and those that only the second has.
    own: tuple[list[str], list[str]]
    shared: list[str]


@dataclass(frozen=True, slots=True)
class Namesakes:
    """Two entities side by side."""

    entities: tuple[StoredEntity, StoredEntity]
    #: Those in which both have values of their own come first.
    facts: list[ComparedFact]
    #: For each, a place where a page names it.
    namings: tuple[Choice | None, Choice | None]


def compare(connection: Connection, domain: Domain, first: StoredEntity, second: StoredEntity) -> Namesakes:
    """Return two entities' facts: their classes, slots, associates and sites, and the things that refer to them."""
    details = [EntityDetails(connection, domain, entity) for entity in (first, second)]
    ones, others = (dict(_facts(connection, domain, each)) for each in details)
    facts = [_compared(label, ones.get(label, []), others.get(label, [])) for label in ones | others]
    facts = [fact for fact in facts if any(fact.own) or (fact.shared and fact.label != "class")]
    facts.sort(key=lambda fact: -sum(map(bool, fact.own)))
    return Namesakes((first, second), facts, (_naming(details[0]), _naming(details[1])))


def _facts(connection: Connection, domain: Domain, details: EntityDetails) -> Iterator[tuple[str, list[str]]]:
    yield "class", [details.entity.cls.replace("_", " ")]
    for name in details.slots:
        if name != "name":
            yield name, list(map(plain, listed(details.row[name])))
    for associates in associates_of(connection, domain, details.entity):
        yield f"co-{associates.slot}", [one.profile.name or one.profile.id for one in associates.others]
    for group in details.referrers():
        yield f"in the {group.slot} of", [other.name or other.id for other in group.first]
    yield "sites", [site_host(url) or url for url in details.entity.sources]


def _compared(label: str, ones: list[str], others: list[str]) -> ComparedFact:
    first, second = ({key(value): value for value in values if value} for values in (ones, others))
    own = (
        [value for name, value in first.items() if name not in second],
        [value for name, value in second.items() if name not in first],
    )
    return ComparedFact(label, own, [value for name, value in first.items() if name in second])


def _naming(details: EntityDetails) -> Choice | None:
    choices = (choice for mention in details.mentions for choice in mention.choices.get("name", ()))
    return next((choice for choice in choices if choice.won and choice.url), None)
