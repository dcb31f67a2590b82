"""HTML to a Page, by the WHATWG parsing rules."""

import re

from turbohtml.saxparse import SaxHandler, sax_parse

from ontocrawl.late import late_compile
from ontocrawl.page.composer import Composer
from ontocrawl.page.model import Link, Page
from ontocrawl.page.styles import struck_classes
from ontocrawl.urls import resolve

UNSEEN_TAGS = frozenset({"script", "style", "template", "svg", "noembed", "noframes", "textarea", "datalist"})
_SPECIAL_TAGS = UNSEEN_TAGS | {"meta", "base", "html", "iframe"}
_REFRESH = late_compile(r"\s*[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)
# How frameworks hand a page's data to its scripts: `window.__INITIAL_STATE__ = {`, `self.__next_f.push([1, "`.
_STATE = late_compile(
    r"__(?:[A-Za-z_]{0,30}(?:STATE|DATA|PROPS|NUXT|[sS]tate|[dD]ata|Context)_*[\"'\]]*\s*=|next_f\.push\(\[1)"
)
#: Such a statement opens its script, within this many characters.
STATE_WITHIN = 200

Attributes = tuple[tuple[str, str | None], ...]


def parse_html(markup: str, url: str) -> Page:
    composer = Composer(url, "html")
    compose_html(composer, markup)
    return composer.finish()


def compose_html(composer: Composer, markup: str) -> None:
    sax_parse(markup, _Handler(composer))


class _Handler(SaxHandler):
    """Passes what a reader sees to the composer, and keeps the metadata."""

    def __init__(self, composer: Composer) -> None:
        self.composer = composer
        self._unseen_depth = 0
        self._unseen_kind = ""

    def start_element(self, tag: str, attrs: Attributes) -> None:
        if self._unseen_depth:
            self._unseen_depth += 1
        elif tag in _SPECIAL_TAGS:
            self._start_special(tag, attrs)
        else:
            self.composer.start_element(tag, attrs)

    def end_element(self, tag: str) -> None:
        if self._unseen_depth:
            self._unseen_depth -= 1
        else:
            self.composer.end_element(tag)

    def characters(self, data: str) -> None:
        if not self._unseen_depth:
            self.composer.characters(data)
        elif self._unseen_kind == "style":
            self.composer.class_flags |= struck_classes(data)
            self.composer.style_sheets.append(data)
        elif self._unseen_kind == "application/ld+json":
            self.composer.json_ld.append(data)
        elif self._unseen_kind == "application/json" or (
            self._unseen_kind.endswith("script") and _STATE.search(data, 0, STATE_WITHIN)
        ):
            self.composer.data_scripts.append(data)

    def _start_special(self, tag: str, attrs: Attributes) -> None:
        composer, named = self.composer, dict(attrs)
        if tag in UNSEEN_TAGS:
            self._unseen_depth = 1
            self._unseen_kind = (named.get("type") or tag).partition(";")[0].strip().lower() if tag == "script" else tag
            composer.scripts += self._unseen_kind.endswith(("script", "module"))
            return
        composer.start_element(tag, attrs)
        if tag == "iframe":  # its content is the fallback's raw markup
            composer.end_element(tag)
            self._unseen_depth, self._unseen_kind = 1, tag
        elif tag == "html":
            composer.language = (named.get("lang") or composer.language).strip().lower()
        elif tag == "meta":
            self._keep_meta(named)
        elif composer.base == composer.url and (href := named.get("href")):
            composer.base = resolve(composer.url, href) or composer.url

    def _keep_meta(self, attrs: dict[str, str | None]) -> None:
        name = (attrs.get("name") or attrs.get("property") or attrs.get("http-equiv") or "").strip().lower()
        content = " ".join((attrs.get("content") or "").split())
        if not (name and content):
            return
        self.composer.meta.setdefault(name, []).append(content)
        if name == "refresh" and (match := _REFRESH.match(content)) and (url := resolve(self.composer.base, match[1])):
            self.composer.links.append(Link(url, "", 0, 0, "refresh"))
