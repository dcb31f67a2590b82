import pytest

from ontocrawl.page import next_page, parse

SITE = "https://snails.example"


def following(path: str, markup: str) -> str | None:
    link = next_page(parse(markup, SITE + path))
    return link and link.url.removeprefix(SITE)


@pytest.mark.parametrize(
    ("path", "markup", "expected"),
    [
        ("/news/", "<a href=page/2/>Older posts</a>", "/news/page/2/"),
        ("/l?page=3", "<a href=?page=2>Zurück</a> <a href=?page=4>Weiter »</a>", "/l?page=4"),
        ("/l?start=20", "<a href=?start=0>‹</a> <a href=?start=40>›</a>", "/l?start=40"),
        ("/l?page=2", "<a href=?page=1>1</a> 2 <a href=?page=3>3</a> <a href=?page=9>»</a>", "/l?page=3"),
        ("/l?page=2", "<a class=next href=?page=3><img src=arrow.png></a>", "/l?page=3"),
        ("/l", "<link rel=next href=?page=2>", "/l?page=2"),
        ("/story1", "<a href=/story2>Next page</a>", "/story2"),
        ("/l/a", "1 <a href=b>2</a> <a href=c>3</a> <a href=b>Next</a>", "/l/b"),
    ],
)
def test_next_page(path, markup, expected):
    assert following(path, markup) == expected


@pytest.mark.parametrize(
    ("path", "markup"),
    [
        ("/posts/shells", "<div class=pager><a rel=next href=trails>Next</a></div>"),
        ("/talks/7", "<div class=pagination><a href=8>Next</a></div>"),
        ("/l?page=3", "<a href=?page=1>1</a> <a href=?page=2>2</a> 3 <a href=#>Next</a>"),
        ("/l?page=3", "<a href=?page=2>Next</a>"),
        ("/l", "<a href=https://slugs.example/l?page=2>Next page</a>"),
        ("/paper", "<p>As shown in 1, <a href=#note2>2</a></p>"),
    ],
)
def test_no_next_page(path, markup):
    assert following(path, markup) is None
