"""A large host is settled in shards. That changes what it costs, and neither its things nor their ids."""

import json
import random
import re
from contextlib import closing

import pytest
from gathering import Gathered, demo_pages, write_archive
from loopback import Site, redirect
from sqlalchemy import select

import ontocrawl
from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
from ontocrawl.mediator.judgements.judging import correct, reject, undo
from ontocrawl.settle import hosts, passes
from ontocrawl.settle.shards import partitioning
from ontocrawl.settle.shards.positions import position_of
from ontocrawl.store import Database
from ontocrawl.store.copying import copy_database
from ontocrawl.store.schema import metadata

SHOP, DEPARTMENT = "https://boats.example/", "https://soil.example/"
BOATS = {
    "classes": {"boat": {"single_page": True}},
    "concepts": {"offer": ["for sale now"], "hull": ["hull"]},
    "slots": {
        "boat.name": {"type": "name"},
        "boat.price": {"type": "money", "take": "amount"},
        "boat.berths": {"type": "number"},
    },
}
BIRDS = ["Swallow", "Heron", "Puffin", "Gannet", "Petrel", "Curlew"]
NAMES = [f"{colour} {bird}" for colour in ("Grey", "Wild", "Northern", "Little", "Golden", "Silent") for bird in BIRDS]
GIVEN = ["Martha", "Walter", "Ingrid", "Samuel", "Beatrice", "Oliver", "Helena", "Victor", "Judith", "Conrad"]
FAMILY = ["Novak", "Brandt", "Lindqvist", "Whitfield", "Moreau", "Hartley", "Kowalski", "Ferreira", "Adler", "Quigley"]
PEOPLE = [f"{given} {family}" for given, family in zip(GIVEN, FAMILY, strict=True)]


def framed(title, body):
    menu = "".join(f'<li><a href="/{word.lower()}/">{word}</a>' for word in ("About", "News", "Contact"))
    return (
        f'<title>{title}</title><nav><ul><li><a href="/">Home</a>{menu}</ul></nav><main><h1>{title}</h1>{body}</main>'
    )


def boat(number, price=9000):
    facts = f"<p>Price: £{price + number}</p><p>Berths: {number % 4 + 2}</p><p>She lies afloat, ready for the season."
    return framed(NAMES[number], facts)


def listing(numbers):
    card = '<div class="card"><h3><a href="/boat?id={}">{}</a></h3><p>£{}</p><p>{} berths</p></div>'
    return framed("Boats for sale", "".join(card.format(n, NAMES[n], 9000 + n, n % 4 + 2) for n in numbers))


def listings(numbers):
    """The same boat is featured on each."""
    starts = enumerate(range(1, len(numbers), 4))
    return {f"{SHOP}stock/{NAMES[at]}".replace(" ", ""): listing([numbers[0], *numbers[n : n + 4]]) for at, n in starts}


def shop():
    """The last boats have only their rows."""
    return listings(range(len(NAMES) - 3)) | {f"{SHOP}boat?id={n}": boat(n) for n in range(len(NAMES) - 12)}


def department():
    def folder(name):
        return f"people/{name.split()[1].lower()}/"

    def cards(people):
        card = '<div class="card"><h3><a href="/{}">{}</a></h3><p>PhD student</p><p>{}@soil.example</p></div>'
        return "".join(card.format(folder(name), name, name.split()[1].lower()) for name in people)

    front = "<p>We are a research group at the University of Otago. Our research is on soil.</p>"
    pages = {
        DEPARTMENT: framed("Soil Sensing Lab", f'{front}<a href="/people/">People</a>'),
        f"{DEPARTMENT}people/": framed("People", f'<h2>Members</h2>{cards(PEOPLE[:5])}<a href="staff.html">More</a>'),
        f"{DEPARTMENT}people/staff.html": framed("People", f"<h2>Members</h2>{cards(PEOPLE[5:])}"),
    }
    for name in PEOPLE:
        about = '<p>I am a PhD student at the University of Otago.</p><a href="contact.html">Contact</a>'
        pages[DEPARTMENT + folder(name)] = f"<title>{name}</title><h1>{name}</h1>{about}"
        contact = (
            f'<title>Contact</title><h1>Contact</h1><p>Phone: +64 3 479 70{PEOPLE.index(name):02}<a href="./">Home</a>'
        )
        pages[f"{DEPARTMENT}{folder(name)}contact.html"] = contact
    return pages


