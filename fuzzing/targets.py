"""One target a parser. Each takes any bytes, and raises if the parser breaks a promise."""

import json
import re
import tempfile
from contextlib import suppress
from datetime import date
from functools import cache, partial
from pathlib import Path

from msgspec import to_builtins

from ontocrawl.agents import read
from ontocrawl.domain import load_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.lists import lists_of
from ontocrawl.lists.finding import lists_like
from ontocrawl.page import UnreadablePage, UnsupportedFormat, is_empty_shell, metadata, parse
from ontocrawl.page.skim import skim
from ontocrawl.values import TYPES, Scan
from ontocrawl.values.dates.precision import first_day
from ontocrawl.values.hours import find_hours
from ontocrawl.values.names import name_form, read_name, split_names
from ontocrawl.values.types import value_type

URL = "http://fair.example/2027/"
NAMES = ("person_name", "organization_name", "name")
DATES, NUMBERS = ("date", "date/year", "time", "duration"), ("number", "money", "quantity")
OTHER_TYPES = tuple(name for name in TYPES if name not in (*DATES, "citation", *NAMES, *NUMBERS))
PERIOD = r"(?:[01]\d|2[0-3]):[0-5]\d(?:\+|-(?:(?:[01]\d|2[0-3]):[0-5]\d|24:00))"
HOURS_RULE = re.compile(
    rf'(?:[A-Z][a-z]{{2}}[ -][\w -]+ )?[A-Z][a-z](?:-[A-Z][a-z])? (?:off|{PERIOD}(?:,{PERIOD})*)(?: "")?'
)

shipped = cache(load_domain)


def seeds(target):
    """A file holds a target's seeds, with a line of `====` between them."""
    return (Path(__file__).parent / "seeds" / f"{target}.txt").read_bytes().split(b"\n====\n")


def values(types, data):
    """The input is read as a bare string, and as a page."""
    text, page = data.decode(errors="replace"), _page(data)
    for name in types:
        kind = value_type(name)
        for found in kind.in_text(text):
            _check_found(name, found, text)
        if page:
            scan = Scan(page)
            for found in (
                kind.on_page(scan, None) if kind.on_page else (f for b in page.blocks for f in kind.find(scan, b))
            ):
                _check_found(name, found, page.text)
                assert not kind.role or kind.role(scan, found) in (None, *kind.roles)


def lists(data):
    """Unaided, and then with two of the page's lines as examples."""
    if not (page := _page(data)):
        return
    found = lists_of(page)
    with suppress(OntocrawlError):
        found += lists_like(page, [block.text for block in page.blocks[2:4]], on_missing=lambda _: None)
    for listed in found:
        assert len(listed.items) == len(listed.spans) > 0
        for item in listed.items:
            assert list(item.fields) == listed.columns
            for span in (item.span, item.name_span, *item.field_spans.values()):
                _check_span(*span, page.text)


def domains(data):
    """A domain file is refused, or else it can read a page."""
    if b"imports" in data:  # it would read whichever of this machine's folders the fuzzer spells
        return
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / ("topics.txt" if data.startswith(b"# topics") else "domain.yaml")).write_bytes(data)
        try:
            domain = load_domain(folder)
        except OntocrawlError:
            return
    _check_reading(_page(seeds("pages")[0]), domain)


def pages(data):
    if skimmed := skim(data, URL, "text/html"):
        _check_json(to_builtins(skimmed))
    if not (page := _page(data)):
        return
    assert all(page.text[block.start : block.end] == block.text for block in page.blocks)
    for part in (*page.links, *page.root.walk()):
        _check_span(part.start, part.end, page.text)
    for name in ("science", "tourism"):
        _check_reading(page, shipped(name))


def markup(data):
    """Every field is text that a database takes, and any span lies within the page."""
    if not (page := _page(data)):
        return
    for field in metadata(page):
        _check_json([field.type, field.path, field.value])
        _check_span(*(field.span or (0, 0)), page.text)
    is_empty_shell(page)
    _check_reading(page, shipped("tourism"))


def hours(data):
    """A value is in OpenStreetMap's notation."""
    for found in find_hours(text := data.decode(errors="replace")):
        _check_found("opening_hours", found, text)
        assert all(map(HOURS_RULE.fullmatch, re.split(r"; | \|\| ", re.sub('"[^"]*"', '""', found.value)))), found.value


def names(data):
    values(NAMES, data)
    text = data.decode(errors="replace")
    for found in filter(None, (*split_names(text), *split_names(text, run_on=True), read_name(text))):
        _check_found("person_name", found, text)


TARGETS = {
    "dates": partial(values, DATES),
    "numbers": partial(values, NUMBERS),
    "names": names,
    "emails": partial(values, ["email"]),
    "citations": partial(values, ["citation"]),
    "values": partial(values, OTHER_TYPES),
    "lists": lists,
    "domains": domains,
    "pages": pages,
    "markup": markup,
    "hours": hours,
}


def _page(data):
    try:
        return parse(data, URL, "text/html" if data.startswith(b"<") else "text/plain")
    except (UnreadablePage, UnsupportedFormat):
        return None


def _check_span(start, end, text):
    """An element without text stands where the next line starts, even after the last line."""
    assert 0 <= start <= end <= len(text) or start == end == len(text) + 1, f"{start}:{end} in a text of {len(text)}"


def _check_json(value):
    """No infinity, and no half of a surrogate pair, which databases refuse."""
    json.dumps(value, allow_nan=False, ensure_ascii=False).encode()


def _check_found(name, found, text):
    _check_span(found.start, found.end, text)
    _check_json(found.value)
    assert 0 <= found.confidence <= 1
    assert isinstance(value_type(name).key(found.value), str)
    if name == "time":
        assert re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", found.value["time"])
    if name.startswith("date"):
        _check_date(found.value)
    if name == "person_name":
        form = name_form(found.value)
        assert form.block and form.fits(form)


def _check_date(value):
    first, last = (date.fromisoformat(first_day(re.sub("^-", "2000", value[part]))) for part in ("start", "end"))
    assert first <= last or value["start"].startswith("-")
    assert re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", value.get("time", "00:00"))
    assert re.fullmatch("[A-Za-z/_]+|UTC[+-](0[0-9]|1[0-4]):[0-5][0-9]", value.get("zone", "UTC"))
    if whole := TYPES["date"].complete(value, "2027-06-01"):
        assert first_day(whole["start"]) <= first_day(whole["end"])


def _check_reading(page, domain):
    reading = read(page, domain)
    _check_json(to_builtins([reading.verdict, *reading.claims, *reading.hints]))
    for claim in reading.claims:
        _check_span(claim.evidence.start, claim.evidence.end, page.text)
    for hint in reading.hints:
        assert hint.url.startswith(("http://", "https://")) and 0 <= hint.score <= 1
