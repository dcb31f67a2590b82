"""Lays users' judgements over the mentions that settling has just made."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from sqlalchemy import Connection

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.identifiers import BLOCK, WEAK, is_named_as_a_person
from ontocrawl.settle.mentions.pointed import lay_pointing, pointed_things
from ontocrawl.settle.mentions.same_facts import lay_words
from ontocrawl.settle.mentions.spellings import spelling_marks
from ontocrawl.settle.site.whole import digest
from ontocrawl.settle.values.evidence import ECHO, USER
from ontocrawl.settle.values.user_words import take_back_words, user_word
from ontocrawl.store.access.judgements import (
    REJECT,
    StoredJudgement,
    all_judgements,
    amend_judgement,
    disown_pages,
    extend_judgements,
    has_judgements,
    judgements_on,
    mark_judged,
    marks_of,
    narrow_judgement,
    page_labels,
)
from ontocrawl.store.access.mentions import mentions_by_key, mentions_of, save_choices
from ontocrawl.store.access.pointings import POINT
from ontocrawl.store.structs import Mention
from ontocrawl.urls import address
from ontocrawl.values import key
from ontocrawl.values.names import name_form

#: Begins the identifier that a merge or split gives. It ends in the mention's side.
JUDGED = "!"
MERGED, KEPT, TAKEN = "merged", "kept", "taken"
#: The side of the other thing's mentions in a correction of a relation that format 0001 stored.
INVERSE = "inverse"
#: The kinds of judgement that take a thing out.
REMOVING = ("forget", REJECT)


def may_be_judged(connection: Connection, keys: Iterable[str]) -> bool:
    """Return whether a judgement can apply to the mentions with some keys. A removal also goes by their names."""
    return has_judgements(connection, REMOVING) or bool(judgements_on(connection, keys))


def with_judgements(
    connection: Connection, mentions: list[Mention], former: Mapping[str, str], domain: Domain
) -> list[Mention]:
    """Return the mentions that are not removed, with their judgements applied. `former` maps new keys to old."""
    if not has_judgements(connection):
        return mentions
    inherited = judgements_on(connection, former.values())
    extend_judgements(
        connection, ((new, r.id, side) for new, old in former.items() for r, side in inherited.get(old, ()))
    )
    pointed = pointed_things(connection, mentions, domain)
    mentions = [*mentions, *pointed]
    marks = {mention: list(forgetting_marks(mention, domain)) for mention in mentions}
    for mention in mentions if has_judgements(connection, ["forget"]) else ():
        marks[mention] += spelling_marks(mention)
    judgements = judgements_on(connection, {mark for own in marks.values() for mark in own})
    removals = {m: _removals([said for mark in marks[m] for said in judgements.get(mark, ())]) for m in mentions}
    gone = {mention.key for mention, own in removals.items() if any(removal.kind == "forget" for removal in own)}
    gone |= _rejected(connection, removals)
    gone |= {thing.key for thing, owner in pointed.items() if owner in gone}
    kept = [mention for mention in mentions if mention.key not in gone]
    for mention in kept:
        for judgement, side in judgements.get(mention.key, ()):
            if judgement.kind == "correct":
                _correct(mention, judgement, side, domain)
            elif judgement.kind == POINT:
                lay_pointing(mention, judgement, side, domain)
            elif judgement.kind not in REMOVING:
                mention.identifiers.add(f"{JUDGED}{judgement.id:09}:{side}")
        if gone:
            mention.choices = {slot: [c for c in own if c.target not in gone] for slot, own in mention.choices.items()}
    return kept


def without_judgements(mention: Mention) -> Mention:
    """Take users' words out of a stored mention, in place, and return it."""
    take_back_words(mention, lambda _: True)
    mention.identifiers = {mark for mark in mention.identifiers if not mark.startswith(JUDGED)}
    return mention


def lay_corrections_anew(connection: Connection, domain: Domain) -> None:
    """Lay the corrections of plain values over their stored mentions again, so that slots of the same fact follow."""
    plain = {one.id: one for one in all_judgements(connection) if one.kind == "correct" and not one.detail["target"]}
    weights = {user_word(one.id, one.at).weight for one in plain.values()}
    said = judgements_on(connection, {mark for one in plain.values() for mark in marks_of(connection, one)})
    corrected = mentions_by_key(connection, said)
    for mention in corrected:
        take_back_words(mention, lambda word: word.weight in weights)
        for judgement, side in (pair for pair in said[mention.key] if pair[0].id in plain):
            _correct(mention, judgement, side, domain)
    save_choices(connection, corrected)


def move_judgements(connection: Connection, moved: Mapping[str, str], past: Sequence[Mention]) -> None:
    """Take judgements along with the mentions that have new keys, as they become `past` or come back.

    What was said of someone whom a past edition names holds for the next edition's mention of them too.
    """
    named = {mention.key for mention in past if not mention.presented}
    said = [
        (old, judgement, side) for old, found in judgements_on(connection, moved).items() for judgement, side in found
    ]
    for old, judgement, side in said:
        if judgement.kind not in REMOVING and (moved[old] not in named or side == INVERSE):
            narrow_judgement(connection, judgement.id, [old])
    extend_judgements(connection, ((moved[old], judgement.id, side) for old, judgement, side in said))


