from itertools import product

import ada_url

from ontocrawl.urls import resolve

PAGES = [
    "",
    "a",
    "a/",
    "a/b.html",
    "a/b.html?x=/y/#/z/",
    "a/..",
    "a/%2e%2e",
    "a/../b/c",
    "a\\b",
    "a//b",
    "~a/.b",
    "?a/b",
]
LINKS = [
    "c",
    "c/d.html?e#f",
    ".",
    "..",
    "../c",
    "./",
    "/c",
    "//b.example/c",
    "?q",
    "#f",
    "",
    "http:c",
    "c d",
    "é",
    " c",
]


def test_links_that_are_remembered_for_a_host_or_folder_resolve_as_the_standard_says():
    for page, link in product(PAGES, LINKS):
        base = f"http://a.example/{page}"
        assert (base, link, resolve(base, link)) == (base, link, ada_url.join_url(base, link))
