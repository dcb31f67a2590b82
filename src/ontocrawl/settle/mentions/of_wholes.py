"""Turn a whole into mentions: the thing that it presents, those that its relations name, and what `discover` found."""

import dataclasses
from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ontocrawl.agents.reasons import Reason, ReasonKind
from ontocrawl.agents.results import CLASS_SLOT
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.relations import QUALIFYING_KINDS
from ontocrawl.domain.vocabulary import naming_slot
from ontocrawl.page import duplicate_bucket
from ontocrawl.settle.mentions.identifiers import address_mark
from ontocrawl.settle.site.whole import Whole, digest
from ontocrawl.settle.values.choosing import SourcePage, choose
from ontocrawl.settle.values.evidence import ECHO
from ontocrawl.settle.values.probability import field_probability
from ontocrawl.store.structs import Choice, Mention, Presence, ReadPage
from ontocrawl.urls import address
from ontocrawl.values.found import part_of

if TYPE_CHECKING:
    from ontocrawl.store.access.discoveries import Discovery

#: What a value loses by being said about a thing on another's page.
HEARSAY = 2.0
#: The share of discovered names that are right, as `benchmarks/discovery.py` measures it for an unknown class.
DISCOVERED_RIGHT = 0.85

#: The slot that takes the link on a discovered name, if the class has it.
LINK_SLOT = "link"


def mentions_in(whole: Whole, host: str, domain: Domain, boilerplate: Container[object]) -> list[Mention]:
    """Return the mention that a whole presents, followed by those that its relations name."""
    cls = whole.exact_class
    sources = [*whole.sources, *whole.told]
    if all(source.page.gone for source in sources):  # there is no live page for them to yield to
        sources = [dataclasses.replace(one, page=dataclasses.replace(one.page, gone=False)) for one in sources]
    own = Mention(whole.key, host, cls, True, whole.score, [page.url for page in whole.pages])
    named = fill_mention(own, sources, domain, boilerplate)
    if whole.class_choices:
        own.choices[CLASS_SLOT] = whole.class_choices
    if mark := whole.head.reading.fingerprint:
        own.identifiers.add(digest("copy", whole.cls, str(mark)))
    own.identifiers.update(_address_marks(whole))
    if whole.is_gone:
        own.presence = Presence.GONE
    return [own, *named]


def fill_mention(
    own: Mention, sources: Sequence[SourcePage], domain: Domain, boilerplate: Container[object] = ()
) -> list[Mention]:
    """Choose a mention's values from some pages' claims, and return the mentions that its relations name."""
    own.choices = choices = choose(domain, own.cls, sources, boilerplate)
    named: dict[str, Mention] = {}
    for slot in domain.slots(own.cls).values():
        if slot.name in choices and not slot.rules.internal and not slot.rules.from_:
            choices[slot.name] = [_settled(slot, choice, own, named, domain) for choice in choices[slot.name]]
    return list(named.values())


def near_copy_marks(whole: Whole, own: Mention) -> list[str]:
    """Return the mark that joins a whole to its copies in other shards of its host, which it is not compared with.

    They present a thing of the same name, and agree in all that a fingerprint keeps exactly.
    """
    mark, naming = whole.head.reading.fingerprint, naming_slot(whole.domain, own.cls)
    name = own.value(naming.name) if naming else None
    said = (str(duplicate_bucket(mark)), whole.head.reading.title, str(name))
    return [digest("near copy", own.host, whole.cls, *said)] if mark else []


def _address_marks(whole: Whole) -> list[str]:
    """Return the marks that join a whole to its old and new addresses, and to translations that name it in return."""
    head = whole.head
    places = [[head.url], *([head.url, other] for other in head.reading.translations)]
    places += [[head.moved_to]] if head.moved_to else []
    places += [[page.url] for page in whole.pages if page.moved_to == head.url]
    return [address_mark(whole.domain, whole.cls, *urls) for urls in places]


