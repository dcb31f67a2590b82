import csv
import io
import json
import random
from itertools import cycle
from pathlib import Path

import in_process
import pytest
from gathering import Gathered, write_archive
from loopback import Site

import ontocrawl
from ontocrawl import crawl
from ontocrawl.domain import load_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.learn.labels import read_labels
from ontocrawl.learn.training import train

WORDS = {
    "recipe": "ingredients flour butter oven bake minutes stir serve salt dough",
    "wine": "vintage grape tannin cellar bottle oak aroma vineyard finish decant",
    None: "privacy cookies imprint shipping terms returns contact account newsletter basket",
}
FILLER = "river stone meadow lantern harbour copper willow ember thistle orchard falcon marble cedar pebble"


def page(cls, seed, title=None):
    chance = random.Random(seed)
    words = [*chance.sample(WORDS[cls].split(), 6), *chance.sample(FILLER.split(), 6)]
    return f"<title>{title or ' '.join(words[-2:]).title()}</title><p>{' '.join(words)} {seed}</p>"


def shop(host, count=2):
    """Its pages, and their classes."""
    classes = {
        f"https://{host}/p/{at}{n}.html": cls for at, cls in zip("abc", WORDS, strict=True) for n in range(count)
    }
    return {url: page(cls, url) for url, cls in classes.items()}, classes


def labelled(folder, hosts=("a.example", "b.example", "c.example", "d.example")):
    pages, classes = ({k: v for host in hosts for k, v in shop(host)[part].items()} for part in (0, 1))
    (folder / "labels.csv").write_text("url,class\n" + "".join(f"{u},{c or ''}\n" for u, c in classes.items()))
    return write_archive(folder, pages), folder / "labels.csv"


class Heard(crawl.Watcher):
    def __init__(self):
        self.said = []

    def warn(self, message):
        self.said.append(message)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    archive, labels = labelled(folder)
    unlabelled = write_archive(folder, shop("e.example")[0] | {"https://e.example/odd": "<p>flour butter grape oak"})
    command = ["train", archive, unlabelled, "--labels", labels, "--out", folder / "food", "--suggest", "2"]
    return folder / "food", in_process.run(*command, check=True)


def test_two_dozen_labels_make_a_domain_that_works_on_another_site(trained, tmp_path):
    pages, classes = shop("z.example", 4)
    found = Gathered(tmp_path).add(pages, domain=trained[0])
    assert {url: cls for url, (_, cls) in found.roles().items()} == classes
    assert all(row["name"] for row in found.rows("wine"))
    with ontocrawl.KnowledgeBase(found.db) as base:
        reasons = " ".join(base.explain("https://z.example/p/b0.html").verdicts[0].reasons)
    assert "% likely" in reasons and any(f'"{word}"' in reasons for word in WORDS["wine"].split())


def test_it_prints_figures_by_site_and_the_pages_to_label_next(trained):
    assert "by holding out sites" in trained[1].stderr and "d.example" in trained[1].stderr
    rows = list(csv.DictReader(io.StringIO(trained[1].stdout)))
    assert len(rows) == 2 and rows[0]["url"] == "https://e.example/odd"


def test_a_list_vouches_for_the_page_that_says_little(trained, tmp_path):
    pages = {f"https://z.example/w{n}/": page("wine", n) for n in range(8)}
    pages["https://z.example/w8/"] = "<title>Last</title><p>river stone terms grape"
    links = "".join(f'<li><a href="{url}">Number {n}</a> from the hills</li>' for n, url in enumerate(pages))
    pages["https://z.example/"] = f"{page(None, 0)}<h2>Stock</h2><ul>{links}</ul>"
    scores = {}
    for learning in (True, False):
        plan = crawl.Plan(sources=[write_archive(tmp_path, pages)], site_learning=learning)
        crawl.gather(plan, tmp_path / f"{learning}.db", domain=trained[0])
        with ontocrawl.KnowledgeBase(tmp_path / f"{learning}.db") as base:
            scores[learning] = next(v for v in base.explain("https://z.example/w8/").verdicts if v.cls == "wine")
    assert scores[True].score > max(scores[False].score + 1, 3)
    assert "8 of 8 other pages" in " ".join(scores[True].reasons)


