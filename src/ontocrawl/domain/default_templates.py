"""The templates of a slot that has no `find`, made from its name, its type and its `same_as`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ontocrawl.domain.default_words import SECTIONS, spellings
from ontocrawl.domain.precision import demands_day
from ontocrawl.domain.schema import Slot
from ontocrawl.domain.terms import spelled_out
from ontocrawl.values.cues import meaning_before
from ontocrawl.values.links import is_decoration
from ontocrawl.values.numbers.prices import role_named
from ontocrawl.values.types import value_type

Rule = dict[str, Any]

MARKED_UP, LABELLED, NAMED_ELEMENT, AFTER_LABEL, IN_META_TAG, PROMINENT, UNDER_LABEL = 7, 4.5, 3, 3, 2.5, 2.5, 2.2
ANYWHERE = 1.8
#: What a label weighs less if it is only a usual wording, and what one that names the class weighs: "Boat name".
LESS_SURE, NAMING_LABEL = 0.7, 6.5
#: A line with only a plain label and a short value.
DATE_LINE = r"(?i)^(?:date|datum|data|fecha) ?:.{4,25}$"
#: A line of this many characters is running text.
PROSE = 150

#: A value of these types is whatever its label introduces.
FREE_TEXT = frozenset({"name", "text", "title"})
#: A page is full of values of these types, so only a label points one out.
NEED_A_LABEL = FREE_TEXT | {"number", "quantity", "year", "url", "acronym", "code", "citation", "yes_no"}
#: These are the thing's only near the top of its page. Any other type, such as a phone, may stand anywhere.
NEED_THE_TOP = frozenset({"date", "time", "duration", "place", "person_name", "organization_name"})
NAMING_TYPES = FREE_TEXT | {"person_name", "organization_name"}
#: The types whose values the shipped model can weigh.
FITTED_TYPES = NAMING_TYPES | {"date", "time", "year", "duration", "money", "number", "quantity", "code"}
FITTED_TYPES |= {"phone", "email", "url", "place", "postal_address"}
#: The model sees for itself what lighter adjustments would say.
VETO = -2.5
#: It also sees these conditions, which are costly to look for.
SEEN_BY_MODEL = {"marked", "under"}
TITLES = frozenset({"title", "headline"})
OWN_ADDRESSES = frozenset({"url", "homepage"})
#: What schema.org calls a value of a type, whatever the slot's name.
TYPICAL_FIELDS = {
    "phone": ("telephone",),
    "email": ("email",),
    "postal_address": ("address", "location.address"),
    "place": ("address.addressLocality", "location.address.addressLocality"),
    "opening_hours": ("openingHours",),
    "image": ("image", "image.url", "image.contentUrl", "thumbnailUrl"),
    "duration": ("duration", "totalTime", "timeRequired"),
    "time": ("startTime", "startDate"),
    "money": ("offers.price + offers.priceCurrency",),
}
#: The items inside which schema.org keeps some of a thing's properties.
INNER_ITEMS = ("address", "offers")
#: Where a value is within a property that is an item itself.
INNER_FIELDS = {
    "place": ("address.addressLocality", "addressLocality", "name"),
    "postal_address": ("address",),
    "number": ("value", "ratingValue"),
    "url": ("url",),
    "image": ("url", "contentUrl"),
}
#: The meta tags that hold a value of a type, whatever the slot's name.
TYPICAL_TAGS = {"image": ("og:image", "twitter:image")}
#: What a value loses by its role, such as a former price, and gains in a slot that is named for that role.
IN_OTHER_ROLE, IN_OWN_ROLE = -4, 3.2
ROLE_FIELDS = {"published": "datePublished", "updated": "dateModified"}
ROLE_WORDINGS = {
    "former": "a former price",
    "saving": "a saving",
    "instalment": "an instalment",
    "unit_price": "a price per unit",
    "extra": "a charge or threshold beside the price",
    "related": "the price of a related item",
    "published": "the date of publication",
    "updated": "the date of an update",
    "comment": "in a comment",
    "subject": "the page's headline or subject",
}
#: A headline is no value even where a label follows it.
ROLE_WEIGHTS = {"subject": -6}
#: The role of a value that only a label can make the slot's.
MENTIONED = "mentioned"


@dataclass(frozen=True, slots=True)
class SlotWords:
    """A slot's concepts: its labels, less sure ones, what only leads in to it, and where a name ends."""

    own: list[str]
    usual: list[str]
    leads: Sequence[str] = ()
    cuts: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class BareSlot:
    name: str
    rules: Slot
    #: Its value type; for a relation, that of the other class's name.
    type: str
    words: SlotWords
    #: The concepts that label the like slots of its class.
    other_labels: list[str]
    #: What metadata calls the things that have the slot.
    item_types: Sequence[str]
    #: Whether a value of its type is its own, unless labelled otherwise: as its class's only or plain one, or a choice.
    is_sole: bool
    #: Whether it is what the thing is called.
    is_name: bool

    @property
    def labels(self) -> list[str]:
        return [*self.words.own, *self.words.usual]

    @property
    def is_fitted(self) -> bool:
        """Whether the shipped model weighs its values, as it does unless the slot says otherwise."""
        if "fitted" in self.rules.model_fields_set:
            return self.rules.fitted
        return self.type in FITTED_TYPES and not (self.rules.record or self.is_for_aside)

    @property
    def role(self) -> str | None:
        """The role among its type's that its name speaks of, as `old_price` does of `former`."""
        words = " ".join(spellings(self.name, self.rules.same_as))
        role = role_named(words.split()) if self.type == "money" else meaning_before(words, "before_date")
        return role if role in value_type(self.type).roles else None

    @property
    def is_for_aside(self) -> bool:
        """Whether it asks for what a page has beside its main price or picture, so that not just any will do."""
        return bool(self.role in ("former", "saving", "extra") or (self.type == "image" and is_decoration(self.name)))


