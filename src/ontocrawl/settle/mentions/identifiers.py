"""The marks by which mentions of one thing find each other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.schema import ASSOCIATE, SITE, Community
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.structs import Mention
from ontocrawl.urls import address
from ontocrawl.values.names import NameForm, name_form

#: Begins a mark of `known_by`, which is followed by its group's place there, as a letter.
WEAK = "~"
#: Begins the mark that all spellings of a person's name share. It joins nothing, but has them resolved together.
BLOCK = "="
#: A name says which thing is meant by itself from this many words on, unless it is a person's.
TELLING_WORDS = 4
#: Of those who are named together, this many at each end of the list are each one's associates.
ASSOCIATES_AT_EACH_END = 4


class _Group(NamedTuple):
    """Slots whose values make a mark together."""

    prefix: str
    #: The lines that are hashed before the values.
    head: str
    parts: list[Slot | str]
    #: Whether it is a name that must speak for itself.
    is_alone: bool


def identify(mentions: Sequence[Mention], domain: Domain) -> None:
    """Give one host's mentions their `identifiers`, which are indexed, and their `ties`, which hold within a block."""
    associates = _associates(mentions, domain)
    for mention in mentions:
        sure, weak = _filled_groups(domain, mention.cls, tuple(mention.choices))
        if sure:
            mention.identifiers.update(_marks(mention, sure, ()))
        marks = _marks(mention, weak, associates.get(mention.key, ()))
        if is_named_as_a_person(domain, mention.cls) and (name := mention.value("name")):
            mention.identifiers.add(_block_mark(domain.lineage(mention.cls)[-1], name))
            mention.ties = sorted(set(marks))
        else:
            mention.identifiers.update(marks)


def address_mark(domain: Domain, cls: str, *urls: str) -> str:
    """Return the identifier of the thing of a class's family that one URL presents, or that several present alike."""
    return digest("address", domain.lineage(cls)[-1], *sorted(map(address, urls)))


@lru_cache(maxsize=1024)
def is_named_as_a_person(domain: Domain, cls: str) -> bool:
    name = domain.slots(cls).get("name")
    return name is not None and name.type == "person_name"


@lru_cache(maxsize=1024)
def groups_of(domain: Domain, cls: str, option: str) -> tuple[tuple[str, ...], ...]:
    return domain.inherited(cls, option, ())


def group_behind(mark: str, domain: Domain, cls: str) -> tuple[str, ...]:
    """Return the slots that a weak mark stands for."""
    groups, place = groups_of(domain, cls, "known_by"), ord(mark[1]) - ord("a")
    return groups[place] if place < len(groups) else ()


@lru_cache(maxsize=4096)
def _filled_groups(domain: Domain, cls: str, filled: tuple[str, ...]) -> tuple[list[_Group], list[_Group]]:
    """Return the groups of `identified_by`, and those of `known_by`, that need only the filled slots."""
    slots, family = domain.slots(cls), domain.lineage(cls)[-1]

    def groups(option: str, is_weak: bool) -> Iterator[_Group]:
        for place, names in enumerate(groups_of(domain, cls, option)):
            if all(name in (SITE, ASSOCIATE, *filled) for name in names):
                parts = [name if name in (SITE, ASSOCIATE) else slots[name] for name in names]
                prefix = WEAK + chr(ord("a") + place) if is_weak else ""
                yield _Group(prefix, "\n".join([family, *names]), parts, is_weak and names == ("name",))

    return list(groups("identified_by", False)), list(groups("known_by", True))


def _marks(mention: Mention, groups: list[_Group], associates: Sequence[str]) -> list[str]:
    marks: list[str] = []
    for prefix, head, parts, is_alone in groups:
        keys: list[Sequence[str]] = [[prefix], [head]]
        for part in parts:
            if isinstance(part, str):
                keys.append([mention.host] if part == SITE else associates)
            elif (value := mention.value(part.name)) is None:
                break
            elif part.type == "person_name":
                keys.append(_name_keys(str(value), bool(prefix or part.target), is_alone))
            else:
                keys.append(_keys(part, value, is_alone))
        else:
            marks += starmap(_mark, product(*keys))
    return marks


@lru_cache(maxsize=20_000)
def _mark(prefix: str, *parts: str) -> str:
    return prefix + digest(*parts)


@lru_cache(maxsize=20_000)
def _block_mark(family: str, name: str) -> str:
    return BLOCK + digest(family, name_form(name).block)


@lru_cache(maxsize=20_000)
def _name_keys(name: str, is_loose: bool, is_alone: bool) -> list[str]:
    """Return the keys of a person's name. One that `is_loose` has only that of its block."""
    form = name_form(name)
    if is_alone:
        return [form.block] if form.is_full and not form.is_crowded else []
    return [form.block] if is_loose else [form.family, form.words]


def _keys(slot: Slot, value: object, is_alone: bool) -> list[str]:
    key = str(value).casefold() if slot.kind.parts else slot.kind.key(value)
    if is_alone and key.count(" ") + 1 < TELLING_WORDS:
        return []
    return [key.removeprefix("the ").replace(" ", "")]


def _associates(mentions: Sequence[Mention], domain: Domain) -> dict[str, list[str]]:
    """Return, for each mention in a relation that makes a community, the others there."""
    found = {}
    for mention in mentions:
        if not (choices := mention.choices.get(_community_slot(domain, mention.cls))):
            continue
        named = [(choice.target, name_form(str(choice.value))) for choice in choices if choice.won and choice.target]
        ends = dict([*named[:ASSOCIATES_AT_EACH_END], *named[-ASSOCIATES_AT_EACH_END:]])
        blocks = {at: other.block for at, other in ends.items()}
        for key, own in named:
            marks = {at: _beside_crowded(other) for at, other in ends.items()} if own.is_crowded else blocks
            found[key] = [mark for at, mark in marks.items() if at != key and mark]
    return found


@lru_cache(maxsize=1024)
def _community_slot(domain: Domain, cls: str) -> str:
    community: Community | None = domain.inherited(cls, "community", None)
    return community.of if community else ""


def _beside_crowded(other: NameForm) -> str | None:
    """Return the mark of an associate of someone with a very common name.

    Many a W. Wang has written with a Y. Li, so between two such names it takes a given name.
    """
    if not other.is_crowded:
        return other.block
    return other.words if other.is_full else None
