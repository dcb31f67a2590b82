"""Two examples give every entry of their kind."""

import pytest

from ontocrawl import OntocrawlError, find_lists
from ontocrawl.lists.examples import seeds

MENU = '<nav><a href="/">Home</a> <a href="/p">People</a> <a href="/n">Maria Lindqvist Fund</a></nav>'
PEOPLE = ["Anna Kowalczyk", "Tomás Ferreira", "Wei Zhang", "Priya Raman", "Olufemi Adeyemi", "Lars van der Berg"]
WORKS = [
    "Counting moths by the light of street lamps",
    "Why do hedgerows thin? A survey of forty farms",
    "Pollen on the wing: tracking hoverflies across a city",
    "A cheap trap for beetles that live in dead wood",
    "Slugs, rain and the timing of spring sowing",
    "Earthworms as engineers of flooded meadows",
]


def names(body, *examples, **options):
    return [item.name for item in find_lists(MENU + body, examples=examples, **options)[0].items]


def each(template, values):
    return "".join(template.format(value, n=n, year=2011 + n) for n, value in enumerate(values))


ROSTERS = {
    "cards, a table and bare lines": (
        f"<h2>Head</h2><div><h3>Prof. {PEOPLE[0]}</h3><p>Group Leader</p></div><h2>Students</h2>"
        + each('<div class="card"><a href="/{n}"><b>{}</b><br>PhD Student</a></div>', PEOPLE[1:3])
        + "<h2>Former</h2><table><tr><th>Name</th><th>Adviser</th></tr>"
        + f"<tr><td>{PEOPLE[3]}</td><td>Peter Novak</td></tr><tr><td>{PEOPLE[4]}</td><td>Susan Miller</td></tr></table>"
        + f"<p>{PEOPLE[5]} (2019), now in Oslo</p>"
    ),
    "roles after dashes": f"<ul>{each('<li>Dr. {} - Research Fellow, since {year}</li>', PEOPLE)}</ul>",
    "roles before names": f"<ul>{each('<li>Chair {year}: {}</li>', PEOPLE)}</ul>",
    "years before names": f"<ul>{each('<li>{year}-2020 {}, visitor</li>', PEOPLE)}</ul>",
    "one paragraph": f"<p>{', '.join(PEOPLE[:5])} and {PEOPLE[5]}.</p>",
    "past members in one paragraph": (
        each("<div><h4>{}</h4><p>Engineer</p></div>", PEOPLE[:4]) + f"<h2>Former</h2><p>{PEOPLE[4]}, {PEOPLE[5]}</p>"
    ),
    "advisers and employers": each(
        "<div><h4>{}</h4><p>Adviser: Peter Novak</p><p>Johns Hopkins</p><p>Lund University</p></div>", PEOPLE
    ),
    "biographies": each("<p><b>{}</b> joined us in {year} and works with Peter Novak on soil chemistry.</p>", PEOPLE),
    "plain biographies": each("<p>{} is a student who works with Peter Novak on soil chemistry.</p>", PEOPLE),
    "beside news and papers": (
        f"<ul>{each('<li>{}</li>', PEOPLE)}</ul><h2>News</h2><div><p>Peter Novak gave a talk in May.</p></div>"
        f"<h2>Papers</h2><ol>{each('<li>Susan Miller, John Baker and Peter Novak. {}. {year}.</li>', WORKS)}</ol>"
    ),
    "a grid of cells": "<table>"
    + "".join(f"<tr>{each('<td>{}<br>Technician</td>', PEOPLE[at : at + 2])}</tr>" for at in (0, 2, 4))
    + "</table>",
    "a folded section": (
        f"<ul>{each('<li>{}</li>', PEOPLE[:4])}</ul><div hidden><div>{each('<p>{}, 2020</p>', PEOPLE[4:])}</div></div>"
    ),
    "given and family name in separate tags": "".join(
        "<div><span class=given>{}</span> <span class=family>{}</span><p>Staff</p></div>".format(*name.split(" ", 1))
        for name in PEOPLE
    ),
    "role glued on": f"<ul>{each('<li><a href=x>{}</a> Senior Scientist</li>', PEOPLE[:4])}"
    f"{each('<li>{} Senior Scientist</li>', PEOPLE[4:])}</ul>",
}


@pytest.mark.parametrize("layout", ROSTERS)
def test_people(layout):
    assert names(ROSTERS[layout], PEOPLE[0], PEOPLE[3]) == PEOPLE


def test_names_in_other_spellings():
    people = ["Kowalczyk, Anna", "Ferreira, Tomás", "Zhang, Wei", "Raman, Priya"]
    assert names(each("<p>{}</p>", people), people[0], people[2]) == people
    assert names(each("<p>{}</p>", people), "Anna Kowalczyk", "Wei Zhang") == people
    people = ["ANNA KOWALCZYK", "Wei (Sam) Zhang", "Sukarno", "Priya Raman", "J.-P. Ferreira"]
    assert names(each("<h3>{}</h3><p>Staff</p>", people), people[0], people[3]) == people


