"""The fitted model, on kinds of things and wordings that it was not fitted on."""

import json

import numpy as np
import pytest
from gathering import Gathered, claimed, domain_from, reading_of

import ontocrawl
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.ranking.features import FEATURES
from ontocrawl.agents.ranking.lines import likely_lines, promising_lines
from ontocrawl.agents.ranking.ranker import LEAST_WEIGHT, entry_weights, value_model
from ontocrawl.page import parse

DOGS = """\
classes: {dog: {single_page: true}}
slots:
  dog.name: {type: name}
  dog.breed: {type: text}
  dog.weight: {type: quantity}
  dog.price: {type: money, take: amount}
  dog.shelter: {type: name, description: The rescue centre that looks after it.}
  dog.vaccinations: {type: text, many: true}
"""
PAGE = """<html lang="de"><title>Bello | Dogs</title><h1>Bello</h1>
<table><tr><td>Breed<td>Beagle<tr><td>Gewicht<td>12 kg<tr><td>Farbe<td>braun<tr><td>Preis<td>350 €
<tr><td>Rescue centre<td>Birkenhof</table><h2>Vaccinations</h2><ul><li>Rabies<li>Distemper<li>Parvovirus</ul>
<h2>Contact</h2><p>Come and see him on any weekday."""


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("dogs"), DOGS)


def test_labels_are_found_by_name_translation_and_description(domain):
    reading = reading_of(PAGE, domain)
    assert (reading.verdict.role, reading.verdict.cls) == ("content", "dog")
    assert [claimed(reading, slot)[0] for slot in ("name", "breed", "shelter")] == ["Bello", "Beagle", "Birkenhof"]
    assert (claimed(reading, "weight")[0]["amount"], claimed(reading, "price")[0]["amount"]) == (12, 350)
    assert claimed(reading, "vaccinations") == ["Rabies", "Distemper", "Parvovirus"]


def test_a_field_that_the_page_lacks_stays_empty(domain):
    reading = reading_of("<title>Dog: Rex</title><h1>Dog: Rex</h1><p>Weight: 9 kg<p>Colour: black<p>Age: 4", domain)
    assert claimed(reading, "weight")
    assert not any(claimed(reading, slot) for slot in ("breed", "shelter", "vaccinations", "price"))


def test_every_value_has_its_place_and_says_why_it_won(domain):
    item = {"@type": "Dog", "name": "Bello", "animalShelter": {"name": "Eichenhof"}}
    html = (
        PAGE.replace("<td>Rescue centre<td>Birkenhof", "")
        + f"<script type=application/ld+json>{json.dumps(item)}</script>"
    )
    best = {claim.slot: claim for claim in reversed(reading_of(html, domain).claims)}
    assert (best["shelter"].value, best["shelter"].evidence.field) == ("Eichenhof", "main.animalShelter.name")
    assert "the structured data has it as main.animalShelter.name" in best["shelter"].rule
    assert best["weight"].evidence.quote == "12 kg"
    assert "Gewicht" in best["weight"].rule


def test_a_written_adjustment_keeps_its_weight_and_the_model_can_be_left_out(tmp_path, domain):
    def weights(entry):
        own = domain_from(
            tmp_path, DOGS.replace("dog.weight: {type: quantity", f"dog.weight: {{{entry}, type: quantity")
        )
        return [claim.weight for claim in reading_of(PAGE, own).claims if claim.slot == "weight"]

    assert weights("weigh: [{pattern: kg, weight: -1.5}]")[0] == pytest.approx(weights("many: false")[0] - 1.5)
    assert weights("fitted: false") == []


def test_a_sites_sure_pages_teach_the_rest(tmp_path):
    domain_from(tmp_path, DOGS)
    page = "<title>Dog: {0}</title><h1>{0}</h1><div class=k>{1}</div><p class=v>{2}</p><p>Weight: 9 kg<p>Price: $90"
    breeds = {"Ada": "Beagle", "Bo": "Collie", "Cy": "Poodle", "Di": "Boxer", "Ed": "Pug", "Flo": "Whippet"}
    pages = {f"https://dogs.example/{name}": page.format(name, "Breed", breed) for name, breed in breeds.items()}
    pages["https://dogs.example/Gus"] = page.format("Gus", "Pedigree", "Spaniel")

    def breed_of_gus(name, own):
        return Gathered(tmp_path, name).add(own, domain=tmp_path).rows("dog", where="name=Gus")[0]["breed"]

    assert breed_of_gus("alone.db", dict(list(pages.items())[-1:])) is None
    assert breed_of_gus("site.db", pages) == "Spaniel"


