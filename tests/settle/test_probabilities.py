"""What raises and lowers a value's probability."""

import pytest
from gathering import domain_from
from stocked import said

import ontocrawl
from ontocrawl.agents.reasons import Reason, ReasonKind, note
from ontocrawl.agents.results import Claim, Evidence, Reading
from ontocrawl.domain import load_domain
from ontocrawl.models.slot_model import LearnedSlot, SlotModel
from ontocrawl.settle.entities.merging import merged_choices
from ontocrawl.settle.values.choosing import SourcePage, choose
from ontocrawl.settle.values.probability import DOUBTFUL, log_odds
from ontocrawl.store.structs import Mention, ReadPage

DOMAIN = """
classes: {regatta: {single_page: true}}
slots:
  regatta.name: {type: name, find: [{in: headline, weight: 4}, {metadata: "og:title", weight: 4}]}
  regatta.place: {type: place, find: [{in: top}]}
  regatta.city: {from: place, take: city}
  regatta.country: {from: place, take: country}
  regatta.start: {type: date, find: [{in: top}]}
  regatta.deadline: {type: date, check: {before: start}, find: [{in: top}]}
  regatta.boats: {type: text, many: true, find: [{in: top}]}
"""
TAUGHT = (Reason(ReasonKind.TAUGHT, "in its place", 12),)


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("regattas"), DOMAIN)


def claim(slot, value, weight=4.0, reasons=None):
    value = {"start": value, "end": value} if slot in ("start", "deadline") else value
    return Claim("regatta", slot, value, reasons or (note("a rule"),), weight, Evidence(str(value)))


def probabilities(domain, slot, *pages):
    """Return the probabilities of a slot's choices. Each page is a list of claims."""
    read = (ReadPage(at, at, f"https://sail.example/{at}", Reading(claims=tuple(own))) for at, own in enumerate(pages))
    return [choice.probability for choice in choose(domain, "regatta", [SourcePage(page, 0) for page in read])[slot]]


def test_the_nearer_a_rival_comes_the_less_probable_is_the_winner(domain):
    found = [probabilities(domain, "name", [claim("name", "Cup"), claim("name", "Menu", w)]) for w in (-3, 2, 3.95)]
    (far, _), (near, _), (tied, rival) = found
    assert far > near > tied
    assert tied < DOUBTFUL < far
    assert 0 < rival < tied
    assert all(sum(own) <= 1 for own in found)


@pytest.mark.parametrize("reasons", [None, TAUGHT])
def test_a_value_that_fails_a_check_is_doubtful_whatever_its_weight(domain, reasons):
    start = claim("start", "2027-06-01")
    (early,), (late,) = (
        probabilities(domain, "deadline", [start, claim("deadline", day, 12, reasons)])
        for day in ("2027-03-01", "2027-07-01")
    )
    assert late < DOUBTFUL < early


def test_a_page_that_agrees_helps_and_one_that_disagrees_harms_more_than_a_rival_on_the_page(domain):
    cup, bowl = claim("name", "Cup"), claim("name", "Bowl", 3)
    pages = ([cup], [cup]), ([cup],), ([cup, bowl],), ([cup], [bowl])
    found = [probabilities(domain, "name", *own)[0] for own in pages]
    assert found == sorted(set(found), reverse=True)


def test_rivals_that_agree_in_a_part_do_not_count_against_it(domain):
    places = [claim("place", {"city": city, "region": None, "country": "DE"}) for city in ("Kiel", "Rostock")]
    assert probabilities(domain, "city", places)[0] < DOUBTFUL
    assert probabilities(domain, "country", places)[0] == probabilities(domain, "country", places[:1])[0]


def test_a_weight_out_of_all_scale_is_not_certain_and_does_not_hide_a_tie(domain):
    assert probabilities(domain, "name", [claim("name", "Cup", 500)])[0] < 1
    assert probabilities(domain, "name", [claim("name", "Cup", 500), claim("name", "Menu", 500)])[0] < DOUBTFUL


def test_a_weak_entry_is_less_probable_than_the_others(domain):
    boats = [claim("boats", name, weight) for name, weight in (("Laser", 4), ("Finn", 4), ("Print this", 2))]
    first, second, weak = probabilities(domain, "boats", boats)
    assert first == second > weak


def test_a_taught_value_is_nearly_sure(domain):
    assert probabilities(domain, "name", [claim("name", "Cup", 12, TAUGHT), claim("name", "Menu")])[0] == 0.98


def test_a_slots_calibration_is_applied_to_the_log_odds(domain, tmp_path):
    model = SlotModel(slots={"regatta.name": LearnedSlot(calibration=(0.5, -1))})
    (tmp_path / "domain.yaml").write_text(DOMAIN)
    (tmp_path / "slot_model.json").write_text(model.model_dump_json())
    (plain,), (corrected,) = (
        probabilities(own, "name", [claim("name", "Cup")]) for own in (domain, load_domain(tmp_path))
    )
    assert log_odds(corrected) == pytest.approx(0.5 * log_odds(plain) - 1, abs=0.06)


def test_markup_that_agrees_with_the_text_helps(tmp_path):
    (tmp_path / "domain.yaml").write_text(DOMAIN)
    found = [
        ontocrawl.extract(f"{markup}<h1>Kiel Week</h1><p>Sail with us.", tmp_path)[0].evidence["name"].probability
        for markup in (
            '<meta property="og:title" content="Kiel Week">',
            "",
            '<meta property="og:title" content="Home">',
        )
    ]
    assert found == sorted(set(found), reverse=True)


def merged(*values, presented=True):
    """Return the probabilities of an entity's values. Each host says one, with a probability of 0.9."""
    mentions = [
        Mention(host, host, "regatta", presented or not at, 3, choices={"name": [said(value, probability=0.9)]})
        for at, (host, value) in enumerate(values)
    ]
    return [choice.probability for choice in merged_choices(mentions, "name", many=False)]


def test_other_sites_that_agree_raise_a_value_and_the_same_site_does_not():
    assert merged(("a", "Kiel Week"), ("b", "Kiel Week"))[0] > 0.9
    assert merged(("a", "Kiel Week"), ("a", "Kiel Week")) == [0.9]


def test_sites_that_disagree_make_a_value_doubtful_unless_they_only_spell_or_mention_it_otherwise():
    winner, loser = merged(("a", "2027-06-01"), ("b", "2027-06-10"))
    assert winner < DOUBTFUL
    assert winner + loser <= 1
    assert DOUBTFUL < merged(("a", "2027-06-01"), ("b", "2027-06-10"), presented=False)[0] < 0.9
    assert merged(("a", "Kiel Week 2027"), ("b", "Kiel Week"))[0] == 0.9
