import pytest

from ontocrawl.page import Page, UnreadablePage, parse

RSS = """<rss version="2.0"><channel><title>Snail news</title>
<item><title>Call for papers</title><link>https://snails.example/cfp</link>
<description>&lt;p>Due &lt;s>1 May&lt;/s> 9 May&lt;/p></description></item>
<item><title>Venue</title><link>/venue</link></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Snail news</title>
<entry><title>Call for papers</title><link href="https://snails.example/cfp"/>
<summary type="html">&lt;p>Due &lt;s>1 May&lt;/s> 9 May&lt;/p></summary></entry>
<entry><title>Venue</title><link href="/venue"/></entry></feed>"""


def read(markup: str) -> Page:
    return parse(markup, "https://snails.example/data", "application/xml")


@pytest.mark.parametrize("markup", [RSS, ATOM], ids=["RSS", "Atom"])
def test_a_feed_is_a_list_of_linked_entries(markup):
    page = read(markup)
    assert (page.format, page.title) == ("feed", "Snail news")
    assert [(link.text, link.url) for link in page.links] == [
        ("Call for papers", "https://snails.example/cfp"),
        ("Venue", "https://snails.example/venue"),
    ]
    assert [page.text_of(node) for node in page.root.walk() if node.tag == "li"] == [
        "Call for papers\nDue 1 May 9 May",
        "Venue",
    ]
    assert [page.text[start:end] for start, end in page.struck] == ["1 May"]


def test_elements_are_blocks_known_by_their_names():
    page = read("<paper><name>On <italic>Helix</italic>&nbsp;shells</name><at>https://snails.example/1</at></paper>")
    assert [(block.node.attrs["class"], block.text) for block in page.blocks] == [
        ("name", "On Helix shells"),
        ("at", "https://snails.example/1"),
    ]
    assert [link.url for link in page.links] == ["https://snails.example/1"]
    assert page.meta["xml:root"] == ["paper"]


def test_entities_are_never_expanded():
    with pytest.raises(UnreadablePage, match="entities"):
        read('<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>')


def test_malformed_xml_is_refused_with_its_place():
    with pytest.raises(UnreadablePage, match="line 2"):
        read("<a>\n<b></a>")


def test_deep_nesting():
    assert read("<a>" * 100_000 + "deep" + "</a>" * 100_000).text == "deep"