def test_the_contributions_of_features_add_up_to_the_differences_of_scores():
    model = value_model()
    rows = np.random.default_rng(1).random((5, len(model.names)), np.float32)
    assert np.ptp(model.scores(rows) - model.contributions(rows).sum(1)) < 1e-3 < np.ptp(model.scores(rows))


def test_the_top_of_a_scale_is_no_rival_of_the_score(tmp_path):
    domain = domain_from(tmp_path, "classes: {dog: {}}\nslots: {dog.name: {type: name}, dog.rating: {type: number}}")
    page = "<title>Dog: Bello</title><h1>Bello</h1><dl><dt>Rating<dd>4.6 out of 5</dl>"
    assert [claim.value for claim in reading_of(page, domain).claims if claim.slot == "rating"] == [4.6]


def test_a_weak_entry_counts_only_near_the_best_one_or_set_like_it():
    """The entries are the best, its neighbour, one far away in its format, a stray, and a sure one far away."""
    rows = np.zeros((5, len(FEATURES)), np.float32)
    rows[:, FEATURES.index("lines_from_subject")] = [1, 2, 30, 60, 90]
    weights = entry_weights(np.array([5, 0, 0, 0, 4], np.float32), ["a", "b", "a", "c", "d"], rows)
    assert (weights >= LEAST_WEIGHT).tolist() == [True, True, True, False, True]


def claims_with_markup(domain, slot, html=PAGE, **properties):
    item = json.dumps({"@type": "Dog", "name": "Bello"} | properties)
    reading = reading_of(f"{html}<script type=application/ld+json>{item}</script>", domain)
    return [claim for claim in (*reading.claims, *reading.also_rans) if claim.slot == slot]


def is_from_markup_alone(claims):
    return all(claim.rule.startswith("in the page's structured data as") for claim in claims)


@pytest.mark.parametrize(
    ("slot", "stated", "values"),
    [
        ("name", "Bello", ["Bello"]),
        ("breed", "Beagle", ["Beagle"]),
        ("vaccinations", *[["Rabies (2 shots, yearly)", "Distemper", "Parvovirus"]] * 2),
        ("vaccinations", "Rabies, Distemper, Parvovirus", ["Rabies", "Distemper", "Parvovirus"]),
    ],
)
def test_markup_that_the_text_agrees_with_leaves_no_rival(domain, slot, stated, values):
    claims = claims_with_markup(domain, slot, **{slot: stated})
    assert [claim.value for claim in claims] == values
    assert is_from_markup_alone(claims)
    assert (claims[-1].evidence.field, claims[-1].in_text) == (f"main.{slot}", 1)


@pytest.mark.parametrize(
    ("slot", "properties"),
    [
        ("breed", {"breed": "Collie"}),
        ("breed", {"breed": ["Beagle", "braun"]}),
        ("breed", {"mother": {"breed": "Beagle"}}),
        ("name", {"name": "Beagle"}),
        ("weight", {"weight": "21 kg"}),
    ],
)
def test_doubtful_markup_is_weighed_against_the_text(domain, slot, properties):
    assert not is_from_markup_alone(claims_with_markup(domain, slot, **properties))


@pytest.mark.parametrize("stated", [["Rabies"], ["Rabies", "Distemper"], ["Vaccinations"]])
def test_a_list_that_the_markup_has_in_part_is_completed_from_the_text(domain, stated):
    claims = claims_with_markup(domain, "vaccinations", vaccinations=stated)
    assert {claim.value for claim in claims if claim.weight >= LEAST_WEIGHT} >= {"Rabies", "Distemper", "Parvovirus"}


BYLINE = "<p class=byline>By Anna Berg and Carlos Ruiz</p><p>Published: 4 March 2024</p>"


def test_a_byline_s_second_author_is_found_though_the_markup_lacks_them():
    item = json.dumps({"@type": "NewsArticle", "headline": "Floods", "author": {"name": "Anna Berg"}})
    html = f"<script type=application/ld+json>{item}</script><h1>Floods</h1>{BYLINE}"
    assert ontocrawl.extract(html, "headline, authors[]")[0].value["authors"] == ["Anna Berg", "Carlos Ruiz"]


def test_a_long_page_is_searched_only_in_its_likely_lines(domain):
    chatter = "".join(f"<p>We walked {n} times around the lake, and nobody was there but us." for n in range(80))
    context, slot = (
        PageContext(parse(PAGE + chatter, "https://dogs.example/bello"), domain),
        domain.slots("dog")["breed"],
    )
    likely = [line.text for line in likely_lines(context, slot)]
    assert "Beagle" in likely
    assert len(likely) < len(promising_lines(context, slot)[0]) / 2
