"""A property's values as schema.org means them, where that takes more than one stated value.

A price has its currency in another property, an address and a week's opening hours come in pieces, and an offer may
keep its price in one of four places.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ontocrawl.late import late_compile
from ontocrawl.page.markup.items import Item, Literal, local_name, property_key
from ontocrawl.page.markup.vocabulary import PACKAGE, with_supertypes
from ontocrawl.text.word_lists import word_table

#: A group has variants, each with an AggregateOffer, which has offers, which have specifications.
PRICE_DEPTH = 5

Values = Sequence[Item | Literal]

_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
#: The `priceType`s of a price that is shown for comparison, and is not charged.
_OTHER_PRICES = ("listprice", "strikethroughprice", "msrp", "srp", "minimumadvertisedprice", "installment")
_PADDED_FRACTION = late_compile(r"(\d+\.\d\d\d*?)0+")
_ZERO = late_compile(r"0+(?:[.,]0+)?")
_MIDNIGHT = late_compile(r"T?0?0:00(?::00)?(?:Z|[+-][\d:]+)?")
#: How `openingHours` shows a closed day: "Su 00:00-00:00", or "Mo , Tu 09:00-17:00".
_CLOSED_DAY = late_compile(r" 00:00 ?- ?00:00|(?<=\b[A-Z][a-z]) (?=,)")
_AFTER_MINUTES = late_compile(r"(?<=\d:\d\d)(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?$)?")


def follow(item: Item, path: str) -> list[tuple[Item, Literal]]:
    """Return the plain values at the end of a path such as `location.address`, each with the item that has it."""
    *steps, last = path.split(".")
    owners = [item]
    for step in steps:
        inner = (value for owner in owners for value in values_of(owner, step) if isinstance(value, Item))
        owners = list(dict.fromkeys(inner))
    found = ((owner, plain_value(value)) for owner in owners for value in values_of(owner, last))
    return [(owner, value) for owner, value in found if value]


def values_of(item: Item, name: str) -> Values:
    """Return a property's values, derived ones included.

    schema.org puts a type's name before some of its properties, so an event's `status` is its `eventStatus`.
    """
    key = property_key(name)
    if key in DERIVED:
        return DERIVED[key](item)
    if key in item.properties:
        return item.properties[key]
    prefixed = (item.properties.get(kind + key) for kind in sorted(with_supertypes(item.types)))
    return next(filter(None, prefixed), [])


def plain_value(value: Item | Literal) -> Literal | None:
    """Return a literal as it is, an address, a sum or a quantity as one literal, and None for any other item."""
    if isinstance(value, Literal):
        return value
    return _whole_address(value) or _quantity(value)


def _whole_address(item: Item) -> Literal | None:
    if not (item.get("streetAddress") or item.get("addressLocality")):
        return None
    if item.name and item.types and not item.is_a("PostalAddress", "Place", "Address"):
        return None
    street, city, region, code, country = (_first_text(_named(item, part)).strip(" ,") for part in _ADDRESS_PARTS)
    if not (street or city):
        return None
    pieces = [street, *(piece for piece in (city, f"{region} {code}".strip(), country) if f", {piece}" not in street)]
    node = item.node
    span = (node.start, node.end) if node and node.start < node.end else None
    return Literal(", ".join(filter(None, pieces)), item.syntax, span, parts=item)


def _address(item: Item) -> Values:
    """Return an item's address. Some sites give its parts as properties of the thing itself."""
    parts = Item(item.syntax)
    parts.fill_from(item, map(property_key, _ADDRESS_PARTS))
    return item.get("address") or ([parts] if parts.properties and not item.is_a("PostalAddress") else [])


def _named(item: Item, name: str) -> Values:
    """Return a property's values, with the name of each that is an item, such as a Country."""
    names = ((value,) if isinstance(value, Literal) else value.literals("name") for value in item.get(name))
    return [value for values in names for value in values]


def _first_text(values: Values) -> str:
    return next((value.text for value in values if isinstance(value, Literal)), "")


def _quantity(item: Item) -> Literal | None:
    """Return the number or range of a MonetaryAmount, a QuantitativeValue or a price, with its unit."""
    if item.name and not item.is_a("StructuredValue", "Offer"):
        return None
    if item.is_a("Offer", "PriceSpecification"):
        return next(iter(_prices(item)), None)
    inner = next(iter(item.items("value")), item)
    if not (number := _number(inner, ("value", "amount"), ("minValue", "maxValue"))):
        return None
    code = inner.text("unitCode")
    unit = _currency(item) or word_table(PACKAGE, "unit_codes").get(code.upper()) or inner.text("unitText", "unit")
    return replace(number, unit=unit or code or None)


def _number(item: Item, single: Sequence[str], *bounds: tuple[str, str]) -> Literal | None:
    """Return the first of the `single` properties, or else the first pair of `bounds` as a range."""
    if exact := next((value for name in single for value in item.literals(name)), None):
        return replace(exact, text=_unpadded(exact.text))
    for low, high in bounds:
        if lows := item.literals(low):
            ends = dict.fromkeys(_unpadded(text) for text in (lows[0].text, item.text(high)) if text)
            return replace(lows[0], text="-".join(ends))
    return None