def conference():
    """One whole, whose parts lie in one flat folder."""
    home = f"{DEPARTMENT}soilsense2027/"
    own = {url: page for url, page in demo_pages().items() if url.startswith(home)}
    talks = {
        f"{home}talk-{bird.lower()}.html": f'<title>On the {bird}</title><p>A talk on the {bird}.<a href="./">Home</a>'
        for bird in (name.replace(" ", "") for name in NAMES[:16])
    }
    return own | talks


def flat_folder():
    """One whole without a folder of its own, among other pages."""
    moved = {url.replace("soilsense2027/", "events/"): page for url, page in conference().items()}
    moved[f"{DEPARTMENT}events/workshop.html"] = moved.pop(f"{DEPARTMENT}events/")
    return {
        url: re.sub(r'href="(\./|index\.html)"', 'href="workshop.html"', page) if "talk-" not in url else page
        for url, page in moved.items()
    }


@pytest.fixture
def small_shards(monkeypatch):
    return lambda pages=6: monkeypatch.setattr(partitioning, "SHARD_PAGES", pages)


@pytest.fixture
def boats(tmp_path):
    (tmp_path / "boats.yaml").write_text(json.dumps(BOATS))
    return {"domain": tmp_path / "boats.yaml", "workers": 1}


@pytest.fixture
def pages_settled(monkeypatch):
    """The URLs of each shard that is settled."""
    seen = []

    def watched(domain, task):
        seen.append([page.url for page in task.pages])
        return hosts.settle_shard(domain, task)

    monkeypatch.setattr(passes, "settle_shard", watched)
    return seen


def rows_of(db, table, *columns):
    own = metadata.tables[table]
    with Database(db) as database, database.connect() as connection:
        return sorted(map(tuple, connection.execute(select(*(own.c[name] for name in columns)))), key=str)


def things(db):
    """Each entity's values and pages, each page's verdict, and the host's counts."""

    def plain(value):
        if isinstance(value, list):
            return sorted(map(plain, value), key=str)
        return {name: plain(held) for name, held in sorted(value.items())} if isinstance(value, dict) else value

    return {
        "entities": plain(list(map(list, rows_of(db, "entities", "cls", "name", "pages", "slots")))),
        "pages": rows_of(db, "verdicts", "url", "role", "cls", "whole", "mention"),
        "coverage": rows_of(db, "coverage", "host", "now"),
        "messages": plain([list(row) for row in rows_of(db, "messages", "kind", "content")]),
    }


def everything(db):
    """Also what may depend on where the cuts are."""
    return things(db) | {
        "probabilities": rows_of(db, "entities", "name", "confidence", "probabilities"),
        "scores": rows_of(db, "verdicts", "url", "score", "reasons"),
        "shards": rows_of(db, "shards", "name", "starts"),
        "mentions": rows_of(db, "mentions", "key", "shard"),
        "notes": rows_of(db, "notes", "kind", "target"),
    }


def judge(gathered, judgement, *arguments):
    with Database(gathered.db, "write") as database:
        return judgement(database, *arguments)


def by_name(gathered, cls):
    return {row["name"]: row for row in gathered.rows(cls)}


@pytest.mark.parametrize("site", [shop, department, conference, flat_folder])
def test_a_host_gives_the_same_things_cut_and_uncut(tmp_path, any_db, small_shards, boats, site):
    options, archive = boats if site is shop else {"workers": 1}, write_archive(tmp_path, site())
    ontocrawl.gather(archive, db=tmp_path / "uncut.db", **options)
    small_shards()
    ontocrawl.gather(archive, db=any_db, **options)
    assert len(rows_of(any_db, "shards", "name")) > 4
    assert len(rows_of(any_db, "entities", "id")) > {shop: 30, department: 10}.get(site, 3)
    assert things(any_db) == things(tmp_path / "uncut.db")


