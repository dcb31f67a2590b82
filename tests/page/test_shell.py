import pytest

from ontocrawl.page import is_empty_shell, parse

SCRIPT = '<script src="app.js"></script>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f'<title>Snails</title><nav><a href=/>Home</a></nav><div id="root"></div>{SCRIPT}', True),
        (f"<noscript>Please enable JavaScript.</noscript><a href=/>Home</a>{SCRIPT}", True),
        (SCRIPT, True),
        ('<div id="root"></div>', False),
        ('<div id="root"></div><script type="application/ld+json">{}</script>', False),
        (f'<div id="app"></div><p>{"Snails are welcome. " * 20}</p>{SCRIPT}', False),
        (f'<meta http-equiv=refresh content="0; url=/new">{SCRIPT}', False),
        (f"<a href=/en>English</a>{SCRIPT}", False),
    ],
)
def test_empty_shell(markup, expected):
    assert is_empty_shell(parse(markup, "https://snails.example/")) is expected
