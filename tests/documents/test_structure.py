import json
from xml.etree import ElementTree

import pytest
from gathering import Gathered, claimed, domain_from, reading_of

from ontocrawl import learn_wrapper
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.documents.structure import structure_of
from ontocrawl.errors import OntocrawlError
from ontocrawl.page import parse

DOMAIN = r"""
classes: {recipe: {}}
slots:
  recipe.name: {type: name, find: []}
  recipe.serves: {type: number, find: []}
  recipe.costs: {type: money, many: true, record: {item: label}, find: []}
agents: {recipes: {class: recipe}}
documents:
  card:
    gives: {class: recipe}
    url: /recipes/
    has: article.card
    parts:
      title: {select: "article > h1", slot: name, required: true}
      yield: {start: Serves, stop: $, slot: serves}
      steps: {start: '^(Step \d)', stop: ^Notes$, many: true}
      shopping:
        select: table tr
        many: true
        slot: costs
        fields: {item: {select: "td:first-child", required: true}, price: {type: money}}
      more: {select: ul.more, leads_to: recipe}
  further_page:
    gives: {role: part, class: recipe}
    says: ^Continued$
    parts: {tip: {select: .tip}}
"""
URL = "https://cook.example/recipes/soup"
CARD = """<title>Soup &lt;b&gt; *now*</title><article class="card wide"><h1>Nettle soup</h1>
<p>Serves 4, in 20 minutes</p>
<p>Step 1: pick.</p><p>Wear gloves &amp; &lt;script&gt;.</p><p>Step 2: boil.</p><h2>Notes</h2>
<p>1. [Best](x) in spring.</p>
<table><tr><td>Leeks</td><td>€1.20</td></tr><tr><td>Nettles</td><td>free</td></tr>
<tr><td>Cream</td><td>€2</td></tr></table>
<ul class=more><li><a href="https://other.example/a">Sorrel</a></ul><a href="/about">About</a>
<a rel=next href="soup?page=2">Next</a></article>"""
SECOND = "<title>Soup</title><h2>Continued</h2><p class=tip>Freeze the rest.</p>"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("domain"), DOMAIN)


def tagged(html, domain):
    context = PageContext(parse(html, URL), domain)
    return structure_of(context), lambda name: [
        context.page.text[slice(*part.span)] for part in structure_of(context).parts if part.name == name
    ]


def test_parts_are_tagged_and_checked(domain):
    structure, texts = tagged(CARD, domain)
    assert texts("steps") == ["Step 1: pick.\nWear gloves & <script>.", "Step 2: boil."]
    assert texts("shopping") == ["Leeks\n€1.20", "Cream\n€2"]
    assert 'the shopping "Nettles free" has no money' in structure.problems


def test_parts_reach_their_consumers(domain):
    reading = reading_of(CARD, domain, URL)
    assert (reading.verdict.role, reading.verdict.cls) == ("content", "recipe")
    assert (claimed(reading, "name"), claimed(reading, "serves")) == (["Nettle soup"], [4])
    costs = [(claim.record["item"], claim.value["amount"]) for claim in reading.claims if claim.slot == "costs"]
    assert costs == [("Leeks", 1.2), ("Cream", 2)]
    assert [(h.url, h.agent) for h in reading.hints if h.source == "recommendation"] == [
        ("https://other.example/a", "recipes")
    ]


def test_every_sign_and_required_part_must_be_there(domain):
    assert reading_of(CARD, domain, "https://cook.example/news").verdict.reasons == ()
    assert reading_of(CARD.replace("card wide", "cards"), domain, URL).verdict.reasons == ()
    refused = reading_of(CARD.replace("h1", "h3"), domain, URL)
    assert (refused.verdict.role, refused.claims) == ("garbage", ())
    assert str(refused.verdict.reasons[0]) == "looks like the document card, but has no title"


def test_a_wrapper_tags_a_part(tmp_path):
    pages = [f"<h1>Soup {n}</h1><p>By <i>{cook}</i></p>" for n, cook in enumerate(("Ann Lee", "Bo Tan", "Cy Orr"))]
    (tmp_path / "card.yaml").write_text(
        learn_wrapper([(pages[0], {"cook": ["Ann Lee"]}), (pages[1], {"cook": ["Bo Tan"]})]).to_yaml()
    )
    text = (
        "classes: {dish: {}}\ndocuments: {card: {gives: {class: dish}, has: h1, parts: {cook: {wrapper: card.yaml}}}}"
    )
    assert tagged(pages[2], domain_from(tmp_path, text))[1]("cook") == ["Cy Orr"]


def test_tagging_stops_on_a_page_of_endless_parts(domain, monkeypatch):
    monkeypatch.setattr("ontocrawl.agents.documents.structure.MOST_PARTS", 100)
    structure, texts = tagged(CARD.replace("<h2>", "<p>Step 3" * 105 + "<h2>"), domain)
    assert len(texts("steps")) < 100
    assert "too many parts" in structure.problems[0]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("has: article.card", "has: 'article:hover'", r'domain.yaml:12: bad selector at ":hover"'),
        ("start: Serves", "start: '(?<=a)b'", r"domain.yaml:15: bad pattern"),
        ("slot: serves", "slot: serve", r':15: unknown slot "serve"; did you mean "serves"'),
        ("slot: serves", "slot: serves, type: date", r':15: "serves" holds a number'),
        ("type: money}}", "typ: money}}", r':21: unknown key "typ"; did you mean "type"'),
        ("leads_to: recipe", "leads_to: cook", r':22: unknown class with an agent "cook"'),
        ("    says: ^Continued$\n", "", r':23: "further_page" needs "url", "has" or "says"'),
        ("select: .tip", "wrapper: ../tip.yaml", r":26: .* leads out of the domain's folder"),
    ],
)
def test_mistakes_are_placed(tmp_path, right, wrong, message):
    with pytest.raises(OntocrawlError, match=message):
        domain_from(tmp_path, DOMAIN.replace(right, wrong))


def test_documents_are_exported_whole_and_as_text(tmp_path):
    (tmp_path / "domain.yaml").write_text(DOMAIN, encoding="utf-8")
    pages = {URL: CARD, f"{URL}?page=2": SECOND, "https://else.example/": "<p>Nothing here.</p>"}
    gathered = Gathered(tmp_path).add(pages, domain=tmp_path / "domain.yaml")

    def exported(*options):
        return gathered.run("export", "documents", *options, check=True).stdout

    [document] = ElementTree.fromstring(exported("--format", "xml"))
    assert (document.get("kind"), document.get("title")) == ("card", "Soup <b> *now*")
    assert [page.get("kind") for page in document] == ["card", "further_page"]
    assert [field.get("value") for field in document.findall(".//field[@name='price']")] == ["€1.20", "€2"]
    assert document.findtext(".//part[@name='tip']") == "Freeze the rest."
    markdown = exported("--format", "markdown", "--where", "kind=card").splitlines()
    assert markdown[0] == r"# Soup \<b\> \*now\*"
    assert {"- **yield**: 4", "  - **item**: Leeks", "### Notes", r"1\. \[Best\](x) in spring."} <= set(markdown)
    assert json.loads(exported())["entity"] == gathered.rows("recipe")[0]["id"]