@pytest.mark.parametrize("site", [shop, department, conference, flat_folder])
def test_pages_in_any_order_give_what_all_at_once_give(tmp_path, small_shards, boats, site):
    small_shards()
    options, pages = boats if site is shop else {"workers": 1}, list(site().items())
    at_once, piecemeal = Gathered(tmp_path, "a.db").add(dict(pages), **options), Gathered(tmp_path, "b.db")
    random.Random(7).shuffle(pages)
    for start in range(0, len(pages), 5):
        piecemeal.add(dict(pages[start : start + 5]), **options)
    assert everything(piecemeal.db) == everything(at_once.db)


def test_edited_pages_give_what_they_would_have_given_at_first(tmp_path, small_shards):
    small_shards()
    pages, edited = department(), Gathered(tmp_path, "a.db").add(department(), workers=1)
    for path, old, new in [
        ("people/", "novak@", "martha@"),
        ("people/staff.html", "Judith Adler", "Judith Q. Adler"),
        ("people/brandt/", "a PhD student", "a postdoc"),
        ("", "Otago", "Bern"),
    ]:
        pages[DEPARTMENT + path] = pages[DEPARTMENT + path].replace(old, new)
        edited.add({DEPARTMENT + path: pages[DEPARTMENT + path]}, workers=1)
    assert by_name(edited, "person")["Martha Novak"]["email"] == "martha@soil.example"
    assert everything(edited.db) == everything(Gathered(tmp_path, "b.db").add(pages, workers=1).db)


def test_no_shard_outgrows_its_bound_and_no_small_folder_is_cut(tmp_path, small_shards, pages_settled):
    small_shards()
    Gathered(tmp_path).add(department(), workers=1)
    assert max(map(len, pages_settled)) <= 6
    assert sorted(url for shard in pages_settled for url in shard) == sorted(department())
    for shard in pages_settled:
        assert all(url.removesuffix("contact.html") in shard for url in shard)


def test_a_trained_page_model_gets_the_whole_host(tmp_path, small_shards, boats, pages_settled):
    small_shards()
    gathered, labels = Gathered(tmp_path).add(shop(), **boats), tmp_path / "labels.csv"
    labels.write_text("url,class\n" + "".join(f"{url},{'boat' if 'boat?id' in url else 'none'}\n" for url in shop()))
    gathered.run("train", "--labels", str(labels), "--domain", str(boats["domain"]), "--out", str(tmp_path / "taught"))
    pages_settled.clear()
    ontocrawl.reread(gathered.db, domain=tmp_path / "taught", workers=1)
    assert set(map(len, pages_settled)) == {len(shop())}
    assert rows_of(gathered.db, "shards", "name") == []


def test_a_change_settles_only_the_shards_that_it_concerns(tmp_path, small_shards, boats, pages_settled):
    small_shards()
    gathered, url = Gathered(tmp_path).add(shop(), **boats), f"{SHOP}boat?id=7"
    pages_settled.clear()
    gathered.add({url: boat(7, 5000)}, **boats)
    assert [url in shard for shard in pages_settled] == [True]
    assert by_name(gathered, "boat")[NAMES[7]]["price"] == 5007

    url, page = next(iter(shop().items()))
    gathered.add({url: page.replace("£9001", "£8001")}, **boats)
    judge(gathered, correct, by_name(gathered, "boat")[NAMES[30]]["id"], "berths", "9")
    assert len(pages_settled) == 3


