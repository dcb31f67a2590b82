import pytest

from ontocrawl.page import is_empty_shell, parse
from ontocrawl.page.encoding import parse_tree
from ontocrawl.page.scripts import Scripts, ScriptSource, scripts_of
from ontocrawl.page.shell import hides_text

SCRIPT = '<script src="app.js"></script>'
LOADER = "load = src => document.head.append(Object.assign(document.createElement('script'), {src}));"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (f'<title>Snails</title><nav><a href=/>Home</a></nav><div id="root"></div>{SCRIPT}', True),
        (f"<noscript>Please enable JavaScript.</noscript><a href=/>Home</a>{SCRIPT}", True),
        (SCRIPT, True),
        (f'<div id="fb-root"></div><h1>Photo 7</h1><a href=/8>Next</a>{SCRIPT}', False),
        ('<div id="root"></div>', False),
        ('<div id="root"></div><script type="application/ld+json">{}</script>', False),
        (f'<div id="app"></div><p>{"Snails are welcome. " * 20}</p>{SCRIPT}', False),
        (f'<meta http-equiv=refresh content="0; url=/new">{SCRIPT}', False),
        (f"<a href=/en>English</a>{SCRIPT}", False),
    ],
)
def test_empty_shell(markup, expected):
    assert is_empty_shell(parse(markup, "https://snails.example/")) is expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<script>root.innerHTML = 'Hi'</script>", Scripts(True, ())),
        ("<script type=module>import './app.js'</script>", Scripts(True, ())),
        ("<body onload='document.write(1)'>", Scripts(True, ())),
        (f"<base href=/b/>{SCRIPT}", Scripts(False, (ScriptSource("https://snails.example/b/app.js", False),))),
        ("<script type=module src=m></script>", Scripts(False, (ScriptSource("https://snails.example/m", True),))),
        ("<script>gtag('config', 'G-1'); document.body.classList.add('dark')</script>", None),
        ("<script src=//www.googletagmanager.com/gtag/js></script>", None),
        ("<script>s = document.createElement('script'); s.src = '//www.google-analytics.com/ga.js'</script>", None),
        ("<script>load('//www.google-analytics.com/ga.js'); root.innerHTML = 'Hi'</script>", Scripts(True, ())),
        (f"<script>{LOADER}load('//www.google-analytics.com/ga.js'); load('/app.js')</script>", Scripts(True, ())),
        (f"<script>{LOADER}load('//static.hotjar.com/c'); document.createElement('main')</script>", Scripts(True, ())),
        (f"<script>{LOADER}push({{event: 'gtm.js'}}); load('//www.googletagmanager.com/gtm.js?id=1')</script>", None),
        ("<script type=text/template>a.innerHTML</script><script nomodule src=old.js></script>", None),
    ],
)
def test_only_scripts_that_could_fill_a_page_count(markup, expected):
    assert scripts_of(parse_tree(markup.encode()), "https://snails.example/") == expected


@pytest.mark.parametrize(("text", "expected"), [("Ida Brandt, room 12", True), ("Loading...", False)])
def test_any_hidden_text_but_a_notice_may_be_revealed(text, expected):
    assert hides_text(parse(f"<p hidden>{text}</p>{SCRIPT}", "https://snails.example/")) is expected
