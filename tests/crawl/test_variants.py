"""Reply links and filters get little of a budget, and real pages with queries are all fetched."""

from urllib.parse import urlencode

import pytest
from loopback import page, word

from ontocrawl.crawl import Stop

FACETS = {"color": "red green blue", "size": "s m l xl", "brand": "ab cd ef gh ij", "sort": "name price new"}


def canonical(path):
    return f'<link rel="canonical" href="{path}">'


def blog(comments, rel, has_canonical):
    def post(request):
        path = request.path.partition("?")[0]
        number = int(path.strip("/"))
        links = "".join(f'<a {rel} href="?replytocom={number * 100 + n}#respond">Reply</a> ' for n in range(comments))
        form = "".join(f"<p>Cancel your answer to comment {to}" for to in request.query.values())
        head = canonical(path) * has_canonical
        return page(word(number), f"/{min(number + 1, 29)}/", head=head) + links + form * has_canonical

    return {"/": page("Blog", "/0/"), "*": post}


def shop(has_canonical):
    def values(number):
        return {name: (choices := text.split())[number // 2 % len(choices)] for name, text in FACETS.items()}

    def listing(request):
        chosen = request.query
        number = int(chosen.pop("page", 1))
        items = [n for n in range(60) if all(values(n)[name] == to for name, to in chosen.items() if name != "sort")]
        items = items[::-1] if chosen.get("sort") == "new" else items
        links = [(f"?{urlencode(chosen | {name: to})}", to) for name, text in FACETS.items() for to in text.split()]
        links += [(f"/item/{n}", word(n)) for n in items[number * 10 - 10 : number * 10]]
        links += [(f"?{urlencode(chosen | {'page': number + 1})}", "Next")] * (len(items) > number * 10)
        return page("Shop", *links, text=f"{len(items)} results", head=canonical("/") * has_canonical)

    return {"/": listing, **{f"/item/{n}": page(word(n), "/") for n in range(60)}}


@pytest.mark.parametrize(
    ("comments", "rel", "has_canonical", "reads"),
    [
        (8, 'rel="nofollow"', True, True),
        (1, "rel=nofollow", True, False),
        (8, "rel=nofollow", False, False),
        (8, "", True, False),
    ],
)
def test_reply_links_are_soon_left_alone(robot, serve, comments, rel, has_canonical, reads):
    site = serve(blog(comments, rel, has_canonical))
    report = robot.gather(site.url, fetch_only=not reads, connections=1)
    assert report.stop is Stop.FINISHED
    assert {f"/{n}/" for n in range(30)} <= set(site.paths)
    assert sum("?" in path for path in site.paths) <= 15
    assert "setting redundant_pages" in report.examples["trap"][1]
    assert robot.gather(site.url, fetch_only=not reads).pages == 0


def test_nofollow_links_come_last_but_are_fetched(robot, serve):
    links = '<a rel="NoFollow" href="/a">a</a> <a rel=nofollow href="/b">b</a> <a href="/b#top">b</a>'
    site = serve({"/": page("Home") + links, "/b": page("B", "/c"), "*": lambda request: page(request.path)})
    robot.fetch(site.url, connections=1)
    assert site.paths == ["/", "/b", "/c", "/a"]


@pytest.mark.parametrize(("has_canonical", "reads"), [(True, False), (False, True)])
def test_filters_leave_the_budget_to_the_items(robot, serve, has_canonical, reads):
    site = serve(shop(has_canonical))
    report = robot.gather(site.url, fetch_only=not reads, connections=1)
    assert report.stop is Stop.FINISHED
    assert {*(f"/item/{n}" for n in range(60)), *(f"/?page={n}" for n in range(2, 7))} <= set(site.paths)
    assert sum("&" in path for path in site.paths) <= 40
    assert robot.gather(site.url, fetch_only=not reads).pages == 0


@pytest.mark.parametrize(
    ("query", "title", "text", "head"),
    [
        ("id={n}", "Item {n}", "", canonical("/")),
        ("page={n}", "List", "{word}", canonical("/")),
        ("view=person&id={n}", "Person", "", ""),
        ("year={year}&month={month}", "Minutes", "{word}", canonical("/")),
    ],
)
def test_real_pages_with_queries_are_all_fetched_even_under_a_wrong_canonical(robot, serve, query, title, text, head):
    fields = [{"n": n, "word": word(n), "year": n // 6, "month": n % 6} for n in range(36)]
    paths = [f"/?{query.format(**one)}" for one in fields]
    routes = {
        path: page(title.format(**one), *paths[one["n"] + 1 :][:1], text=text.format(**one), head=head)
        for path, one in zip(paths, fields, strict=True)
    }
    site = serve({"/": page("Home", paths[0]), **routes})
    robot.fetch(site.url)
    assert site.paths == ["/", *paths]