def _unpadded(number: str) -> str:
    """Return 19.99 for 19.990000. Three places stay, as they may be meant for thousands."""
    padded = _PADDED_FRACTION.fullmatch(number)
    return padded[1] if padded and len(number.partition(".")[2]) > 3 else number


def _currency(item: Item) -> str | None:
    stated = item.text("priceCurrency", "currency", "salaryCurrency")
    return (stated.upper() if len(stated) == 3 and stated.isascii() else stated) or None


def _prices(item: Item) -> list[Literal]:
    """Return what an offer charges: its own price, or else those of its specifications or of the offers below it."""
    level: dict[Item, str | None] = {item: None}
    for _ in range(PRICE_DEPTH):
        level = {part: _currency(part) or currency for part, currency in level.items() if _is_charged(part)}
        if prices := [price for part, currency in level.items() if (price := _own_price(part, currency))]:
            return prices
        inner = ((below, currency) for part, currency in level.items() for below in _price_holders(part))
        level = dict(inner)
    return []


def _price_holders(item: Item) -> list[Item]:
    return [*item.items("priceSpecification"), *item.items("offers"), *item.items("hasVariant")]


def _is_charged(item: Item) -> bool:
    is_other = local_name(item.text("priceType")).lower() in _OTHER_PRICES
    return not (is_other or item.get("validForMemberTier") or item.is_a("DeliveryChargeSpecification"))


def _own_price(item: Item, currency: str | None) -> Literal | None:
    price = _number(item, ["price"], ("lowPrice", "highPrice"), ("minPrice", "maxPrice"))
    if inner := None if price else next(iter(item.items("price")), None):
        price, currency = _number(inner, ("value", "amount", "price")), _currency(inner) or currency
    if price is None:
        return None
    return replace(price, unit=currency or next(filter(None, map(_currency, _price_holders(item))), None))


def _currencies(item: Item) -> Values:
    units = dict.fromkeys(price.unit for price in _prices(item))
    return item.get("priceCurrency") or [Literal(unit, item.syntax) for unit in units if unit]


def _offers(item: Item) -> Values:
    """Return an item's offers. Shops give a price of 0 to a product whose price they don't show."""
    offers = item.get("offers")
    return [_without_zero_price(offer) for offer in offers] if item.is_a("Product") else offers


def _without_zero_price(offer: Item | Literal) -> Item | Literal:
    if isinstance(offer, Literal) or not _ZERO.fullmatch(offer.text("price")):
        return offer
    return replace(offer, properties={key: values for key, values in offer.properties.items() if key != "price"})


def _price(item: Item) -> Values:
    prices = _prices(item)
    return [price for price in prices if not _ZERO.fullmatch(price.text)] if item.is_a("Product") else prices


def _opening_hours(item: Item) -> Values:
    """Return the week's hours as one text. Specifications that hold only for some dates are left out."""
    stated = item.literals("openingHours")
    specifications = [*item.items("openingHoursSpecification"), *item.items("openingHours")]
    by_validity: dict[tuple[str, str], list[str]] = {}
    for specification in specifications:
        if rule := _opening_rule(specification):
            validity = (specification.text("validFrom"), specification.text("validThrough"))
            by_validity.setdefault(validity, []).append(rule)
    usual = by_validity.get(("", ""))
    if not usual and not stated and len(by_validity) == 1:
        [((first, last), rules)] = by_validity.items()
        usual = rules if first != last else None  # one season is all that is known, but one day is an exception
    if usual:
        return [Literal("; ".join(usual), item.syntax)]
    week = _CLOSED_DAY.sub(" closed", "; ".join(value.text for value in stated))
    return [Literal(week, item.syntax, stated[0].span if len(stated) == 1 else None)] if stated else []


def _opening_rule(specification: Item) -> str | None:
    """Return a specification as `Monday, Tuesday 09:00-17:00`. From midnight to midnight, or no time, means closed."""
    days = (
        value.text if isinstance(value, Literal) else value.name or value.id for value in specification.get("dayOfWeek")
    )
    opens, closes = (specification.text(name).removeprefix("T") for name in ("opens", "closes"))
    if not (names := ", ".join(local_name(day) for day in days if day)):
        return None
    if not any(map(str.isdigit, opens + closes)) or (_MIDNIGHT.fullmatch(opens) and _MIDNIGHT.fullmatch(closes)):
        return f"{names} closed"
    opens, closes = (_AFTER_MINUTES.sub("", time) for time in (opens, closes))
    return f"{names} {opens}-{closes}" if closes else f"{names} {opens}+"


#: The properties whose values are worked out, by their keys.
DERIVED: dict[str, Callable[[Item], Values]] = {
    "price": _price,
    "pricecurrency": _currencies,
    "offers": _offers,
    "address": _address,
    "openinghours": _opening_hours,
    "addresscountry": lambda item: _named(item, "addressCountry"),
    "addressregion": lambda item: _named(item, "addressRegion"),
    "addresslocality": lambda item: _named(item, "addressLocality"),
}