def _settled(slot: Slot, choice: Choice, own: Mention, named: dict[str, Mention], domain: Domain) -> Choice:
    """Return the choice as it is stored: a compound value gives its main part, and a relation's names a mention."""
    if slot.kind.parts:
        is_yearless = slot.rules.take == "year" and not choice.won
        part = "start" if is_yearless else slot.rules.take or slot.kind.parts[0]
        return replace(choice, value=part_of(choice.value, part))
    return name_related(slot, choice, own, named, domain) if slot.target and choice.won else choice


def related_key(own: Mention, slot: Slot, value: object) -> str:
    """Return the key of the mention that a value of a relation names."""
    return digest(own.key, slot.target or "", slot.kind.key(value))


def name_related(slot: Slot, choice: Choice, own: Mention, named: dict[str, Mention], domain: Domain) -> Choice:
    """Add the mention that a relation's choice names to `named`, and return the choice with that target."""
    said, key = replace(choice, weight=choice.weight - HEARSAY, record=None), related_key(own, slot, choice.value)
    other = named.setdefault(key, Mention(key, own.host, domain.concrete(slot.target or ""), False, said.weight))
    slots = domain.slots(other.cls)
    fields = {slot.rules.named_by: choice.value, **(choice.record or {})}
    if slot.type == "acronym" and not fields.get("name"):
        fields["name"] = choice.value
    for name, value in fields.items():
        if value is not None and name in slots and not slots[name].target:
            is_name = name == slot.rules.named_by
            probability = said.probability if is_name else field_probability(slots[name], said.probability)
            other.choices.setdefault(name, [replace(said, value=value, probability=probability)])
    if slot.rules.inverse:
        name = own.value(slots[slot.rules.inverse].rules.named_by)
        other.choices[slot.rules.inverse] = [replace(said, value=name, target=own.key, field=ECHO)]
    return replace(choice, target=key, record=qualifiers(slot, choice))


def qualifiers(slot: Slot, choice: Choice) -> dict[str, object] | None:
    """Return the fields that qualify a relation.

    Of a card's fields, only its choices and labels qualify the relation. The others are the other thing's own, as a
    name always is.
    """
    if not (slot.rules.cards and choice.record):
        return choice.record and {name: value for name, value in choice.record.items() if name != "name"}
    kinds = slot.rules.record
    return {name: value for name, value in choice.record.items() if kinds[name] in QUALIFYING_KINDS}


def with_discovered(
    mentions: Sequence[Mention], found: Sequence["Discovery"], pages: Sequence[ReadPage], domain: Domain
) -> list[Mention]:
    """Return the mentions, with one for each discovery.

    A discovery replaces what its saved template finds on the same page, but yields to any other template.
    """
    by_key, urls = {mention.key: mention for mention in mentions}, {page.url_id: page.url for page in pages}
    for one in found:
        slots = domain.slots(one.cls) if one.cls in domain.classes else {}
        if "name" not in slots or not (url := urls.get(one.url_id)):
            continue
        key = digest(address(url), one.cls, slots["name"].key(one.name))
        if key in by_key and not is_discovered(by_key[key]):
            continue
        reasons = (Reason(ReasonKind.DISCOVERY, one.rule, one.weight),)
        name = Choice(one.name, one.weight - HEARSAY, reasons, one.quote, url, one.version_id, one.start, one.end)
        name = replace(name, probability=DISCOVERED_RIGHT)
        choices = {"name": [name]}
        if one.link and LINK_SLOT in slots and slots[LINK_SLOT].type == "url":
            choices[LINK_SLOT] = [replace(name, value=one.link)]
        by_key[key] = Mention(key, one.host, domain.concrete(one.cls), False, name.weight, choices=choices)
    return list(by_key.values())


def is_discovered(mention: Mention) -> bool:
    """Return whether only discovery vouches for a mention's name: neither another template nor a user."""
    names = mention.choices.get("name", ())
    return bool(names) and all(any(why.kind is ReasonKind.DISCOVERY for why in name.reasons) for name in names)
