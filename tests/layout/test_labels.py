import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontocrawl.layout import Tie, layout_of
from ontocrawl.page import parse
from ontocrawl.values import Found


def read(markup):
    page = parse(markup, "https://snails.example/")
    return page, layout_of(page).labels


def span_of(page, words):
    return page.text.index(words), page.text.index(words) + len(words)


def worded(page, pairs):
    return [(page.text[slice(*pair.label)].strip(" ,:"), page.text[slice(*pair.value)]) for pair in pairs]


def days_in(block):
    return [Found(*m.span(), m[0]).moved(block.start) for m in re.finditer(r"\d+ (?:May|June)", block.text)]


@pytest.mark.parametrize(
    ("markup", "pairs"),
    [
        ("<p>Shell: brown", [("Shell", "brown")]),
        ("<p>Size: 4 cm Age: 9 | Food(s)*: kale", [("Size", "4 cm"), ("Age", "9"), ("Food", "kale")]),
        (
            "<p><b>Book:</b> Snails: A Life <b>Year:</b> 2020",
            [("Book", "Snails: A Life"), ("Snails", "A Life"), ("Year", "2020")],
        ),
        ("<p><b>Size</b> 4 cm <b>Age</b> 9", [("Size", "4 cm"), ("Age", "9")]),
        ("<p>Shell - brown", [("Shell", "brown")]),
        ("<p>Bred by <a href=/o>Oak Mill</a> in Kent", [("Bred by", "Oak Mill")]),
        ("<p>Shell:<p>brown", [("Shell", "brown")]),
        ("<p>Shell:<p>Age:", []),
        ("<p>From 10:30 at https://snails.example", []),
        ("<dl><dt>Food<dd>kale<dd>chalk<dt>Age<dd>9</dl>", [("Food", "kale"), ("Food", "chalk"), ("Age", "9")]),
        ("<table><tr><th>Size<td>4 cm<tr><th>Age<td>:<td>9</table>", [("Size", "4 cm"), ("Age", "9")]),
        ("<nav>Shell: brown</nav><p>Snails are slow, and like to eat kale.", []),
    ],
)
def test_the_marked_pairs_of_a_page(markup, pairs):
    page, labels = read(markup)
    assert worded(page, [pair for pair in labels if pair.is_marked]) == pairs


def test_a_header_names_its_column_and_a_cell_has_both_headers():
    page, labels = read("<table><tr><th>Kind<th>Size<tr><td>Helix<td>4 cm<tr><td>Arion<td>9 cm</table>")
    assert worded(page, labels.named(*span_of(page, "Size"))) == [("Size", "4 cm"), ("Size", "9 cm")]
    assert worded(page, labels.of(*span_of(page, "9 cm"))) == [("Size", "9 cm"), ("Arion", "9 cm")]


@pytest.mark.parametrize(
    "markup", ["<div><p>30 min<p>Cooking</div><div><p>4<p>Servings</div><p>Enjoy", "<p><b>4</b> Servings<p>Enjoy"]
)
def test_a_figure_may_stand_before_its_label(markup):
    page, labels = read(markup)
    assert worded(page, labels.named(*span_of(page, "Servings"))) == [("Servings", "4")]


def test_a_label_is_named_by_all_its_words_and_mentions_any():
    page, labels = read("<p>Shell colour: brown<p>Breeder name: Jo<p><a href=/k>Kind</a><p>Helix")
    assert not labels.named(*span_of(page, "colour"))
    assert worded(page, labels.mentioning(*span_of(page, "colour"))) == [("Shell colour", "brown")]
    assert worded(page, labels.named(*span_of(page, "Breeder"))) == [("Breeder name", "Jo")]
    assert not labels.named(*span_of(page, "Kind"))


@pytest.mark.parametrize(
    ("markup", "tie"),
    [
        ("<p>Hatching 3 May, sale 5 June", Tie.BEFORE),
        ("<p>3 May hatching, 5 June sale", Tie.AFTER),
        ("<p>sale: 1 June extended to 5 June", Tie.COLON),
        ("<table><tr><td>3 May<td>hatching<tr><td>5 June<td>sale</table>", Tie.ROW),
        ("<dl><dt>hatching<dd>3 May<dt>sale<dd>5 June<dt>end</dl>", Tie.TERM),
        ("<p>Our snails in the year<dl><dt>5 June<dd>sale</dl>", Tie.LINE_AFTER),
        ("<h2>Year</h2><p>3 May<p>hatching<p>5 June<p>sale", Tie.LINE_AFTER),
        ("<p>hatching<p>3 May<p>sale<p>5 June<p>end", Tie.LINE_BEFORE),
    ],
)
def test_a_typed_value_finds_its_label_among_its_like(markup, tie):
    page, labels = read(markup)
    pairs = labels.among(days_in).of(*span_of(page, "5 June"))
    assert (worded(page, pairs), pairs[0].tie) == ([("sale", "5 June")], tie)


def test_a_line_is_searched_for_values_once_however_many_it_has():
    page, labels = read("<p>Sale:" + " 8 May" * 300)
    asked = []
    typed = labels.among(lambda block: asked.append(block) or days_in(block))
    assert {typed.of(day.start, day.end)[0].label for day in days_in(page.blocks[0])} == {(0, 6)}
    assert len(asked) == 1


_PIECES = "<p> <b> </b> <br> <dl> <dt> <dd> <table> <tr> <td> <th> <li> <h2> <summary> : ： ? - | ✓ by Size 4".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*_PIECES, " ", "3 May"]), max_size=30))
def test_a_label_and_its_value_never_overlap_and_each_lies_in_a_line(pieces):
    page, labels = read("".join(pieces))
    for pair in labels:
        first, second = sorted([pair.label, pair.value])
        assert 0 <= first[0] < first[1] <= second[0] < second[1] <= len(page.text)
        assert "\n" not in page.text[slice(*first)] + page.text[slice(*second)]
        assert pair in labels.of(*pair.value)
