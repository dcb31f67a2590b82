import csv
import io
import json
import re

import in_process
import pytest
from gathering import Gathered, demo_pages, write_archive
from wine_shops import page, shop, wine, write_domain

from ontocrawl.domain import load_domain
from ontocrawl.errors import OntocrawlError


def write_labels(folder, rows):
    (folder / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder / "labels.jsonl"


def labels_of(host, numbers):
    return [{"url": f"https://{host}/wine/{number}"} | wine(number) for number in numbers]


def taught(folder, pages, rows, *options, domain=None):
    labels = write_labels(folder, rows) if isinstance(rows, list) else rows
    given = ["--labels", labels, "--domain", domain or write_domain(folder), "--out", folder / "taught", *options]
    return in_process.run("train", write_archive(folder, pages), *given, check=True)


def extracted(folder, pages, domain, *options):
    done = in_process.run("extract", write_archive(folder, pages), "--domain", domain, *options, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def values(rows):
    return [{name: row[name] for name in wine(0)} for row in rows]


@pytest.fixture(scope="module")
def one_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    return folder / "taught", taught(folder, shop("a.example", range(3)), labels_of("a.example", range(3)))


def test_three_labelled_pages_mend_the_rest_of_their_site(one_site, tmp_path):
    others = shop("a.example", range(5, 9))
    assert not any(row["grower"] for row in extracted(tmp_path, others, write_domain(tmp_path)))
    rows = extracted(tmp_path, others, one_site[0], "--evidence")
    assert values(rows) == [wine(number) for number in range(5, 9)]
    assert "3 labelled pages of its site" in rows[0]["grower_evidence"]["rule"]
    assert rows[0]["grower_evidence"]["probability"] >= 0.9


def test_it_prints_each_slots_figures_before_and_after(one_site):
    line = next(line for line in one_site[1].stdout.splitlines() if line.startswith("wine.grower"))
    assert "0.00 -> 1.00" in line and "Learned templates for a.example." in one_site[1].stdout


def test_a_template_stays_on_its_site_and_design(one_site, tmp_path):
    pages = shop("b.example", [5]) | {"https://a.example/about": "<h2>About us</h2><ul><li>We<li>sell<li>wine</ul>"}
    rows = extracted(tmp_path, pages, one_site[0], "--evidence")
    assert not any("taught" in (row["grower_evidence"] or {}).get("rule", "") for row in rows)


def test_a_crawl_knows_the_taught_pages_by_their_template(one_site, tmp_path):
    pages = {url: html.replace(" | Wine", "") for url, html in shop("a.example", range(5, 8)).items()}
    rows = Gathered(tmp_path).add(pages, domain=one_site[0]).presented("wine")
    assert sorted(row["grower"] for row in rows) == sorted(wine(number)["grower"] for number in range(5, 8))


def test_labels_on_some_sites_teach_a_wording_for_others(tmp_path):
    hosts = {f"{name}.example": number for number, name in enumerate("bcdefg")}
    pages = {k: v for host, n in hosts.items() for k, v in shop(host, [n], label="Cru: ", style=host[0]).items()}
    unseen = shop("z.example", [9], label="Cru: ", style="z")
    assert extracted(tmp_path, unseen, write_domain(tmp_path))[0]["grower"] is None
    done = taught(tmp_path, pages, [row for host, number in hosts.items() for row in labels_of(host, [number])])
    (row,) = extracted(tmp_path, unseen, tmp_path / "taught", "--evidence")
    assert row["grower"] == wine(9)["grower"] and "cru" in row["grower_evidence"]["rule"]
    assert "6 labels from 6 sites" in done.stdout


def test_a_slot_that_would_get_worse_stays_as_it_was(tmp_path):
    """The labels take the name from another place on each page."""
    rows = [{"url": row["url"], "name": row["name"]} for row in labels_of("a.example", range(3))]
    rows[1]["name"], rows[2]["name"] = wine(1)["grower"], "Price"
    assert "(unused)" in taught(tmp_path, shop("a.example", range(3)), rows).stdout
    assert extracted(tmp_path, shop("a.example", [7]), tmp_path / "taught")[0]["name"] == wine(7)["name"]


def test_values_that_are_not_on_their_pages_are_named(tmp_path):
    rows = labels_of("a.example", range(3))
    rows[1]["grower"] = "Quistorp Larks"
    said = taught(tmp_path, shop("a.example", range(3)), rows).stderr
    assert 'labels.jsonl:2: the grower "Quistorp Larks" is not on its page; the nearest text is "Quistorp' in said


def test_nothing_is_written_if_no_value_is_found(tmp_path):
    labels = write_labels(tmp_path, [{"url": "https://a.example/wine/0", "grower": "Nobody"}])
    command = ["train", write_archive(tmp_path, shop("a.example", [0])), "--labels", labels, "--out", tmp_path / "x"]
    done = in_process.run(*command, "--domain", write_domain(tmp_path))
    assert done.returncode and "nothing was written" in done.stderr and not (tmp_path / "x").exists()


def test_a_corrected_extract_needs_no_domain_however_it_was_saved(tmp_path):
    pages = shop("a.example", range(6))
    command = ["extract", write_archive(tmp_path, pages), "--fields", "name, grower, price", "--format", "csv"]
    rows = list(csv.DictReader(io.StringIO(in_process.run(*command, "--evidence", check=True).stdout)))[:2]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=";")
    corrected = ((row | {"grower": wine(at)["grower"].upper()}).values() for at, row in enumerate(rows))
    writer.writerows([["My wines"], [], [name.title() for name in rows[0]], *corrected])
    (tmp_path / "l.csv").write_text(saved.getvalue(), encoding="utf-8-sig")
    command = ["train", write_archive(tmp_path, pages), "--labels", tmp_path / "l.csv", "--out", tmp_path / "wine"]
    assert "skipped" not in in_process.run(*command, check=True).stderr
    assert [row["grower"] for row in extracted(tmp_path, pages, tmp_path / "wine")] == [
        wine(n)["grower"] for n in range(6)
    ]


@pytest.mark.parametrize("has_folder", [True, False])
def test_the_corrections_in_a_database_teach(tmp_path, has_folder):
    options = {"domain": write_domain(tmp_path)} if has_folder else {"fields": "name, grower, price", "cls": "wine"}
    found = Gathered(tmp_path).add(shop("a.example", range(6)), **options)
    ids = {row["name"]: row["id"] for row in found.presented("wine")}
    for one in map(wine, range(2)):
        found.run("correct", ids[one["name"]], "grower", one["grower"], check=True)
    found.run("train", "--out", tmp_path / "taught", check=True)
    found.run("reread", "--domain", tmp_path / "taught", check=True)
    growers = {row["name"]: row["grower"] for row in found.presented("wine")}
    assert growers == {one["name"]: one["grower"] for one in map(wine, range(6))}


def listing(numbers, header="Cru"):
    rows = "".join(
        f"<tr><td><a href='/wine/{n}'>{wine(n)['name']}</a><td>Cask {n}a"
        f"<td>{wine(n)['grower']}<td>€{wine(n)['price']:.2f}"
        for n in numbers
    )
    return f"<title>Wines</title><h1>Wines</h1><table><tr><th>Wine<th>Note<th>{header}<th>Price{rows}</table>"


def test_some_rows_of_a_listing_teach_its_others_and_its_next_page(tmp_path):
    rows = [{"url": "https://a.example/all", "name": wine(n)["name"], "grower": wine(n)["grower"]} for n in (0, 2, 3)]
    taught(tmp_path, {"https://a.example/all": listing(range(6))}, rows)
    later = {"https://a.example/all?page=2": listing(range(6, 11))}
    wanted = [wine(number) | {"bottled": None} for number in range(6, 11)]
    assert values(extracted(tmp_path, later, write_domain(tmp_path))) != wanted
    assert values(extracted(tmp_path, later, tmp_path / "taught")) == wanted


def test_listings_of_some_sites_teach_a_header_for_others(tmp_path):
    numbers = {f"https://{host}.example/all": range(at * 4, at * 4 + 5) for at, host in enumerate("abc")}
    rows = [{"url": url} | wine(n) | {"bottled": None} for url, own in numbers.items() for n in own]
    taught(tmp_path, {url: listing(own) for url, own in numbers.items()}, rows)
    found = extracted(tmp_path, {"https://z.example/all": listing(range(20, 25))}, tmp_path / "taught")
    assert [row["grower"] for row in found] == [wine(number)["grower"] for number in range(20, 25)]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl"])
def test_an_export_is_a_file_of_labels_that_agrees_with_its_pages(tmp_path, kind):
    """Things that are only mentioned have no page, and teach nothing."""
    found = Gathered(tmp_path).add(demo_pages())
    found.run("export", "event", "--format", kind, "--evidence", "--out", tmp_path / f"l.{kind}", check=True)
    done = found.run("train", "--labels", tmp_path / f"l.{kind}", "--domain", "science", "--out", tmp_path / "x")
    figures = {line.split()[0]: line.split()[2] for line in done.stdout.splitlines() if line.startswith("event.")}
    assert "no slot" not in done.stderr and "not on its page" not in done.stderr
    assert figures["event.deadline"] == figures["event.organizers"] == "1.00"
    assert not (tmp_path / "x" / "page_model.json").exists()
    learned = json.loads((tmp_path / "x" / "slot_model.json").read_text())["slots"]
    assert not learned["event.deadline"]["terms"]  # what is right already is left alone


def workshop(number):
    """Its deadline is on another page, under a word that science doesn't know, below one that it does."""
    home, name = f"https://w{number}.example/", f"Workshop on Soil and {wine(number)['name']}"
    return {
        home: f"<title>{name}</title><h1>{name}</h1><p>July {number + 1}, 2031, Ghent, Belgium</p>"
        "<h2>Call for Papers</h2><p>We invite submissions.</p>"
        "<h2>Organizers</h2><p>Ida Brandt</p><a href='dates.html'>Important Dates</a>",
        home + "dates.html": f"<title>Important Dates</title><h1>Important Dates</h1><ul><li>Paper submission: March "
        f"{number + 1}, 2031<li>Late-breaking submission: April {number + 1}, 2031<li>Notification: May 5, 2031</ul>",
    }


def test_sciences_slots_learn_from_any_page_of_the_thing(tmp_path):
    pages = {url: html for number in range(6) for url, html in workshop(number).items()}
    rows = [{"url": f"https://w{n}.example/", "deadline": f"2031-04-{n + 1:02}", "city": "Ghent"} for n in range(6)]
    assert "skipped" not in taught(tmp_path, pages, rows, domain="science").stderr
    for domain, month in (("science", "03"), (tmp_path / "taught", "04")):
        (event,) = Gathered(tmp_path, f"{month}.db").add(workshop(8), domain=domain).presented("event")
        assert (event["deadline"], event["city"]) == (f"2031-{month}-09", "Ghent")


def test_labels_recalibrate_a_slot(tmp_path):
    """Half of the labels, at random, say that the price which the page shows is not the wine's."""
    pages = {url: html for n in range(12) for url, html in shop(f"s{n}.example", [n]).items()}
    taught(tmp_path, pages, [{"url": url, "price": wine(n)["price"] if n % 3 else None} for n, url in enumerate(pages)])
    domains = (write_domain(tmp_path), tmp_path / "taught")
    before, after = (extracted(tmp_path, shop("z.example", [20]), one, "--evidence")[0] for one in domains)
    assert after["price_evidence"]["probability"] < before["price_evidence"]["probability"] - 0.1


def test_it_suggests_the_doubtful_pages_as_a_sheet_of_labels(tmp_path):
    pages = shop("a.example", range(5)) | shop("b.example", [7], style="b")
    done = taught(tmp_path, pages, labels_of("a.example", range(2)), "--suggest", "1")
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (row["url"], row["name"]) == ("https://b.example/wine/7", wine(7)["name"])


def test_two_rows_about_one_thing_are_skipped(tmp_path):
    rows = [*labels_of("a.example", range(3)), labels_of("a.example", [0])[0] | {"price": 3}]
    assert "has other answers in" in taught(tmp_path, shop("a.example", range(3)), rows).stderr


def test_files_teach_the_site_that_they_were_saved_from(tmp_path):
    (tmp_path / "saved").mkdir()
    for number in range(2):
        (tmp_path / "saved" / f"{number}.html").write_text(page(number), encoding="utf-8")
    labels = write_labels(tmp_path, [{"file": f"{number}.html"} | wine(number) for number in range(2)])
    command = ["--labels", labels, "--domain", write_domain(tmp_path), "--out", tmp_path / "taught"]
    in_process.run("train", tmp_path / "saved", *command, check=True)
    assert values(extracted(tmp_path, shop("a.example", [6]), tmp_path / "taught")) == [wine(6)]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 2}, "needs a newer ontocrawl"), ({"slots": []}, "not a slot model"), ("wrapper", "for a.example")],
)
def test_a_faulty_model_is_refused(one_site, tmp_path, change, message):
    model = json.loads((one_site[0] / "slot_model.json").read_text())
    assert model["format"] == 1
    change = {"templates": [model["templates"][0] | {"wrapper": "fields: 3"}]} if change == "wrapper" else change
    (write_domain(tmp_path) / "slot_model.json").write_text(json.dumps(model | change))
    with pytest.raises(OntocrawlError, match=message):
        load_domain(tmp_path / "wines")


