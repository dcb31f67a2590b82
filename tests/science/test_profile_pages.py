"""A group whose list has only names, and whose members each have a page."""

from gathering import Gathered

SITE = "https://nyberg.example/"
MENU = "<nav><a href=/>Home</a> <a href=/team/>Team</a> <a href=/publications/>Publications</a></nav>"
PROFILES = {
    "Karin Nyberg": ("Associate Professor", "Karin was a postdoc at Harvard University."),
    "Arjun Rao": ("PhD student", "Arjun did his MSc at Delft University of Technology."),
    "Mei Chen": ("Postdoc", "Mei got her PhD at Peking University."),
}


def test_members_have_their_pages_positions_and_no_former_institution(tmp_path):
    pages = {SITE: "<title>Nyberg Group</title><h1>Nyberg Group</h1><p>We are a research group at Lund University."}
    pages[SITE + "team/"] = "<title>Team</title><h1>Team</h1>"
    for name, (role, past) in PROFILES.items():
        url = f"{SITE}team/{name.split()[0].lower()}/"
        pages[SITE + "team/"] += f'<div><a href="{url}"><h3>{name}</h3></a></div>'
        pages[url] = f"<title>{name}</title><h1>{name}</h1><p>{role}<p>{past}"
    gathered = Gathered(tmp_path).add({url: MENU + html for url, html in pages.items()})
    (group,) = gathered.presented("organization")
    positions = {member["name"]: member["position"] for member in group["members"]}
    assert positions == {"Karin Nyberg": "faculty", "Arjun Rao": "phd", "Mei Chen": "postdoc"}
    assert [person["affiliation"] for person in gathered.presented("person")] == ["Lund University"] * 3
