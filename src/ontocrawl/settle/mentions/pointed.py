"""Lays the values that users have pointed at over mentions, and reads them anew when their pages change."""

from collections.abc import Container

from msgspec.structs import replace
from sqlalchemy import Connection, select

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain, Slot
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.mentions.of_wholes import name_related, qualifiers, related_key
from ontocrawl.settle.mentions.same_facts import FOLLOWING, lay_words
from ontocrawl.settle.values.evidence import USER
from ontocrawl.settle.values.user_words import as_corrected, user_word
from ontocrawl.store.access.judgements import (
    StoredJudgement,
    amend_judgement,
    drop_judgement,
    marks_of,
    narrow_judgement,
)
from ontocrawl.store.access.pointings import PointedPage, PointedValue, StoredPointing, pointings_on, replace_pointing
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.store.structs import Choice, Mention, Presence
from ontocrawl.values import key

#: The weight of a related thing's name that was pointed at: that of a name which a good rule has found.
NAME_WEIGHT = 5.0

POINTED_AT, SAME_PLACE = note("was pointed at"), note("stands where the value was pointed at on another page")


def pointed_things(connection: Connection, mentions: list[Mention], domain: Domain) -> dict[Mention, str]:
    """Return a mention for each related thing that only a pointing names, with the key of the naming mention.

    What was pointed at is first brought up to date with its page.
    """
    by_key, named = {mention.key: mention for mention in mentions}, dict[str, Mention]()
    owners = {}
    for pointing in pointings_on(connection, by_key):
        mention = by_key[pointing.mention]
        if slot := domain.slots(mention.cls).get(pointing.judgement.detail["slot"]):
            page = _followed(connection, domain, slot, mention, pointing)
            for value in page.values if slot.target else ():
                if _target(mention, slot, value) not in by_key:
                    said = _placed(Choice(None, NAME_WEIGHT, (POINTED_AT,), "", "", 0, probability=1.0), page, value)
                    owners[name_related(slot, said, mention, named, domain).target] = mention.key
    for thing in named.values():
        identify([thing], domain)
    return {thing: owners[thing.key] for thing in named.values()}


def lay_pointing(mention: Mention, judgement: StoredJudgement, side: str, domain: Domain) -> None:
    """Put a page's pointed values first in their slot. In a slot of many, the page's other values are denied."""
    page = PointedPage.decoded(side)
    if not (page.values and (slot := domain.slots(mention.cls).get(judgement.detail["slot"]))):
        return
    word = user_word(judgement.id, judgement.at)
    word = replace(word, reasons=(*word.reasons, SAME_PLACE if page.by_rule else POINTED_AT))
    held = [choice for _, choice in as_corrected([(None, c) for c in mention.choices.get(slot.name, ())]) if choice.won]
    pointed, records = {key(str(value.value)) for value in page.values}, {key(str(c.value)): c.record for c in held}
    for choice in held if slot.rules.many else ():
        if choice.url == page.url and key(str(choice.value)) not in pointed:
            denial = replace(word, value=choice.value, target=choice.target, won=False, probability=0.0)
            lay_words(mention, slot, [denial], domain)
    for value in reversed(page.values):
        said = _placed(replace(word, target=_target(mention, slot, value) if slot.target else None), page, value)
        record = records.get(key(str(value.value))) or qualifiers(slot, said)
        lay_words(mention, slot, [replace(said, record=record)], domain, _clock(slot, value))
        _lay_parts(mention, slot, said, value, domain)


def erase_pointed(connection: Connection, judgement: StoredJudgement, keys: Container[str], names: set[str]) -> None:
    """Take forgotten mentions, pages and folded names out of a pointing. Drop it if nothing else is left."""
    marks = marks_of(connection, judgement)
    for pointing in (one for one in pointings_on(connection, marks) if one.judgement.id == judgement.id):
        values = [value for value in pointing.page.values if key(str(value.value)) not in names]
        if pointing.mention in keys or _current_version(connection, pointing.page) is None:
            narrow_judgement(connection, judgement.id, [pointing.mention])
        elif values != pointing.page.values:
            replace_pointing(connection, pointing._replace(page=replace(pointing.page, values=values)))
    if not marks_of(connection, judgement):
        drop_judgement(connection, judgement)
    elif any(name and name in key(judgement.detail["wrapper"] or "") for name in names):
        amend_judgement(connection, judgement, wrapper=None)


def _clock(slot: Slot, value: PointedValue) -> dict[str, str]:
    return {part: value.parts[part] for part in ("time", "zone") if slot.type == "date" and value.parts.get(part)}


def _lay_parts(mention: Mention, slot: Slot, word: Choice, value: PointedValue, domain: Domain) -> None:
    """Fill the slots that take another part of a pointed value, as a price's currency does, unless a user has."""
    for other in domain.slots(mention.cls).values() if not slot.rules.many else ():
        is_given = any(c.field == USER and FOLLOWING not in c.reasons for c in mention.choices.get(other.name, ()))
        if other.rules.from_ == slot.name and other.part in value.parts and not is_given:
            part = replace(word, value=value.parts[other.part], reasons=(*word.reasons, FOLLOWING), record=None)
            lay_words(mention, other, [part], domain)


def _current_version(connection: Connection, page: PointedPage) -> int | None:
    version: int | None = connection.scalar(select(readings.c.version_id).where(readings.c.url_id == page.url_id))
    return version


def _placed(choice: Choice, page: PointedPage, value: PointedValue) -> Choice:
    return replace(
        choice,
        value=value.value,
        quote=value.quote,
        url=page.url,
        version_id=page.version_id,
        start=value.start,
        end=value.end,
        record=value.record,
    )


def _target(mention: Mention, slot: Slot, value: PointedValue) -> str:
    """Return the key of the mention that a relation's value names."""
    same = (
        c for c in mention.choices.get(slot.name, ()) if c.field != USER and key(str(c.value)) == key(str(value.value))
    )
    return next((choice.target for choice in same if choice.target), None) or related_key(mention, slot, value.value)


def _followed(
    connection: Connection, domain: Domain, slot: Slot, mention: Mention, pointing: StoredPointing
) -> PointedPage:
    """Return what is pointed at on the page's current version, and store it.

    That is what the rule finds or, failing that, those of the former values that the page still shows.
    """
    page, detail = pointing.page, pointing.judgement.detail
    current = _current_version(connection, page)
    if current is None or current == page.version_id or mention.presence is not Presence.LIVE:
        return page
    # Late, as they need all of list finding.
    from ontocrawl.lists import Wrapper
    from ontocrawl.settle.mentions.pointed_values import PickedSpan, PlaceRule, SlotReader

    reader = SlotReader(load_version(connection, current).parsed(), domain, slot, mention)
    values = reader.read_by(PlaceRule(Wrapper.from_yaml(detail["wrapper"]), detail["nth"])) if detail["wrapper"] else []
    values = values or reader.read_all(PickedSpan(*span) for old in page.values for span in reader.find(old.value)[:1])
    page = replace(page, version_id=current, values=values)
    replace_pointing(connection, pointing._replace(page=page))
    return page
