import json

import pytest
from gathering import claimed, domain_from, reading_of

from ontocrawl.domain.loading.compiling import read_domain

BARE = """\
classes:
  boat: {same_as: "schema:Vehicle"}
  ferry: {is_a: boat}
concepts:
  builder: [shipyard]
slots:
  boat.name: {type: name}
  boat.builder: {type: name, same_as: "schema:manufacturer"}
  boat.berths: {type: number}
  boat.launched: {type: date}
  boat.refitted: {type: date}
  boat.phone: {type: phone}
  boat.colour: {type: text, find: []}
"""
PAGE = """<title>Grey Heron | Boats</title><h1>Grey Heron</h1><p>Shipyard: Oak and Sons<p>It has 6 berths.
<dl><dt>Refitted<dd>1 June 2020<dt>Launched<dd>3 May 1999</dl><p>Colour: grey<p>Call +44 113 496 0000."""


@pytest.fixture
def domain(tmp_path):
    return domain_from(tmp_path, BARE)


def test_bare_slots_find_their_values(domain):
    reading = reading_of(PAGE, domain)
    assert (reading.verdict.role, reading.verdict.cls) == ("content", "boat")
    best = {slot: claimed(reading, slot)[0] for slot in domain.slots("boat") if claimed(reading, slot)}
    assert (best.pop("launched")["end"], best.pop("refitted")["end"]) == ("1999-05-03", "2020-06-01")
    assert best == {"name": "Grey Heron", "builder": "Oak and Sons", "berths": 6, "phone": "+44 113 496 0000"}


def test_same_as_finds_structured_data(domain):
    item = {"@type": "Vehicle", "name": "Tern", "manufacturer": {"name": "Ash Yard"}, "telephone": "+44 113 496 0001"}
    reading = reading_of(f'<script type="application/ld+json">{json.dumps(item)}</script><p>', domain)
    assert reading.verdict.cls == "boat"
    assert [claimed(reading, slot) for slot in ("name", "builder", "phone")] == [
        ["Tern"],
        ["Ash Yard"],
        [item["telephone"]],
    ]


def test_a_passing_mention_is_no_such_page(domain):
    assert reading_of("<h1>Our holiday</h1><p>We saw a boat on 3 May 1999.", domain).verdict.role == "garbage"


def test_a_server_s_list_of_files_is_no_thing(domain):
    html = "<title>Index of /boat/</title><h1>Index of /boat/</h1><ul><li><a href='heron.html'>heron.html</a></ul>"
    assert reading_of(html, domain, "https://site.example/boat/").verdict.cls is None


def test_a_subclass_is_told_by_its_name(domain):
    assert claimed(reading_of(PAGE.replace("Boats", "Ferries"), domain), "class") == ["ferry"]
    assert claimed(reading_of(PAGE, domain), "class") == []


def test_a_written_case_replaces_the_default_ones(tmp_path):
    domain = domain_from(
        tmp_path, BARE + "cases:\n  own: {gives: {role: content, class: boat}, url: {pattern: /boat/}}"
    )
    assert reading_of(PAGE, domain).verdict.role == "garbage"


def test_science_leaves_nothing_to_default_by_accident():
    assert not any(read_domain("science").defaults.values())


def test_the_plain_slot_of_a_type_needs_no_label_among_its_like(tmp_path):
    slots = ["telephone: {type: phone}", "fax_number: {type: phone}", "address: {type: postal_address}"]
    slots += ["legal_address: {type: postal_address}", *(f"extra_{n}: {{type: text}}" for n in range(40))]
    domain = domain_from(tmp_path, "classes: {shop: }\nslots:\n" + "".join(f"  shop.{slot}\n" for slot in slots))
    html = "<title>Pim | Shop</title><p>A shop at 12 Call Lane, Leeds LS1 7BT<p>Fax: 0113 496 0001<p>Tel: 0113 496 0000"
    reading = reading_of(html, domain)
    assert [claimed(reading, slot)[0] for slot in ("telephone", "fax_number")] == ["0113 496 0000", "0113 496 0001"]
    assert (claimed(reading, "address")[0]["postcode"], claimed(reading, "legal_address")) == ("LS1 7BT", [])


BOOKS = "classes: {book: {}, novel: {is_a: book}}\nslots: {book.name: {type: name}, book.price: {type: money}}\n"
SHOP = "documents: {shop: {gives: {class: %s}, url: other-shop, parts: {name: {select: h1, slot: name}}}}"


@pytest.mark.parametrize(
    "added",
    [
        SHOP % "book",
        SHOP % "novel",
        "cases: {index: {gives: {role: list, class: book}, title: {pattern: Catalogue}}}",
        "cases: {sold: {gives: {role: content, class: book}, weight: -3, title: {pattern: Sold}}}",
        "cases: {fiction: {gives: {class: novel}, title: {pattern: Fiction}}}",
    ],
)
def test_added_knowledge_leaves_the_default_cases_on(tmp_path, added):
    html = "<title>Book: Salt Roads</title><h1>Book: Salt Roads</h1><p>Price: $9.99"
    verdict = reading_of(html, domain_from(tmp_path, BOOKS + added)).verdict
    assert (verdict.role, verdict.cls) == ("content", "book")


def test_a_class_that_only_a_document_can_fill_gets_no_cases(tmp_path):
    domain_from(tmp_path, "classes: {book: {}}\nslots: {book.name: {type: name, find: []}}\n" + SHOP % "book")
    assert read_domain(tmp_path).defaults["cases"] == {}