def test_a_model_votes_with_the_cases_of_the_domain_that_it_strengthens(tmp_path):
    (tmp_path / "base").mkdir()
    (tmp_path / "base" / "d.yaml").write_text(
        "classes: {drink: {}, wine: {is_a: drink}, recipe: {}}\nconcepts: {cuvee: [cuvee], soup: [soup]}\ncases:\n"
        "  cuvee: {gives: {role: content, class: drink}, title: {any: [cuvee]}, weight: 9}\n"
        "  soup: {gives: {role: content, class: recipe}, title: {any: [soup]}}\n"
    )
    archive, labels = labelled(tmp_path)
    train(crawl.Plan(sources=[archive]), labels, tmp_path / "more", domain=str(tmp_path / "base"))
    pages = {"https://y.example/1": page("wine", 1), "https://z.example/2": "<title>Cuvee</title><p>river"}
    assert set(Gathered(tmp_path).add(pages, domain=tmp_path / "more").roles().values()) == {("content", "wine")}


def test_training_again_keeps_the_users_edits(tmp_path):
    archive, labels = labelled(tmp_path)
    train(crawl.Plan(sources=[archive]), labels, tmp_path / "food")
    with (tmp_path / "food" / "wine.yaml").open("a") as edited:
        edited.write("concepts: {mine: [mine]}\n")
    train(crawl.Plan(sources=[archive]), labels, tmp_path / "food")
    domain = load_domain(tmp_path / "food")
    assert "mine" in domain.spec.concepts and len(domain.models) == 1
    assert not list(tmp_path.glob(".food*"))


def test_labels_that_cannot_be_used_are_reported_with_their_rows(tmp_path):
    archive, labels = labelled(tmp_path)
    rows = labels.read_text().replace("a.example/p/c0.html,", "a.example/p/c0.html,cheese")
    labels.write_text(rows + "https://nowhere.example/,wine\nb.example/p/a0.html,Wines\n")
    train(crawl.Plan(sources=[archive]), labels, tmp_path / "food", watcher=(heard := Heard()))
    lost, clash, lone = heard.said
    assert "labels.csv:26: https://nowhere.example/ is not among" in lost
    assert "recipe in" in clash and "labels.csv:8" in clash and "labels.csv:27" in clash
    assert 'labels.csv:6: the only example of "cheese"' in lone


def test_without_sources_only_the_labelled_urls_are_fetched(tmp_path):
    classes = {f"/{cls}{n}": cls for cls in WORDS for n in range(3)}
    site = Site({path: page(cls, path) + '<a href="/more">more</a>' for path, cls in classes.items()})
    rows = (json.dumps({"url": site.url.removeprefix("http://") + path, "class": cls}) for path, cls in classes.items())
    (tmp_path / "labels.jsonl").write_text("\n".join(rows))
    try:
        command = ["train", "--labels", "labels.jsonl", "--out", "food", "--delay", "0"]
        done = in_process.run(*command, cwd=tmp_path, check=True)
    finally:
        site.close()
    assert sorted(site.paths) == sorted(classes) and "pages of the same sites" in done.stdout


def test_a_spreadsheet_gives_the_same_labels_however_it_was_saved(tmp_path):
    saved = "My labels;\r\n;\r\nURL;Label\r\n https://a.example/ ;Red Wine\r\n;\r\nhttps://b.example/;None\r\n"
    (tmp_path / "l.csv").write_text(saved, encoding="utf-8-sig")
    found = [(label.url, label.cls) for label in read_labels(tmp_path / "l.csv")]
    assert found == [("https://a.example/", "red_wine"), ("https://b.example/", None)]


