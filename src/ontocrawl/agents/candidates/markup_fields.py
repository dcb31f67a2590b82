"""The values that a template takes from a page's metadata fields or its URL, read as the slot's type."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ontocrawl.agents.candidates.local_time import local_timestamp, stated_country
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.results import Evidence
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Slot
from ontocrawl.domain.patterns import compiled
from ontocrawl.domain.schema import Template
from ontocrawl.late import late_compile
from ontocrawl.page.markup import Item, Literal, Syntax, markup_of, metadata
from ontocrawl.page.markup.graph import MAIN, PREVIEW_KEYS, paths_of
from ontocrawl.page.markup.items import local_name
from ontocrawl.page.markup.properties import follow
from ontocrawl.page.markup.vocabulary import member_words, with_supertypes
from ontocrawl.urls import resolve
from ontocrawl.values import Found

#: A field's value, with the item that has it, unless it is a meta tag's or a plugin's.
Stated = tuple[Item | None, Literal]

# As in /icse24/.
_SHORT_YEAR = late_compile(r"(?<=[A-Za-z]{3})-?([0-3]\d)(?=[/.]|$)")
_BARE_AMOUNT = late_compile(r"[\d\s.,'’-]+")
_CURRENCY_CODE = late_compile(r"[A-Z]{3}")
_NO_BARE_TOWN = late_compile(r"[\d,]")
_RELATIVE_URL = late_compile(r"\.{0,2}/\S*")


@dataclass(frozen=True, slots=True)
class _FieldText:
    evidence: Evidence
    #: What the slot's type reads: one text, or the two ends of a range.
    parts: tuple[str, ...]
    #: The PostalAddress that the text sums up, if any.
    address: Item | None = None

    @property
    def text(self) -> str:
        return " - ".join(self.parts)


def field_values(
    context: PageContext, slot: Slot, template: Template, item: Item | None = None
) -> Iterator[tuple[Evidence, Found]]:
    """Yield the slot's values in the fields that a template names, as far as they meet its conditions.

    With `item`, only the fields of `main` are read, and from that item instead.
    """
    for field in _field_texts(context, slot, template, item):
        if template.pattern and not compiled(template.pattern).search(field.evidence.quote):
            continue
        if template.contains and not context.matcher.match(f"{field.text} {field.evidence.quote}").has(
            template.contains
        ):
            continue
        yield from ((field.evidence, found) for found in _read(context, slot, field))


def read_field(context: PageContext, slot: Slot, item: Item | None, value: Literal) -> list[Found]:
    """Return the slot's values in one value of the page's markup. `item` is the one that has it."""
    return _read(context, slot, _FieldText(Evidence(value.text), (_wording(context, slot, (item, value)),)))


def stated_values(context: PageContext, name: str, many: bool = False) -> list[Stated]:
    """Return the values of one field, from the page's markup or from a plugin."""
    if supplied := context.fields.get(name.lower()):
        return [(None, Literal(value, Syntax.META)) for value in supplied]
    return markup_of(context.page).lookup(name, many)


def has_field(context: PageContext, name: str) -> bool:
    return name.lower() in context.fields or markup_of(context.page).has(name)


def field_names(context: PageContext) -> list[str]:
    """Return the names of the fields that the page has, in lower case."""
    main = markup_of(context.page).main
    names = [f"{field.type}.{field.path}".lstrip(".") for field in metadata(context.page)]
    names += (f"{MAIN}.{path}" for path, _ in (paths_of(main) if main else ()))
    return list(dict.fromkeys(map(str.lower, (*names, *context.fields))))


def _field_texts(context: PageContext, slot: Slot, template: Template, item: Item | None) -> Iterator[_FieldText]:
    if "url" in template.in_ and not item:
        url = context.page.url
        words = url_words(_SHORT_YEAR.sub(r" 20\1", url.partition("://")[2])).replace(".", " ")
        yield _FieldText(Evidence(url, field="url"), (url if slot.type == "url" else words,))
    for name in (name for name in template.metadata if item or not _describes_the_site(context, slot, name)):
        paths = [part.strip() for part in name.split("+")]
        columns = [_of_item(item, path) if item else stated_values(context, path, slot.rules.many) for path in paths]
        for row in zip(*columns, strict=False):
            if slot.type == "money":
                row = _with_currency(row)
            quote = " - ".join(_with_unit(value, slot) for _, value in row)
            parts = tuple(_wording(context, slot, stated) for stated in row)
            yield _FieldText(Evidence(quote, field=name), parts, row[0][1].parts)