def is_naming(name: str, slot: Slot, has_name: bool) -> bool:
    """A `title` is the thing's name, unless it has a name besides and the title is mere text, as "Dr" is."""
    is_title = not TITLES.isdisjoint(spellings(name, slot.same_as)) and not (has_name and slot.type == "text")
    stands_for_name = slot.same_as == "schema:name" and not has_name
    return slot.type in NAMING_TYPES and (name == "name" or is_title or stands_for_name)


def default_rules(slot: BareSlot) -> Rule:
    """The keys that the slot leaves unsaid."""
    find = [*_in_metadata(slot), *(_as_name(slot) if slot.is_name else _on_page(slot))]
    is_fitted = slot.is_fitted
    find = [rule for rule in find if not (is_fitted and rule.keys() & SEEN_BY_MODEL)]
    weigh = [rule for rule in _adjustments(slot) if not is_fitted or rule["weight"] <= VETO]
    rules: Rule = {"find": find, "weigh": weigh} | ({"fitted": True} if is_fitted else {})
    if slot.type == "date" and not demands_day(slot.name, slot.rules):
        rules["precision"] = "year"
    if slot.is_name:
        rules |= {"distinct": True} | ({"cut_at": list(slot.words.cuts)} if slot.type == "name" else {})
    return {key: value for key, value in rules.items() if key not in slot.rules.model_fields_set}


def _in_metadata(slot: BareSlot) -> Iterator[Rule]:
    names = [_camel(words) for words in spellings(slot.name, slot.rules.same_as)]
    names += [field for role, field in ROLE_FIELDS.items() if role == slot.role and field not in names]
    if slot.is_name:
        paths = [*names, "name", "title", "headline"]
    else:
        paths = [*names, *(f"{name}.{field}" for name in names for field in INNER_FIELDS.get(slot.type, ("name",)))]
        paths += [f"{item}.{name}" for item in INNER_ITEMS for name in names if name != item]
        paths += TYPICAL_FIELDS.get(slot.type, ()) if slot.is_sole and not slot.is_for_aside else ()
    fields = [
        " + ".join(f"{item}.{part}" for part in path.split(" + "))
        for item in ("main", *slot.item_types)
        for path in dict.fromkeys(paths)
    ]
    yield {"metadata": fields, "weight": MARKED_UP, "says": "in the page's structured data"}
    if not slot.is_name:
        tags = [f"{prefix}{name}" for name in names for prefix in ("", "og:")]
        tags += [
            tag for tag in TYPICAL_TAGS.get(slot.type, ()) if slot.is_sole and not slot.is_for_aside and tag not in tags
        ]
        yield {"metadata": tags, "weight": LABELLED if slot.type == "image" else IN_META_TAG, "says": "in a meta tag"}


def _as_name(slot: BareSlot) -> Iterator[Rule]:
    own, usual = slot.words.own, slot.words.usual
    yield {"labelled": own, "weight": NAMING_LABEL, "says": "labelled as its name"}
    yield {"labelled": usual, "weight": LABELLED, "says": f'labelled "{spelled_out(slot.name)}"'}
    yield {"marked": own, "weight": LABELLED - LESS_SURE, "says": "in an element that is called its name"}
    if slot.type == "name":
        yield {"is": "echoed", "weight": PROMINENT + 1, "says": "in the title, and by itself in the text"}
    yield {"in": "heading", "in_title": True, "weight": PROMINENT, "says": "a heading that is in the title too"}
    yield {"in": "headline", "weight": PROMINENT - 0.3}
    yield {"in": "title", "weight": ANYWHERE}


