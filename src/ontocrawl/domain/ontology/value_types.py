"""Which value type a property gets, by its range and by its name."""

#: By the words of a range: a datatype, or a class whose things pages show as one value.
_BY_RANGE = {
    "date": "date, date time, date time stamp, g year month",
    "year": "g year",
    "yes_no": "boolean",
    "number": "integer, int, long, short, decimal, float, double, number, non negative integer, positive integer, "
    "unsigned int, unsigned long, unsigned short, quantitative value, rating, aggregate rating",
    "time": "time",
    "duration": "duration, day time duration, year month duration",
    "quantity": "quantity, distance, mass, energy",
    "image": "image object, image",
    "url": "any uri, url, document, web page, web site",
    "postal_address": "postal address, address",
    "place": "place, city, country, administrative area, location, state",
    "money": "monetary amount, price specification, offer",
    "opening_hours": "opening hours specification",
    "person_name": "person",
    "organization_name": "organization, organisation, corporation, company, brand",
}
#: By the last words of a property whose range says no more than that it is text.
_BY_NAME = {
    "email": "email, e mail, mbox, email address",
    "phone": "phone, telephone, fax, phone number, telephone number, fax number, mobile",
    "url": "url, homepage, home page, website, web site, weblog",
    "postal_address": "address",
    "place": "city, town, locality, location, country",
    "date": "date, deadline, birthday",
    "year": "year",
    "duration": "duration, runtime, running time, total time, prep time, cook time",
    "time": "start time, end time, time of day",
    "image": "image, photo, picture, logo, thumbnail",
    "money": "price, salary, fee, cost",
    "opening_hours": "opening hours",
    "doi": "doi",
    "acronym": "acronym, abbreviation",
}
#: The part of a compound value that a property of these last words holds.
_PARTS = {"place": {"country": "country", "region": "region"}, "date": {"start date": "start", "start": "start"}}


def _by_words(table: dict[str, str]) -> dict[str, str]:
    return {words: kind for kind, listed in table.items() for words in listed.split(", ")}


def type_of_range(words: str) -> str | None:
    return _by_words(_BY_RANGE).get(words)


def type_of_name(words: str) -> str | None:
    known = _by_words(_BY_NAME)
    return next((known[ending] for ending in _endings(words) if ending in known), None)


def part_of_name(kind: str, words: str) -> str | None:
    parts = _PARTS.get(kind, {})
    return next((parts[ending] for ending in _endings(words) if ending in parts), None)


def naming_type(ancestors: list[str]) -> str:
    """Return the type of the name of a class's things, given the words of its lineage."""
    return "person_name" if "person" in ancestors else "name"


def _endings(words: str) -> list[str]:
    split = words.split()
    return [" ".join(split[at:]) for at in range(len(split))]
