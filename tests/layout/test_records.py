"""The record finder, as other readers use it."""

import pytest

from ontocrawl.layout import layout_of
from ontocrawl.layout.records import Cues
from ontocrawl.page import parse
from ontocrawl.values import Scan

ABOUT = "A guided walk along the old tramway, with stops at the three stone bridges."
WALKS = ["Heron Marsh loop", "Quarry ridge", "Five fords"]
GUIDES = ["Marta Olsen", "Ravi Menon", "Laura Ricci", "Qwiz Rabbit"]
PAGE = (
    "<h2>Walks</h2>"
    + "".join(f"<div><h3>{walk}</h3><p>{ABOUT}</p><p>Fee: ${n + 4}.00</p></div>" for n, walk in enumerate(WALKS))
    + "<h2>Guides</h2>"
    + "".join(f"<div><a href=/{n}><img src=x></a><p>No. {n}</p><b>{name}</b></div>" for n, name in enumerate(GUIDES))
    + "<h2>Bring</h2><ul><li>Boots<li>A coat<ul><li>With a hood</ul></ul>"
)


def section(heading):
    layout = layout_of(parse(PAGE, "https://walks.example/"))
    found = next(one for one in layout.sections if one.heading.text == heading)
    return layout, found, layout.sections.lines((found.start, found.end))


def test_the_best_list_of_a_section_has_named_columns_and_headings():
    layout, walks, _ = section("Walks")
    best = layout.records.within((walks.start, walks.end)).lists()[0]
    columns, text = best.columns(), layout.page.text
    assert [text[start:end] for start, end in best.names(columns)] == WALKS
    fees = next(column for column in columns if column.name == "fee")
    assert [text[cell.start : cell.end] for cell in fees.cells.values()] == ["$4.00", "$5.00", "$6.00"]
    assert [[heading.text for heading in above] for above in best.headings] == [["Walks"]] * 3


def test_titles_head_records():
    layout, _, lines = section("Walks")
    assert [head.value for head in layout.records.titles(lines, Cues(Scan(layout.page)))] == WALKS


def test_names_head_records_that_hold_their_own_lines_and_pictures():
    layout, _, lines = section("Guides")
    heads = layout.records.people(lines, Cues(Scan(layout.page)))
    assert [(head.value, head.support) for head in heads[2:]] == [("Laura Ricci", None), ("Qwiz Rabbit", (3, 3))]
    found = layout.records.around([(head.start, head.end) for head in heads])
    assert layout.page.text[slice(*found.records[1][:2])] == "No. 1\nRavi Menon"
    assert [[link.url[-1] for link in links] for links in found.links] == [["0"], ["1"], ["2"], ["3"]]


def test_a_lead_gives_the_items_of_its_list():
    layout, bring, _ = section("Bring")
    items = layout.records.items_after(bring.heading)
    assert [layout.page.text[start:end] for start, end in items] == ["Boots", "A coat", "With a hood"]


@pytest.mark.parametrize("item", ["<li>Peak {}</li>", "<p>Peak {}</p>"])
def test_a_long_plain_list_comes_out_whole(item):
    layout = layout_of(parse("<h2>Peaks</h2>" + "".join(map(item.format, range(700))), ""))
    assert len(layout.records.items_after(layout.page.blocks[0])) == 700
