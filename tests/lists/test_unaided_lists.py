"""Lists found without examples: their records, fields and order."""

import pytest

from ontocrawl import find_lists
from ontocrawl.lists import lists_of
from ontocrawl.page import parse

MENU = "<nav><ul>" + "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(12)) + "</ul></nav>"
FOOTER = "<footer>" + "".join(f'<p><a href="/f{n}">Legal notice {n}</a></p>' for n in range(9)) + "</footer>"
WALKS = [
    ("Heron Marsh loop", "A flat boardwalk through the reeds, good for prams."),
    ("Quarry ridge", "Steep at first, then wide views over both valleys."),
    ("Old tramway", "Follows the disused line past three stone bridges."),
    ("Beacon and back", "A short climb that is best an hour before sunset."),
    ("Mill race path", "Shaded all the way, and muddy after any rain."),
    ("Five fords", "Bring boots: the stepping stones are often under water."),
]


def page(body):
    return f"<title>Walks</title>{MENU}<main><h1>Walks</h1>{body}</main>{FOOTER}"


def each(template, walks=WALKS):
    return "".join(template.format(name, about) for name, about in walks)


def first(body):
    return find_lists(page(body), url="https://walks.example/all/")[0].items


LAYOUTS = {
    "cards": each('<div class="card"><h3><a href="w">{}</a></h3><p>{}</p></div>'),
    "definitions": f"<dl>{each('<dt>{}</dt><dd>{}</dd>')}</dl>",
    "headings and paragraphs": each("<h3>{}</h3><p>{}</p>"),
    "pairs of rows": "<table>"
    + each('<tr class="a"><td><b>{}</b></td></tr><tr class="b"><td>{}</td></tr>')
    + "</table>",
    "lines": f"<div>{each('<b>{}</b> – {}<br>')}</div>",
    "stretches between empty lines": f"<div>{each('<b>{}</b><br>{}<br><br>')}</div>",
    "a grid": "".join(
        '<div class="row">' + each('<div class="col"><h4>{}</h4><p>{}</p></div>', WALKS[at : at + 3]) + "</div>"
        for at in (0, 3)
    ),
    "sections": "".join(
        f"<section><h2>Part {at}</h2><ul>{each('<li><b>{}</b>: {}</li>', WALKS[at : at + 3])}</ul></section>"
        for at in (0, 3)
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_records_outrank_menu_and_footer(layout):
    items = first(LAYOUTS[layout])
    assert [item.name for item in items] == [name for name, _ in WALKS]
    assert all(about in item.text for item, (_, about) in zip(items, WALKS, strict=True))


def test_items_keep_their_headings_and_links():
    assert [item.headings for item in first(LAYOUTS["sections"])][2:4] == [("Walks", "Part 0"), ("Walks", "Part 3")]
    assert {(item.headings, item.url) for item in first(LAYOUTS["cards"])} == {
        (("Walks",), "https://walks.example/all/w")
    }


def test_a_missing_field_is_none_and_shifts_nothing():
    cards = [
        f'<div class="card"><h3>{name}</h3>{"" if n == 2 else f"<p>guide{n}@walks.example</p>"}<p>{about}</p></div>'
        for n, (name, about) in enumerate(WALKS)
    ]
    items = first("".join(cards))
    assert [item.fields["email"] for item in items][1:4] == ["guide1@walks.example", None, "guide3@walks.example"]
    assert [list(item.fields.values())[-1] for item in items] == [about for _, about in WALKS]


def test_headers_name_columns_and_a_spanning_cell_is_in_each_row():
    rows = "".join(
        f"<tr>{'' if n % 3 else f'<td rowspan=3>Valley {n}</td>'}<td>{name}</td><td>{n + 2}</td></tr>"
        for n, (name, _) in enumerate(WALKS)
    )
    items = first(f"<table><tr><th>Area</th><th>Walk</th><th>Length (km)</th></tr>{rows}</table>")
    assert len(items) == 6
    assert items[4].fields == {"area": "Valley 3", "walk": "Mill race path", "length_km": "6"}


def test_labels_name_columns():
    items = first(each("<div><h3>{}</h3><p>Grade: easy</p><p>Notes: {}</p></div>"))
    assert (items[0].fields["grade"], items[0].fields["notes"]) == ("easy", WALKS[0][1])


def test_the_cells_of_one_row_are_not_offered_as_a_list():
    rows = each("<tr><td>{}</td><td>{}</td><td>open</td><td>2 h</td><td>no dogs</td></tr>")
    assert [len(found.items) for found in find_lists(f"<table>{rows}</table>")] == [6]


@pytest.mark.parametrize("html", ["", "<p>Closed for the winter.</p>", "<div>" * 20_000 + "deep"])
def test_a_page_without_a_list_has_none(html):
    assert find_lists(html) == []


def test_known_texts_raise_a_list_and_a_span_confines_the_search():
    birds = "<h2>Birds</h2><ul><li>Grey heron</li><li>Reed warbler</li><li>Dipper</li></ul>"
    parsed = parse(page(LAYOUTS["cards"] + birds), "")
    assert lists_of(parsed)[0].items[0].name == "Heron Marsh loop"
    assert lists_of(parsed, known=["reed warbler", "dipper", "osprey"])[0].items[0].name == "Grey heron"
    within = parsed.text.index("Birds"), parsed.text.index("Legal")
    assert [len(found.items) for found in lists_of(parsed, within=within)] == [3]


BOOKS = [
    ("Salt Roads", "Ida Brandt", "$9.99"),
    ("Nine Winters", None, "$5.25"),
    ("Low Tide", "Omar Reyes", None),
    ("Blue Hour", "Lea Marin", "$7.00"),
    ("Dry Hills", "Jan Oster", "$3.10"),
]


@pytest.mark.parametrize(
    ("author", "joint", "price"),
    [
        ('<span class="by">{}</span>', "", '<span class="price">{}</span>'),
        ('<span class="by"><a href="/a">{}</a></span>', " ", '<span class="price"><b>{}</b></span>'),
        ("<span>{}</span>", " ", "<span>{}</span>"),
        ("<i>{}</i>", ", ", "{}"),
        ("{}", " – ", "<b>{}</b>"),
        ("<p>{}</p>", "", "<p>{}</p>"),
    ],
)
def test_a_card_without_an_author_keeps_its_price_in_the_price_column(author, joint, price):
    def card(title, by, cost):
        parts = [template.format(value) for template, value in ((author, by), (price, cost)) if value]
        return f'<div class="card"><h3>{title}</h3>{joint.join(parts)}</div>'

    items = find_lists(f"<h1>Books</h1><div>{''.join(card(*book) for book in BOOKS)}</div>")[0].items
    assert [tuple(item.fields.values()) for item in items] == BOOKS


@pytest.mark.parametrize(
    "record",
    [
        '<tr class="t"><td><a href="/{0}">{0}</a></td></tr><tr><td class="sub">by {1}</td></tr><tr class="gap"></tr>',
        "<tr><td><b>{0}</b></td></tr><tr><td>by {1}</td></tr>",
        "<tr><td>*</td><td>{0}</td></tr><tr><td colspan=2>by {1}</td></tr>",
        '<tr><td><a href="/{0}">{0}</a></td></tr><tr><td>by {1}</td></tr><tr><td><small>in print</small></td></tr>',
        '<tr><td class="title">{0}</td></tr><tr><td class="sub">by {1}</td></tr>',
        '<div><a href="/{0}">{0}</a></div><div>by {1}</div>',
        "<li><b>{0}</b></li><li>by {1}</li>",
    ],
)
def test_rows_that_alternate_make_one_record(record):
    books = [(title, by or "Ute Kessel") for title, by, _ in BOOKS]
    holder = {"<tr": "table", "<li": "ul"}.get(record[:3], "div")
    items = find_lists(f"<h1>News</h1><{holder}>{each(record, books)}</{holder}>")[0].items
    assert [(item.name, by in item.text) for item, (_, by) in zip(items, books, strict=True)] == [
        (title, True) for title, _ in books
    ]


def test_striped_rows_stay_records_of_their_own():
    rows = "".join(
        f'<tr class="{"ab"[n % 2]}"><td class="{"cd"[n % 2]}">{name}<td>{about}'
        for n, (name, about) in enumerate(WALKS)
    )
    assert len(first(f"<table>{rows}</table>")) == 6
