import pytest

from ontocrawl.agents import read
from ontocrawl.domain import load_domain
from ontocrawl.page import parse


@pytest.mark.parametrize("domain", ["science", "tourism"])
def test_a_page_of_pictures_gives_its_links(domain):
    names = ["people", "papers", "rooms"]
    page = parse("".join(f'<a href="{name}"><img src="{name}.png"></a>' for name in names), "http://a.example/")
    assert not page.blocks
    hints = read(page, load_domain(domain)).hints
    assert {hint.url for hint in hints} == {f"http://a.example/{name}" for name in names}
