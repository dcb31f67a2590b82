"""Science on made-up sites in other languages. `languages/` has each site's pages and its right values."""

from pathlib import Path

import pytest
from gathering import Gathered
from ruamel.yaml import YAML

from ontocrawl.domain import load_domain
from ontocrawl.domain.loading.word_files import synonym_fault

FILES = sorted((Path(__file__).parent / "languages").glob("*.yaml"))
SITES = [site for path in FILES for site in YAML(typ="safe").load(path)]


@pytest.fixture(scope="module")
def things(tmp_path_factory):
    pages = {url: html for site in SITES for url, html in site["pages"].items()}
    gathered = Gathered(tmp_path_factory.mktemp("languages")).add(pages)
    return {
        (cls, url): row
        for cls in {site["class"] for site in SITES}
        for row in gathered.rows(cls)
        for url in row["pages"]
    }


def plain(value):
    if isinstance(value, list):
        return sorted(map(plain, value))
    return " ".join(filter(None, (value["name"], value.get("position")))) if isinstance(value, dict) else value


@pytest.mark.parametrize("site", SITES, ids=lambda site: next(iter(site["pages"])))
def test_a_site_gives_its_values(things, site):
    thing = things[site["class"], next(iter(site["pages"]))]
    assert {slot: plain(thing[slot]) for slot in site["expect"]} == {s: plain(v) for s, v in site["expect"].items()}


def test_the_shipped_words_are_well_formed():
    languages = (words for name in ("science", "tourism") for words in load_domain(name).spec.words.values())
    synonyms = [synonym for words in languages for own in words.values() for synonym in own]
    assert list(filter(None, map(synonym_fault, synonyms))) == []