def plain(number, last="A fine wine for every day."):
    """A page of bare tags, as any site may have."""
    one = wine(number)
    return f"<title>{one['name']}</title><h1>{one['name']}</h1><p>{one['grower']}</p><p>{last}</p>"


def plain_labels(pages):
    return [{"url": url, "name": wine(n)["name"], "grower": wine(n)["grower"]} for n, url in enumerate(pages)]


def test_what_is_unlike_the_labelled_values_is_doubtful_or_left_out(tmp_path):
    pages = {f"https://a.example/{number}": plain(number) for number in range(3)}
    taught(tmp_path, pages, plain_labels(pages))
    grower = wine(5)["grower"]
    others = [
        plain(5),
        plain(5).replace(grower, "20 417"),
        plain(5).replace(f"<p>{grower}</p>", ""),
        plain(5).replace(grower, "N/A"),
        "<title>Privacy</title><h1>Privacy</h1><p>We keep none of your data.</p><p>Write to us if in doubt.</p>",
    ]
    pages = {f"https://a.example/{at}": html for at, html in enumerate(others)}
    usual, odd, *without = (
        row["grower_evidence"] for row in extracted(tmp_path, pages, tmp_path / "taught", "--evidence")
    )
    assert usual["probability"] >= 0.9 and odd["probability"] < 0.7 and "(figures)" in odd["rule"]
    assert not any(one and ("taught place" not in one["rule"] and "labelled pages" in one["rule"]) for one in without)