def test_a_change_settles_another_host_only_where_it_has_the_same_thing(tmp_path, small_shards, boats, pages_settled):
    small_shards()
    other = "https://yachts.example/"
    pages = {f"{SHOP}boat?id={n}": boat(n) for n in range(24)}
    pages |= {f"{other}{NAMES[n].replace(' ', '')}": boat(n).replace("afloat", "ashore") for n in range(24)}
    gathered = Gathered(tmp_path).add(pages, **boats)
    pages_settled.clear()
    judge(gathered, correct, f"{SHOP}boat?id=7", "berths", "9")
    assert [other + NAMES[7].replace(" ", "") in shard for shard in pages_settled if other in shard[0]] == [True]


def test_a_list_that_links_by_way_of_a_redirect_is_heard_whenever_that_is_found(tmp_path, small_shards):
    small_shards(2)
    pages = {url.replace(DEPARTMENT, "/"): html for url, html in department().items()}
    pages["/people/staff.html"] = pages["/people/staff.html"].replace("/people/adler/", "/go/adler")
    at_once, later = tmp_path / "at_once.db", tmp_path / "later.db"
    with closing(Site(pages | {"/go/adler": redirect("/people/adler/")})) as site:
        seeds, options = [site.url + path for path in pages], {"delay": 0, "workers": 1}
        ontocrawl.gather(*seeds, db=at_once, **options)
        ontocrawl.gather(*seeds, db=later, exclude="/go/", **options)
        assert everything(later)["notes"] != everything(at_once)["notes"]
        ontocrawl.gather(site.url + "/go/adler", db=later, **options)
    assert everything(later)["notes"] == everything(at_once)["notes"]


def test_news_on_the_front_page_leaves_the_shards_below_alone(tmp_path, small_shards, pages_settled):
    small_shards()
    gathered = Gathered(tmp_path).add(department(), workers=1)
    pages_settled.clear()
    gathered.add(
        {DEPARTMENT: department()[DEPARTMENT].replace("</main>", "<p>The kettle is mended.</main>")}, workers=1
    )
    assert [DEPARTMENT in shard for shard in pages_settled] == [True]


def test_ids_judgements_and_the_past_outlast_cutting_and_merging(tmp_path, small_shards, boats):
    small_shards(12)
    pages = list(shop().items())
    first, replaced = dict(pages[6:16]), f"{SHOP}boat?id=3"
    gathered = Gathered(tmp_path).add(first, **boats).add({replaced: boat(35)}, **boats)
    judge(gathered, correct, by_name(gathered, "boat")[NAMES[2]]["id"], "berths", "9")
    judge(gathered, correct, by_name(gathered, "boat")[NAMES[30]]["id"], "berths", "8")
    rejection = judge(gathered, reject, by_name(gathered, "boat")[NAMES[5]]["id"])
    before, past = set(rows_of(gathered.db, "entities", "id", "name")), past_keys(gathered)
    assert past
    assert not rows_of(gathered.db, "shards", "name")

    gathered.add(
        {f"{SHOP}more/{n}": boat(n) for n in range(8, 22)} | {f"{SHOP}boat?id={n}": boat(n) for n in (22, 23)}, **boats
    )
    assert len(rows_of(gathered.db, "shards", "name")) > 2
    for is_cut in (True, False):
        assert before <= set(rows_of(gathered.db, "entities", "id", "name"))
        assert past_keys(gathered) == past
        assert [by_name(gathered, "boat")[NAMES[n]]["berths"] for n in (2, 30)] == [9, 8]
        assert (NAMES[5] in by_name(gathered, "boat")) is not is_cut
        if is_cut:
            judge(gathered, undo, rejection.id)
            judge(gathered, forget_site, f"{SHOP}more")
    assert not any(rows_of(gathered.db, table, "host") for table in ("shards", "placements", "notes"))


def past_keys(gathered):
    return {key for key, presence in rows_of(gathered.db, "mentions", "key", "presence") if presence == "past"}


