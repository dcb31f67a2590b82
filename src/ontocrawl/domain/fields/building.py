"""Make a whole domain of a class's name and its fields: the class, a typed slot for each field, and an agent."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from ontocrawl.domain.checks.references import RESERVED_CLASSES, RESERVED_SLOTS
from ontocrawl.domain.defaults import Sections
from ontocrawl.domain.fields.naming import COUNTED, FieldType, type_by_name
from ontocrawl.domain.fields.parsing import NamedField, parse_fields
from ontocrawl.domain.loading.compiling import compile_sections
from ontocrawl.domain.model import Domain
from ontocrawl.domain.terms import OWN_NAMESPACE, spelled_out
from ontocrawl.errors import OntocrawlError
from ontocrawl.text.inflection import is_plural, plural
from ontocrawl.values import TYPES
from ontocrawl.values.types import COMMON_NAMES

DEFAULT_CLASS = "thing"
#: The agent's search query has the class's name and this many of its fields.
QUERIED_FIELDS = 3
USUAL_TYPES = "text, number, money, date, time, duration, url, image, email, phone, address, person, bool"

#: What users may call a type, besides its own name.
_ALIASES = {
    "string": "text",
    **dict.fromkeys(("int", "integer", "float", "decimal"), "number"),
    **dict.fromkeys(("bool", "boolean"), "yes_no"),
    **dict.fromkeys(("organization", "organisation", "org", "company"), "name"),
    **dict.fromkeys(("price", "currency"), "money"),
    **dict.fromkeys(("link", "uri", "href"), "url"),
    **dict.fromkeys(("img", "photo", "picture"), "image"),
    **dict.fromkeys(("tel", "telephone"), "phone"),
    **dict.fromkeys(("datetime", "timestamp"), "date"),
    "person": "person_name",
    "address": "postal_address",
    "timedelta": "duration",
    "hours": "opening_hours",
}
#: The part that a field takes of these types, unless its name says another.
_USUAL_PARTS = {"money": "amount", "date": "start"}
#: The types that can give a number, and the part that does.
_AS_NUMBER = {"money": "amount", "duration": "minutes", "year": None}
_NAMING_WORDS = ("name", "title", "headline")
_ENDING_WORDS = frozenset({"end", "ends", "finish", "closing", "deadline", "out"})
_PERSONAL = ("email", "phone")


@dataclass(frozen=True, slots=True)
class FieldDomain:
    """The domain that some fields stand for."""

    cls: str
    #: What its file would hold.
    sections: Sections
    #: For each slot, the name that its user gave it.
    names: Mapping[str, str]

    def compiled(self) -> Domain:
        """Return the domain, with its default rules."""
        return compile_sections(f"{self.cls}-fields", self.sections)

    def renamings(self) -> list[str]:
        """Return a line for each field whose name a database keeps for itself."""
        taken = (
            (slot, name) for slot, name in self.names.items() if spelled_out(name) in map(spelled_out, RESERVED_SLOTS)
        )
        return [f'the field "{name}" is called {slot}, since a database has its own "{name}"' for slot, name in taken]


def field_domain(
    fields: Sequence[NamedField], cls: str | None = None, description: str = "", calendar: bool = False
) -> FieldDomain:
    """Return the domain of one class with these fields. With `calendar`, its first date puts it in a calendar.

    A sum of money is its amount, with a further slot `NAME_currency`.
    Raise OntocrawlError if a name or type is unusable.
    """
    words = spelled_out(DEFAULT_CLASS if cls is None else cls)
    owner = _identifier(words, f'the class "{cls}"')
    owner += "_thing" * (owner in (*RESERVED_CLASSES, *COMMON_NAMES))
    named = _by_slot(fields, owner)
    slots = {name: _slot(name, field) for name, field in named.items()}
    if naming := _naming_slot(named, words):
        slots[naming] = _as_naming(naming, named[naming], slots[naming])
    slots = dict(_with_parts(named, slots))
    entry: dict[str, Any] = {"single_page": True} | ({"description": description} if description else {})
    if calendar:
        entry["calendar"] = _calendar(slots, naming)
    asked = [spelled_out(field.name) for name, field in named.items() if name != naming][:QUERIED_FIELDS]
    several = f"{owner}_list"
    wants = {sign: [owner, several] for sign in ("anchor", "url", "folders")} | {"lists": [several]}
    sections: dict[str, dict[str, Any]] = {
        "classes": {owner: entry},
        "concepts": {owner: [words], several: [words if is_plural(words) else plural(words)]},
        "slots": {f"{owner}.{name}": slot for name, slot in slots.items()},
        "agents": {owner: {"class": owner, "queries": [" ".join([words, *asked])], "wants": wants}},
    }
    return FieldDomain(owner, sections, {name: named[name].name if name in named else name for name in slots})


def domain_to_gather(fields: str | Sequence[str], cls: str | None, other: object = None) -> FieldDomain:
    """Return the domain of some fields for a crawl. Raise OntocrawlError without a class, or with an `other` domain."""
    if other:
        raise OntocrawlError("give either fields or a domain, not both")
    if not (cls and cls.strip()):
        raise OntocrawlError(
            'fields need the name of their class, such as "product", by which its pages are recognised'
        )
    return field_domain(parse_fields(fields), cls)


def _identifier(words: str, what: str) -> str:
    name = words.replace(" ", "_")
    if not (name and f"_{name}".isidentifier()):
        raise OntocrawlError(f"{what} needs a name of letters and digits")
    return name if name.isidentifier() else f"_{name}"


def _by_slot(fields: Sequence[NamedField], owner: str) -> dict[str, NamedField]:
    """Return the fields by their slots' names. One that every entity has, such as `id`, gets the class's before it."""
    named: dict[str, NamedField] = {}
    for field in fields:
        name = _identifier(spelled_out(field.name), f'the field "{field.name}"')
        name = f"{owner}_{name}" if name in RESERVED_SLOTS else name
        if name in named:
            raise OntocrawlError(f'the fields "{named[name].name}" and "{field.name}" are the same; keep one')
        named[name] = field
    return named


def _slot(name: str, field: NamedField) -> dict[str, Any]:
    words = spelled_out(field.name)
    kind = _type_of(field, type_by_name(words))
    slot = {
        "type": kind.type,
        "take": kind.take or _USUAL_PARTS.get(kind.type),
        "many": kind.many if field.many is None else field.many,
        "precision": "day" if field.needs_day else None,
        "choices": list(field.choices),
        "description": field.description,
        "personal": kind.type in _PERSONAL,
        # Pages label it by the field's own name.
        "same_as": f"{OWN_NAMESPACE}field:{words}" if name != words and words in RESERVED_SLOTS else None,
    }
    return {key: value for key, value in slot.items() if value}


def _type_of(field: NamedField, by_name: FieldType) -> FieldType:
    """Return a field's type. Its name still decides what its given type leaves open, as `float` does for a price."""
    if field.type is None:
        return by_name
    if field.choices:
        return FieldType("choice", many=by_name.many)
    given = spelled_out(field.type).replace(" ", "_")
    if given == "str":
        is_text = by_name.type in ("number", "year", "yes_no")
        return FieldType("text") if is_text else by_name._replace(take=_as_text(by_name))
    kind = field.type if field.type in TYPES else _ALIASES.get(given, given)
    if kind == "choice":
        raise OntocrawlError(f'the field "{field.name}" needs its choices, as in {field.name}:new|used')
    if kind not in TYPES:
        close = get_close_matches(given, [*TYPES, *_ALIASES, "str"], n=1)
        advice = f'did you mean "{close[0]}"?' if close else f"the usual ones are {USUAL_TYPES}"
        raise OntocrawlError(f'the field "{field.name}" has the unknown type "{field.type}"; {advice}')
    if kind == "number" and by_name.type in _AS_NUMBER:
        return by_name._replace(take=by_name.take or _AS_NUMBER[by_name.type])
    return FieldType(kind, by_name.take if kind == by_name.type else None, by_name.many and kind not in COUNTED)


