"""A crawl with a small budget finds the list of what it wants, however the site calls and divides it."""

import asyncio

import pytest
from gathering import reading_of, write_archive

import ontocrawl
from ontocrawl.agents import Verdict
from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.crawl.frontier.priority import LearnedOrder
from ontocrawl.crawl.loop import Loop
from ontocrawl.crawl.workers.visitor import Visitor
from ontocrawl.domain import load_domain

ROOT = "https://institute.example/"
THINGS = {f"/w/{name.lower()}": name for name in ("Mole", "Heron", "Otter", "Badger", "Wren", "Newt")}
PEOPLE = {
    f"/{given}{family}": f"{given} {family}" for given in ("Martha", "Ana", "Walter") for family in ("Novak", "Souza")
}
NOTICES = {f"/n{number}": f"Notice {number}" for number in range(20)}


def links(targets: dict[str, str]) -> str:
    return "<ul>" + "".join(f'<li><a href="{path}">{text}</a>' for path, text in targets.items()) + "</ul>"


def site(front: dict[str, str], further: dict[str, str]) -> dict[str, str]:
    pages = {"/": f"<title>Institute</title>{links(NOTICES)}{links(PEOPLE)}{links(front)}"}
    pages |= {path: f"<p>The lift is closed: {text}." for path, text in NOTICES.items()}
    pages |= {path: f"<title>{name}</title><h1>{name}</h1><p>I am a professor." for path, name in PEOPLE.items()}
    return pages | {path: f"<h1>{name}</h1><p>All about {name}." for path, name in THINGS.items()} | further


def half(which: int) -> dict[str, str]:
    return dict(list(THINGS.items())[which::2])


@pytest.mark.parametrize(
    ("front", "further"),
    [
        pytest.param({"/x": "Initiatives"}, {"/x": links(THINGS)}, id="a related word"),
        pytest.param({"/projects": "More"}, {"/projects": links(THINGS)}, id="its address"),
        pytest.param({"/x": "Projects"}, {"/x.html": links(PEOPLE) + links(THINGS)}, id="redirected, with people"),
        pytest.param(
            {"/x": "Research"},
            {"/x": links({"/a": "Soil", "/b": "Water"}), "/a": links(half(0)), "/b": links(half(1))},
            id="in sections",
        ),
    ],
)
def test_the_list_of_a_wanted_class_is_found(tmp_path, front, further):
    archive = write_archive(tmp_path, {ROOT + path[1:]: html for path, html in site(front, further).items()})
    ontocrawl.gather(ROOT, archive=archive, want="project", max_pages=11, db=tmp_path / "a.db")
    with ontocrawl.KnowledgeBase(tmp_path / "a.db") as base:
        assert {row["url"] for row in base.pages()} >= {ROOT + path[1:] for path in THINGS}


def test_a_class_is_wanted_within_a_subject(tmp_path):
    pages = site({"/x": "Robotics initiatives"}, {"/x": links(THINGS)})
    archive = write_archive(tmp_path, {ROOT + path[1:]: html for path, html in pages.items()})
    ontocrawl.gather(ROOT, archive=archive, want="project", about="robotics", max_pages=2, db=tmp_path / "a.db")
    with ontocrawl.KnowledgeBase(tmp_path / "a.db") as base:
        assert {row["url"] for row in base.pages()} == {ROOT, ROOT + "x"}


def test_the_first_link_of_each_record_counts_under_a_list_s_headline():
    records = "".join(
        f'<li><a href="{path}">{name}</a>, with <a href="{path}/n">notes</a>' for path, name in THINGS.items()
    )
    hints = {hint.url: hint for hint in reading_of(f"<h1>Labs</h1><ul>{records}</ul>", load_domain(), ROOT + "x").hints}
    assert hints[ROOT + "w/mole"].score > hints[ROOT + "w/mole/n"].score


def test_a_bare_domain_s_few_pages_are_not_spent_before_the_list_is_read(tmp_path, serve):
    (tmp_path / "domain.yaml").write_text("format: 1\nclasses: {boat: {}}\nslots: {boat.name: {type: name}}\n")
    pages = site({"/x": "Our boats"}, {"/x": links(THINGS)})
    served = serve(pages)
    ontocrawl.gather(served.url, domain=tmp_path, max_pages=8, delay=0, db=tmp_path / "a.db")
    assert set(served.paths) >= set(THINGS)


def test_a_link_gains_by_the_words_beside_it():
    order = LearnedOrder(load_domain(), ["project"])
    named, other = (
        Lead(ROOT + "mole", anchor="Mole", context=f"I like the Mole {noun}.") for noun in ("project", "bar")
    )
    assert order.priority(named) > 2 * order.priority(other)


def test_a_menu_gains_nothing_by_being_on_a_list():
    order = LearnedOrder(load_domain(), ["project"])
    order.observe(1, Lead(ROOT + "x", anchor="Projects"), Verdict())
    entry, menu = (Lead(ROOT + "mole", score=score, anchor="Mole", from_id=1) for score in (0.1, 0.05))
    assert order.priority(entry) > 4 * order.priority(menu)


def test_a_slow_page_does_not_change_an_archives_order(tmp_path, monkeypatch):
    seeds = [f"https://{host}.example/" for host in ("ash", "elm", "oak")]
    archive = write_archive(tmp_path, {seed + path[1:]: html for seed in seeds for path, html in site({}, {}).items()})
    visit, record = Visitor.visit, Loop.record

    def rounds(name):
        batches = []

        def noting(loop, connection):
            batches.append(sorted(job.entry.lead.url for job in loop._finished))
            record(loop, connection)

        monkeypatch.setattr(Loop, "record", noting)
        ontocrawl.gather(*seeds, archive=archive, max_pages=9, db=tmp_path / name)
        return list(filter(None, batches))

    async def slowly(visitor, url, *rest):
        await asyncio.sleep(0.3 * (url == seeds[0]))
        return await visit(visitor, url, *rest)

    undisturbed = rounds("a.db")
    assert len(undisturbed[0]) > 1
    monkeypatch.setattr("ontocrawl.crawl.loop.STINT_SECONDS", 0.05)
    monkeypatch.setattr(Visitor, "visit", slowly)
    assert rounds("b.db") == undisturbed
