"""Learning, saving, editing and relearning wrappers."""

from pathlib import Path

import pytest

from ontocrawl import OntocrawlError, learn_wrapper, load_wrapper
from ontocrawl.lists import Wrapper
from ontocrawl.lists.clues import BUILDERS, build, members
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import parse

BOOKS = [
    {"title": ["Salt Roads"], "author": ["Ida Brandt"], "price": ["$9.99"], "isbn": ["978-1-00001"]},
    {"title": ["The Glass Orchard"], "author": ["Zoë Marsh"], "price": ["$24.00"], "isbn": ["978-1-00002"]},
    {"title": ["Nine Winters"], "author": ["Omar Reyes"], "price": ["$5.25"], "isbn": ["978-1-00003"]},
    {"title": ["Tide Tables"], "author": ["Una Pike", "Leo Tan"], "price": ["$1,012.50"], "isbn": []},
]


def shop(book, banner=""):
    isbn = "".join(f"<tr><td>ISBN-13:</td><td>{number}</td></tr>" for number in book["isbn"])
    authors = ", ".join(f'<a href="/author/{n}">{name}</a>' for n, name in enumerate(book["author"]))
    return (
        f"<title>{book['title'][0]} | Shop</title>{banner}<div><h1>{book['title'][0]}</h1><p>by {authors}</p>"
        f"<p>Now only {book['price'][0]} with free delivery</p>"
        f"<table><tr><td>ISBN-10:</td><td>1-0000</td></tr>{isbn}<tr><td>Pages:</td><td>200</td></tr></table></div>"
        "<aside><h3>Also bought</h3><p><b>Dust</b> $3.00</p></aside>"
    )


def redesigned(book):
    facts = "".join(f"<dt>{name[::-1]}</dt><dd>{'</dd><dd>'.join(book[name])}</dd>" for name in book if book[name])
    return f"<title>Books</title><section><dl>{facts}</dl></section>"


@pytest.fixture(scope="module")
def wrapper():
    return learn_wrapper([(shop(book), book) for book in BOOKS[:3]])


def test_an_unseen_page_with_more_authors_a_missing_field_and_a_banner(wrapper):
    assert wrapper.extract(shop(BOOKS[3], "<div><p>Sale!</p></div>").encode()) == BOOKS[3]


def test_one_page_and_loosely_typed_values_are_enough():
    wrapper = learn_wrapper([(shop(BOOKS[1]), {"title": "the glass  orchard", "author": ["Zoe Marsh"]})])
    assert wrapper.extract(shop(BOOKS[0])) == {"title": ["Salt Roads"], "author": ["Ida Brandt"]}


def test_a_field_that_no_example_has_stays_empty():
    wrapper = learn_wrapper([(shop(BOOKS[3]), BOOKS[3])])
    assert Wrapper.from_yaml(wrapper.to_yaml()) == wrapper
    assert wrapper.extract(shop(BOOKS[0])) == BOOKS[0] | {"isbn": []}


def test_spans_point_into_the_text(wrapper):
    page = parse(shop(BOOKS[1]), "")
    assert [page.text[start:end] for start, end in wrapper.spans(page)["author"]] == ["Zoë Marsh"]


@pytest.mark.parametrize(
    ("template", "taught", "unseen", "expected"),
    [
        ("<p>Tags: {}</p>", {"red, tall": ["red", "tall"], "wet": ["wet"]}, "a, b, c", ["a", "b", "c"]),
        ("<h1>{}</h1>", {"Moths of Kent": ["Moths of Kent"]}, "Genes of <i>E. coli</i> K", ["Genes of E. coli K"]),
        ("<address>{}</address>", {"1 Elm St<br>Hull": ["1 Elm St, Hull"]}, "9 Oak Rd<br>Ely", ["9 Oak Rd Ely"]),
        ("<ul class=k>{}</ul>", {"<li>tin<li>oak": ["tin", "oak"]}, "<li>a<li>b<li>c", ["a", "b", "c"]),
        (
            "<table><tr><th>Height<th>Weight<tr>{}</table>",
            {"<td>180<td>75": ["75"], "<td>165<td>60": ["60"]},
            "<td>70<td>8",
            ["8"],
        ),
        (
            "<div>{}</div>",
            {"<i class=was>$5</i><b class=sale>$4</b>": ["$4"], "<i class=was>$7</i>": ["$7"]},
            "<i class=was>$9</i><b class=sale>$8</b>",
            ["$8"],
        ),
    ],
    ids=["split", "emphasis", "two lines", "items", "column", "a sale price or else the usual"],
)
def test_kinds_of_value(template, taught, unseen, expected):
    template = f"<title>Shop</title><p>Welcome, 2 offers</p>{template}<p>Goodbye</p>"
    wrapper = learn_wrapper([(template.format(part), {"value": values}) for part, values in taught.items()])
    assert Wrapper.from_yaml(wrapper.to_yaml()).extract(template.format(unseen)) == {"value": expected}


