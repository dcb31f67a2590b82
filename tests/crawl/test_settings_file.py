import re
from dataclasses import fields
from pathlib import Path

import pytest

from ontocrawl.crawl import load_settings
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings, SiteSettings

MANUAL = Path(__file__).parents[2] / "docs" / "crawling.md"


@pytest.fixture
def load(tmp_path):
    def loaded(text: str, encoding: str = "utf-8") -> Settings:
        (path := tmp_path / "s.yaml").write_text(text, encoding=encoding)
        return load_settings(path)

    return loaded


def test_limits_and_sites(load, monkeypatch):
    monkeypatch.setenv("WIKI_TOKEN", "abc")
    text = "delay: 2.5\nMax-Pages-Per-Host: '50'\nrender: no\nsites:\n  Wiki.example/team/:\n    delay: 0\n"
    settings = load(text + "    headers: {Authorization: 'Bearer ${WIKI_TOKEN}'}\n", "utf-16")
    assert (settings.delay, settings.max_pages_per_host, settings.render) == (2.5, 50, False)
    assert settings.overrides("https://wiki.example/team/x") == SiteSettings(0, headers={"Authorization": "Bearer abc"})
    assert settings.overrides("http://wiki.example/team/x") == SiteSettings(0)
    assert settings.overrides("https://wiki.example/other") == SiteSettings()
    assert "abc" not in repr(settings)


def test_a_folder_inherits_from_its_host(load):
    settings = load(
        "sites:\n  a.example: {delay: 5, cookies: {id: x}}\n  a.example/blog/: {max_pages: 3, timeout: 9}\n"
    )
    inner = settings.overrides("https://a.example/blog/1")
    assert (inner.delay, inner.timeout, inner.cookies) == (5, 9, {"id": "x"})
    assert settings.overrides("https://a.example.org/") == SiteSettings()


def test_an_empty_file_changes_nothing(load):
    assert load("# nothing yet\n") == Settings()


def test_all_mistakes_are_told_at_once(load):
    with pytest.raises(OntocrawlError) as error:
        load("dealy: 1\ntimeout: 1,5\nretries: 0.5\nsites:\n  a.example:\n    cookies: {id: '${NOT_SET_ANYWHERE}'}\n")
    assert [line.partition("s.yaml:")[2] for line in str(error.value).splitlines()] == [
        '1: unknown setting "dealy"; did you mean "delay"?',
        '2: timeout takes a number, such as 2.5, above 0, not "1,5"',
        '3: retries takes a whole number from 0, not "0.5"',
        "6: the environment variable NOT_SET_ANYWHERE is not set",
    ]


def test_a_syntax_error_does_not_quote_the_line(load):
    with pytest.raises(OntocrawlError, match=r"s.yaml:\d: not YAML") as error:
        load("sites:\n  a.example:\n    headers: {X-Key: secret: more: {\n")
    assert "secret" not in str(error.value)


def test_the_manual_states_every_setting_with_its_default():
    stated = dict(re.findall(r"^\| `(\w+)` \| (\S+) \|", MANUAL.read_text(), re.MULTILINE))
    for field in fields(Settings):
        default = getattr(Settings(), field.name)
        shown = f"{default:g}" if type(default) in (int, float) else str(default or None).lower()
        assert stated.get(field.name) == shown, field.name