def test_labels_from_one_site_carry_over_although_its_folders_tell_them_apart(tmp_path):
    counts = {"recipe": 3, "wine": 3, None: 30}
    classes = {f"https://a.example/{cls}/all/{n}.html": cls for cls, many in counts.items() for n in range(many)}
    (tmp_path / "l.csv").write_text("url,class\n" + "".join(f"{url},{cls}\n" for url, cls in classes.items()))
    archive = write_archive(tmp_path, {url: page(cls, url) for url, cls in classes.items()})
    train(crawl.Plan(sources=[archive]), tmp_path / "l.csv", tmp_path / "food")
    wanted = {f"https://z.example/shop/all/{at}{n}.html": cls for at, cls in enumerate(WORDS) for n in range(2)}
    found = Gathered(tmp_path).add({url: page(cls, url) for url, cls in wanted.items()}, domain=tmp_path / "food")
    assert {url: cls for url, (_, cls) in found.roles().items()} == wanted


def test_a_model_does_not_lean_on_the_default_cases_that_it_replaces(tmp_path):
    _, classes = shop("a.example", 4)
    named = {url: page(cls, url, title=cls) for url, cls in classes.items()}
    (tmp_path / "l.csv").write_text("url,class\n" + "".join(f"{url},{cls}\n" for url, cls in classes.items()))
    train(crawl.Plan(sources=[write_archive(tmp_path, named)]), tmp_path / "l.csv", tmp_path / "food")
    domain = load_domain(tmp_path / "food")
    assert set(domain.models[0].page.terms.get("cases", ())) <= set(domain.spec.cases)


def test_local_files_are_labelled_by_their_paths(tmp_path):
    (folder := tmp_path / "saved").mkdir()
    classes = {folder / f"{cls} é{n}.html": cls for cls in WORDS for n in range(4)}
    for file, cls in classes.items():
        file.write_text(page(cls, file.name))
    spellings = cycle([str, Path.as_uri, lambda file: file.name, lambda file: f"saved\\{file.name}"])
    rows = "".join(f"{next(spellings)(file)},{cls}\n" for file, cls in classes.items())
    (tmp_path / "l.csv").write_text(f"File,Class\n{rows}", encoding="utf-8")
    assert train(crawl.Plan(sources=[folder]), tmp_path / "l.csv", tmp_path / "food").pages.labels == len(classes)


def test_a_class_that_cannot_be_named_is_refused_with_its_row(tmp_path):
    (tmp_path / "l.csv").write_text("url,class\nhttp://127.0.0.1:9/a,wine\nhttp://127.0.0.1:9/b,3D printer\n")
    with pytest.raises(OntocrawlError, match=r'l\.csv:3: "3d_printer"'):
        train(crawl.Plan(sources=[tmp_path]), tmp_path / "l.csv", tmp_path / "food")


@pytest.mark.parametrize(
    ("row", "read"),
    [
        ("localhost:8000/a,content,wine", [("http://localhost:8000/a", "wine")]),
        ("a.example/wines,list,wine", [("https://a.example/wines", None)]),
        ("a.example/cafe\u0301,,Ro\u0308sti", [("https://a.example/caf%C3%A9", "rösti")]),
        ("a.example/undecided,,?", []),
    ],
)
def test_a_row_is_read_as_it_was_meant(tmp_path, row, read):
    (tmp_path / "l.csv").write_text(f"url,role,class\nb.example,,\n{row}\n", encoding="utf-8")
    assert [(label.url, label.cls) for label in read_labels(tmp_path / "l.csv")[1:]] == read


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("cos\nsystem\n(S'true'\ntR.", "not JSON"),
        ('{"format": 2}', "newer ontocrawl"),
        ('{"outcomes": [{"class": "wine"}], "page": {"bias": [1, 2]}}', "doesn't fit"),
        ('{"outcomes": [{"class": "beer"}], "page": {"bias": [1]}}', '"beer"'),
    ],
)
def test_a_broken_model_is_named(tmp_path, text, complaint):
    (tmp_path / "d.yaml").write_text("classes: {wine: {}}")
    (tmp_path / "page_model.json").write_text(text)
    with pytest.raises(OntocrawlError, match=f"page_model.json.*{complaint}"):
        load_domain(tmp_path)
