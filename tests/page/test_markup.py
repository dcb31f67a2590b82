import json

import pytest

from ontocrawl.page import metadata, parse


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


def test_references_in_a_graph_are_followed_once():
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
