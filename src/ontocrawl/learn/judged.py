"""What users' judgements teach: labels for `train`, and right and wrong names for `discover`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from ontocrawl.agents.results import Role
from ontocrawl.domain import Domain, Slot
from ontocrawl.learn.labels import Label
from ontocrawl.settle.entities.merging import merged_choices
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.judgements import REJECT, page_labels
from ontocrawl.store.access.mentions import mentions_by_key
from ontocrawl.store.schema.judgements import judged, judgements
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.store.structs import Mention
from ontocrawl.urls import address
from ontocrawl.values import key


def with_stored_labels(connection: Connection, given: Sequence[Label], corrected: Sequence[Label]) -> list[Label]:
    """Return a file's labels with the database's labels of pages, and with its `corrected` things.

    What the database says outranks a file's word on the same page. Only a page that presents a thing is of its class.
    """
    stored, labels = page_labels(connection), list[Label]()
    rows = Counter(address(label.url) for label in (*given, *corrected) if label.values)
    amended = {address(label.url): label for label in corrected if rows[address(label.url)] == 2}
    for label in given:
        if label.values and (own := amended.pop(address(label.url), None)):
            label, corrected = replace(label, values={**label.values, **own.values}), [c for c in corrected if c != own]
        if label.values or address(label.url) not in stored:
            labels.append(label)
    of_pages = (
        Label(label.url, label.cls if label.role == Role.CONTENT else None, f"judgement {label.judgement}")
        for label in stored.values()
    )
    return [*labels, *corrected, *of_pages]


def corrected_things(connection: Connection, domain: Domain) -> list[Label]:
    """Return a label for each thing with a value that a user has given or confirmed.

    A thing that a page only lists gets its other values too, since those say which row it is.
    """
    keys = connection.scalars(select(judged.c.mark).distinct().order_by(judged.c.mark)).all()
    labels = []
    for mention in mentions_by_key(connection, keys):
        slots = domain.shown_slots(mention.cls) if mention.cls in domain.classes else {}
        is_row = not mention.presented and domain.inherited(mention.cls, "rows", False)
        read = (choice.url for own in mention.choices.values() for choice in own if choice.url)
        url = next(iter(mention.pages if mention.presented else read if is_row else ()), None)
        values = {name: _right_values(mention, slot) for name, slot in slots.items() if _is_settled(mention, slot)}
        if url and values:
            others = {name: own for name, slot in slots.items() if is_row and (own := _right_values(mention, slot))}
            labels.append(Label(url, mention.cls, f"the corrections of {mention.entity}", others | values))
    return labels


def _is_settled(mention: Mention, slot: Slot) -> bool:
    """Return whether a user has said what a slot holds. To reject one value says that only of a list."""
    return any(c.field == USER and (c.won or slot.rules.many) for c in mention.choices.get(slot.name, ()))


def _right_values(mention: Mention, slot: Slot) -> tuple[str, ...]:
    choices = merged_choices([mention], slot.name, slot.rules.many)
    return tuple(str(choice.value) for choice in choices if choice.won and choice.value is not None)


def judged_names(connection: Connection, domain: Domain, cls: str) -> tuple[list[str], list[str]]:
    """Return the names of things of a class that were confirmed or typed, and those that were rejected."""
    query = (
        select(judgements.c.detail)
        .join_from(judgements, judged)
        .join(mentions, mentions.c.key == judged.c.mark)
        .where(judgements.c.kind == "correct", mentions.c.cls.in_(domain.subclasses(cls)))
        .order_by(judgements.c.id)
    )
    said = (detail for detail in connection.scalars(query) if detail["slot"] == "name")
    latest = {key(detail["value"]): detail for detail in said if isinstance(detail["value"], str)}.values()
    rejections = connection.scalars(select(judgements.c.detail).where(judgements.c.kind == REJECT))
    removed = [name for detail in rejections if domain.is_a(cls, detail["class"]) for name in detail["names"]]
    return [d["value"] for d in latest if d["right"]], [*(d["value"] for d in latest if not d["right"]), *removed]
