import json

import in_process
from gathering import Gathered, demo_pages, reading_of, write_archive

import ontocrawl
from ontocrawl.agents import Role, Verdict
from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.crawl.frontier.priority import LearnedOrder
from ontocrawl.domain import load_domain

ROOT = "https://soil.example/"
WANTED, NOTHING = Verdict(Role.CONTENT, "person", "name_as_headline", 5), Verdict(case="error_page")


def messages(gathered, *options):
    command = ["messages", "--db", gathered.db, "--format", "jsonl", *options]
    return [json.loads(line) for line in in_process.run(*command, check=True).stdout.splitlines()]


def hints(path):
    found = reading_of(demo_pages()[ROOT + path], load_domain(), ROOT + path).hints
    return {hint.url.removeprefix(ROOT): (hint.source, hint.agent) for hint in found}


def test_links_go_to_the_agent_whose_rules_they_fire():
    assert hints("soilsense2027/committee.html")["~nokafor/"] == ("recommendation", "researchers")
    assert hints("fieldlab/people/")["fieldlab/people/priya.html"] == ("list", "researchers")
    assert hints("soilsense2027/")["soilsense2027/cfp.html"] == ("part", "events")


def test_a_promising_folder_is_a_hint():
    url = "https://cs.example/people/praman/"
    found = reading_of(demo_pages()[ROOT + "fieldlab/people/priya.html"].replace('"../"', '"x"'), load_domain(), url)
    assert ("https://cs.example/people/", "researchers") in [(hint.url, hint.agent) for hint in found.hints]


def test_an_agent_that_joins_meets_the_others_and_gets_hints_from_stored_pages(tmp_path):
    gathered = Gathered(tmp_path).add(demo_pages(), agents=["events"])
    assert gathered.roles()[ROOT + "~nokafor/"] == ("recommendation", "person")
    assert gathered.presented("person") == []

    gathered.add({}, agents=["events", "researchers"])
    said = [(m["performative"], m["kind"], m["sender"], m["receiver"]) for m in messages(gathered)]
    assert [message for message in said if message[1] in ("joined", "rules")] == [
        ("register", "joined", "events", "*"),
        ("register", "joined", "researchers", "*"),
        ("advertise", "rules", "researchers", "events"),
        ("reply", "rules", "events", "researchers"),
    ]
    assert ROOT + "~nokafor/" in [m["content"]["url"] for m in messages(gathered, "--kind", "hint")]
    facts = [m["content"] for m in messages(gathered, "--kind", "fact", "--agent", "researchers")]
    assert ("Nneka Okafor", "organizers") in [(fact["name"], fact["slot"]) for fact in facts]
    assert len(gathered.presented("person")) == 2


def test_the_frontier_learns_which_urls_pay():
    ranking = LearnedOrder(load_domain(), ["person"])
    for number in range(8):
        ranking.observe(number, Lead(f"https://a.example/x/{number}.html", anchor="more", from_id=100), WANTED)
        ranking.observe(50 + number, Lead(f"https://a.example/y/{number}.html", anchor="more", from_id=100), NOTHING)
    good, bad = (Lead(f"https://a.example/{folder}/99.html", anchor="more", from_id=200) for folder in "xy")
    assert ranking.priority(good) > ranking.priority(bad)


def test_a_list_whose_first_members_disappoint_is_distrusted():
    def member(number, page):
        return Lead(f"https://m{number}.example/", "list", 0.85, "researchers", "person", "Ana Souza", from_id=page)

    ranking = LearnedOrder(load_domain(), ["person"])
    for number in range(4):
        ranking.observe(number, member(number, 100), NOTHING)
    assert ranking.priority(member(9, 100)) < ranking.priority(member(9, 200)) / 2


def test_a_crawl_passes_through_a_hub_to_what_is_wanted(tmp_path):
    people = {f"{ROOT}p/{name.split()[0]}": name for name in ("Martha Novak", "Ana Souza", "Walter Brandt")}
    links = "".join(f'<p><a href="/n{number}">Notice {number}</a>' for number in range(20))
    pages = {ROOT: f'<title>Institute</title>{links}<p><a href="/hub">Staff</a>'}
    pages |= {f"{ROOT}n{number}": f"<p>The lift is closed on day {number}." for number in range(20)}
    pages[ROOT + "hub"] = "".join(f'<p><a href="{url}">{name}</a>' for url, name in people.items())
    pages |= {url: f"<title>{name}</title><h1>{name}</h1><p>I am a professor." for url, name in people.items()}
    archive = write_archive(tmp_path, pages)
    summary = ontocrawl.gather(ROOT, archive=archive, want="person", max_pages=9, db=tmp_path / "a.db")
    assert summary.found == {"person": 3}
    with ontocrawl.KnowledgeBase(tmp_path / "a.db") as base:
        sources = base.status()["sources"]
    assert sum(source["right"] for source in sources.values()) == 3


def test_a_committees_home_pages_are_in_scope_but_a_passing_name_is_not(tmp_path):
    def link(name):
        return f'<a href="https://{name.split()[0].lower()}.example/">{name}</a>'

    page = demo_pages()[ROOT + "soilsense2026/"] + f"<h2>Program Committee</h2><p>{link('Martha Novak')}"
    pages = {ROOT: page + f"<h2>Thanks</h2><p>Photo: {link('Peter Jones')}"}
    pages |= {f"https://{n.split()[0].lower()}.example/": f"<h1>{n}</h1>" for n in ("Martha Novak", "Peter Jones")}
    gathered = Gathered(tmp_path)
    ontocrawl.gather(ROOT, archive=write_archive(tmp_path, pages), db=gathered.db)
    assert set(gathered.roles()) == {ROOT, "https://martha.example/"}


def test_naming_a_new_agent_keeps_what_the_others_found(tmp_path):
    gathered = Gathered(tmp_path).add(demo_pages(), agents=["events"]).add({}, agents=["researchers"])
    assert (len(gathered.presented("event")), len(gathered.presented("person"))) == (2, 2)


def test_a_list_in_sections_is_followed_through_them():
    def priority(section_url):
        ranking = LearnedOrder(load_domain(), ["project"])
        ranking.observe(1, Lead(ROOT + "research/", anchor="Research"), Verdict(Role.LIST, "project", "a_list", 5))
        ranking.observe(2, Lead(section_url, "list", 0.85, "projects", "project", "Robotics", from_id=1), Verdict())
        return ranking.priority(Lead(ROOT + "research/robotics/mole/", anchor="Mole", from_id=2))

    assert priority(ROOT + "research/robotics.html") > 2 * priority(ROOT + "research/robotics/")
