"""Large pages are read whole, and a limit that is hit is named."""

import pytest
from gathering import Gathered, claimed, domain_from, reading_of
from large_pages import conference, people, publication_list, thesis, titles
from page.pdfs import PROSE

import ontocrawl
from ontocrawl.domain import load_domain
from ontocrawl.page import parse
from ontocrawl.page.pdf.sheets import MOST_PAGES

DESK = """
classes: {desk: {}}
concepts: {staff: [staff]}
cases: {desk: {gives: {role: content, class: desk}, weight: 5, title: {pattern: Desk}}}
slots:
  desk.name: {type: text, find: [{in: title}]}
  desk.emails: {type: email, many: true, find: [%s]}
"""


def test_a_list_of_over_a_thousand_publications():
    reading = reading_of(publication_list(1050), load_domain())
    assert [claim.value["title"] for claim in reading.claims if claim.cls == "publication"] == titles(1050)
    assert reading.limits == ()


@pytest.mark.parametrize("separator", ["<br>", "; "])
def test_a_committee_of_two_thousand(separator):
    reading = reading_of(conference(2000, separator), load_domain())
    assert (claimed(reading, "committee"), reading.limits) == (people(2000), ())


@pytest.mark.parametrize("separator", ["<br>", ", "])
@pytest.mark.parametrize("template", ["{under: staff}", "{weight: 3}", "{in: [top, body]}"])
def test_a_slot_of_many_values_takes_them_from_every_line_and_from_all_of_a_line(tmp_path, template, separator):
    emails = [f"clerk{number}@desk.example" for number in range(1200)]
    html = f"<title>Desk</title><h2>Staff</h2><p>{separator.join(emails)}</p><h2>Guests</h2><p>None today."
    assert claimed(reading_of(html, domain_from(tmp_path, DESK % template)), "emails") == emails


def test_the_middle_pages_of_a_thesis_are_read():
    page = parse(thesis(300, paragraphs=1), "https://uni.example/thesis.pdf", "application/pdf")
    texts = [block.text for block in page.blocks]
    assert [text for text in texts if "leaf" in text] == [f"This is leaf {n} of the work." for n in range(2, 301)]
    assert texts.count(PROSE) == 299
    assert page.limits == []


def test_a_limit_that_is_hit_is_named_in_the_summary_and_the_explanation(tmp_path):
    (path := tmp_path / "endless.pdf").write_bytes(thesis(MOST_PAGES + 1, paragraphs=0))
    found, limit = Gathered(tmp_path), "over the limit of 2,000 pages of a PDF"
    assert f"1 read in part, such as {path.as_uri()}: {limit}" in found.run("gather", path).stderr
    assert f"read in part: {limit}" in found.run("explain", path.as_uri()).stdout
    assert ontocrawl.reread(found.db).limits == {limit: [path.as_uri()]}


def test_a_slot_with_too_many_values_keeps_the_first_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("ontocrawl.agents.extractor.KEPT_MANY", 2)
    html = "<title>Desk</title><h2>Staff</h2><p>ida@desk.example<br>omar@desk.example<br>lena@desk.example"
    reading = reading_of(html, domain_from(tmp_path, DESK % "{under: staff}"))
    assert claimed(reading, "emails") == ["ida@desk.example", "omar@desk.example"]
    assert reading.limits == ("over the limit of 2 values of a slot",)
