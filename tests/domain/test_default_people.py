"""Names and addresses as pages write them, read by slots without rules."""

import json

import pytest

import ontocrawl

DOMAIN = """format: 1
classes:
  article: {same_as: "schema:Article"}
  book: {same_as: "schema:Book"}
slots:
  article.name: {type: title}
  article.author: {type: person_name}
  book.name: {type: title}
  book.authors: {type: person_name, many: true, same_as: "schema:author"}
"""
UNFAMILIAR = ("勅使河原宏", "闵鹿蕾", "빈지노", "نزيه قعوار", "สมชาย ใจดี", "ジョン・スミス", "ნინო ბერიძე")
THREE = ["Ida Brandt", "Lea Marin", "Omar Reyes"]

#: A headline, what stands below it or is marked up as its author, and the author.
ARTICLES = [
    *((headline, "", None) for headline in ("Victoria Sponge", "Marie Curie", "Grüne Soße", "山田錦", "김치전")),
    ("Interview with Ida Brandt", "", None),
    ("Basil Pesto", "<figure><figcaption>Basil Pesto</figcaption></figure>", None),
    ("Winter Baking", "<h2>Ginger Snaps</h2>", None),
    ("New bridge opens", "<p>Ida Brandt opened the new bridge on Monday.</p>", None),
    ("New school opens", "<p>Photo: Omar Reyes</p>", None),
    ("王者归来", "<p>黄金周</p><p>高血压</p>", None),
    ("Holly Berries", "<p>Ida Brandt · 3 May 2027</p>", "Ida Brandt"),
    ("Ida Brandt: My Year in Maps", "<p>By Ida Brandt</p>", "Ida Brandt"),
    ("Rose Petals", "<p>By Brandt, Ida</p>", "Ida Brandt"),
    ("Minze im Topf", "<p>Von Ute Kessel</p>", "Ute Kessel"),
    ("Salbei im Topf", "<p>Author: Prof. Dr. rer. nat. Jan Oster</p>", "Jan Oster"),
    ("Мята на окне", "<p>Автор Иван Петров</p>", "Иван Петров"),
    ("阳台上种紫苏", "<p>2027年5月3日 作者：王小明 来源：新华社</p>", "王小明"),
    ("阳台上种薄荷", "<p>本报记者 李华</p>", "李华"),
    ("정부 새 계획 발표", "<p>(서울) 박서연 기자 = 정부는 오늘 발표했다.</p>", "박서연"),
    ("Plum Jam", {"author": {"@type": "Person", "name": "Sally"}}, "Sally"),
    ("Fig Jam", {"author": {"@type": "Person", "name": "admin"}}, None),
    *((f"Marked up {at}", {"author": name}, name) for at, name in enumerate(UNFAMILIAR)),
    *((f"Credited {at}", f"<p>By {name}</p>", name) for at, name in enumerate(UNFAMILIAR)),
    *((f"Called {at}", f"<p><a class=author>{name}</a> 2027-05-03", name) for at, name in enumerate(UNFAMILIAR)),
    *((f"Tabled {at}", f"<table><th>Author<td>{name}</table>", name) for at, name in enumerate(UNFAMILIAR)),
]
BOOKS = [
    ("Long Dry Summer", "<p>Authors: Brandt, Ida; Reyes, Omar; Marin, Lea</p>", THREE),
    ("Salt Roads", "<h2>Authors</h2><ul><li>Brandt, Ida<li>Reyes, Omar<li>Marin, Lea</ul>", THREE),
    ("Dry Hills", "<p>Authors: Dr. med. Ida Brandt, Prof. Dr. phil. Omar Reyes und Dipl.-Psych. Lea Marin</p>", THREE),
    ("Wet Hills", "<p>Authors: 王小明、闵鹿蕾、李华</p>", ["李华", "王小明", "闵鹿蕾"]),
    ("Low Hills", "<p>Authors: राम कुमार, रवि कुमार</p>", ["रवि कुमार", "राम कुमार"]),
    ("Old Hills", "<p>Authors: أحمد الخطيب وسلمى الحسني</p>", ["أحمد الخطيب", "سلمى الحسني"]),
    ("Far Hills", "<p>Authors: 김민준·박서연</p>", ["김민준", "박서연"]),
]


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Each page's row, by its headline."""
    folder = tmp_path_factory.mktemp("people")
    for name in ("domain", "pages"):
        (folder / name).mkdir()
    (folder / "domain" / "domain.yaml").write_text(DOMAIN)
    for kind, pages in (("Article", ARTICLES), ("Book", BOOKS)):
        for at, (headline, below, _) in enumerate(pages):
            stated, body = (below, "") if isinstance(below, dict) else ({}, below)
            item = json.dumps({"@context": "https://schema.org", "@type": kind, "name": headline, **stated})
            head = f'<meta charset="utf-8"><title>{headline}</title><script type="application/ld+json">{item}</script>'
            (folder / "pages" / kind / str(at)).mkdir(parents=True)
            page = f"{head}<h1>{headline}</h1>{body}<p>It takes a deep pot and {at} sunny walls.</p>"
            (folder / "pages" / kind / str(at) / "page.html").write_text(page, encoding="utf-8")
    ontocrawl.gather(folder / "pages", domain=folder / "domain", db=folder / "people.db", workers=1)
    with ontocrawl.KnowledgeBase(folder / "people.db") as base:
        return {row["name"]: row for cls in ("article", "book") for row in base.entities(cls)}


@pytest.mark.parametrize(("headline", "author"), [(headline, author) for headline, _, author in ARTICLES])
def test_an_author_is_right_or_absent(rows, headline, author):
    assert rows[headline].get("author") == author


@pytest.mark.parametrize(("title", "authors"), [(title, authors) for title, _, authors in BOOKS])
def test_all_authors_are_found_and_nothing_else(rows, title, authors):
    assert sorted(rows[title]["authors"]) == authors
