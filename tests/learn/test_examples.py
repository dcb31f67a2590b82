"""Sure values teach a site's other pages, and other sites, without a user."""

import json

import in_process
import pytest
from gathering import Gathered, write_archive
from wine_shops import shop, wine, write_domain

from ontocrawl.settle.site.examples import MOST_NAMESAKES

PARTLY_MARKED = shop("a.example", range(3), markup=True) | shop("a.example", range(3, 6))
LABELLED, BARE = shop("a.example", range(3), label="Grower: "), shop("b.example", range(6), style="b")


def by_extract(folder, pages, *options):
    command = ["extract", write_archive(folder, pages), "--domain", write_domain(folder), "--evidence", *options]
    return [json.loads(line) for line in in_process.run(*command, check=True).stdout.splitlines()]


def growers(rows):
    return {row["name"]: row["grower"] for row in rows}


WANTED = growers(map(wine, range(6)))


def test_pages_with_markup_teach_those_without(tmp_path):
    rows = by_extract(tmp_path, PARTLY_MARKED)
    assert growers(rows) == WANTED and "3 values that markup states" in rows[-1]["grower_evidence"]["rule"]
    assert 0.7 <= rows[-1]["grower_evidence"]["probability"] < 0.9
    assert by_extract(tmp_path, PARTLY_MARKED, "--no-site-learning")[-1]["grower"] is None
    assert growers(Gathered(tmp_path).add(PARTLY_MARKED, domain=write_domain(tmp_path)).presented("wine")) == WANTED


def test_things_that_one_site_is_sure_of_teach_the_next(tmp_path):
    assert not any(growers(by_extract(tmp_path, BARE)).values())
    assert growers(by_extract(tmp_path, LABELLED | BARE)) == WANTED


@pytest.mark.parametrize("crawls", [(LABELLED, BARE), (BARE, LABELLED), (LABELLED | BARE,)])
def test_a_database_ends_the_same_in_any_order(tmp_path, crawls):
    found = Gathered(tmp_path)
    for pages in crawls:
        found.add(pages, domain=write_domain(tmp_path))
    assert growers(row for row in found.presented("wine") if "b.example" in str(row["pages"])) == WANTED


def test_a_placeholder_in_the_taught_place_is_no_value(tmp_path):
    pages = shop("a.example", range(3), markup=True) | shop("a.example", [3, 4])
    pages = {url: html.replace(wine(4)["grower"], "Not available") for url, html in pages.items()}
    growers = {
        row["name"]: row["grower"]
        for row in Gathered(tmp_path).add(pages, domain=write_domain(tmp_path)).presented("wine")
    }
    assert (growers[wine(3)["name"]], growers[wine(4)["name"]]) == (wine(3)["grower"], None)


def test_a_name_that_many_things_have_teaches_nothing(tmp_path):
    crowd = {url: html for n in range(MOST_NAMESAKES) for url, html in shop(f"c{n}.example", range(3)).items()}
    pages = LABELLED | BARE | crowd
    assert not any(row["grower"] for row in by_extract(tmp_path, pages) if "b.example" in row["url"])
    rows = Gathered(tmp_path).add(pages, domain=write_domain(tmp_path)).presented("wine")
    assert [row["grower"] for row in rows if row["name"] == wine(5)["name"]] == [None]


def test_one_site_teaches_the_next_on_postgresql(tmp_path, postgres_url):
    found = Gathered(tmp_path)
    found.db = postgres_url
    rows = found.add(LABELLED | BARE, domain=write_domain(tmp_path)).presented("wine")
    assert growers(row for row in rows if "b.example" in str(row["pages"])) == WANTED
