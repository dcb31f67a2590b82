"""A site's lists fill the relations of the thing around them, and lead to the pages of their entries."""

from gathering import Gathered, names

ROOT = "https://moss.example/"
MENU = "<nav><a href=/>Home</a> <a href=/people.html>People</a> <a href=/projects.html>Projects</a></nav>"
LAB = f"<title>Moss Lab</title>{MENU}<h1>Moss Lab</h1><p>Our lab does research on moss at the University of Bergen.</p>"
ABOUT = "<p>This research asks how mosses and their microbes hold water through long dry summers in the hills.</p>"
STUDENTS = "<h2>PhD Students</h2><ul><li>{}<li>Ana Silva</ul><h2>Collaborators</h2><ul><li>Anna Berg</ul>"


def profile(name, position, more=""):
    return f"<title>{name}</title>{MENU}<h1>{name}</h1><p>I am a {position} at the University of Bergen. {more}</p>"


def people(entry="Ravi Menon"):
    return f"<title>People</title>{MENU}{STUDENTS.format(entry)}"


def positions(group):
    return {member["name"]: member["position"] for member in group["members"]}


def person(base, name):
    (row,) = (row for row in base.rows("person") if row["name"] == name)
    return row


def test_a_list_stays_a_list_and_fills_its_group(tmp_path):
    alumni = f"<title>Alumni</title>{MENU}<ul><li>Peter Novak<li>Ana Silva<li>Laura Ricci</ul>"
    pages = {ROOT: LAB, f"{ROOT}people.html": people("Ravi Menon, ravi@moss.example"), f"{ROOT}alumni.html": alumni}
    base = Gathered(tmp_path).add(pages)
    (group,) = base.rows("organization")
    assert base.roles()[f"{ROOT}people.html"] == ("list", "person")
    assert positions(group) == {
        "Ravi Menon": "phd",
        "Ana Silva": "phd",
        "Peter Novak": "alumni",
        "Laura Ricci": "alumni",
    }
    assert all(set(member) == {"id", "name", "position"} for member in group["members"])
    ravi = person(base, "Ravi Menon")
    assert (ravi["email"], names(ravi["member_of"])) == ("ravi@moss.example", ["Moss Lab"])


def test_a_home_page_is_found_by_its_link_or_by_its_name(tmp_path):
    pages = {
        ROOT: LAB,
        f"{ROOT}people.html": people("<a href=/people/rm.html>Ravi Menon</a>"),
        f"{ROOT}people/rm.html": profile("Ravindra Menon", "PhD student"),
        f"{ROOT}people/as.html": profile("Ana Silva", "PhD student"),
    }
    base = Gathered(tmp_path).add(pages)
    rows = {row["id"]: row for row in base.rows("person")}
    homes = [rows[member["id"]]["homepage"] for member in base.rows("organization")[0]["members"]]
    assert homes == [f"{ROOT}people/rm.html", f"{ROOT}people/as.html"]


def test_the_list_names_a_home_page_beyond_the_profile(tmp_path):
    pages = {
        ROOT: LAB,
        f"{ROOT}people.html": people("<a href=https://ravi.example/>Ravi Menon</a>"),
        f"{ROOT}people/rm.html": profile("Ravi Menon", "PhD student"),
    }
    ravi = person(Gathered(tmp_path).add(pages), "Ravi Menon")
    assert (ravi["homepage"], ravi["pages"]) == ("https://ravi.example/", [f"{ROOT}people/rm.html"])


def test_a_professors_students_make_a_group(tmp_path):
    base = Gathered(tmp_path).add({ROOT: profile("Marta Olsen", "professor"), f"{ROOT}people.html": people()})
    (group,) = base.rows("organization")
    assert group["name"] == "Marta Olsen's group"
    assert positions(group) == {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "phd"}
    assert person(base, "Marta Olsen")["pages"] == [ROOT]
    assert group["institution"] == person(base, "Ravi Menon")["affiliation"] == "University of Bergen"


def test_only_a_professors_front_page_implies_a_group(tmp_path):
    students = STUDENTS.format("Ravi Menon")
    pages = {
        ROOT: profile("Marta Olsen", "professor") + students,
        "https://novak.example/": profile("Peter Novak", "postdoc") + students,
    }
    assert names(Gathered(tmp_path).add(pages).rows("organization")) == ["Marta Olsen's group"]


def test_a_project_has_its_page_and_its_own_people(tmp_path):
    listing = f"<h1>Projects</h1><h2><a href=/projects/atlas/>Peat Atlas</a></h2>{ABOUT}<h2>DRYAD</h2>{ABOUT}"
    pages = {
        ROOT: LAB,
        f"{ROOT}people.html": people(),
        f"{ROOT}projects.html": f"<title>Projects</title>{MENU}{listing}",
        f"{ROOT}projects/atlas/": f"<h1>Mapping the bogs</h1>{ABOUT * 2}<a href=team.html>Team</a>",
        f"{ROOT}projects/atlas/team.html": "<h1>Team</h1><ul><li>Ravi Menon<li>Wei Zhang<li>Laura Ricci</ul>",
    }
    base = Gathered(tmp_path).add(pages)
    found = {row["name"]: (row["pages"], names(row["members"])) for row in base.rows("project")}
    assert found == {
        "Peat Atlas": ([f"{ROOT}projects/atlas/"], ["Ravi Menon", "Wei Zhang", "Laura Ricci"]),
        "DRYAD": ([], []),
    }
    assert list(positions(base.rows("organization")[0])) == ["Ravi Menon", "Ana Silva"]
    assert names(person(base, "Ravi Menon")["works_on"]) == ["Peat Atlas"]


