import csv
import io

import pytest
from in_process import run

from ontocrawl import OntocrawlError, learn_wrapper
from ontocrawl.lists import Wrapper
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers.record_teaching import ListExample, taught_records
from ontocrawl.mediator.pointing.lists import EntryClicks, pointed_at, wrapper_for
from ontocrawl.page import parse_untrusted

URL = "https://lab.example/people/"
TEAM = [
    ("Ida Brandt", "Professor", "ida"),
    ("Omar Reyes", None, "omar"),
    ("Aiko Tanabe", "Postdoc", None),
    ("Leo Tan", "PhD student", "leo"),
    ("Mara Lindqvist", "PhD student", "mara"),
]
OTHERS = [("Noor Haddad", None, None), ("Piet de Wit", "Engineer", "piet"), ("Sara Lund", "Visitor", "sara")]


def cards(people, box="card", part="role"):
    def card(name, role, user):
        heading = f'<a href="/~{user}">{name}</a>' if user else name
        mail = f'<a href="mailto:{user}@lab.example"><img src="mail.png"></a>' if user else ""
        return f'<div class="{box}"><h3>{heading}</h3>{f"<p class={part}>{role}</p>" if role else ""}{mail}</div>'

    menu = '<nav><a href="/">Home</a> <a href="/news">News</a></nav>'
    return f"<title>People</title>{menu}<h1>People</h1>{''.join(card(*person) for person in people)}"


def rows(people):
    return [
        {"name": name, "role": role}
        | {"url": user and f"https://lab.example/~{user}", "email": user and f"{user}@lab.example"}
        for name, role, user in people
    ]


def shop(books):
    entry = '<li><a href="/b/{0}">{1}</a> <span>by {2}, only ${3} today</span> <a href="/s/{0}.pdf">Sample</a></li>'
    return f"<title>Shop</title><h1>New</h1><ul>{''.join(entry.format(*book) for book in books)}</ul>"


def learned(html, records, **options):
    example = ListExample(parse_untrusted(html, URL), records, **options)
    return Wrapper.from_yaml(Wrapper(*taught_records([example], pytest.fail)).to_yaml())


@pytest.fixture(scope="module")
def pointed():
    page = parse_untrusted(cards(TEAM), URL)
    return Wrapper.from_yaml(wrapper_for(page, pointed_at(page, ["Ida Brandt", "Leo Tan"])).to_yaml())


@pytest.mark.parametrize("people", [TEAM, OTHERS, OTHERS[1:2], [*OTHERS, OTHERS[1]], []])
def test_a_missing_field_or_link_shifts_nothing(pointed, people):
    assert pointed.extract_rows(cards(people), URL) == rows(people)


def test_a_column_of_signs_is_kept():
    row = "<tr><td>{}</td><td>{}</td></tr>"
    body = "".join(row.format(name, "✓" if user else "") for name, _, user in TEAM)
    page = parse_untrusted(f"<table><tr><th>Name</th><th>Key</th></tr>{body}</table>", URL)
    table = wrapper_for(page, pointed_at(page, ["Ida Brandt", "Leo Tan"])).table(page)
    assert [row["key"] for row in table] == ["✓", "✓", None, "✓", "✓"]


def test_extract_gives_columns_that_run_in_step(pointed):
    assert pointed.extract(cards(OTHERS))["role"] == ["", "Engineer", "Visitor"]
    assert pointed.extract(cards(OTHERS))["url"] == ["", "/~piet", "/~sara"]