def _on_page(slot: BareSlot) -> Iterator[Rule]:
    yield from _by_label(slot, slot.words.own, f'"{spelled_out(slot.name)}"', 0)
    if slot.words.usual:
        yield from _by_label(slot, slot.words.usual, f'a word like "{spelled_out(slot.name)}"', LESS_SURE)
    if slot.words.leads and slot.type in NAMING_TYPES:
        leads = list(slot.words.leads)
        led = {
            "after": leads,
            "preceded_by": leads,
            "weight": PROMINENT,
            "says": "led in to, beside the page's subject",
        }
        unless = {"unless": {"is": ["site", "place", "padded", "leading"]}} if slot.type == "name" else {}
        yield from (led | where | unless for where in ({"in": "title"}, {"near_subject": True, "alone": True}))
    if slot.type == "url" and not OWN_ADDRESSES.isdisjoint(spellings(slot.name, slot.rules.same_as)):
        yield {"in": "url", "weight": ANYWHERE, "says": "the page's own address"}
    if slot.role:
        yield {"is": slot.role, "weight": IN_OWN_ROLE, "says": ROLE_WORDINGS[slot.role]}
    if slot.type == "date" and slot.is_sole:
        yield {"is": "month_only", "near_subject": True, "weight": ANYWHERE, "says": "a month below the page's subject"}
        yield {"is": ["month_only", "year_only"], "line": DATE_LINE, "weight": UNDER_LABEL, "says": "called the date"}
    if slot.type == "choice":
        yield {"in": ["title", "headline"], "weight": PROMINENT}
    if (
        slot.is_sole
        and slot.type not in NEED_A_LABEL
        and not slot.is_for_aside
        and not (slot.rules.many and slot.type in NEED_THE_TOP)
    ):
        unlabelled: Rule = {"weight": ANYWHERE}
        if MENTIONED in value_type(slot.type).roles:
            unlabelled["unless"] = {"is": MENTIONED}
        yield unlabelled | {"near_subject": True, "says": "below the page's subject"}
        yield unlabelled | ({"in": "top"} if slot.type in NEED_THE_TOP else {})


def _by_label(slot: BareSlot, labels: list[str], label: str, less: float) -> Iterator[Rule]:
    kind = slot.type
    for condition, applies, weight, says in (
        ("list_under", slot.rules.many, LABELLED, "in the list under"),
        ("labelled", True, LABELLED, "labelled"),
        ("marked", kind != "yes_no", NAMED_ELEMENT, "in an element that is called"),
        ("contains", kind == "url", AFTER_LABEL, "a link that says"),
        ("contains", kind == "yes_no", AFTER_LABEL, "what is said of"),
        ("after", kind not in {*FREE_TEXT, "image", "url", "yes_no"}, AFTER_LABEL, "after"),
        ("before", kind in ("number", "quantity", "duration"), AFTER_LABEL, "before"),
        ("under", kind not in NEED_A_LABEL and not less, UNDER_LABEL, "under the heading"),
    ):
        if applies:
            # A line has many names within it, and an entry is all of it.
            whole = {"is": "whole_line"} if (condition, kind) == ("list_under", "name") else {}
            yield {condition: labels, **whole, "weight": round(weight - less, 1), "says": f"{says} {label}"}


def _adjustments(slot: BareSlot) -> Iterator[Rule]:
    if slot.type == "yes_no":
        return
    yield {"is": "struck", "weight": -3, "says": "struck out"}
    yield from _of_name(slot) if slot.is_name else _of_value(slot)
    for condition in ("labelled", "marked")[: 1 + slot.is_name] if slot.other_labels else ():
        others = {condition: slot.other_labels, "unless": {condition: slot.labels}}
        yield others | {
            "weight": VETO if slot.is_name or (slot.is_fitted and slot.type in NAMING_TYPES) else -2,
            "says": f"{condition} as another slot",
        }


def _of_name(slot: BareSlot) -> Iterator[Rule]:
    yield {"pattern": f"(?i)^(?:{SECTIONS})$", "weight": -3, "says": "names a section"}
    if slot.type == "name":
        yield {"is": "leading", "weight": 1, "says": "opens the title"}
        yield {"bold": True, "weight": 1}
        yield {"is": ["site", "place", "padded"], "weight": -1.5, "says": "names the site or a place"}
    else:
        yield {"in_title": True, "unless": {"in": "title"}, "weight": 1, "says": "also in the title"}


def _of_value(slot: BareSlot) -> Iterator[Rule]:
    yield {"near_subject": True, "weight": 1, "says": "below the page's subject"}
    yield {"in": "navigation", "weight": -2}
    if slot.role:
        yield {"is": slot.role, "weight": 1, "says": ROLE_WORDINGS[slot.role]}
    for role in sorted(value_type(slot.type).roles):
        if role not in (slot.role, MENTIONED) and (role != "published" or slot.role):
            yield {"is": role, "weight": ROLE_WEIGHTS.get(role, IN_OTHER_ROLE), "says": ROLE_WORDINGS[role]}
    if slot.type == "image" and not slot.is_for_aside:
        yield {"is": ["small", "decorative"], "weight": -3, "says": "a logo or an icon"}
        yield {"is": "large", "weight": 0.7}
    if slot.type == "name":
        yield {"pattern": r"^\p{Ll}+(?: \p{Ll}+){3}", "weight": -2, "says": "reads as a sentence"}
    if not slot.rules.many:
        yield {"one_of_many": True, "unless": {"labelled": slot.labels}, "weight": -1, "says": "one of many alike"}
    if not slot.rules.many and slot.type in NEED_THE_TOP:
        yield {"line": f".{{{PROSE}}}", "unless": {"near_subject": True}, "weight": -2, "says": "in running text"}


def _camel(words: str) -> str:
    first, *rest = words.split()
    return first + "".join(map(str.capitalize, rest))
