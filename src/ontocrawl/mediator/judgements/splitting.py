"""How an entity comes apart, by a split or an undone merge: what goes, and what keeps the id and each correction."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.mediator.judgements.relations import foremost
from ontocrawl.settle.entities.linking import linked
from ontocrawl.settle.entities.merging import in_order_of_authority
from ontocrawl.settle.mentions.judged import INVERSE, JUDGED
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.judgements import (
    StoredJudgement,
    all_judgements,
    amend_judgement,
    extend_judgements,
    judgements_on,
    mark_judged,
    marks_of,
    narrow_judgement,
)
from ontocrawl.store.access.mentions import mentions_by_key, mentions_of, set_entities
from ontocrawl.store.access.shards import mark_mentions_unsettled
from ontocrawl.store.structs import Mention
from ontocrawl.urls import address
from ontocrawl.values import key

Part = list[Mention]


def mentions_at(place: str, mentions: Sequence[Mention]) -> Part:
    """Return the mentions that come from a place.

    The whole URL of one of their pages means that page alone, and rather a mention's first page than a later one.
    Anything else means a host or a folder, with all below it.
    """
    wanted, is_url = address(place.strip()).removeprefix("www."), "://" in place
    pages = {mention: list(map(address, mention.sources)) for mention in mentions}
    beginning = [mention for mention in mentions if is_url and pages[mention][:1] == [wanted]]
    including = [mention for mention in mentions if is_url and wanted in pages[mention]]
    below = [mention for mention in mentions if any(f"{page}/".startswith(f"{wanted}/") for page in pages[mention])]
    return beginning or including or below


def split_off(connection: Connection, kept: Part, taken: Part) -> None:
    """Leave the id, and the corrections that both parts have, with the part that is kept."""
    on_kept = judgements_on(connection, (mention.key for mention in kept))
    for number in {judgement.id for found in on_kept.values() for judgement, _ in found if judgement.kind == "correct"}:
        narrow_judgement(connection, number, (mention.key for mention in taken))
    set_entities(connection, dict.fromkeys(mention.key for mention in taken))


def unmerge(connection: Connection, domain: Domain, merge: StoredJudgement) -> None:
    """Give the parts of a merge their former ids, and each correction that was made since to one of them."""
    for entity in {mention.entity for mention in mentions_by_key(connection, marks_of(connection, merge))}:
        mentions = mentions_of(connection, [entity or ""])
        for mention in mentions:
            mention.identifiers = {
                mark for mark in mention.identifiers if not mark.startswith(f"{JUDGED}{merge.id:09}")
            }
        parts = [in_order_of_authority(part) for part in linked(in_order_of_authority(mentions), domain)]
        if len(parts) < 2:
            continue
        former = [_former_id(part, merge, entity or "") for part in parts]
        keeper = parts[former.index(entity) if entity in former else 0]
        for part, own in zip(parts, former, strict=True):
            for mention in part if part is not keeper else ():
                mention.entity = own if own != entity else None
        set_entities(connection, {mention.key: mention.entity for mention in mentions})
        mark_mentions_unsettled(connection, (mention.key for mention in mentions))
        for judgement in all_judgements(connection):
            if judgement.kind == "correct" and judgement.id > merge.id:
                _hand_over(connection, judgement, sorted(parts, key=lambda part: part is not keeper))


def _former_id(part: Part, merge: StoredJudgement, present_id: str) -> str | None:
    """Return the id that a part had before a merge, if it is known.

    A merge of format 0001 did not record the ids, but an id begins the key of the mention that it was made for.
    """
    keys = {mention.key for mention in part}
    recorded = [entity for entity, mention in merge.detail.get("ids", {}).items() if mention in keys]
    if present_id in recorded or (not recorded and any(own.startswith(present_id) for own in keys)):
        return present_id
    return next(iter(recorded), None)


def _hand_over(connection: Connection, correction: StoredJudgement, parts: Sequence[Part]) -> None:
    """Give a correction to the first part whose pages state its value, or else to the first part."""
    keys, said = {mention.key for part in parts for mention in part}, correction.detail
    sides = {
        mark: side
        for mark, on in judgements_on(connection, keys).items()
        for one, side in on
        if one.id == correction.id
    }
    if sides or said["target"] in keys:
        mark_judged(connection, correction)
    if own := [mark for mark, side in sides.items() if side != INVERSE]:
        heir = next((part for part in parts if _states(part, correction)), parts[0])
        _move(connection, correction, own, heir, "")
        if INVERSE in said:
            pointer = {"target": heir[0].key, "value": heir[0].value("name") or said[INVERSE]["value"]}
            amend_judgement(connection, correction, **{INVERSE: said[INVERSE] | pointer})
    elif said["target"] in keys and said["right"]:  # another thing was related to the merged one
        _move(connection, correction, list(sides), parts[0] if sides else [], INVERSE)
        amend_judgement(
            connection, correction, target=parts[0][0].key, value=parts[0][0].value("name") or said["value"]
        )


def _move(connection: Connection, correction: StoredJudgement, marks: Sequence[str], heir: Part, side: str) -> None:
    narrow_judgement(connection, correction.id, set(marks) - {mention.key for mention in heir})
    extend_judgements(connection, ((mention.key, correction.id, side) for mention in foremost(heir)))


def _states(part: Part, correction: StoredJudgement) -> bool:
    """Return whether the part's pages give the correction's value or, if it empties the slot, any value."""
    said = correction.detail
    choices = (choice for mention in part for choice in mention.choices.get(said["slot"], ()))
    stated = {key(str(choice.value)) for choice in choices if choice.won and choice.field != USER}
    if said["value"] is None:
        return bool(stated)
    return any(key(str(value)) in stated for value in (said["value"], *said.get("spellings", ())))
