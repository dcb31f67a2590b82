import json

import pytest

from ontocrawl.page import is_empty_shell, metadata, parse
from ontocrawl.page.markup import markup_of


def fields(markup: str) -> list[tuple[str, str, str]]:
    return [(field.type, field.path, field.value) for field in metadata(parse(markup, "https://snails.example/"))]


def script(body: str) -> str:
    return f'<script type="application/ld+json">{body}</script>'


def test_citation_tags_keep_their_order():
    markup = '<meta name=citation_author content="Quill, Ada"><meta name=Citation_Author content="Reed, Bo">'
    assert fields(markup) == [("", "citation_author", "Quill, Ada"), ("", "citation_author", "Reed, Bo")]


def test_json_ld_is_flattened():
    event = {"@type": "Event", "name": "Snails &amp; Slugs", "location": {"address": {"addressLocality": "Lyon"}}}
    assert fields(script(json.dumps(event))) == [
        ("Event", "name", "Snails & Slugs"),
        ("Event", "location.address", "Lyon"),
        ("Event", "location.address.addressLocality", "Lyon"),
    ]


def test_references_in_a_graph_are_followed_until_they_come_round():
    graph = [
        {"@id": "#paper", "@type": "schema:Article", "author": {"@id": "#ada"}},
        {"@id": "#ada", "@type": "Person", "name": "Ada Quill", "subjectOf": {"@id": "#paper"}},
    ]
    assert fields(script(json.dumps({"@graph": graph}))) == [
        ("Article", "author.name", "Ada Quill"),
        ("Person", "name", "Ada Quill"),
    ]


@pytest.mark.parametrize("body", ['<!-- {"name": "A"} -->', '{"name": "A",};', '//<![CDATA[\n{"name": "A"}\n//]]>'])
def test_sloppy_json_is_read(body):
    assert fields(script(body)) == [("", "name", "A")]


def test_a_broken_script_costs_no_other():
    assert fields(script("{no") + script("[" * 100_000) + script('{"price": 9.50}')) == [("", "price", "9.50")]


def test_microdata():
    markup = """<div itemscope itemtype="https://schema.org/Event"><a itemprop=url href=/2027>Home</a>
      <time itemprop=startDate datetime=2027-05-01>May Day</time>
      <p itemprop=location itemscope><span itemprop=name>Town Hall</span></p></div>"""
    assert fields(markup) == [
        ("Event", "url", "https://snails.example/2027"),
        ("Event", "startDate", "2027-05-01"),
        ("Event", "location.name", "Town Hall"),
    ]


def test_fields_of_one_item_share_its_number():
    page = parse(script('[{"a": "1", "b": "2"}, {"a": "3"}]'), "https://snails.example/")
    assert [(field.source, field.item) for field in metadata(page)] == [("json-ld", 1), ("json-ld", 1), ("json-ld", 2)]


def markup(html: str):
    return markup_of(parse(html, "https://snails.example/shop/kettle"))


def problems(html: str) -> list[str]:
    metadata(page := parse(html, "https://snails.example/"))
    return page.limits


def values(html: str, name: str) -> list[str]:
    return [value.text for _, value in markup(html).lookup(name)]


@pytest.mark.parametrize(
    "body",
    [
        '{"@type": "Product", "name": "Tin\nKettle", "sku": "7",}',
        "{&quot;@type&quot;: &quot;Product&quot;, &quot;name&quot;: &quot;Tin Kettle&quot;, &quot;sku&quot;: 7}",
        '/*<![CDATA[*/ {"@type": "Product", "name": "Tin Kettle", "sku": "7"} /*]]>*/',
        '{"@type": "Product", // by the theme\n"name": "Tin Kettle", /* todo */ "sku": "7"}',
        '// by the theme\n{"@type": "Product", "name": "Tin Kettle", "sku": "7"}',
        '{"@type": "WebSite", "name": "Shop"}, {"@type": "Product", "name": "Tin Kettle", "sku": "7"};',
        '{"@context": "x", "@type": "Product", "name": "Tin Kettle", "sku": "7",} {"@context": "x", "@type": "WebSite",'
        ' "name": "Shop", "sku": "",}',
        '{"@type": "Product", "description": "Our "best" 12" pot", "name": "Tin Kettle"\n"sku": "7"}',
        "{'@type': 'Product', 'name': 'Tin Kettle', sku: '7'}",
        '{"@type": "Product", "description": "don\\\'t", "name": "Tin Kettle", "gtin": , "sku": "7"}}',
        '{"@type": "Product", "name": "Tin Kettle", "sku": "7"',
    ],
)
def test_common_slips_are_repaired(body):
    assert values(script(body), "main.name") + values(script(body), "main.sku") == ["Tin Kettle", "7"]