BY = "A. Kowalczyk, W. Zhang and P. Raman"
SHELVES = {
    "plain citations": f"<ol>{each(f'<li>{BY}. {{}}. Journal of Field Notes 12(3), {{year}}.</li>', WORKS)}</ol>",
    "author and year": each("<p>Kowalczyk, A., & Zhang, W. ({year}). {}. <i>Field Notes</i>, 4, 1-9.</p>", WORKS),
    "quoted": each(f"<p>[{{n}}] {BY}, “{{}},” in Proceedings of the Meadow Meeting, {{year}}.</p>", WORKS),
    "between commas": f"<ul>{each(f'<li>{BY}, {{}}, Journal of Field Notes, {{year}}</li>', WORKS)}</ul>",
    "title first": f"<ul>{each(f'<li>{{}}, with {BY}. Field Notes, {{year}}</li>', WORKS)}</ul>",
    "lines": f"<div>{each(f'{{}}<br>{BY}<br>Journal of Field Notes and Queries, {{year}}<br><br>', WORKS)}</div>",
    "some without a link": "<ul>"
    + each(f"<li>{BY}. <a href=x>{{}}</a>. Field Notes, {{year}}. <a href=y>Slides of the talk</a></li>", WORKS[:4])
    + each(f"<li>{BY}. {{}}. Field Notes, {{year}}.</li>", WORKS[4:])
    + "</ul>",
    "under years, with hidden copies": each(
        f"<h2>{{year}}</h2><ul><li><b>{{0}}</b><br>{BY}<pre hidden>title = {{0}}</pre></li></ul>", WORKS
    ),
    "two layouts": each(f'<div class="top"><h3>{{}}</h3><p>{BY}</p><p>Field Notes, {{year}}</p></div>', WORKS[:4])
    + f"<h2>Older</h2><ul>{each(f'<li>{BY}. {{}}. Field Notes, {{year}}.</li>', WORKS[4:])}</ul>",
    "beside another subject": f"<h2>Papers</h2><ul>{each(f'<li><b>{{}}</b><br>{BY}, {{year}}</li>', WORKS)}"
    "</ul><h2>Teaching</h2><ul><li><b>Introduction to the ecology of soils</b><br>Autumn term</li>"
    "<li><b>Statistics for people who count insects</b><br>Spring term</li></ul>",
    "beside news": f"<ul>{each('<li>May {year}: our study of urban foxes was accepted at last!</li>', 'abc')}</ul>"
    f"<h2>Papers</h2><ul>{each(f'<li>{BY}. {{}}. Field Notes, {{year}}.</li>', WORKS)}</ul>",
}


@pytest.mark.parametrize("layout", SHELVES)
@pytest.mark.parametrize("chosen", [(0, 3), (1, 2)])
def test_titles(layout, chosen):
    assert names(SHELVES[layout], *(WORKS[n] for n in chosen)) == WORKS


GOODS = ["Kettle", "Milk pan", "Whisk", "Bread knife with a walnut handle", "Sieve", "Egg timer"]
SHOP = each(
    '<div class="item"><h3>{}</h3><s>$1{n}.99</s> <span class="now">${n}.50</span><p>From bay B{n} today</p></div>',
    GOODS,
)


def test_any_field_can_be_the_example():
    assert names(SHOP, "kettle", "Whisk") == GOODS
    assert names(SHOP, "$0.50", "$3.50") == [f"${n}.50" for n in range(6)]
    assert names(SHOP, "B0", "B3") == [f"B{n}" for n in range(6)]
    assert names(SHOP, "Sieve") == GOODS


def test_entries_that_no_tag_bounds():
    assert names("<br>".join(GOODS), "Milk pan", "Sieve") == GOODS
    assert names(f"<p>We sell: {', '.join(GOODS[:5])} and {GOODS[5]}.</p>", "Milk pan", "Sieve") == GOODS
    assert names("<ul><li>张伟 教授<li>王芳 博士生<li>李娜 硕士生</ul>", "张伟", "李娜") == ["张伟", "王芳", "李娜"]


def test_a_column_whose_examples_look_like_people():
    towns = ["San Diego", "Paris", "Santa Rosa", "Oslo", "Lima"]
    assert names(f"<table>{each('<tr><td>Depot {n}</td><td>{}</td></tr>', towns)}</table>", *towns[::2][:2]) == towns
    shops = ["Olive Garden", "The Noodle Bar", "Rosa Mexicano", "Pizza 2 Go", "Subway", "Fish & Chips"]
    assert names(each("<div><h3>{}</h3><p>Open daily</p></div>", shops), shops[0], shops[2]) == shops