def test_a_template_of_plain_files_is_not_for_any_plain_page(tmp_path):
    (tmp_path / "saved").mkdir()
    for number in range(2):
        (tmp_path / "saved" / f"{number}.html").write_text(plain(number), encoding="utf-8")
    labels = write_labels(tmp_path, plain_labels(["0.html", "1.html"]))
    in_process.run("train", tmp_path / "saved", "--labels", labels, "--out", tmp_path / "wine", check=True)
    pages = {"https://a.example/": plain(5), "https://b.example/": plain(6, "Grower: Ida Brandt")}
    rows = extracted(tmp_path, pages, tmp_path / "wine", "--evidence")
    assert [row["grower"] for row in rows] == [wine(5)["grower"], "Ida Brandt"]


def test_a_listings_template_leaves_related_items_and_doubts_other_lists(tmp_path):
    pages = {"https://a.example/all": listing(range(6))} | shop("a.example", range(2))
    rows = [{"url": "https://a.example/all"} | wine(n) | {"bottled": None} for n in (0, 2, 3)]
    taught(tmp_path, pages, rows + labels_of("a.example", range(2)))
    related = {"https://a.example/wine/9": page(9) + listing(range(3)).removeprefix("<title>Wines</title>")}
    assert values(extracted(tmp_path, related, tmp_path / "taught")) == [wine(9)]
    unpriced = {"https://a.example/shops": re.sub(r"€[\d.]+", "open", listing(range(6, 10)))}
    rows = extracted(tmp_path, unpriced, tmp_path / "taught", "--evidence")
    assert rows and all(row["grower_evidence"]["probability"] < 0.7 for row in rows)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        *((name, lambda one: one["grower"]) for name in ("label", "role", "water_source")),
        ("filled", lambda one: one["bottled"]),
        ("sum", lambda one: one["price"]),
        ("blend", lambda one: one["grower"].split()),
    ],
)
def test_a_column_needs_no_domain_whatever_its_name_and_type(tmp_path, column, value):
    pages = shop("a.example", range(6))
    if column == "blend":
        links = {n: "".join(f"<a href=/{word}>{word}</a> " for word in value(wine(n))) for n in range(6)}
        pages = {url: html.replace(wine(n)["grower"], links[n]) for n, (url, html) in enumerate(pages.items())}
    rows = [{"url": row["url"], "name": row["name"], column: value(row)} for row in labels_of("a.example", range(3))]
    command = ["--labels", write_labels(tmp_path, rows), "--out", tmp_path / "wine"]
    in_process.run("train", write_archive(tmp_path, pages), *command, check=True)
    assert extracted(tmp_path, pages, tmp_path / "wine")[5][column] == value(wine(5))