def test_a_saved_wrapper_is_the_same_and_can_be_edited(wrapper, tmp_path):
    wrapper.save(tmp_path / "books.yaml")
    assert load_wrapper(tmp_path / "books.yaml") == wrapper
    edited = wrapper.to_yaml().replace("fields:\n", 'fields:\n  pages:\n    rules: [{label: "Pages:"}]\n')
    assert Wrapper.from_yaml(edited).extract(shop(BOOKS[0]))["pages"] == ["200"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "w.yaml is not a wrapper"),
        ("format: 3\nnovelty: 1", "w.yaml:1: this ontocrawl reads wrappers up to format 2, not 3"),
        ("format: 1\nfields: [", "w.yaml:2: expected the node content"),
        ("format: 1\nfields: &a {b: *a}", "w.yaml:2: an alias is used in itself"),
        ("format: 1", 'w.yaml:1: "fields" is missing'),
        ("format: 1\nfields:\n a:\n  rules:\n  - {lable: x}", 'w.yaml:5: unknown key "lable"; did you mean "label"'),
        ("format: 1\nfields:\n a:\n  rules:\n  - {label: x, weight: lots}", "w.yaml:5: expected a number"),
        ("format: 1\nfields:\n a:\n  rules:\n  - {weight: 1}", "w.yaml:5: a rule needs a condition"),
        ("format: 1\nfields:\n a: {rules: []}\n a: {rules: []}", 'w.yaml:4: "a" is given twice'),
        ("format: 1\nfields:\n a:\n  rules:\n  - element: #price", 'w.yaml:5: "element" has no value'),
        ("format: 1\nfields:\n a:\n  rules:\n  - element: div p.x", "w.yaml:5: element takes one"),
    ],
)
def test_faults_in_a_file_are_placed(text, message):
    with pytest.raises(OntocrawlError, match=message):
        Wrapper.from_yaml(text, "w.yaml")


def test_a_redesign_is_noticed_and_relearned(wrapper):
    assert wrapper.broken([wrapper.extract(shop(book)) for book in BOOKS]) == []
    assert wrapper.broken([wrapper.extract(redesigned(book)) for book in BOOKS]) == ["title", "author", "isbn"]
    repriced = BOOKS[0] | {"price": ["$11.00"]}
    mended = wrapper.relearn(map(redesigned, [BOOKS[2], BOOKS[3], repriced, BOOKS[1]]))
    assert mended.extract(redesigned(BOOKS[3])) == BOOKS[3]
    with pytest.raises(OntocrawlError, match="none of these pages shows the values"):
        wrapper.relearn([redesigned(BOOKS[3])])


def test_bad_examples_are_named():
    with pytest.raises(OntocrawlError, match=r'page 1: the title "Salt Rods" is not on the page.*"Salt Roads"'):
        learn_wrapper([(shop(BOOKS[0]), {"title": ["Salt Rods"]})])
    with pytest.raises(
        OntocrawlError, match=r'page 1 and page 2 are the same page, with the price "\$9.99" and "\$3.00"'
    ):
        learn_wrapper([(shop(BOOKS[0]), {"price": ["$9.99"]}), (shop(BOOKS[0]), {"price": ["$3.00"]})])
    with pytest.warns(UserWarning, match='page 3: it is said to have no isbn, but has "978-1-00003"'):
        learn_wrapper([(shop(book), {"isbn": book["isbn"] * (book is not BOOKS[2])}) for book in BOOKS[:3]])
    with pytest.warns(UserWarning, match=r'page 3: .*the price.* "\$3.00"'):
        learn_wrapper([(shop(book), {"price": "$3.00" if book is BOOKS[2] else book["price"]}) for book in BOOKS[:3]])
    with pytest.raises(OntocrawlError, match="nothing to learn"):
        learn_wrapper([])