def follow_targets(
    connection: Connection, former: Sequence[Mention], found: Sequence[Mention], moved: Mapping[str, str]
) -> None:
    """Point a correction at its target's new key or, if that mention is no more, at another of the same entity."""
    keys = {mention.key for mention in found}
    lost = {mention.key: mention.entity for mention in former if mention.entity and mention.key not in keys}

    def followed(said: dict[str, Any]) -> dict[str, Any]:
        if INVERSE in said:
            said = said | {INVERSE: followed(said[INVERSE])}
        if "ids" in said:  # a merge knows each former id by a mention's key
            return said | {"ids": {entity: moved.get(own, own) for entity, own in said["ids"].items()}}
        if said.get("target") in moved:
            return said | {"target": moved[said["target"]]}
        if not (entity := lost.get(said.get("target", ""))):
            return said
        heirs = [*(mention for mention in found if mention.entity == entity), *mentions_of(connection, [entity])]
        return said | {"target": min(heirs, key=lambda m: (not m.presented, m.key)).key} if heirs else said

    for judgement in all_judgements(connection) if lost or moved else ():
        if (detail := followed(judgement.detail)) != judgement.detail:
            amend_judgement(connection, judgement, **detail)
            mark_judged(connection, judgement)


def _removals(said: Sequence[tuple[StoredJudgement, str]]) -> list[StoredJudgement]:
    """Return the forgettings and rejections that apply, other than those that spared the mention as a namesake."""
    sparing = {judgement.id for judgement, side in said if side == KEPT}
    return [judgement for judgement, _ in said if judgement.kind in REMOVING and judgement.id not in sparing]


def _rejected(connection: Connection, removals: Mapping[Mention, Sequence[StoredJudgement]]) -> set[str]:
    """Return the keys of the rejected mentions and of those that only they name, and make garbage of their pages.

    A label that was given to a mention's page after its rejection outranks that.
    """
    numbers = {m: max((one.id for one in own if one.kind == REJECT), default=0) for m, own in removals.items() if own}
    labels, rejected = page_labels(connection) if any(numbers.values()) else {}, set()
    for mention, number in numbers.items():
        label = labels.get(address(mention.pages[0])) if mention.pages else None
        if number > (label.judgement if label else 0):
            rejected.add(mention.key)
            disown_pages(connection, mention.key, to_builtins([note(f"its thing was rejected by judgement {number}")]))
    return rejected and rejected | named_only_by(rejected, removals)


def named_only_by(keys: Collection[str], mentions: Collection[Mention]) -> set[str]:
    """Return the keys of those of a host's mentions that only stand for values of the mentions with some keys."""

    def named(mention: Mention) -> Iterator[str | None]:
        return (c.target for own in mention.choices.values() for c in own if c.field not in (ECHO, USER))

    own = {target for mention in mentions if mention.key in keys for target in named(mention)}
    own -= {target for mention in mentions if mention.key not in keys for target in named(mention)}
    return {mention.key for mention in mentions if mention.key in own and not mention.presented}


def forgetting_marks(mention: Mention, domain: Domain) -> Iterator[str]:
    """Yield the hashes that a removed thing is recognised by: of its key, its identifiers and its name."""
    yield mention.key
    yield from (mark for mark in mention.identifiers if not mark.startswith((WEAK, BLOCK, JUDGED)))
    if (name := mention.value("name")) is not None:
        yield from name_marks(domain, mention.cls, str(name), [mention.host])


def name_marks(domain: Domain, cls: str, name: str, hosts: Sequence[str]) -> list[str]:
    """Return a name's hash for each host, and one for any host if it is a person's rare full name."""
    family = domain.lineage(cls)[-1]
    if not is_named_as_a_person(domain, cls):
        return [digest("name", family, key(name), host) for host in hosts]
    form = name_form(name)
    places = [*hosts, *[""] * (form.is_full and not form.is_crowded)]
    return [digest("name", family, form.words, host) for host in places]


def _correct(mention: Mention, judgement: StoredJudgement, side: str, domain: Domain) -> None:
    """Put a correction first among a slot's choices. A wrong value is one that lost, and None empties the slot."""
    said, right = judgement.detail[INVERSE] if side == INVERSE else judgement.detail, judgement.detail["right"]
    if not (slot := domain.slots(mention.cls).get(said["slot"])):
        return
    others = mention.choices.get(slot.name, [])
    spellings = {key(str(value)): value for value in (said["value"], *said.get("spellings", ()))}
    if side == INVERSE and not right:
        # Not marked as wrong, which would hit the namesakes that its other mentions are related to.
        mention.choices[slot.name] = [choice for choice in others if key(str(choice.value)) not in spellings]
        return
    word = replace(user_word(judgement.id, judgement.at), target=said["target"], won=right, probability=float(right))
    # A value that is confirmed keeps what qualifies it. A word on a listed value is about all its labels.
    keeps_record = slot.target or (right and not slot.rules.many)
    record = next((c.record for c in others if keeps_record and c.record and key(str(c.value)) in spellings), None)
    words = [replace(word, value=value, record=record) for value in spellings.values()]
    lay_words(mention, slot, words, domain, said.get("clock"))