TERMS = {f"https://a.example/terms/{n}": f"<title>Terms {n}</title><h1>Terms</h1><p>Clause {n}</p>" for n in range(3)}


def test_values_beside_pages_of_no_class_need_no_domain(tmp_path):
    rows = [{"url": row["url"], "class": "wine", "grower": row["grower"]} for row in labels_of("a.example", range(3))]
    labels = write_labels(tmp_path, rows + [{"url": url, "class": None} for url in TERMS])
    archive = write_archive(tmp_path, shop("a.example", range(3)) | TERMS)
    in_process.run("train", archive, "--labels", labels, "--out", tmp_path / "x", check=True)
    (row,) = extracted(tmp_path, shop("a.example", [7]), tmp_path / "x")
    assert (row["name"], row["grower"]) == (wine(7)["name"], wine(7)["grower"])
    assert (tmp_path / "x" / "page_model.json").exists()


def test_labels_of_classes_with_notes_in_a_slots_column_still_train_a_page_model(tmp_path):
    pages = shop("a.example", range(3)) | TERMS
    done = taught(
        tmp_path, pages, [{"url": url, "class": "wine" * (url not in TERMS), "name": "seen"} for url in pages]
    )
    assert (tmp_path / "taught" / "page_model.json").exists() and 'write "?"' in done.stderr


def test_a_class_that_the_domain_lacks_is_named(tmp_path):
    rows = [row | {"class": "wine"} for row in labels_of("a.example", range(3))]
    rows[2]["class"] = "vine"
    assert (
        'labels.jsonl:3: the domain has no class "vine"' in taught(tmp_path, shop("a.example", range(3)), rows).stderr
    )


def test_a_value_that_its_type_does_not_read_is_not_called_absent(tmp_path):
    rows = labels_of("a.example", range(3))
    rows[1]["price"] = "Price"
    assert '"Price" is on its page, but is not read' in taught(tmp_path, shop("a.example", range(3)), rows).stderr