def test_a_site_of_one_page_that_never_calls_itself_a_group(tmp_path):
    front = (
        "<title>Bryonet</title><h2>People</h2><p>Marta Olsen, professor<p>Ravi Menon, postdoc<p>Ana Silva, PhD student"
    )
    (group,) = Gathered(tmp_path).add({ROOT: front}).rows("organization")
    assert positions(group) == {"Marta Olsen": "faculty", "Ravi Menon": "postdoc", "Ana Silva": "phd"}


def test_an_events_team_is_no_group(tmp_path):
    front = (
        f"<title>MOSS 2027 Workshop</title>{MENU}<h1>Third Workshop on Moss</h1><p>June 3-5, 2027, Bergen, Norway</p>"
        "<h2>Call for papers</h2><p>Submission deadline: March 1, 2027</p>"
    )
    base = Gathered(tmp_path).add({ROOT: front, f"{ROOT}people.html": people("Marta Olsen, professor")})
    assert (len(base.rows("event")), base.rows("organization")) == (1, [])


def test_a_group_without_a_list_has_the_people_of_its_site(tmp_path):
    pages = {
        ROOT: LAB,
        f"{ROOT}people/rm.html": profile("Ravi Menon", "PhD student"),
        f"{ROOT}people/mo.html": profile("Marta Olsen", "professor"),
    }
    (group,) = Gathered(tmp_path).add(pages).rows("organization")
    assert positions(group) == {"Marta Olsen": "faculty", "Ravi Menon": "phd"}


def test_the_head_on_the_front_page_and_the_others_on_a_further_one(tmp_path):
    front = f"{LAB}<p>The lab is led by Marta Olsen.</p><a href=/who.html>Who</a>"
    pages = {ROOT: front, f"{ROOT}who.html": f"{MENU}<h1>Bryonauts</h1>{ABOUT}{STUDENTS.format('Ravi Menon')}"}
    (group,) = Gathered(tmp_path).add(pages).rows("organization")
    assert positions(group) == {"Marta Olsen": "faculty", "Ravi Menon": "phd", "Ana Silva": "phd"}


def test_a_firm_and_its_staff_in_another_domain(tmp_path):
    (folder := tmp_path / "firms").mkdir()
    (folder / "domain.yaml").write_text(
        """
classes: {firm: {}, person: {}}
concepts: {our_people: [people], clients: [clients], partner: [partner], associate: [associate], former: [retired]}
slots:
  firm.name: {type: title, find: [{in: title}]}
  person.name: {type: person_name}
  person.email: {type: email}
  firm.staff:
    type: person
    many: true
    also_on: [list]
    record: {grade: choice, email: email}
    other_lists: [clients]
    cards: {choices: {partner: partner, associate: associate, retired: former}, past: retired}
    find: [{list_under: our_people}]
cases:
  front: {gives: {role: content, class: firm}, page: {front: true}}
  people: {gives: {role: list, class: person}, name: {any: [our_people]}}
"""
    )
    staff = (
        "<h2>Partners</h2><p>Marta Olsen, mo@moss.example<h2>Retired partners</h2><p>Ana Silva"
        "<h2>Clients</h2><p>Anna Berg"
    )
    base = Gathered(tmp_path).add({ROOT: f"<title>Olsen Law</title>{MENU}", f"{ROOT}people.html": staff}, domain=folder)
    (firm,) = base.rows("firm")
    assert [(one["name"], one["grade"]) for one in firm["staff"]] == [
        ("Marta Olsen", "partner"),
        ("Ana Silva", "retired"),
    ]
    assert person(base, "Marta Olsen")["email"] == "mo@moss.example"


def test_a_profile_makes_a_member_unless_a_list_has_the_name(tmp_path):
    head = f"<title>Moss Lab</title>{MENU}<h1>Principal Investigator</h1><h2>Marta Olsen</h2><p>Associate Professor"
    pages = {
        ROOT: LAB,
        f"{ROOT}people.html": people() + "<h2>Alumni</h2><ul><li>Peter J. Novak</ul>",
        f"{ROOT}principal-investigator.html": f"{head}<h2>Education</h2><p>PhD, Duke University, 2005",
        f"{ROOT}people/novak.html": profile("Peter Novak", "postdoc"),
    }
    (group,) = Gathered(tmp_path).add(pages).rows("organization")
    assert sorted(positions(group).values()) == ["alumni", "faculty", "phd", "phd"]
    assert positions(group)["Marta Olsen"] == "faculty"


def test_a_front_that_says_little_is_a_groups_if_it_links_to_a_list_of_members(tmp_path):
    front = f"<title>Moss Lab</title>{MENU}<p>Bogs, fens and the water in them.</p>"
    base = Gathered(tmp_path).add({ROOT: front, f"{ROOT}people.html": people()})
    assert base.roles()[ROOT] == ("content", "organization")
