from types import SimpleNamespace

import numpy as np
import pytest

from ontocrawl.topics.index.arrays import Index
from ontocrawl.topics.index.context import PageSummary, page_arrays
from ontocrawl.topics.index.postings import Postings, Sites, buckets_of
from ontocrawl.topics.index.profiles import Profile
from ontocrawl.topics.mapping.keywords import PageText
from ontocrawl.topics.search import ranking
from ontocrawl.topics.search.queries import meaning_of

BREAD = PageText("Baking", body="Bread from the oven, with Okonkwo.")
PAGES = {
    "https://bakery.example/": BREAD,
    "https://bakery.example/mascot": PageText("Cats", body="Cats, a kitten and catnip. Zyxwell feeds the cats."),
    **{f"https://bakery.example/{number}": BREAD for number in range(8)},
    "https://shelter.example/": PageText("Shelter", body="We look after cats, as Zyxwell did, and each kitten."),
    "https://shelter.example/adopt": PageText("Adopt", body="Take a kitten home. Our cats are well."),
    "https://shelter.example/way": PageText("The way", body="Turn left at the mill. " * 30, margins="Cats"),
}


def found(enhancer, query):
    profiles = [Profile.of(text, (), enhancer) for text in PAGES.values()]
    fronts = {url: url.rpartition("/")[0] + "/" for url in PAGES}
    pages = [
        SimpleNamespace(url_id=at, url=url, host=url.split("/")[2], role="content", whole=fronts[url])
        for at, url in enumerate(PAGES)
    ]
    arrays = page_arrays(pages, [PageSummary(one.topics, one.length, one.digest) for one in profiles], enhancer.tree)
    arrays |= {"segments": np.array(["s"]), "cluster": np.full(len(pages), -1)}
    index = Index(enhancer, arrays, {f"s {bucket}": b"" for bucket in range(1024)} | buckets_of("s", profiles))
    scored = ranking.scores(None, index, meaning_of(query, enhancer))
    return [pages[page].url.removeprefix("https://") for page, _ in ranking.in_order(index, scored)]


def test_a_site_is_its_front_with_the_average_of_its_further_pages():
    sites = Sites(np.array([0, 0, 2, 0]))
    assert sites.page_of.tolist() == [0, 1, 2, 3, 0] and sites.site_of.tolist() == [4, 4, 2, 4]
    assert sites.amounts(np.array([10, 8, 5, 4])).tolist() == [10, 8, 5, 4, 13]
    pages, counts = sites.postings(Postings(np.array([1, 2]), np.array([8, 5], np.float32)))
    assert (pages.tolist(), counts.tolist()) == ([1, 2, 4], [8, 5, 2])


def test_a_site_on_a_topic_comes_before_one_strong_page_of_another_site(enhancer, monkeypatch):
    assert found(enhancer, "cats")[0].startswith("shelter")
    monkeypatch.setattr(ranking, "SITE", 0)
    assert found(enhancer, "cats")[0] == "bakery.example/mascot"


def test_an_aside_does_not_rise_with_its_site(enhancer):
    results = found(enhancer, "cats")
    assert "shelter.example/way" not in results[: results.index("bakery.example/mascot")]


@pytest.mark.parametrize("name", ["Zyxwell", "Okonkwo"])
def test_a_name_is_sought_in_the_page_alone(enhancer, monkeypatch, name):
    results = found(enhancer, name)
    monkeypatch.setattr(ranking, "SITE", 0)
    assert results and found(enhancer, name) == results