def test_a_block_that_is_cut_off_loses_its_last_value_and_is_reported():
    html = script('{"@type": "Product", "name": "Tin Kettle", "sku": "12')
    assert (values(html, "main.name"), values(html, "main.sku")) == (["Tin Kettle"], [])
    assert "JSON-LD" in problems(html)[0]


@pytest.mark.parametrize("body", ["{no", "Error 500", "[" * 100_000])
def test_a_block_beyond_repair_is_reported(body):
    (problem,) = problems(script(body))
    assert "JSON-LD" in problem


def test_an_empty_block_is_no_problem():
    assert problems(script(" ")) == []


def test_a_graph_in_which_all_refer_to_all_is_bounded():
    graph = [
        {"@id": f"#{n}", "@type": "Product", "name": f"P{n}", "offers": [{"@id": f"#{m}"} for m in range(60)]}
        for n in range(60)
    ]
    html = "<title>P1</title>" + script(json.dumps(graph))
    assert len(values(html, "main.offers.offers.offers.offers.name")) == 60
    assert values(html, "main.price") == []
    assert len(fields(html)) == 60 * 60


def test_things_that_only_share_the_page_s_address_stay_apart():
    graph = [{"@id": "/k", "@type": kind, "name": name} for kind, name in (("WebPage", "Shop"), ("Product", "Kettle"))]
    assert values(script(json.dumps(graph)), "main.name") == ["Kettle"]


def test_marked_text_keeps_its_span():
    page = parse('<p typeof="Person">By <a property="name" href="/ida">Ida Brandt</a>', "https://snails.example/")
    (field,) = metadata(page)
    assert (field.source, field.path, page.text[slice(*field.span)]) == ("rdfa", "name", "Ida Brandt")


def test_items_that_refer_to_each_other_s_elements():
    html = """<div id=a itemscope itemtype="https://schema.org/Event" itemref="b"><i itemprop=name>Fair</i></div>
    <div id=b itemprop=location itemscope itemref="a b"><i itemprop=name>Mill</i></div>"""
    assert values(html, "Event.location.name") == ["Mill"]


def test_a_type_means_the_main_item_if_that_is_a_kind_of_it():
    items = [{"@type": "Event", "name": "Folk"}, {"@type": "MusicEvent", "name": "Jazz"}]
    assert values("<title>Jazz</title>" + script(json.dumps(items)), "Event.name") == ["Jazz"]


def test_a_list_has_no_main_item():
    html = "<title>What's on</title>" + script(json.dumps([{"@type": "Event", "name": n} for n in ("Aa", "Bb", "Cc")]))
    assert markup(html).main is None
    assert values(html, "Event.name") == ["Aa", "Bb", "Cc"]


@pytest.mark.parametrize(
    ("data", "is_empty"),
    [
        ({"@type": "Product", "name": "Kettle", "sku": "7"}, False),
        ({"@type": "Product", "name": "Kettle", "description": "Loading"}, True),
        ({"@type": "Organization", "name": "Kettle", "telephone": "555 0100"}, True),
        ({"@type": "WebSite", "name": "Kettle", "inLanguage": "en"}, True),
    ],
)
def test_a_shell_needs_a_browser_unless_it_describes_a_thing(data, is_empty):
    html = f'<title>Kettle</title><div id="root"></div><script src="a.js"></script>{script(json.dumps(data))}'
    assert is_empty_shell(parse(html, "https://snails.example/")) is is_empty