def test_apply_prints_a_row_for_each_record(pointed, tmp_path):
    pointed.save(tmp_path / "team.yaml")
    (tmp_path / "others.html").write_text(cards(OTHERS))
    done = run("wrap", "apply", tmp_path / "team.yaml", tmp_path / "others.html", "--strict")
    printed = [(row["name"], row["role"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    assert printed == [(name, role or "") for name, role, _ in OTHERS]


def test_some_records_teach_parts_of_a_text_and_a_second_link():
    books = [
        (1, "Salt Roads", "Ida Brandt", "9.99"),
        (2, "Nine Winters", "Leo Tan", "5.25"),
        (3, "Tin", "Al Ng", "7.00"),
    ]
    records = [
        {"title": title, "author": author, "price": f"${price}", "sample": f"https://lab.example/s/{number}.pdf"}
        for number, title, author, price in [
            *books,
            (4, "Oak and Wool", "Sara Lund", "12.50"),
            (5, "Low Tide", "Bo Li", "3.10"),
        ]
    ]
    wrapper = learned(shop(books), records[:2])
    assert wrapper.extract_rows(shop(books), URL) == records[:3]
    others = [(4, "Oak and Wool", "Sara Lund", "12.50"), (5, "Low Tide", "Bo Li", "3.10")]
    assert wrapper.extract_rows(shop(others), URL) == records[3:]


def test_a_complete_list_is_not_extended_to_other_sections():
    def call(chairs, members):
        lists = (f"<ul>{''.join(f'<li>{name}, Oslo</li>' for name, *_ in names)}</ul>" for names in (chairs, members))
        return "<title>Call</title><h2>Chairs</h2>{}<h2>Committee</h2>{}".format(*lists)

    wrapper = learned(call(TEAM[:2], TEAM[2:]), [{"name": name} for name, *_ in TEAM[2:]], complete=True)
    assert wrapper.extract(call(TEAM[1:4], OTHERS)) == {"name": [name for name, *_ in OTHERS]}


def test_a_redesign_is_noticed_and_learned(pointed):
    def table(people):
        row = "<tr><td>{}</td><td>{}</td></tr>"
        return f"<title>Staff</title><table>{''.join(row.format(name, role or '') for name, role, _ in people)}</table>"

    assert pointed.broken([pointed.extract(table(TEAM))]) == ["name"]
    again = pointed.relearn([table(OTHERS), table(TEAM)])
    assert again.extract(table(OTHERS))["role"] == ["", "Engineer", "Visitor"]


def test_faults_are_named(pointed):
    with pytest.raises(OntocrawlError, match=r'wrapper:3: there is no field "nam"; did you mean "name"'):
        Wrapper.from_yaml(pointed.to_yaml().replace("head: name", "head: nam"))
    with pytest.raises(OntocrawlError, match="nothing to learn from"):
        learned(cards(TEAM), [])
    with pytest.raises(OntocrawlError, match="one thing from a page"):
        learn_wrapper([(cards(TEAM), {"boss": ["Ida Brandt"]})]).extract_rows(cards(TEAM))


@pytest.mark.parametrize(
    ("html", "clicked", "entry"),
    [
        ("<li>Prof. Ida Brandt, PhD (head of the lab)", "Brandt", "Ida Brandt"),
        ("<li>Dr. Omar Reyes | since 2021", "Dr.", "Omar Reyes"),
        ("<li><b>Aiko</b> Tanabe", "Tanabe", "Aiko Tanabe"),
        ("<p>Ida Brandt, Omar Reyes and Leo Tan", "Reyes", "Omar Reyes"),
        (
            "<li>Ida Brandt, Leo Tan (2020). Weeding beets by machine. Field Robots.",
            "beets",
            "Weeding beets by machine",
        ),
        ("<li><a href=/w>Counting CO<sub>2</sub> from the air</a> [pdf]", "air", "Counting CO2 from the air"),
        ("<h3>Is it ripe? Counting plums from the air</h3>", "plums", "Is it ripe? Counting plums from the air"),
    ],
)
def test_a_click_means_the_entry_as_it_would_be_typed(html, clicked, entry):
    page = parse_untrusted(html, URL)
    clicks, at, index = EntryClicks(page), page.text.index(clicked), SpanIndex(page)
    edges = [*index.texts[index.number(at)][:2], *clicks.cuts()]
    start, end = clicks.entry_at(max(e for e in edges if e <= at), min(e for e in edges if e > at))
    assert page.text[start:end] == entry