def _as_text(kind: FieldType) -> str | None:
    return "text" if kind.type == "money" else kind.take


def _naming_slot(named: Mapping[str, NamedField], class_words: str) -> str | None:
    """Return the slot that holds what the thing is called: `name`, `title`, `job_title`, or a first `case_name`."""
    usual = [*_NAMING_WORDS, *(f"{class_words} {word}".replace(" ", "_") for word in _NAMING_WORDS)]
    first = [name for name in list(named)[:1] if name.rpartition("_")[2] in _NAMING_WORDS]
    return next((name for name in (*usual, *first) if name in named and not named[name].many), None)


def _as_naming(name: str, field: NamedField, slot: dict[str, Any]) -> dict[str, Any]:
    kind = {"type": "name"} if field.type in (None, "str") else {}
    return slot | kind | ({} if name in _NAMING_WORDS else {"same_as": "schema:name"})


def _with_parts(
    named: Mapping[str, NamedField], slots: dict[str, dict[str, Any]]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the slots, with those that take a sum's currency and a moment's time of day."""
    single = {name: slot for name, slot in slots.items() if not slot.get("many")}
    sums = [name for name, slot in single.items() if slot["type"] == "money"]
    parts = {f"{name}_currency": (name, "currency") for name in sums if slots[name]["take"] != "text"}
    if sums and "currency" in single:
        parts.pop(f"{sums[0]}_currency", None)
        parts["currency"] = (sums[0], "currency")
    moments = (name for name in single if (named[name].type or "").lower() in ("datetime", "timestamp"))
    parts |= {f"{name}_time": (name, "time") for name in moments if f"{name}_time" not in slots}
    taken = {name: {"from": source, "take": part} for name, (source, part) in parts.items()}
    for name, slot in slots.items():
        yield name, taken.get(name, slot)
        yield from ((other, part) for other, part in taken.items() if part["from"] == name and other not in slots)


def _calendar(slots: Mapping[str, dict[str, Any]], naming: str | None) -> dict[str, Any]:
    dates = [name for name, slot in slots.items() if slot.get("type") == "date" and not slot.get("many")]
    if not dates:
        raise OntocrawlError('a calendar needs a field that is a date, such as "title, date"')
    start = next((name for name in dates if slots[name]["take"] == "start"), dates[0])
    end = next((name for name in dates if name != start and slots[name]["take"] == "end"), None)
    places = [name for name in ("venue", "location", "address", "city") if name in slots]
    times = (name for name, slot in slots.items() if "time" in (slot.get("type"), slot.get("take")))
    time = next((name for name in times if _ENDING_WORDS.isdisjoint(name.split("_"))), None)
    return {"title": [naming] if naming else [], "start": start, "end": end, "time": time, "location": places}