def test_a_row_keeps_its_id_and_correction_when_it_moves_to_another_shard(tmp_path, small_shards, boats, monkeypatch):
    small_shards(2)
    monkeypatch.setattr(passes, "BATCH_SHARDS", 1)
    numbers = list(range(25))
    gathered = Gathered(tmp_path).add(listings(numbers), **boats)
    judge(gathered, correct, by_name(gathered, "boat")[NAMES[3]]["id"], "berths", "9")
    before, homes = by_name(gathered, "boat"), rows_of(gathered.db, "mentions", "key", "shard")
    gathered.add(listings(numbers[::-1]), **boats)
    assert rows_of(gathered.db, "mentions", "key", "shard") != homes
    assert {name: (row["id"], row["berths"]) for name, row in by_name(gathered, "boat").items()} == {
        name: (row["id"], row["berths"]) for name, row in before.items()
    }


def test_a_thing_keeps_its_id_when_its_front_page_arrives_in_another_shard(tmp_path, small_shards):
    small_shards(3)
    pages, home = conference(), f"{DEPARTMENT}soilsense2027/"
    front = pages.pop(home)
    gathered = Gathered(tmp_path).add({url: page for url, page in pages.items() if "committee" not in url}, workers=1)
    (before,) = gathered.presented("event")
    (after,) = gathered.add({home: front}, workers=1).presented("event")
    assert (after["id"], after["pages"][0]) == (before["id"], home)


def test_a_part_follows_its_first_page_only_while_they_link_to_each_other(tmp_path, small_shards):
    small_shards(4)
    pages, home = flat_folder(), f"{DEPARTMENT}events/workshop.html"
    gathered = Gathered(tmp_path).add({url: page for url, page in pages.items() if url != home}, workers=1)
    (before,) = gathered.presented("event")
    judge(gathered, correct, before["id"], "page_limit", "99")
    (after,) = gathered.add({home: pages[home]}, workers=1).presented("event")
    assert (after["id"], after["page_limit"], after["pages"][0], len(after["pages"])) == (before["id"], 99, home, 4)

    pages[home] = pages[home].replace("venue.html", "/")
    gathered.add({home: pages[home]}, workers=1)
    fresh = Gathered(tmp_path, "fresh.db").add(pages, workers=1)
    assert rows_of(gathered.db, "placements", "sort_key", "shard") == rows_of(
        fresh.db, "placements", "sort_key", "shard"
    )
    assert gathered.roles() == fresh.roles()


def test_a_moved_page_is_one_thing_with_the_row_that_has_its_old_address(tmp_path, boats):
    pages, gathered = {"/stock": listing(range(5))} | {f"/boat?id={n}": boat(n) for n in range(5)}, Gathered(tmp_path)
    with closing(Site(pages)) as site:
        ontocrawl.gather(site.url + "/stock", db=gathered.db, delay=0, **boats)
        site.routes |= {"/boat?id=2": redirect("/yachts/puffin"), "/yachts/puffin": boat(2)}
        ontocrawl.refresh(gathered.db, delay=0, workers=1)
    assert sorted(row["name"] for row in gathered.rows("boat")) == sorted(NAMES[:5])


@pytest.mark.parametrize("shard_pages", [3, 99])
def test_no_message_or_note_tells_of_a_forgotten_person(tmp_path, small_shards, shard_pages):
    def traces():
        tables = rows_of(gathered.db, "messages", "content"), rows_of(gathered.db, "notes", "packed")
        return [row for rows in tables for row in rows if "Adler" in str(row)]

    small_shards(shard_pages)
    gathered, staff = Gathered(tmp_path).add(department(), workers=1), f"{DEPARTMENT}people/staff.html"
    assert traces()
    judge(gathered, forget_entity, by_name(gathered, "person")["Judith Adler"]["id"])
    assert traces() == []
    gathered.add({staff: department()[staff] + "<p>Welcome."}, workers=1)
    assert "Adler" not in str(rows_of(gathered.db, "messages", "content"))


def test_a_copy_goes_on_from_the_same_shards(tmp_path, any_db, small_shards):
    small_shards()
    pages = department()
    last = dict([pages.popitem()])
    gathered = Gathered(tmp_path, "a.db").add(pages, workers=1)
    copy_database(gathered.db, any_db)
    ontocrawl.gather(write_archive(tmp_path, last), db=any_db, workers=1)
    assert everything(any_db) == everything(gathered.add(last, workers=1).db)


