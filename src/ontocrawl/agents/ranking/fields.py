"""Describes the fields of a page's markup, whatever the slot, and reads a slot's values in them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ontocrawl.agents.candidates.markup_fields import read_field
from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.cues import texts_of
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Slot
from ontocrawl.domain.default_templates import NAMING_TYPES
from ontocrawl.late import late_compile
from ontocrawl.page.markup import Item, Literal, Syntax, markup_of
from ontocrawl.page.markup.graph import MAIN, paths_of
from ontocrawl.page.markup.vocabulary import gloss_of
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import Found
from ontocrawl.values.names import split_names

#: The values of a page's items that are surveyed, and those of its meta tags.
MOST_VALUES = 600
#: The longest text that can be a value, and the longest for any other type than `text`.
LONGEST_VALUE, LONGEST_NAME = 2000, 200
#: The values of a type that are taken from one text.
MOST_IN_TEXT = 2

FIELD_FEATURES = (
    "in_meta_tag",
    "in_attributes",
    "in_main_item",
    "in_side_item",
    "path_length",
    "rank_in_field",
    "values_in_field",
)

#: What stands where a name may, but is the address of one.
ADDRESS = late_compile(r"https?:|www\.|\S*/\S*/\S*$")
#: Properties that only hold the value of the one above them.
_INNER_STEPS = frozenset({"name", "value", "text", "url", "title", "amount"})


@dataclass(slots=True, eq=False)
class MarkupField:
    """A property of one item, or a meta tag. `name` is as a template would ask for it."""

    name: str
    item: Item | None
    values: list[Literal]
    #: The numbers of its texts, by `FieldCue`, and of the text that names its item's types.
    cues: tuple[int, ...]
    item_type: int
    #: Whether it is of something beside the page's thing, such as a review or a picture.
    is_aside: bool
    #: How many values earlier items have under its name, and how many all have.
    earlier: int = 0
    total: int = 0


@dataclass(slots=True, eq=False)
class FieldPlace:
    """One of a field's values."""

    field: MarkupField
    value: Literal
    rank: int

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def features(self) -> list[float]:
        """The numbers that `FIELD_FEATURES` names."""
        field, value = self.field, self.value
        kind = [value.syntax is Syntax.META, value.span is not None, field.name.startswith(f"{MAIN}."), field.is_aside]
        return [*kind, field.name.count(".") if field.item else 0, field.earlier + self.rank, field.total]


@once_per_page
def fields_of(context: PageContext) -> tuple[list[MarkupField], NDArray[np.intp]]:
    """Return the main item's fields, then those of the other items, then the meta tags; and an array of their cues."""
    markup, texts = markup_of(context.page), texts_of(context)
    own_types = set(markup.main.types if markup.main else ())  # another item of its type is another thing
    kinds = ((next(iter(item.types), ""), item) for item in markup.items if item is not markup.main)
    items = [*([(MAIN, markup.main)] if markup.main else []), *(one for one in kinds if one[0] not in own_types)]
    stated = ((f"{kind}.{path}", item, value) for kind, item in items for path, value in paths_of(item))
    technical = word_set(__package__, "technical_tags")
    meta = ((name, own) for name, own in context.page.meta.items() if name not in technical)
    tags = ((name, None, Literal(value, Syntax.META)) for name, own in meta for value in own)
    values: dict[tuple[str, Item | None], list[Literal]] = {}
    for name, item, value in (*islice(stated, MOST_VALUES), *islice(tags, MOST_VALUES)):
        values.setdefault((name, item), []).append(value)
    fields, counts = [], Counter[str]()
    for (name, item), own in values.items():
        words, gloss, path, types, is_aside = _described(name, item.types if item else None)
        cues = texts[words], texts[gloss], texts[path]
        fields.append(MarkupField(name, item, own, cues, texts[types], is_aside, counts.get(name, 0)))
        counts[name] = fields[-1].earlier + len(own)
    for field in fields:
        field.total = counts[field.name]
    return fields, np.array([field.cues for field in fields], np.intp).reshape(-1, 3)


def values_in(context: PageContext, slot: Slot, item: Item | None, value: Literal) -> list[Found]:
    """Return what a value of an item could be for a slot. For a slot of many, the pieces that commas part follow."""
    text = value.text
    if len(text) > (LONGEST_VALUE if slot.type == "text" else LONGEST_NAME):
        return []
    if slot.type not in NAMING_TYPES:
        return read_field(context, slot, item, value)[:MOST_IN_TEXT]
    if ADDRESS.match(text):
        return []
    if slot.type == "person_name":
        names = split_names(text)
        is_one = len(names) < 2 and " " not in text
        return names if names and not is_one else [Found(0, len(text), text, names[0].confidence if names else 0.0)]
    whole = read_field(context, slot, item, value) if slot.type != "organization_name" else []
    pieces = [piece.strip() for piece in text.split(",")] if slot.rules.many and "," in text else []
    entries = [Found(1, 1, piece, traits=frozenset({"entry"})) for piece in pieces if piece]
    return [*(whole or [Found(0, len(text), text)]), *entries]


@lru_cache(maxsize=4096)
def _described(name: str, types: tuple[str, ...] | None) -> tuple[str, str, str, str, bool]:
    """Return a field's texts by `FieldCue`, the words of its item's `types` if any, and whether it is an aside."""
    steps = [step for step in re.split(r"[.:]", name) if step][types is not None :] or [name]
    own = 2 if types is not None and len(steps) > 1 and steps[-1].lower() in _INNER_STEPS else 1
    # schema.org calls an event's status `eventStatus`, and a rating's number `ratingValue`.
    words = url_words(steps[-own]).split()
    telling = [word for word in words if word.title() not in (*(types or ()), "Value")] or words
    path, kinds = ("\n".join(map(url_words, names)) for names in (steps[:-own], types or ()))
    is_aside = not word_set(__package__, "side_properties").isdisjoint(name.lower().split(".")[:-1])
    return " ".join(telling), gloss_of(steps[-own]), path, kinds, is_aside
