import pytest
from gathering import claimed, domain_from, reading_of

import ontocrawl

FAIRS = """\
classes:
  fair: {}
  book_fair: {is_a: fair}
  person: {}
concepts:
  fair: [fair]
  books: [books]
  opening: [opening]
  closing: [closing]
  jury: [jury]
  patrons: [patrons]
  goods: [goods]
slots:
  person.name: {type: person_name}
  fair.opens:
    type: date
    find: [{labelled: opening, weight: 3}]
    weigh: [{is: [struck, superseded], weight: -3}]
  fair.name: {type: text, find: [{metadata: [Event.name]}]}
  fair.jury:
    type: person
    many: true
    other_lists: [patrons]
    record: {firm: organization_name, site: link, mail: email}
    find: [{list_under: jury}]
  fair.goods: {type: text, many: true, find: [{list_under: goods}]}
cases:
  a_fair: {gives: {role: content, class: fair}, title: {any: [fair]}}
  with_books: {gives: {class: book_fair}, text: {any: [books]}}
  many_years: {gives: {role: list, class: fair}, retracts: true, top: {years_apart: 3}}
"""


@pytest.fixture(scope="module")
def fairs(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("fairs"), FAIRS)


def fair(body, domain):
    return reading_of(f"<title>A fair</title>{body}", domain)


@pytest.mark.parametrize(
    "body",
    [
        "<p>Opening: 3 May 2027<p>Closing: 9 May 2027",
        "<p>3 May 2027: opening<p>9 May 2027: closing",
        "<p>Opening 3 May 2027; closing 9 May 2027",
        "<table><tr><td>Closing<td>9 May 2027<tr><td>Opening<td>3 May 2027</table>",
        "<table><tr><th>Closing<th>Opening<tr><td>9 May 2027<td>3 May 2027</table>",
        "<dl><dt>Opening<dd>3 May 2027<dt>Closing<dd>9 May 2027</dl>",
        "<div><p>9 May 2027<p>Closing</div><div><p>3 May 2027<p>Opening</div>",
        "<p>Opening: <s>1 May 2027</s> 3 May 2027",
        "<p>Opening: 1 May 2027, postponed to 3 May 2027",
    ],
)
def test_a_label_finds_its_date_in_any_layout(fairs, body):
    assert [value["start"] for value in claimed(fair(body, fairs), "opens")] == ["2027-05-03"]


def test_evidence_is_the_very_span_in_text_that_is_not_ascii(fairs):
    html = "<title>A fair</title><p>Überraschung 𝄞 İ. Opening: 3 May 2027"
    evidence = next(claim.evidence for claim in reading_of(html, fairs).claims if claim.slot == "opens")
    assert ontocrawl.page.parse(html, "https://a.example/").text[evidence.start : evidence.end] == "3 May 2027"


@pytest.mark.parametrize(
    "body",
    [
        "<h2>Jury</h2><ul><li>Martha Novak, University of Otago<li>Ana Souza, Hokkaido University</ul>",
        "<p>Jury: Martha Novak (University of Otago) and Ana Souza (Hokkaido University)",
        "<h3>Jury</h3><h3>Martha Novak</h3><p>University of Otago<h3>Ana Souza</h3><p>Hokkaido University",
        "<p>Jury<table><tr><td>Martha Novak<td>University of Otago<tr><td>Ana Souza<td>Hokkaido University</table>",
    ],
)
def test_a_list_gives_records_and_ends_at_the_next_label(fairs, body):
    claims = fair(body + "<h2>Patrons</h2><p>Walter Brandt", fairs).claims
    assert [(claim.value, claim.record["firm"]) for claim in claims if claim.slot == "jury"] == [
        ("Martha Novak", "University of Otago"),
        ("Ana Souza", "Hokkaido University"),
    ]


def test_a_missing_field_does_not_take_the_next_records(fairs):
    body = '<h2>Jury</h2><p><a href="/mn">Martha Novak</a><p>Ana Souza<p>as@uni.example'
    records = [claim.record for claim in fair(body, fairs).claims if claim.slot == "jury"]
    assert [(record["site"], record["mail"]) for record in records] == [
        ("https://site.example/mn", None),
        (None, "as@uni.example"),
    ]


def test_an_unfamiliar_name_counts_among_names(fairs):
    lines = "<li>Martha Novak<li>Ana Souza<li>Walter Brandt<li>Peter Jones<li>Qwiz Rabbit"
    assert claimed(fair(f"<h2>Jury</h2><ul>{lines}</ul>", fairs), "jury")[-1] == "Qwiz Rabbit"


@pytest.mark.parametrize(
    "body",
    [
        "<h2>Goods</h2><ul><li>Old maps<li>Rare prints<li>Green glass</ul><p>Come early.",
        "<p>Our goods:<br>· Old maps<br>· Rare prints<br>· Green glass",
        "<h2>Goods</h2><div><span>Old maps</span> <span>Rare prints</span> <span>Green glass</span></div>",
        "<p>The goods include Old maps, Rare prints, and Green glass. Come early.",
    ],
)
def test_plain_lists(fairs, body):
    assert claimed(fair(body, fairs), "goods") == ["Old maps", "Rare prints", "Green glass"]


def test_metadata_is_evidence(fairs):
    script = '<script type="application/ld+json">{"@type": "Event", "name": "Map Days"}</script>'
    claim = next(claim for claim in fair(script, fairs).claims if claim.slot == "name")
    assert (claim.value, claim.evidence.field) == ("Map Days", "Event.name")


def test_cases_give_a_role_then_the_exact_class_and_can_retract(fairs):
    reading = fair("<p>Many books", fairs)
    assert (reading.verdict.role, reading.verdict.cls, claimed(reading, "class")) == ("content", "fair", ["book_fair"])
    assert list(map(str, reading.verdict.reasons)) == ['a_fair +3: title has "fair"']
    assert fair("<p>2019, 2022 and 2027", fairs).verdict.role == "list"
    assert reading_of("<title>A shop</title>", fairs).verdict.role == "garbage"


def test_a_wrapper_in_the_domains_folder_fills_a_slot(tmp_path):
    def page(stall):
        return f"<title>A fair</title><p>Hall <b class=stall>{stall}</b><p>Open daily"

    ontocrawl.learn_wrapper([(page(s), {"stall": [s]}) for s in ("North 4", "East 12")]).save(tmp_path / "fairs.yaml")
    text = FAIRS.replace("slots:\n", "slots:\n  fair.stall: {type: text, find: [{wrapper: fairs.yaml}]}\n")
    assert claimed(reading_of(page("West 7"), domain_from(tmp_path, text)), "stall") == ["West 7"]


def test_a_single_value_is_found_beyond_hundreds_of_lines_without_one(fairs):
    reading = fair("<p>Opening soon" * 700 + "<p>Opening: 3 May 2027", fairs)
    assert [claim.value["start"] for claim in reading.claims if claim.slot == "opens"] == ["2027-05-03"]