def test_copies_in_two_shards_are_one_thing(tmp_path, small_shards, boats):
    small_shards()
    page = boat(30).replace("</main>", "".join(f"<p>Her {word} is sound.</p>" for word in NAMES) + "</main>")
    copies = {f"{SHOP}new/boat": page, f"{SHOP}boat?id=30": page.replace("</main>", "<p>Ask us.</main>")}
    gathered = Gathered(tmp_path).add(shop() | copies, **boats)
    assert [sorted(row["pages"]) for row in gathered.rows("boat") if row["name"] == NAMES[30]] == [sorted(copies)]


def test_a_list_in_another_shard_speaks_for_a_doubtful_page(tmp_path, small_shards):
    small_shards(12)
    (tmp_path / "birds.yaml").write_text("""
classes: {bird: {single_page: true}}
concepts: {wing: [wingspan], song: [song], all: [checklist]}
slots: {bird.name: {type: text, find: [{in: title}]}}
cases:
  wing: {gives: {role: content, class: bird}, text: {any: [wing]}, weight: 2}
  song: {gives: {role: content, class: bird}, text: {any: [song]}, weight: 5}
  all: {gives: {role: list, class: bird}, title: {any: [all]}, weight: 5}
""")
    birds = [name.replace(" ", "") for name in NAMES[:12]]
    pages = {f"{SHOP}birds/{name}": f"<title>{name}</title><p>{name} wingspan and song" for name in birds[2:]}
    pages |= {f"{SHOP}birds/{name}": f"<title>{name}</title><p>{name} wingspan" for name in birds[:2]}
    for start in range(1, 12, 4):
        items = "".join(f'<li><a href="/birds/{name}">{name}</a>, of the marsh' for name in birds[start : start + 4])
        pages[f"{SHOP}list{start:03}"] = f"<title>Checklist</title><ul>{items}</ul>"
    gathered = Gathered(tmp_path).add(pages, domain=tmp_path / "birds.yaml", workers=1)
    assert [gathered.roles()[f"{SHOP}birds/{name}"][1] for name in birds[:2]] == [None, "bird"]
    with ontocrawl.KnowledgeBase(gathered.db) as base:
        assert f"a list on {SHOP}list001" in base.explain(f"{SHOP}birds/{birds[1]}").verdicts[0].reasons[-1]


def test_the_parts_of_a_rejected_whole_stay_garbage_when_they_change(tmp_path, small_shards):
    small_shards()
    gathered = Gathered(tmp_path).add(conference(), workers=1)
    judge(gathered, reject, gathered.presented("event")[0]["id"])
    gathered.add({url: f"{page}<p>At noon." for url, page in list(conference().items())[-3:]}, workers=1)
    assert set(gathered.roles().values()) == {("garbage", None)}


def test_forgetting_a_whole_erases_all_its_parts(tmp_path, small_shards, monkeypatch):
    small_shards()
    monkeypatch.setattr("ontocrawl.settle.shards.exchange.MOST_CONTRIBUTIONS", 4)
    gathered = Gathered(tmp_path).add(conference(), workers=1)
    (event,) = gathered.presented("event")
    assert len(event["pages"]) == 5
    assert "committee" in " ".join(event["pages"])
    assert judge(gathered, forget_entity, event["id"]).pages == len(conference())
    assert not any(rows_of(gathered.db, table, "host") for table in ("shards", "notes", "verdicts", "coverage"))


@pytest.mark.parametrize(
    ("above", "below"),
    [("", "a/b.html"), ("a/index.de.html", "a/b"), ("a.html", "a/b/"), ("index.php", "index.php?id=4"), ("~a", "~a/b")],
)
def test_a_position_begins_with_those_above_it(above, below):
    short, long = (position_of(SHOP + path, "boats.example") for path in (above, below))
    assert long.startswith(short)
    assert long != short
