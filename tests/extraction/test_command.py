"""The command `extract`, and `--fields` in the other commands."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing

import in_process
import pytest
from gathering import COMMAND, ROOT, Gathered, write_archive
from loopback import Reply, Site, plain, redirect, word

from ontocrawl.domain.fields import field_domain, parse_fields
from ontocrawl.extraction import pages as page_reading
from ontocrawl.extraction.things import things_on
from ontocrawl.page import parse

SHOP = ROOT / "examples" / "shop"
KETTLE, PRODUCTS = SHOP / "products" / "kettle.html", SHOP / "products"
FIELDS = ("--fields", "name, price, brand")
PRICES = [72, 49.9, 28, 34.5]


def extract(*arguments, **options):
    return in_process.run("extract", *arguments, **options)


def rows(*arguments):
    return [json.loads(line) for line in extract(*arguments, check=True).stdout.splitlines()]


def product(name, price, more=""):
    return f"<title>{name}</title><h1>{name}</h1><p>Price: ${price}<p>Brand: Hartwell<p>{more}"


@pytest.fixture
def site():
    routes = {f"/{path.relative_to(SHOP).as_posix()}": path.read_text("utf-8") for path in SHOP.rglob("*.html")}
    with closing(Site(routes | {"/": routes["/index.html"]})) as served:
        yield served


def test_a_page_gives_a_row_with_its_evidence():
    (row,) = rows(KETTLE, *FIELDS, "--evidence")
    values = {"name": "Marlow Gooseneck Kettle", "price": 49.9, "price_currency": "GBP", "brand": "Hartwell"}
    assert row.items() >= {"url": KETTLE.as_uri(), **values}.items()
    evidence = row["price_evidence"]
    assert parse(KETTLE.read_bytes(), row["url"]).text[slice(*evidence["span"])] == "£49.90"
    assert "£49.90" in evidence["quote"]
    assert evidence["rule"]


def test_it_gives_the_values_that_gather_gives(tmp_path):
    gathered = Gathered(tmp_path)
    gathered.run("gather", PRODUCTS, "--class", "product", *FIELDS, check=True)
    names = ("name", "price", "price_currency", "brand")
    stored = {row["pages"][0]: [row[name] for name in names] for row in gathered.presented("product")}
    assert len(stored) == 4
    assert {row["url"]: [row[name] for name in names] for row in rows(PRODUCTS, *FIELDS)} == stored


def test_fields_may_have_the_names_of_a_rows_own_columns(tmp_path):
    (page := tmp_path / "book.html").write_text("<h1>Salt Roads</h1><p>ID: B-77<p>Pages: 212<p>Class: Travel")
    (row,) = rows(page, "--fields", "id, pages, class, url")
    assert row == {"page_url": page.as_uri(), "id": "B-77", "pages": 212, "class": "Travel", "url": page.as_uri()}


def test_urls_are_fetched_politely_in_order_and_are_no_crawl(site):
    site.routes |= {"/robots.txt": plain("User-agent: *\nDisallow: /secret"), "/old": redirect("/products/scale.html")}
    urls = [site.url + path for path in ("/products/teapot.html", "/secret", "/lost", "/old")]
    done = extract(*urls, *FIELDS, "--delay", "0")
    assert [json.loads(line)["url"] for line in done.stdout.splitlines()] == [
        urls[0],
        f"{site.url}/products/scale.html",
    ]
    assert [request.path for request in site.requests][:2] == ["/robots.txt", "/products/teapot.html"]
    assert site.paths == ["/products/teapot.html", "/lost", "/old", "/products/scale.html"]
    assert done.returncode == 0
    assert f"{urls[2]}: HTTP 404" in done.stderr
    assert "2 rows from 2 pages; not read: " in done.stderr


def test_next_pages_are_followed_on_request_and_not_in_circles(site):
    for number in range(1, 5):
        site.routes[f"/p{number}"] = product(word(number), number, f'<a rel="next" href="/p{number % 4 + 1}">Next</a>')
    start = (f"{site.url}/p1", *FIELDS, "--delay", "0")
    assert [row["price"] for row in rows(*start)] == [1]
    assert [row["price"] for row in rows(*start, "--next-pages", "9")] == [1, 2, 3, 4]
    assert f"the pages go on at {site.url}/p3" in extract(*start, "--next-pages", "1").stderr


def test_a_listing_gives_its_rows_once_though_its_last_page_leads_on(site):
    def listing(request):
        number = int(request.query.get("page", 1))
        html = site.routes["/"].replace("</main>", f'<a rel="next" href="/all?page={number + 1}">Next</a></main>')
        return html if number == 1 else html.replace("£", "£1")

    site.routes["/all"] = listing
    fields = ("--class", "product", "--fields", "name, price, url")
    found = rows(f"{site.url}/all", *fields, "--next-pages", "9", "--delay", "0")
    assert [row["price"] for row in found] == [49.9, 72, 34.5, 28, 149.9, 172, 134.5, 128]
    assert (found[4]["page_url"], found[4]["url"]) == (f"{site.url}/all?page=2", f"{site.url}/products/kettle.html")
    assert len(site.paths) == 3


def test_an_archive_is_a_source_or_stands_in_for_the_web(tmp_path):
    sitemap = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"></urlset>'
    others = {"https://shop.example/robots.txt": "User-agent: *", "https://shop.example/sitemap.xml": sitemap}
    archive = write_archive(tmp_path, others | {f"https://shop.example/{n}": product(word(n), n) for n in (3, 1, 2)})
    assert [row["price"] for row in rows(archive, *FIELDS)] == [3, 1, 2]
    assert [row["price"] for row in rows("https://shop.example/2/", "--archive", archive, *FIELDS)] == [2]


def test_standard_input_holds_a_page_or_urls(site, monkeypatch):
    def given(data, *options):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return [(row["url"], row["price"]) for row in rows("-", *FIELDS, "--delay", "0", *options)]

    assert given(KETTLE.read_bytes(), "--url", "https://shop.example/k") == [("https://shop.example/k", 49.9)]
    assert given(KETTLE.read_bytes()) == [(None, 49.9)]
    assert given(f"{site.url}/products/scale.html\r\n".encode()) == [(f"{site.url}/products/scale.html", 28)]


def test_every_format_holds_the_rows(tmp_path):
    import openpyxl
    import pandas as pd
    import rdflib

    for suffix in ("csv", "xlsx", "parquet", "ttl", "jsonld"):
        extract(PRODUCTS, *FIELDS, "--evidence", "--out", tmp_path / f"rows.{suffix}", check=True)
    with (tmp_path / "rows.csv").open(encoding="utf-8-sig") as file:
        assert [float(row["price"]) for row in csv.DictReader(file)] == PRICES
    header, *cells = openpyxl.load_workbook(tmp_path / "rows.xlsx").active.values
    assert [row[header.index("price")] for row in cells] == PRICES
    assert list(pd.read_parquet(tmp_path / "rows.parquet")["price"]) == PRICES
    for suffix, syntax in (("ttl", "turtle"), ("jsonld", "json-ld")):
        graph = rdflib.Graph().parse(tmp_path / f"rows.{suffix}", format=syntax)
        assert rdflib.Literal("Oakhollow") in set(graph.objects())
    assert re.search(r"Tarn Hand Grinder +72 +GBP +Fellside", extract(PRODUCTS, *FIELDS, "--format", "text").stdout)
    assert re.search(r"brand +Hartwell +Hartwell +\w", extract(KETTLE, *FIELDS, "--format=text", "--evidence").stdout)


def test_fields_with_a_date_make_a_calendar(tmp_path):
    (page := tmp_path / "a.html").write_text("<title>Seed Swap</title><h1>Seed Swap</h1><p>Date: 14 June 2027")
    calendar = extract(page, "--fields", "title, date", "--format", "ics", check=True).stdout
    assert "SUMMARY:Seed Swap" in calendar
    assert "DTSTART;VALUE=DATE:20270614" in calendar
    page.write_text(page.read_text() + "<p>Time: 7:30 pm")
    assert "DTSTART:20270614T193000" in extract(page, "--fields", "title, date, time", "--format", "ics").stdout


def test_a_domain_of_several_classes_goes_by_the_verdicts_and_lists():
    web = ROOT / "examples" / "web"
    found = rows(web / "soilsense2027" / "index.html", web / "~nokafor" / "index.html", SHOP / "delivery.html")
    assert [row["class"] for row in found if row["class"] != "publication"][:2] == ["workshop", "person"]
    assert not any(row["url"].endswith("delivery.html") for row in found)


def test_a_list_of_publications_gives_a_row_for_each(tmp_path):
    titles = [f"Weeding {crop} with small machines" for crop in ("beets", "leeks", "beans", "peas")]
    items = (
        f"<li>Ida Brandt and Omar Reyes. {title}. In Proceedings of Field Robots, pages 1-9, 2012." for title in titles
    )
    (page := tmp_path / "papers.html").write_text(
        f"<title>Publications</title><h1>Publications</h1><ul>{''.join(items)}"
    )
    for options in ((), ("--class", "publications")):
        found = rows(page, *options)
        assert [row["name"] for row in found] == titles
        assert [author["name"] for author in found[0]["authors"]] == ["Ida Brandt", "Omar Reyes"]


def test_a_field_that_no_page_filled_is_named_with_the_nearest_labels():
    notes = extract(KETTLE, "--fields", "name, weight limit:date, isbn").stderr
    assert 'no page has a value for "weight limit"; the nearest labels are "Weight"' in notes
    assert 'no page has a value for "isbn"' in notes
    assert '"name"' not in notes


def test_a_sites_pages_help_each_other(tmp_path):
    (tmp_path / "domain.yaml").write_text(
        "classes: {shop: {single_page: true}}\n"
        "slots: {shop.email: {type: email, distinct: true, find: [{in: top}, {in: body}]}}"
    )
    pages = {
        f"https://mall.example/{n}": f"<h1>{word(n)}</h1><p>desk@mall.example<p>s{n}@mall.example" for n in range(4)
    }
    arguments = (write_archive(tmp_path, pages), "--domain", tmp_path)
    assert [row["email"] for row in rows(*arguments)] == [f"s{n}@mall.example" for n in range(4)]
    assert {row["email"] for row in rows(*arguments, "--no-site-learning")} == {"desk@mall.example"}


def test_rows_come_before_the_last_page_is_read():
    domain, read = field_domain(parse_fields("name, price")).compiled(), []

    def pages():
        for number in range(9):
            read.append(number)
            yield page_reading.read_page(
                parse(product(word(number), 5), f"https://a.example/{number}"), domain, "thing"
            )

    things = things_on(pages(), domain, window=3)
    next(things)
    assert len(read) == 3
    assert len(list(things)) == 8


def test_a_page_that_hangs_or_fails_in_this_process_costs_only_itself(tmp_path, monkeypatch):
    read_page = page_reading.read_page
    (settings := tmp_path / "settings.yaml").write_text("reading_timeout: 3")
    for trouble, reason in ((lambda: time.sleep(60), "took more than 3 s"), (lambda: 1 / 0, "ZeroDivisionError")):

        def troubled(page, *arguments, trouble=trouble):
            return trouble() if "Kettle" in page.title else read_page(page, *arguments)

        monkeypatch.setattr(page_reading, "read_page", troubled)
        done = extract(KETTLE, PRODUCTS / "scale.html", *FIELDS, "--settings", settings)
        assert [json.loads(line)["price"] for line in done.stdout.splitlines()] == [28]
        assert reason in done.stderr


def test_a_page_that_crashes_its_process_costs_only_itself(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "if sys.argv[:1] == ['-c']:\n"
        "    from ontocrawl.extraction import pages\n"
        "    read = pages.read_page\n"
        "    pages.read_page = lambda page, *more: os._exit(9) if 'Kettle' in page.title else read(page, *more)\n"
    )
    command = [*COMMAND, "extract", PRODUCTS, *FIELDS, "--workers", "1"]
    paths = os.pathsep.join([str(tmp_path), str(ROOT / "src")])
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=os.environ | {"PYTHONPATH": paths})
    assert [json.loads(line)["price"] for line in done.stdout.splitlines()] == [72, 28, 34.5]
    assert "kettle.html: it crashed the process" in done.stderr


def test_a_run_without_a_page_fails_and_keeps_the_former_file(site, tmp_path):
    site.routes["/down"] = Reply("No", 403)
    (out := tmp_path / "rows.csv").write_text("kept")
    done = extract(f"{site.url}/down", *FIELDS, "--out", out, "--delay", "0")
    assert (done.returncode, out.read_text()) == (1, "kept")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["extract", "<html>\n<h1>Kettle</h1>" * 500, *FIELDS], "is HTML, not a URL or a file"),
        (["extract", KETTLE, "--fields", "price:cash"], 'unknown type "cash"'),
        (["extract", KETTLE, *FIELDS, "--domain", "science"], "not both"),
        (["extract", KETTLE, *FIELDS, "--format", "xls"], 'did you mean "xlsx"'),
        (["extract", KETTLE, "--class", "kettle"], "needs --fields"),
        (["extract", KETTLE, *FIELDS, "--format", "ics"], "needs a field that is a date"),
        (["extract", KETTLE, *FIELDS, "--url", "https://shop.example/"], "standard input"),
        (["extract", KETTLE, *FIELDS, "--next-pages", "2"], "needs a URL"),
        (["extract", "urls.csv", *FIELDS, "--out", "./urls.csv"], "is one of the sources"),
        (["extract", KETTLE, "--class", "kettle"], 'no class "kettle"'),
        (["gather", KETTLE, *FIELDS], "--fields needs --class"),
        (["gather", KETTLE, "--class", "product"], "--class goes with --fields"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(arguments, message, tmp_path):
    done = in_process.run(*arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
    assert len(done.stderr) < 400


def test_a_database_remembers_its_fields(site, tmp_path):
    gathered, quick = Gathered(tmp_path), ("--delay", "0")
    gathered.run("gather", site.url, "--class", "product", *FIELDS, "--max-pages", "5", *quick, check=True)
    assert "/delivery.html" not in site.paths
    gathered.run("gather", site.url, *quick, check=True)
    site.routes["/products/scale.html"] = site.routes["/products/scale.html"].replace("£28.00", "£26.00")
    gathered.run("refresh", *quick, check=True)
    gathered.run("reread", check=True)
    prices = {url: row["price"] for row in gathered.presented("product") for url in row["pages"]}
    assert [prices[f"{site.url}/products/{name}.html"] for name in ("scale", "teapot")] == [26, 34.5]
    gathered.add({}, fields=["name", "weight"], cls="product")
    assert "540 g" in [row["weight"] for row in gathered.presented("product")]
    refused = gathered.run("gather", KETTLE, "--class", "kettle", *FIELDS)
    assert "another database with --db" in refused.stderr
    assert "reread" not in refused.stderr


def test_domain_new_writes_the_fields_as_a_domain(tmp_path):
    folder = tmp_path / "product"
    in_process.run("domain", "new", folder, *FIELDS, check=True)
    assert "is sound:" in in_process.run("domain", "check", folder, "--strict", check=True).stdout
    assert rows(KETTLE, "--domain", folder) == rows(KETTLE, *FIELDS, "--class", "product")


def test_a_doubtful_value_is_marked_and_min_probability_leaves_it_empty(tmp_path):
    (page := tmp_path / "mug.html").write_text("<title>Mug</title><h1>Mug</h1><p>Colour: red<p>Colour: blue")
    asked = page, "--fields", "name, colour"
    (row,) = rows(*asked, "--evidence")
    assert row["colour_evidence"]["probability"] < 0.7 < row["name_evidence"]["probability"]
    assert re.search(r"name +Mug *\n.*colour +\w+ \(\?\)", extract(*asked, "--format=text").stdout)
    assert [(row["name"], row["colour"]) for row in rows(*asked, "--min-probability", 0.7)] == [("Mug", None)]
    assert "from 0 to 1" in extract(*asked, "--min-probability", -1).stderr
