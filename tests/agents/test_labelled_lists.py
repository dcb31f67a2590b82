"""`list_under` for slots without `cards`: which lines a label governs."""

import pytest
from gathering import claimed, domain_from, reading_of

FAIRS = """
classes: {fair: {}}
concepts: {fair: [fair], jury: [jury], talks: [guest talk], plan: [timetable], desks: [help desk]}
slots:
  fair.name: {type: text}
  fair.jury: {type: person_name, many: true, other_lists: [plan], find: [{list_under: jury}]}
  fair.guests: {type: person_name, many: true, find: [{list_under: talks}]}
  fair.desks: {type: email, many: true, find: [{list_under: desks}]}
cases:
  a_fair: {gives: {role: content, class: fair}, title: {any: [fair]}}
"""


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    domain = domain_from(tmp_path_factory.mktemp("fairs"), FAIRS)
    return lambda body, slot: claimed(reading_of(f"<title>A fair</title>{body}", domain), slot)


@pytest.mark.parametrize(
    "desks",
    [
        "<h2>Help desks</h2><ul><li>a@fair.example<li>b@fair.example</ul>",
        "<p><b>Help desks</b><p>a@fair.example<p>b@fair.example",
        "<p>Help desks:<br>a@fair.example<br>b@fair.example",
        "<p>Help desks: a@fair.example, b@fair.example",
    ],
)
def test_a_list_of_typed_values_ends_at_the_next_heading(values, desks):
    body = f"<p>x@fair.example{desks}<h2>Press</h2><p>c@fair.example"
    assert values(body, "desks") == ["a@fair.example", "b@fair.example"]


def test_a_label_in_a_timetable_holds_until_the_next_time(values):
    body = (
        "<h2>Timetable</h2><p>9:30 - 10:15 Guest talk: Maps of the north<p>Martha Novak"
        "<p>10:15 Auction<p>Walter Brandt<p>11:00 Guest talk: Ana Souza<p>12:00 Lunch with Peter Jones"
    )
    assert values(body, "guests") == ["Martha Novak", "Ana Souza"]


def test_a_heading_that_is_set_like_the_label_ends_its_list(values):
    body = "<h3>Jury</h3><p>Martha Novak<p>Ana Souza<h3>Amici della Fiera</h3><p>Walter Brandt<p>Peter Jones"
    assert values(body, "jury") == ["Martha Novak", "Ana Souza"]


def test_a_list_without_cards_reads_names_in_two_columns(values):
    rows = "<tr><td>Novak<td>Martha<tr><td>Souza<td>Ana"
    assert values(f"<h2>Jury</h2><table><tr><th>Surname<th>First name{rows}</table>", "jury") == [
        "Martha Novak",
        "Ana Souza",
    ]
