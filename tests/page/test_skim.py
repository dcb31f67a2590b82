import pytest

from ontocrawl.page import parse
from ontocrawl.page.skim import skim

URL = "https://a.example/one/two.html"
PROSE = "<p>" + "Apples grow on trees in the old orchard. " * 12


def test_a_skim_has_the_links_of_a_parse():
    body = f"""<base href="/three/"><meta name=Robots content=nofollow><link rel=next href=p2><link rel=icon href=i>
    <a href="a#top"><img src=x></a><a href="a">Fair
    <b>day</b></a><area href="/map"><iframe src="//b.example/"></iframe><a href="http://[">bad</a>
    <template><a href="unseen">x</a></template><script>"<a href=no>"</script>{PROSE}""".encode()
    skimmed = skim(body, URL, "text/html")
    assert skimmed.anchors.keys() == {link.url.partition("#")[0] for link in parse(body, URL).links}
    assert skimmed.anchors["https://a.example/three/a"] == "Fair day"
    assert skimmed.meta["robots"] == ["nofollow"]
    assert "orchard" in skimmed.text and "href" not in skimmed.text


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ("<div id=root></div><script src=app.js></script><nav>" + PROSE, "text/html"),
        ("<app-root></app-root><script></script><a href=a>Home</a>", "text/html"),
        ("<p>Loading<script></script><a href=a>Home</a>", "text/html"),
        ("<frameset><frame src=a></frameset>", "text/html"),
        ('<meta http-equiv=refresh content="0; url=b">' + PROSE, "text/html"),
        (PROSE, "text/plain"),
        ("\x01\x02" * 100 + PROSE, "text/html"),
    ],
)
def test_what_may_be_more_than_an_ordinary_page_is_left_to_the_parser(body, content_type):
    assert skim(body.encode(), URL, content_type) is None


def test_a_short_page_with_a_script_but_no_sign_of_a_shell_is_skimmed():
    assert skim(b"<script></script><h1>Venue</h1><a href=/>Home</a>", URL, "text/html").anchors == {
        "https://a.example/": "Home"
    }


def test_a_skim_obeys_the_meta_tags_and_the_base_that_a_parse_does():
    body = b'<base href="ftp://b.example/"><meta property=robots content=nofollow><a href=c>C</a>'
    skimmed, page = skim(body, URL, "text/html"), parse(body, URL)
    assert skimmed.meta == page.meta == {"robots": ["nofollow"]}
    assert [*skimmed.anchors] == [link.url for link in page.links] == ["ftp://b.example/c"]


def test_links_that_leave_the_web_are_left_out():
    body = b'<a href="mailto:jo@a.example">Jo</a><a href="JavaScript:go()">Go</a><a href="HTTP://b.example/">B</a>'
    assert skim(body, URL, "text/html").anchors == {"http://b.example/": "B"}