def test_items_hold_their_own_record():
    cards = [
        f"<div><p>No. {n}</p><h3>{name}</h3>{'' if n == 1 else f'<a href=mailto:p{n}@lab.example>Mail</a>'}</div>"
        for n, name in enumerate(PEOPLE)
    ]
    items = find_lists("".join(cards), examples=["anna  kowalczyk", "Tomas Ferreira"])[0].items
    assert [item.fields["email"] for item in items[:3]] == ["p0@lab.example", None, "p2@lab.example"]
    assert items[1].text == "No. 1\nTomás Ferreira"


def test_a_negative_example_takes_its_section_or_its_format_along():
    sections = f"<h2>Staff</h2><ul>{each('<li>{}</li>', PEOPLE[:4])}</ul>"
    sections += f"<h2>Friends</h2><ul>{each('<li>{}</li>', PEOPLE[4:])}</ul>"
    assert names(sections, *PEOPLE[:2], unlike=[PEOPLE[5]]) == PEOPLE[:4]
    marked = "".join(f'<li class="item {"sold" * (n > 3)}"><b>{name}</b></li>' for n, name in enumerate(GOODS))
    assert names(f"<ul>{marked}</ul>", *GOODS[:2], unlike=["sieve"]) == GOODS[:4]


def test_an_entry_that_is_left_out_is_no_heading_of_the_next():
    cards = each("<div><h3>{}</h3><p>Engineer</p></div>", PEOPLE)
    items = find_lists(f"<h2>Staff</h2>{cards}", examples=[PEOPLE[0], PEOPLE[3]], unlike=[PEOPLE[1]])[0].items
    assert [item.headings for item in items] == [("Staff",)] * 5


def test_plain_entries_stay_out_of_the_columns_of_cards():
    cards = each(
        '<div><h3>{}</h3><p>Engineer</p><a href="mailto:m{n}@lab.example">m{n}@lab.example</a></div>', PEOPLE[:3]
    )
    body = f"<h2>Staff</h2>{cards}<h2>Former</h2><ul>{each('<li>{}, now in Oslo</li>', PEOPLE[3:])}</ul>"
    items = find_lists(body, examples=PEOPLE[:2])[0].items
    assert len(items) == 6
    assert [name for name, value in items[0].fields.items() if value == "m0@lab.example"] == ["email"]
    assert not any(value and items[-1].fields[name] for name, value in items[0].fields.items())


def test_bad_examples_are_named():
    with pytest.raises(OntocrawlError, match='"Ketle" is not on the page; the nearest text is "Kettle"'):
        names(SHOP, "Ketle")
    with pytest.warns(UserWarning, match='"Ketle" is not on the page'):
        assert names(SHOP, "Ketle", "Whisk") == GOODS
    with pytest.raises(OntocrawlError, match='"WHISK" is given both'):
        names(SHOP, "Whisk", unlike=["WHISK"])
    with pytest.raises(OntocrawlError, match="at least one entry"):
        names(SHOP, " ")


def test_a_line_is_cut_up_once_however_often_it_holds_an_example(monkeypatch):
    cut, lines = seeds.phrases_in, []
    monkeypatch.setattr(seeds, "phrases_in", lambda *arguments: lines.append(arguments[1]) or cut(*arguments))
    best = find_lists("<p>" + "<b>Rake</b>, <b>Spade</b>, " * 20, examples=["Rake", "Spade"])[0]
    assert {item.name for item in best.items} == {"Rake", "Spade"}
    assert len(lines) == 1


@pytest.mark.parametrize("holder", ["<h3>{}</h3>", '<span class="title">{}</span> ', '<p><a href="/b">{}</a></p>'])
@pytest.mark.parametrize("odd", ["<em>Red Sails</em>", "<b><i>Red Sails</i></b>", "Red <em>Sails</em>"])
@pytest.mark.parametrize("examples", [("Salt Roads", "Dry Hills"), ("Salt Roads", "Red Sails")])
def test_emphasis_within_a_title_makes_no_other_kind_of_entry(holder, odd, examples):
    titles = ["Salt Roads", "Nine Winters", "Red Sails", "Low Tide", "Blue Hour", "Dry Hills"]
    card = f'<div class="card">{holder}<span class="by">Ute Kessel</span><span class="price">${{n}}.99</span></div>'
    assert names(f"<div>{each(card, titles).replace('Red Sails', odd)}</div>", *examples) == titles


def test_a_field_has_one_column_across_layouts():
    cards = "".join(f"<div class=card><h3>{name}</h3><p>{name[:3]}@lab.example</p></div>" for name in PEOPLE[:3])
    rows = "".join(f"<tr><td>{name}<td>{name[:3]}@lab.example" for name in PEOPLE[3:])
    html = f"<h2>Faculty</h2>{cards}<h2>Students</h2><table>{rows}</table>"
    items = find_lists(html, examples=[PEOPLE[0], PEOPLE[3]])[0].items
    assert [item.fields["email"] for item in items] == [f"{name[:3]}@lab.example" for name in PEOPLE]
