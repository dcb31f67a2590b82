import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontocrawl.layout import layout_of
from ontocrawl.page import IMPLIED_HEADING, Page, Region, parse

URL = "https://snails.example/2027/index.html"


def read(markup: str) -> Page:
    return parse(markup, URL)


def texts(markup: str) -> list[str]:
    return [block.text for block in read(markup).blocks]


def test_blocks_are_the_lines_that_a_browser_shows():
    markup = "<title>Snails</title><p>One <i>long</i>\n  line<br>and another</p><ul><li>a<li>b</ul><pre>x  y\nz</pre>"
    assert texts(markup) == ["Snails", "One long line", "and another", "a", "b", "x y", "z"]
    assert read(markup).title == "Snails"


def test_scripts_styles_and_templates_are_not_text():
    page = read("<style>p{}</style><script>go()</script><template><p>x</p></template><svg><text>y</text></svg>Seen")
    assert (page.text, page.scripts) == ("Seen", 1)


def test_words_that_only_a_style_sheet_parts_are_parted():
    assert texts("<b>Ada Quill</b><i>Lakeside University</i><p><b>S</b>nail</p>") == [
        "Ada Quill Lakeside University",
        "Snail",
    ]


def test_unprinted_characters_go_and_accents_are_composed():
    assert texts("<p>sub&shy;mis\u200bsion by Jo\u0308rg&nbsp;Quill</p>") == ["submission by Jörg Quill"]


def test_a_block_knows_the_headings_above_it():
    page = read("<h1>Event</h1><h2>Dates</h2><p>May</p><h2>People</h2><p><b>Chairs</b></p><p>Ada</p>")
    assert [heading.text for heading in layout_of(page).sections.headings_above(page.blocks[-1])] == [
        "Chairs",
        "People",
        "Event",
    ]
    assert page.blocks[-2].level == IMPLIED_HEADING


def test_a_bold_list_item_is_no_heading():
    block = read("<ul><li><b>Ada Quill</b></li></ul>").blocks[0]
    assert (block.bold, block.level, block.node.tag_path[-2:]) == (True, 0, ("ul", "li"))
    assert block.item is block.node


def test_regions():
    page = read(f"<title>T</title><nav>Menu</nav><p>{'word ' * 200}</p><p>Later</p><div id=footer>Imprint</div>")
    regions = [Region.TITLE, Region.NAVIGATION, Region.TOP, Region.BODY, Region.FOOTER]
    assert [block.region for block in page.blocks] == regions


def test_an_opening_row_of_bare_links_is_a_menu():
    menu = "".join(f"<div><a href={name}>{name}</a></div>" for name in ("Home", "Dates", "Venue"))
    page = read(menu + "<h1>Snails</h1><p>Welcome</p>")
    assert [block.region for block in page.blocks] == [Region.NAVIGATION] * 3 + [Region.TOP] * 2


def test_an_unclosed_menu_does_not_swallow_the_page():
    assert read(f"<nav><p>{'word ' * 100}</p>").blocks[0].region is Region.TOP


@pytest.mark.parametrize(
    "old",
    [
        "<s>1 May</s>",
        "<del><b>1 May</b></del>",
        '<span style="text-decoration: line-through">1 May</span>',
        '<style>.old { text-decoration: line-through }</style><span class="old">1 May</span>',
    ],
)
def test_struck_text(old):
    page = read(f"<p>Fällig: {old} 15 May</p>")
    assert [page.text[start:end] for start, end in page.struck] == ["1 May"]
    assert page.is_struck(*page.struck[0])
    assert not page.is_struck(page.text.index("15"), len(page.text))


@pytest.mark.parametrize("attribute", ["hidden", 'style="display: none"', 'class="sr-only"'])
def test_hidden_text_is_kept_and_marked(attribute):
    page = read(f"<body {attribute}><div {attribute}><p>Secret</p></div><p>Shown</p>")
    assert [(block.text, block.hidden) for block in page.blocks] == [("Secret", True), ("Shown", False)]


def test_links_resolve_against_the_base_and_know_their_text():
    page = read('<base href="/old/"><p>Voilà <a href="cfp.html" rel="NoFollow">the call</a></p>')
    (link,) = page.links
    assert (link.url, link.rel) == ("https://snails.example/old/cfp.html", "nofollow")
    assert link.text == page.text[link.start : link.end] == "the call"


def test_a_malformed_link_costs_no_other():
    page = read('<a href="http://[">bad</a> <a href="ada.html"><img alt="Ada Quill"></a>')
    assert [(link.url, link.text) for link in page.links] == [("https://snails.example/2027/ada.html", "Ada Quill")]


def test_frames_refreshes_and_head_links():
    page = read(
        """<meta http-equiv=refresh content="0; URL='/2028/'"><link rel=canonical href=/>
        <link rel=stylesheet href=a.css><frameset><frame src=main.html></frameset>"""
    )
    assert {(link.kind, link.url) for link in page.links} == {
        ("refresh", "https://snails.example/2028/"),
        ("head", "https://snails.example/"),
        ("frame", "https://snails.example/2027/main.html"),
    }


def test_language_and_meta_tags():
    page = read('<html lang=de-CH><meta name=Robots content="noindex"><meta property=og:title content=" A  b ">')
    assert (page.language, page.meta) == ("de-ch", {"robots": ["noindex"], "og:title": ["A b"]})


def test_blocks_are_found_by_offset():
    page = read("<p>one</p><p>two</p><p>three</p>")
    assert page.block_at(page.text.index("wo")).text == "two"
    assert [block.text for block in page.blocks_in(1, 6)] == ["one", "two"]
    assert page.blocks_in(2, 2) == []


def test_text_survives_a_hundred_thousand_nested_tags():
    assert texts("<div>" * 100_000 + "deep") == ["deep"]


PIECES = ["<p>", "</p>", "<b>", "</b>", "<s>", "<br>", "<td>", "<table>", "<a href=x>", "</a>", "<pre>", "<title>"]


@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "é", "e\u0301", "😀", "Word", "&#0;", "\xad"])))
def test_offsets_hold_in_any_markup(pieces):
    page = read("".join(pieces))
    assert page.text == "\n".join(page.text[block.start : block.end] for block in page.blocks)
    assert all(page.text[block.start : block.end] == block.text for block in page.blocks)
    assert all(0 <= start < end <= len(page.text) for start, end in [*page.struck, *page.bold])
