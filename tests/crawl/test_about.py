"""Crawls that are about something."""

import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from loopback import Reply, page, word
from robot import capture, warc
from zoo import TREE

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.http import addresses

CATS, BREAD = "Cats purr, and a kitten needs catnip and a litter box.", "Baking bread takes a hot oven."


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOCRAWL_EMBEDDINGS", "off")
    (tmp_path / "topics.txt").write_text(TREE)
    return tmp_path / "topics.txt"


@pytest.fixture
def engine(serve, monkeypatch):
    """A SearXNG that gives `results` by query, and notes what it was `asked`."""

    def answer(request):
        fields = dict(parse_qsl(urlsplit(request.path).query))
        urls = mock.results.get(fields["q"], []) if fields["pageno"] == "1" else []
        mock.asked += [fields["q"]] * (fields["pageno"] == "1")
        return Reply(json.dumps({"results": [{"url": url} for url in urls]}), 200, {}, "application/json")

    mock = serve({"*": answer})
    mock.results, mock.asked = {}, []
    monkeypatch.setenv("SEARXNG_URL", mock.url)
    return mock


@pytest.fixture
def public(monkeypatch):
    """Loopback passes for a public address."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")


def shelves(serve):
    """Only the link to a shelf says what its pages are about."""
    names = {"bread": "Sourdough", "misc": "Other things", "pets": "Tabby and tomcat", "more": "More"}
    routes = {"/": page("Home", *((f"/{folder}/", anchor) for folder, anchor in names.items()))}
    for folder in names:
        text = CATS if folder == "pets" else BREAD
        routes[f"/{folder}/"] = page(folder, *((f"/{folder}/{n}", word(n)) for n in range(12)), text=text)
        routes |= {f"/{folder}/{n}": page(f"{folder} {word(n)}", text=text) for n in range(12)}
    return serve(routes)


def test_links_close_to_the_subject_and_those_of_relevant_pages_come_first(robot, serve, tree):
    site = shelves(serve)
    report = robot.gather(f"{site.url}/", domain=tree, about="felines", max_pages=10, connections=1)
    assert report.relevant == 10 and sum("/pets/" in url for url in robot.pages) == 9
    assert robot.gather(f"{site.url}/", domain=tree, about="felines", max_pages=14, connections=1).relevant >= 3


def test_a_domain_without_topics_is_steered_by_the_words(robot, serve, tree):
    site = shelves(serve)
    assert robot.gather(f"{site.url}/", about="tomcat", max_pages=2, connections=1).pages == 2
    assert f"{site.url}/pets/" in robot.pages


def test_a_tree_is_gathered_by_a_query_for_each_path_and_the_core_is_extended(robot, serve, engine, tree, public):
    site = serve({})
    site.routes |= {
        "/core": page("Cats", "/linked", text=CATS),
        "/linked": page("A tomcat", "/too-far", text=CATS),
        "/citing": page("More cats", "/core", "/too-far", text="Cats and a kitten"),
        "/learned": page("Catnip for cats", text=CATS),
        "/soup": page("Chowder", text="Soup and broth"),
    }
    engine.results = {
        "animals cats": [f"{site.url}/core"],
        "food soup": [f"{site.url}/soup"],
        f'"{site.url.removeprefix("http://")}/core"': [f"{site.url}/citing"],
        "cats catnip": [f"{site.url}/learned"],
    }
    report = robot.gather(domain=tree, allow_private=True)
    assert len(set(engine.asked[:11])) == 11 and "animals cats wild cats" in engine.asked[:11]
    assert robot.pages == {f"{site.url}/{name}" for name in ("core", "linked", "citing", "learned", "soup")}
    assert report.relevant == 5


def test_a_subject_asks_only_for_its_own_paths_and_no_more_often_than_the_budget_has_pages(robot, engine, tree):
    robot.gather(domain=tree, about="kittens")
    assert engine.asked == ["kittens", "animals cats", "animals cats wild cats"]
    engine.asked.clear()
    robot.gather(domain=tree, max_pages=2)
    assert engine.asked == ["animals", "food"]


def test_a_crawl_of_a_site_sends_no_query(robot, serve, engine, tree, public):
    robot.gather(f"{shelves(serve).url}/pets/", domain=tree, about="cats")
    assert len(robot.pages) == 13 and engine.asked == []


def test_what_a_page_behind_a_login_says_is_not_sent_to_an_engine(robot, serve, engine, tree, public):
    seed = f"{shelves(serve).url}/pets/"
    robot.gather(seed.replace("://", "://me:secret@"), domain=tree, about="cats", scope="web")
    assert len(robot.pages) == 13 and engine.asked == []


@pytest.mark.parametrize("is_public", [True, False])
@pytest.mark.parametrize("host", ["127.0.0.1", "wiki.example"])
def test_only_pages_at_public_addresses_teach_queries(robot, serve, engine, tree, names, monkeypatch, host, is_public):
    monkeypatch.setattr(addresses, "is_public", lambda _: is_public)
    names["wiki.example"] = ["127.0.0.1"]
    robot.gather(f"http://{host}:{shelves(serve).port}/pets/", domain=tree, about="cats", scope="web")
    assert len(robot.pages) == 13 and bool(engine.asked) == is_public


def test_files_mail_archives_and_stored_pages_teach_no_queries(robot, engine, tree, tmp_path, public):
    (folder := tmp_path / "memos").mkdir()
    for n in range(3):
        (folder / f"{n}.html").write_text(page(f"Cats {word(n)}", text=CATS))
    mail = "From a@b.example Sun Mar  1 10:00:00 2026\nMessage-ID: <{0}@b.example>\nSubject: Cats\n\n{1}\n\n"
    (folder / "mail.mbox").write_text("".join(mail.format(n, CATS) for n in range(3)))
    warc(folder / "a.warc", *(capture(f"https://wiki.example/{n}", page("Cats", text=CATS)) for n in range(3)))
    assert robot.gather(folder, domain=tree, about="cats", search=["shelter"]).relevant == 9
    robot.rows("UPDATE urls SET read_with = NULL")
    assert robot.gather(domain=tree, about="cats", search=["rescue"]).relevant == 9
    assert engine.asked == ["shelter", "rescue"]


@pytest.mark.parametrize(
    ("options", "message"), [({"about": "?"}, "needs words"), ({"fetch_only": True}, "leave one out")]
)
def test_a_subject_that_cannot_be_followed_is_refused_before_any_request(robot, serve, tree, options, message):
    site = serve({})
    with pytest.raises(OntocrawlError, match=message):
        robot.gather(site.url, domain=tree, **{"about": "cats"} | options)
    assert not site.paths and not robot.db.exists()
