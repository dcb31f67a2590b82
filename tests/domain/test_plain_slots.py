"""Slots as someone writes them first: yes or no, a list of choices, several values on a line."""

import pytest
from gathering import claimed, domain_from, reading_of

from ontocrawl import OntocrawlError
from ontocrawl.domain.agreement import agrees
from ontocrawl.domain.loading.compiling import read_domain

FLATS = """\
classes: {flat: }
concepts: {district: [heat network]}
slots:
  flat.name: {type: name}
  flat.pets_allowed: {type: yes_no}
  flat.heating: {type: choice, choices: [gas, heat_pump, district]}
  flat.amenities: {type: text, many: true}
  flat.agents: {type: name, many: true}
cases:
  any: {gives: {role: content, class: flat}, title: {pattern: Flat}}
"""


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("flats"), FLATS)


def found(domain, body, slot):
    return claimed(reading_of(f"<title>Flat 4</title><h1>Flat 4</h1>{body}", domain), slot)


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ("<table><tr><th>Pets allowed<td>No<tr><th>Lift<td>Yes</table>", "no"),
        ("<table><tr><td>Lift<td>No<tr><td>Pets<td>Yes</table>", "yes"),
        ("<dl><dt>Pets<dd>✓<dt>Lift<dd>✗</dl>", "yes"),
        ("<p>Lift: yes | Pets: no | Garden: yes", "no"),
        ("<h3>Are pets allowed here?</h3><p>Yes, up to two.", "yes"),
        ("<p>Pets: not permitted", "no"),
        ("<p>Sorry, no smokers or pets.", "no"),
        ("<p>No smoking, but pets are welcome.", "yes"),
        ("<p>Pets are not allowed.", "no"),
        ("<p>We don't accept pets.", "no"),
        ("<ul><li>Balcony<li>Pets<li>No smoking</ul>", "yes"),
        ("<ul><li>✓ Lift<li>✗ Pets<li>✓ Garden</ul>", "no"),
        ("<ul><li>✓ Pets<li>✗ Garden</ul>", "yes"),
        ("<ul><li>Pets ✗<li>Garden ✓</ul>", "no"),
        ('<script type="application/ld+json">{"@type":"Flat","name":"Flat 4","petsAllowed":false}</script>', "no"),
        ("<p>Pets: ask the agent", None),
        ("<dl><dt>Pets allowed<dd>Not stated</dl>", None),
        ("<table><tr><td>Pets allowed<td>Unknown</table>", None),
        ("<p>There is a shop for pets nearby.", None),
        ("<ul><li><a href=/pets>Pets</a></ul>", None),
    ],
)
def test_yes_or_no(domain, body, answer):
    assert found(domain, body, "pets_allowed") == [answer] * bool(answer)


def test_a_sheet_may_answer_in_its_own_way(domain):
    slot = domain.slots("flat")["pets_allowed"]
    assert [typed for typed in ("TRUE", "Y", "1", "FALSE", "0") if agrees(domain, slot, typed, "no")] == ["FALSE", "0"]


@pytest.mark.parametrize(("said", "choice"), [("Gas", "gas"), ("heat pump", "heat_pump"), ("Heat network", "district")])
def test_a_bare_choice_goes_by_its_words(domain, said, choice):
    assert found(domain, f"<p>Heating: {said}", "heating") == [choice]


def test_choices_that_differ_only_in_signs_are_refused(tmp_path):
    with pytest.raises(OntocrawlError, match=r"domain.yaml:6: A\+, A can't be told apart"):
        domain_from(tmp_path, FLATS.replace("[gas, heat_pump, district]", "[A+, A, B]"))


def test_bare_choices_leave_written_templates_alone(tmp_path):
    domain = domain_from(tmp_path, FLATS.replace("district]}", "district], find: [{in: footer}]}"))
    assert list(read_domain(tmp_path).defaults["slots"]["flat.heating"]) == ["choices"]
    assert found(domain, "<p>Heating: gas", "heating") == []


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("pool, gym (small, new), covered parking", ["pool", "gym (small, new)", "covered parking"]),
        ("there is a pool on the roof, and a gym", ["there is a pool on the roof, and a gym"]),
    ],
)
def test_many_values_on_one_line(domain, line, values):
    assert found(domain, f"<p>Amenities: {line}", "amenities") == values


def test_a_comma_within_a_name_parts_nothing(domain):
    assert found(domain, "<p>Agents: Oak, Inc.; 1,000 Homes, Ash", "agents") == ["Oak, Inc.", "1,000 Homes", "Ash"]
