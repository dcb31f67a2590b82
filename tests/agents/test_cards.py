"""People and projects in the layouts that sites use. Each case gives a page's body and what must be read from it."""

import pytest
from gathering import reading_of

from ontocrawl.domain import load_domain

SCIENCE = load_domain("science")
ROOT = "https://moss.example/"


def entries(body, slot, cls, path):
    reading = reading_of(f"<title>Moss Lab</title>{body}", SCIENCE, ROOT + path)
    return {c.value: c.record for c in reading.claims if (c.cls, c.slot) == (cls, slot)}


def members(body, path="people.html"):
    return entries(body, "members", "organization", path)


def projects(body):
    return entries(f"{body}<p>Our research is funded.</p>" + "<br>." * 60, "listed", "project", "projects.html")


def each(template, *rows):
    return "".join(template.format(*(row if isinstance(row, tuple) else (row,))) for row in rows)


ABOUT = "This work asks how mosses and their microbes hold water through long dry summers in the hills."
STAFF = [
    ("Marta Olsen", "Principal Investigator"),
    ("Ravi Menon", "Postdoctoral Fellow"),
    ("Laura Ricci", "PhD Student"),
    ("Peter Novak", "Lab Manager"),
]
ROLES = {"Marta Olsen": "faculty", "Ravi Menon": "postdoc", "Laura Ricci": "phd", "Peter Novak": "staff"}
CARDS = each("<div><h3>{}</h3><p>{}</p></div>", *STAFF)
FOOTER = "<footer><a href=mailto:m7@moss.example><i class=envelope></i></a> © 2026</footer>"
PEOPLE = {
    "a column each for family and given names": (
        "<h1>People</h1><table><tr><th>Surname<th>First name<th>Role"
        + each("<tr><td>{}<td>{}<td>{}", ("OLSEN", "Marta", "Professor"), ("de la Cruz", "José", "Postdoc"))
        + "</table>",
        {"Marta Olsen": "faculty", "José de la Cruz": "postdoc"},
    ),
    "family names first": (
        "<h1>People</h1><table>"
        + each("<tr><td>{}<td>Postdoc", "Olsen, Marta", "Menon, Ravi", "Ricci, Laura", "Núñez, José")
        + "</table>",
        dict.fromkeys(["Marta Olsen", "Ravi Menon", "Laura Ricci", "José Núñez"], "postdoc"),
    ),
    "cards with the role as a heading": (
        "<h1>Team</h1>"
        + each(
            "<div class=card><h2>{}</h2><h3>{}</h3></div>",
            ("Marta Olsen", "Associate Professor"),
            ("Ravi Menon", "Postdoctoral Fellow"),
            ("Qx Tlaloc", "MSc Student"),
            ("Hope Field", "Lab Manager"),
            ("Peter Novak", "Collaborator"),
        ),
        {"Marta Olsen": "faculty", "Ravi Menon": "postdoc", "Qx Tlaloc": "master", "Hope Field": "staff"},
    ),
    "the role above the name": (
        each(
            "<div class=card><p class=role>{}</p><h4>{}</h4><p>Soil Ecology</p></div>",
            ("Principal Investigator", "Marta Olsen"),
            ("PhD Student", "Ravi Menon"),
            ("Alumni", "Peter Novak"),
            ("Undergraduate", "Laura Ricci"),
        ),
        {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Peter Novak": "alumni", "Laura Ricci": "undergraduate"},
    ),
    "a past degree is no position": (
        "<h2>PhD Students</h2>"
        + each(
            "<div><h4>{}</h4><i>Research Assistant</i><ul><li>M.S. Lund University<li>B.S. Johns Hopkins</ul></div>",
            "Ravi Menon",
            "Laura Ricci",
        )
        + "<h2>Staff</h2><div><h4>Peter Novak, PhD</h4></div>",
        {"Ravi Menon": "phd", "Laura Ricci": "phd", "Peter Novak": "staff"},
    ),
    "degrees divide graduate students": (
        "<h2>Graduate Students</h2><ul><li>Ravi Menon (PhD)<li>Laura Ricci (MS)<li>Peter Novak</ul>",
        {"Ravi Menon": "phd", "Laura Ricci": "master", "Peter Novak": "phd"},
    ),
    "a table with advisers and awards": (
        "<h2>Alumni</h2><table><tr><th>Name<th>Advisor<th>Awards<th>Now"
        + each(
            "<tr><td>{}<td>{}<td>-<td>{}",
            ("Ravi Menon", "Anna Berg", "Morgan Stanley"),
            ("Laura Ricci", "David Cohen", "Jane Street"),
            ("Peter Novak", "Maria Costa", "Google"),
        )
        + "</table>",
        dict.fromkeys(["Ravi Menon", "Laura Ricci", "Peter Novak"], "alumni"),
    ),
    "a table with the role first": (
        "<table>"
        + each("<tr><td>{}<td>{}", ("Professor", "Marta Olsen"), ("Postdoc", "Ravi Menon"), ("Technician", "Ana Silva"))
        + "</table>",
        {"Marta Olsen": "faculty", "Ravi Menon": "postdoc", "Ana Silva": "staff"},
    ),
    "lists side by side": (
        "<table><tr><th>Faculty<th>PhD Students<tr><td>Marta Olsen<td>Ravi Menon<tr><td>Anna Berg<td>Ana Silva</table>",
        {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Anna Berg": "faculty", "Ana Silva": "phd"},
    ),
    "names in rows": (
        "<p><b>Postdocs:</b> Ravi Menon and Ana Silva</p><h3>Former members</h3>"
        "<p>Peter Novak (2019, now with Anna Berg), Laura Ricci (MSc), Wei Zhang</p>",
        dict.fromkeys(["Ravi Menon", "Ana Silva"], "postdoc")
        | dict.fromkeys(["Peter Novak", "Laura Ricci", "Wei Zhang"], "alumni"),
    ),
    "biographies": (
        f"<p><b>Marta Olsen</b> is a professor of botany. {ABOUT}</p>"
        f"<p><b>Ravi Menon</b> is a PhD student who is advised by Prof. Anna Berg. {ABOUT}</p>"
        f"<p><b>Ana Silva</b> joined as a postdoc in May. She was a PhD student in Porto. {ABOUT}</p>",
        {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "postdoc"},
    ),
    "alumni under headings of their own rank": (
        "<h2>PhD Students</h2><ul><li>Ravi Menon</ul><h2>Alumni</h2><h2>Postdocs</h2><ul><li>Ana Silva</ul>"
        "<h2>PhD Students</h2><ul><li>Peter Novak</ul><h2>Collaborators</h2><ul><li>Anna Berg</ul>",
        {"Ravi Menon": "phd", "Ana Silva": "alumni", "Peter Novak": "alumni"},
    ),
    "current and former within each kind": (
        "<h2>PhD Students</h2><h3>Current</h3><ul><li>Ravi Menon</ul><h3>Graduated</h3><ul><li>Ana Silva</ul>"
        "<h2>Master's Students</h2><h3>Current</h3><ul><li>Peter Novak</ul><h3>Past</h3><ul><li>Anna Berg</ul>",
        {"Ravi Menon": "phd", "Ana Silva": "alumni", "Peter Novak": "master", "Anna Berg": "alumni"},
    ),
    "former lists between current ones": (
        "<h3>PhD students</h3><p>Ravi Menon</p><h3>Former PhD students</h3><p>Ana Silva</p>"
        "<h3>Undergraduates</h3><p>Peter Novak</p>",
        {"Ravi Menon": "phd", "Ana Silva": "alumni", "Peter Novak": "undergraduate"},
    ),
    "periods": (
        "<h2>PhD students</h2><ul><li>2023 - present: Ravi Menon<li>Ana Silva (2015-2019)<li>Wei Zhang → Acme</ul>",
        {"Ravi Menon": "phd", "Ana Silva": "alumni", "Wei Zhang": "alumni"},
    ),
    "an adviser on a line of the card": (
        "<h2>PhD students</h2>"
        + each(
            "<div><h5>{}</h5><p>Co-advised with</p><p>{}</p></div>",
            ("Ravi Menon", "Anna Berg"),
            ("Ana Silva", "David Cohen"),
        ),
        {"Ravi Menon": "phd", "Ana Silva": "phd"},
    ),
    "cards within one line": (
        "<div>"
        + each(
            "<a class=p href=//{0}.example><span class=n>{1}</span> <span class=r>{2}</span></a> ",
            ("a", "Marta Olsen", "Professor"),
            ("b", "Ravi Menon", "PhD Student"),
            ("c", "Ana Silva", "Visitor"),
        )
        + "</div>",
        {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "visitor"},
    ),
    "plain lines": (
        "<p>Faculty</p><p>MARTA OLSEN</p><p>Moss Hall 12</p><p>Students</p><p>Ravi Menon 拉维</p><p>PhD candidate</p>"
        "<p>Hong Kong</p><p>Ana Silva</p><p>Master student</p><p>Google Scholar</p>",
        {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "master"},
    ),
    "the head's biography, with papers": (
        f"<h1>People</h1><h2>Marta Olsen</h2><p>Assistant Professor</p><p>{ABOUT}</p><h3>Selected publications</h3>"
        "<ul><li>Anna Berg, David Cohen, and Marta Olsen. Wet moss. 2020.<li>Maria Costa. Dry moss. 2021.</ul>"
        "<h2>Ravi Menon</h2><p>PhD Student</p><h2>Ana Silva</h2><p>Postdoc</p>",
        {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "postdoc"},
    ),
    "an opening among the cards": (
        "<h2>PhD Students</h2>"
        + each("<div class=c><h4>{}</h4><p>{}</p></div>", ("Ravi Menon", "Moss"), ("Your Name Here", "Join us"))
        + each("<div class=c><h4>{}</h4><p>{}</p></div>", ("Ana Silva", "Ferns"), ("Wei Zhang", "Lichens")),
        dict.fromkeys(["Ravi Menon", "Ana Silva", "Wei Zhang"], "phd"),
    ),
    "an invitation above the list": (
        "<h1>Group members</h1><p><b>We are hiring PhD students and postdocs</b> (see openings)</p>"
        "<p>Jump to <a href=#s>staff</a>, <a href=#a>alumni</a>.</p>"
        + each(
            "<div><h4>{}</h4><i>{}</i></div>", ("Marta Olsen", "Professor"), ("Ravi Menon", "PhD Student, since 2021")
        ),
        {"Marta Olsen": "faculty", "Ravi Menon": "phd"},
    ),
    "roles in the row below the names": (
        "<table><tr><td>Ravi Menon<td>Ana Silva<tr><td>PhD Student<td>Postdoc"
        "<tr><td>Wei Zhang<td>Anna Berg<tr><td>MS Student<td>Lecturer</table>",
        {"Ravi Menon": "phd", "Ana Silva": "postdoc", "Wei Zhang": "master", "Anna Berg": "faculty"},
    ),
    "labelled fields": (
        each("<div><p>Name: {}</p><p>Position: {}</p></div>", ("Ravi Menon", "PhD student"), ("Ana Silva", "Engineer")),
        {"Ravi Menon": "phd", "Ana Silva": "staff"},
    ),
    "a career below the name": (
        "<h2>Director</h2><div><h3>Wei Zhang, Ph.D.</h3><p>Education</p><p>Postdoc, Johns Hopkins</p></div>"
        "<h2>Post Doctoral Researchers</h2><div><h3>Ana Silva, M.Sc.</h3></div><h2>Students</h2>",
        {"Wei Zhang": "faculty", "Ana Silva": "postdoc"},
    ),
    "a group named like another list": (
        "<h1>Machine Teaching and Life Lab</h1><ul><li>Marta Olsen, professor<li>Ravi Menon, postdoc</ul>",
        {"Marta Olsen": "faculty", "Ravi Menon": "postdoc"},
    ),
    "sentences": (
        "<p>The present members of our effort include Ravi Menon, Ana Silva and Wei Zhang. We thank Anna Berg.</p>"
        "<p>Former students are Peter Novak and Laura Ricci.</p>",
        dict.fromkeys(["Ravi Menon", "Ana Silva", "Wei Zhang"])
        | dict.fromkeys(["Peter Novak", "Laura Ricci"], "alumni"),
    ),
    "names written in other ways": (
        "<h2>Faculty</h2><ul><li>Assist. Prof. Marta Olsen<li>Lee, Min Ho<li>张伟 (Wei Zhang)</ul>"
        "<h2>博士生</h2><ul><li>李明华<li>김하늘</ul>",
        dict.fromkeys(["Marta Olsen", "Min Ho Lee", "Wei Zhang"], "faculty")
        | dict.fromkeys(["李明华", "김하늘"], "phd"),
    ),
    "tabs": (
        "<ul class=tabs><li><a href=#a>Faculty</a><li><a href=#b>Alumni</a><li><a href=#c>Collaborators</a></ul>"
        + each("<div><h4>{}</h4><i>{}</i></div>", ("Marta Olsen", "Professor"), ("Ravi Menon", "PhD Student")),
        {"Marta Olsen": "faculty", "Ravi Menon": "phd"},
    ),
    "alumni by year and kind, in bold": (
        "<p><b>Postdocs</b></p><p>Ravi Menon</p><p><b>Alumni</b></p><p><b>2021</b></p><p>Ana Silva, PhD student</p>"
        "<p><i>Undergraduates</i></p><p>Wei Zhang</p>",
        {"Ravi Menon": "postdoc", "Ana Silva": "alumni", "Wei Zhang": "alumni"},
    ),
    "a flat run of headings and roles": (each("<h3>{}</h3><p>{}</p>", *STAFF) + FOOTER, ROLES),
    "a flat run with the role first": (each("<p>{1}</p><p><b>{0}</b></p><p>Works on moss</p>", *STAFF), ROLES),
    "the role opens the line": (each("<li>{1}, {0}</li>", *STAFF), ROLES),
    "a name cut into elements": (
        each("<p><span>{}</span><span>{}</span></p><p>{}</p>", *((name[:-2], name[-2:], role) for name, role in STAFF)),
        ROLES,
    ),
    "people who introduce themselves": (each("<p>Hi! I'm {}, a {} who likes moss and long walks.</p>", *STAFF), ROLES),
    "the present after a career": (
        each("<h3>{}</h3><p>She completed an undergraduate degree at Duke, and is now a {} here.</p>", *STAFF),
        ROLES,
    ),
    "a paragraph with a name on each line": (
        "<h2>Faculty</h2><p>Marta Olsen<h2>PhD students</h2><p>Ravi Menon<br>Laura Ricci<br>Anna Berg"
        "<h2>Alumni</h2><p>Peter Novak",
        {"Marta Olsen": "faculty", "Peter Novak": "alumni"}
        | dict.fromkeys(["Ravi Menon", "Laura Ricci", "Anna Berg"], "phd"),
    ),
    "a title before an unfamiliar name is no label": (
        each("<h3>Professor {}</h3><p>Soil ecology</p>", "Marta Olsen", "Hivina Dorzani", "Stivan Menezes"),
        dict.fromkeys(["Marta Olsen", "Hivina Dorzani", "Stivan Menezes"], "faculty"),
    ),
    "filters are no labels": (
        "<div><button>All</button> <button>Faculty</button> <button>Alumni</button></div>" + CARDS,
        ROLES,
    ),
    "a tab labels its pane": (
        "<ul class=nav><li><a href=#a>Current</a><li><a href=#b>Alumni</a></ul>"
        f"<div id=a>{CARDS}</div><div id=b><div><h3>Anna Berg</h3><p>PhD Student</p></div></div>",
        ROLES | {"Anna Berg": "alumni"},
    ),
    "alumni with their years and employers": (
        f"{CARDS}<h2>Alumni</h2><p>2020-24, Anna Berg (PhD)<p>Sara Lind - Morgan Stanley",
        ROLES | {"Anna Berg": "alumni", "Sara Lind": "alumni"},
    ),
    "a cell labels only its own rows": (
        "<table><tr><td>Professor<td>Marta Olsen<tr><td><td>Anna Berg<tr><td>Year 2<td>Laura Ricci</table>",
        {"Marta Olsen": "faculty", "Anna Berg": "faculty", "Laura Ricci": None},
    ),
}


@pytest.mark.parametrize(("body", "expected"), PEOPLE.values(), ids=PEOPLE)
def test_members_and_their_positions(body, expected):
    assert {name: record["position"] for name, record in members(body).items()} == expected


def test_a_front_page_gives_only_its_section_of_people():
    body = (
        "<h1>Moss Lab</h1><p>Our lab does research on moss at the university, led by Prof. Marta Olsen.</p>"
        "<h2>News</h2><ul><li>Anna Berg visited us.</ul><h2>Meet the team</h2>"
        + each("<div><h3>{}</h3><p>PhD student</p></div>", "Ravi Menon", "Ana Silva")
        + "<h2>Seminar</h2><ul><li>David Cohen<li>Maria Costa</ul>"
    )
    found = {name: record["position"] for name, record in members(body, "").items()}
    assert found == {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "phd"}


def test_a_section_runs_on_through_its_subtitle_and_its_cards():
    body = "<h1>Moss Lab</h1><p>Our lab does research.</p><h5>Our team</h5><h2>Bright minds in damp places</h2>" + each(
        "<div><h2>{}</h2><h2>{}</h2></div>", ("Marta Olsen", "Professor"), ("Ravi Menon", "MS Student")
    )
    assert list(members(body, "")) == ["Marta Olsen", "Ravi Menon"]


@pytest.mark.parametrize("card", ["<div>{}</div>", "{}"], ids=["boxed", "flat"])
def test_icons_and_pictures_go_with_their_own_card(card):
    template = card.format(
        "<a href=/p/{0}><img src=x></a><h3>{1}</h3><p>Tel. +44 20 7946 000{0}, fax +44 20 7946 0999</p>"
        "<p><a href=mailto:u{0}@moss.example><i class=envelope></i></a><a href=https://github.com/u{0}><i></i></a></p>"
    )
    found = members("<h1>People</h1>" + each(template, (1, "Ravi Menon"), (2, "Ana Silva"), (3, "Wei Zhang")))
    assert [(r["email"], r["phone"], r["homepage"]) for r in found.values()] == [
        (f"u{n}@moss.example", f"+44 20 7946 000{n}", f"{ROOT}p/{n}") for n in (1, 2, 3)
    ]


@pytest.mark.parametrize("path", ["folks/", "p3.html"])
def test_names_with_their_roles_are_a_list_on_a_page_of_any_name(path):
    menu = "<nav><a href=/>Home</a> <a href=/research/>Research</a></nav>"
    assert reading_of(f"<title>Moss Lab</title>{menu}{CARDS}", SCIENCE, ROOT + path).verdict.role == "list"
    assert {name: record["position"] for name, record in members(CARDS, path).items()} == ROLES


@pytest.mark.parametrize(
    "body",
    [
        each("<p>{} ({})</p>", *STAFF) + FOOTER,
        each("<p>{} ({})</p>", *STAFF[:-1]) + "<p>Peter Novak, info@moss.example",
        each("<p>{} ({}), desk7@moss.example</p>", *STAFF),
    ],
    ids=["in the footer", "an office's", "shared"],
)
def test_a_member_does_not_get_the_sites_address(body):
    assert {name: record["email"] for name, record in members(body).items()} == dict.fromkeys(ROLES)


def test_a_home_page_is_not_the_advisers_or_a_profile():
    found = members(
        "<ul><li>Ravi Menon (with <a href=https://berg.example/>Anna Berg</a>), ravi [at] moss [dot] edu"
        "<li>Ana Silva <a href=https://scholar.example/asilva>Scholar</a> <a href=https://a.example/>Website</a></ul>"
    )
    assert [(r["email"], r["homepage"]) for r in found.values()] == [
        ("ravi@moss.edu", None),
        (None, "https://a.example/"),
    ]


TITLES = ["Peat Atlas", "DRYAD", "Water in moss cushions"]
PROJECTS = {
    "headings": each(f"<h2>{{}}</h2><p>{ABOUT}</p><h3>Publications</h3><ul><li><a href=/x>Wet moss</a></ul>", *TITLES),
    "headings under themes": f"<h2>Bogs</h2><p>{ABOUT}</p>"
    + each(f"<h3>{{}}</h3><p>{ABOUT}</p>", *TITLES[:2])
    + f"<h2>Rocks</h2><p>{ABOUT}</p><h3>{TITLES[2]}</h3><p>{ABOUT}</p>",
    "cards in categories": "<a href=#w><h2 class=category>work</h2></a>"
    + each("<a href='/p/{0}'><div><h2 class=card-title>{0}</h2><p>on moss</p></div></a>", *TITLES[:2])
    + "<a href=#f><h2 class=category>fun</h2></a>"
    + each("<a href='/p/{0}'><div><h2 class=card-title>{0}</h2><p>on moss</p></div></a>", TITLES[2]),
    "bold openings": each(f"<p><b>{{}}:</b> {ABOUT}</p><p><b>Funding:</b> a trust</p>", *TITLES),
    "links under labels": "<h2>Current projects</h2><ul>"
    + each("<li><a href='/{0}'>{0}</a>", *TITLES[:2])
    + f"</ul><h2>Past projects</h2><ul><li>{TITLES[2]} (2011-2014)</ul><h2>Sponsors</h2><ul><li><a href=/t>Acme</a>",
    "items with descriptions": "<ul>" + each(f"<li>{{}} - {ABOUT}", *TITLES) + "</ul>",
    "a table": "<table><tr><th>Years<th>Title<th>Funder"
    + each("<tr><td>2020-2023<td>{}<td>Moss Trust", *TITLES)
    + "</table>",
    "headings with their papers": each(
        f"<h3>{{0}}</h3><p>{ABOUT}</p><ul><li><a href=/a>On {{0}} in rain</a>. A. Berg, D. Cohen. Bryology, 2020."
        "<li><a href=/b>On {0} in snow</a>. M. Costa. Bryology, 2021.</ul>",
        *TITLES,
    ),
    "grants": "<ol>" + each("<li>{}, funded by a trust, 2021-2024, $500,000", *TITLES) + "</ol>",
    "labelled titles": each(f"<p><b>Title:</b> {{}}<br><b>Abstract:</b> {ABOUT}</p>", *TITLES),
    "plain lines": each(f"<p>{{}}</p><p>{ABOUT}</p>", *TITLES),
    "tiles": each(
        f"<div class=tile><a href='/{{0}}'><img></a><div class=t>{{0}}</div><div>{ABOUT}</div></div>", *TITLES
    ),
}


@pytest.mark.parametrize("body", PROJECTS.values(), ids=PROJECTS)
def test_projects(body):
    assert list(projects(f"<h1>Projects</h1>{body}")) == TITLES


def test_a_project_has_its_link_and_people():
    found = projects(
        f"<h2>Peat Atlas</h2><p>{ABOUT} See Anna Berg's book.</p><p>People: Ravi Menon, Wen Zhao</p>"
        f"<p><a href=/a.pdf>Paper</a> <a href=/atlas/>Project page</a></p><h2>DRYAD</h2><p>{ABOUT}</p>"
    )
    assert found == {
        "Peat Atlas": {"homepage": f"{ROOT}atlas/", "members": ["Ravi Menon", "Wen Zhao"]},
        "DRYAD": {"homepage": None, "members": None},
    }


def test_names_with_vowel_marks_and_long_particles_stay_whole():
    names = ["राहुल शर्मा", "นภา ศรีสุข", "Maria della Rosa", "Ida Brandt", "Omar Reyes"]
    about = "University of Leeds, Faculty of Engineering, School of Civil Engineering, Leeds, United Kingdom"
    body = "<h2>PhD students</h2><ul>" + "".join(f"<li>{name}, {about}" for name in names) + "</ul>"
    assert list(members(body)) == names


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Oyelaran Adewumi<br>Tenzin Norbu<br>Maria Costa", ["Oyelaran Adewumi", "Tenzin Norbu", "Maria Costa"]),
        ("Peter Quill<br>Maria Costa", ["Peter Quill", "Maria Costa"]),
        ("Peter Quill<br>Goldman Sachs", ["Peter Quill"]),
        ("Peter Quill<br>Carnegie Mellon<br>Palo Alto", ["Peter Quill"]),
    ],
)
def test_each_name_in_a_paragraph_is_a_member_but_no_employer(lines, names):
    body = f"<h2>Faculty</h2><p>Marta Olsen<h2>PhD students</h2><p>{lines}<h2>Alumni</h2><p>Anna Berg"
    assert list(members(body)) == ["Marta Olsen", *names, "Anna Berg"]