def _of_item(item: Item, name: str) -> list[Stated]:
    start, _, path = name.lower().partition(".")
    return [*follow(item, path)] if start == MAIN else []


def _describes_the_site(context: PageContext, slot: Slot, name: str) -> bool:
    """Return whether a field is the name or picture of the shop or hall that presents a thing of another kind."""
    markup, (start, _, path) = markup_of(context.page), name.lower().partition(".")
    if start != MAIN or path not in PREVIEW_KEYS or not (markup.main and markup.may_be_site(markup.main)):
        return False
    kinds = (slot.owner.replace("_", ""), local_name(context.domain.classes[slot.owner].same_as or ""))
    return with_supertypes(kinds).isdisjoint(("organization", "place")) and bool(context.regions["heading"])


def _with_currency(row: tuple[Stated, ...]) -> tuple[Stated, ...]:
    """Return joined fields without the one that is a currency's code, which becomes the others' unit."""
    code = next((value.text for _, value in row if _CURRENCY_CODE.fullmatch(value.text.upper())), None)
    amounts = ((item, value) for item, value in row if value.text != code)
    return tuple((item, replace(value, unit=value.unit or (code and code.upper()))) for item, value in amounts) or row


def _with_unit(value: Literal, slot: Slot) -> str:
    if not value.unit or slot.type == "number" or not _BARE_AMOUNT.fullmatch(value.text):
        return value.text
    return f"{value.unit} {value.text}" if slot.type == "money" else f"{value.text} {value.unit}"


def _wording(context: PageContext, slot: Slot, stated: Stated) -> str:
    """Return a value as the slot's type reads it."""
    item, value = stated
    if slot.type in ("url", "image"):
        return (resolve(context.page.url, value.text) or "") if _RELATIVE_URL.fullmatch(value.text) else value.text
    if slot.type in ("date", "time"):
        return local_timestamp(context, item, value.text, needs_time=slot.type == "time")
    if slot.type == "money" and value.unit and "$" in value.text:  # the stated currency says which dollar is meant
        value = replace(value, text=value.text.replace("$", "").strip())
    if item and (words := member_words(value.text, is_sure=slot.type != "choice")):
        return words
    return _with_unit(value, slot)


def _address_parts(address: Item) -> dict[str, str]:
    """Return the parts that an address states one by one. In its whole text, "CA" and "DE" would pass for states."""
    city, postcode = (
        next((v.text for _, v in follow(address, name)), "") for name in ("addressLocality", "postalCode")
    )
    parts = {
        "city": "" if _NO_BARE_TOWN.search(city) else city,
        "postcode": postcode,
        "country": stated_country(address),
    }
    return {name: text for name, text in parts.items() if text}


def _read(context: PageContext, slot: Slot, field: _FieldText) -> list[Found]:
    if slot.type == "choice":
        matches = context.matcher.match(f"{field.text} {field.evidence.quote}")
        return [Found(0, 0, choice) for choice, concepts in slot.rules.choices.items() if matches.has(concepts)]
    if slot.type == "postal_address" and field.address:
        stated = _address_parts(field.address)
        return [replace(found, value=found.value | stated) for found in slot.kind.in_text(field.text)]
    if slot.type == "date" and len(field.parts) == 2:
        starts, ends = (slot.kind.find_in_field(context.scan, part) for part in field.parts)
        if len(starts) == len(ends) == 1 and starts[0].value["start"][0] != "-":
            end = max(starts[0].value["end"], ends[0].value["end"])
            return [replace(starts[0], value=starts[0].value | {"end": end})]
    return slot.kind.find_in_field(context.scan, field.text)
