import time

import pytest
from loopback import page, plain, word
from robot import capture, warc

from ontocrawl.crawl import Stop, run
from ontocrawl.fetch import SiteSettings


def tree(request):
    """An endless site of fairs, on which every third link is dead."""
    number = int(request.path.rpartition("/")[2] or 1)
    return (
        page(f"{word(number)} Fair", *(str(4 * number + step) for step in range(4))) if number % 3 else plain("", 404)
    )


def test_the_page_budget_is_exact_across_hosts_and_runs(robot, serve):
    sites = [serve({"*": tree}) for _ in range(6)]
    for budget, new in ((23, 23), (23, 0), (40, 17)):
        report = robot.fetch(*(site.url for site in sites), max_pages=budget, workers=2)
        assert (report.stop, report.pages, len(robot.pages)) == (Stop.PAGES, new, budget)
    assert sum(int(path[1:] or 1) % 3 != 0 for site in sites for path in site.paths) == 40


def test_only_urls_have_a_default_budget(robot, serve, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "DEFAULT_PAGES", 5)
    archive = warc(tmp_path / "a.warc", *(capture(f"https://a.example/{n}", page(word(n))) for n in range(9)))
    assert robot.fetch(archive, serve({"*": tree}).url).pages == 9 + 5


def test_a_budget_cuts_files_short_too(robot, tmp_path):
    archive = warc(tmp_path / "a.warc", *(capture(f"https://a.example/{n}", page(word(n))) for n in range(9)))
    assert robot.fetch(archive, max_pages=4).stop is Stop.PAGES
    assert robot.pages == {f"https://a.example/{number}" for number in range(4)}
    report = robot.fetch(archive)
    assert (report.stop, report.pages) == (Stop.FINISHED, 5)


def test_the_time_budget_does_not_wait_for_a_slow_answer(robot, serve):
    site = serve({"/": lambda _: time.sleep(20) or page("Late")})
    report = robot.fetch(site.url, max_seconds=0.3)
    assert (report.stop, report.pages, report.waiting) == (Stop.TIME, 0, 1)


def test_the_entity_budget(robot, tmp_path):
    chain = (
        capture(f"https://a.example/{n}", page(f"{word(n)} {'Stall' if n % 2 else 'Fair'}", str(n + 1)))
        for n in range(30)
    )
    options = {"archive": warc(tmp_path / "a.warc", *chain), "want": ["fair"], "max_entities": 4}
    assert robot.gather("https://a.example/0", **options).stop is Stop.ENTITIES
    assert [cls for cls, *_ in robot.entities].count("fair") == 4
    assert robot.gather("https://a.example/0", **options).pages == 0


@pytest.mark.parametrize("archived", [False, True])
def test_budgets_of_sites(robot, serve, tmp_path, archived):
    links = [f"/{folder}/{number}" for folder in ("blog", "docs") for number in range(8)]
    routes = {"/": page("Home", *links)} | {link: page(link) for link in links}
    capped, own = serve(routes), serve(routes)
    stored = (capture(site.url + path, body) for site in (capped, own) for path, body in routes.items())
    options = {"sites": {f"{own.url}/": SiteSettings(max_pages=99), f"{own.url}/blog/": SiteSettings(max_pages=2)}}
    options["archive"] = warc(tmp_path / "a.warc", *stored) if archived else None
    assert robot.fetch(capped.url, own.url, max_pages_per_host=5, **options).pages == 5 + (1 + 2 + 8)
    assert robot.story(f"{own.url}/blog/7").reason == "its site has given 2 pages (setting max_pages)"
    assert robot.fetch(capped.url, own.url, max_pages_per_host=6, **options).pages == 1