def test_two_examples_in_unlike_places_still_give_rules_and_are_named():
    page = "<h1>Book</h1><p>Price: <span class=amount>{}</span><p>By <a href=/author/x>{}</a>".format
    examples = [(page("$9.99", "Ann Lee"), {"price": "$9.99"}), (page("$5.25", "Bob Ray"), {"price": "Bob Ray"})]
    with pytest.warns(UserWarning, match='contradict each other.*"Bob Ray"|"Bob Ray" stands elsewhere'):
        wrapper = learn_wrapper(examples)
    assert "$7.00" in wrapper.extract(page("$7.00", "Cy Orr"))["price"]


def test_each_builder_generalises_two_examples():
    rows = "".join(f"<tr><td>{n}</td><td>Guide: <b class=who>{name}</b></td></tr>" for n, name in enumerate("ABC"))
    surface = SpanIndex(parse(f"<p>Tours</p><table><tr><td>No</td><td>Led by</td></tr>{rows}</table>", ""))
    examples = [spot for spot in surface.texts if surface.text_of(spot) in ("A", "C")]
    found = {
        builder.name: "".join(
            map(surface.text_of, members(surface, build(surface, examples, [builder]), surface.texts))
        )
        for builder in BUILDERS
    }
    assert found == {
        "tag path": "ABC",
        "surrounding text": "ABC",
        "appearance": "ABC",
        "table geometry": "Guide:AGuide:BGuide:C",
    }


def test_the_manual_has_a_working_file_and_every_condition():
    manual = (Path(__file__).parents[2] / "docs/lists.md").read_text(encoding="utf-8")
    wrapper = Wrapper.from_yaml(manual.partition("```yaml\n")[2].partition("```")[0])
    assert wrapper.extract("<p>Price: <span class=amount>$3</span>") == {"price": ["$3"]}
    assert [clue.name for builder in BUILDERS for clue in builder.clues if f"`{clue.name}`" not in manual] == []


def offer(title, price):
    return f'<h1>{title}</h1><p>In stock</p><div class="offer">Price: {price}</div><p>Delivery: $2.00</p>'


@pytest.mark.parametrize(
    "reduced",
    [
        '<span class="price"><del>$12.00</del> $8.00</span>',
        '<span class="price"><del>$12.00</del> <ins>$8.00</ins></span>',
        '<del>$12.00</del> <span class="price">$8.00</span>',
        '<s><span class="price">$12.00</span></s> <span class="price">$8.00</span>',
        '<span class="price old-price">$12.00</span><br><span class="price">$8.00</span>',
        '<span class="price">Was $12.00, now $8.00</span>',
        '<span class="price">$8.00 <strike>$12.00</strike></span>',
    ],
)
def test_a_wrapper_takes_the_price_in_force(reduced):
    pages = [
        (offer(title, f'<span class="price">{price}</span>'), {"price": [price]})
        for title, price in (("Kettle", "$9.99"), ("Whisk", "$3.10"))
    ]
    wrapper = Wrapper.from_yaml(learn_wrapper(pages).to_yaml())
    assert wrapper.extract(offer("Sieve", reduced)) == {"price": ["$8.00"]}


def test_a_wrapper_that_was_taught_former_prices_takes_those():
    def page(old, new):
        return offer("Kettle", f"<del>{old}</del> <b>{new}</b>")

    wrapper = learn_wrapper(
        [(page(old, new), {"before": [old], "price": [new]}) for old, new in (("$15.00", "$9.99"), ("$4.00", "$3.10"))]
    )
    assert wrapper.extract(page("$12.00", "$8.00")) == {"before": ["$12.00"], "price": ["$8.00"]}


@pytest.mark.parametrize(
    ("name", "rule", "value"),
    [
        ("price", "{element: .sum}", "$8.00"),
        ("price", "{path: p > del}", "$12.00"),
        ("old price", "{element: .sum}", "$12.00"),
    ],
)
def test_a_wrapper_without_the_key_former_goes_by_its_names_and_rules(name, rule, value):
    wrapper = Wrapper.from_yaml(f"format: 1\nfields:\n  {name}:\n    rules:\n      - {rule}\n")
    assert wrapper.extract("<h1>Sieve</h1><p><del class=sum>$12.00</del> <b>$8.00</b>") == {name: [value]}


def test_a_struck_text_gives_way_to_the_one_after_it():
    wrapper = learn_wrapper(
        [(f"<h1>Talk</h1><p>Room: <span class=room>{room}</span>", {"room": [room]}) for room in ("Oak", "Elm")]
    )
    assert wrapper.extract("<h1>Talk</h1><p>Room: <s><span class=room>Ash</span></s> <span class=room>Yew</span>") == {
        "room": ["Yew"]
    }
