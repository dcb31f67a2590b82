"""The dates of entries, wherever a page puts them."""

import pytest

from ontocrawl.layout import layout_of
from ontocrawl.page import parse


def states(html, *words):
    page = parse(f"<title>CV</title>{html}", "https://a.example/")
    offsets = (page.text.index(word) for word in words)
    return [layout_of(page).period_at(page.block_at(at), at) for at in offsets]


@pytest.mark.parametrize(
    "html",
    [
        "<li>Baker (2010-14)<li>Cook (since 2014)",
        "<li>2010.4 - 2014.3 Baker<li>2014.4 - Cook",
        "<li>Baker, 2020<li>Cook, 2022–2026 (expected)",
        "<table><tr><td>2007 to 2012<td>Baker<tr><td>2012–<td>Cook</table>",
        "<h2>Posts</h2><div>2022–now</div><div>Cook</div><div>2007–2022</div><div>Baker</div>",
        "<h2>Posts</h2><h3>Cook</h3><h4>Inn</h4><p>Sep 2022 – Present<h3>Baker</h3><h4>Mill</h4><p>May 2019 – Aug 2022",
        "<p>She worked in the town as a Baker from 2001 to 2009. Since 2009 she has been the Cook of an inn.",
    ],
)
def test_an_entry_has_its_own_period(html):
    assert states(html, "Baker", "Cook") == ["ended", "ongoing"]


@pytest.mark.parametrize(
    "html",
    ["<p>Cook<footer>© 2019–2026</footer>", "<p>3 May 2020<p>Cook", "<p>Cook<h2>Education</h2><p>2010–2014<p>School"],
)
def test_the_dates_of_a_page_or_another_section_are_no_entrys(html):
    assert states(html, "Cook") == [None]
