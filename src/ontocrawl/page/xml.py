"""XML to a Page. Each element is a block, but a feed is a list of its entries. No entity or DTD is read."""

import re
from html import unescape
from xml.parsers import expat

from turbohtml import Entry
from turbohtml.extract import feed as read_feed

from ontocrawl.late import late_compile
from ontocrawl.page.composer import Composer
from ontocrawl.page.errors import UnreadablePage
from ontocrawl.page.html import compose_html
from ontocrawl.page.model import Page

#: The characters that XML can't hold, not even escaped.
NOT_IN_XML = late_compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ROOT = late_compile(r"<([A-Za-z_][\w:.-]*)")
_COMMENT = late_compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_URL = late_compile(r"\s*(https?://\S+)\s*")
_FEED_ROOTS = frozenset({"rss", "feed", "RDF"})
# The names that JATS, TEI and DocBook give to parts of a sentence.
_INLINE_TAGS = {
    **dict.fromkeys(("i", "em", "italic", "emphasis", "hi"), "i"),
    **dict.fromkeys(("b", "strong", "bold"), "b"),
    **dict.fromkeys(("span", "xref", "ref", "a", "ext-link", "sub", "sup", "sc", "code"), "span"),
}


def parse_xml(markup: str, url: str) -> Page:
    """Raise UnreadablePage if the XML is malformed, or declares entities."""
    if "<!ENTITY" in markup:
        raise UnreadablePage("the XML declares entities, which are never expanded")
    root = _ROOT.search(_COMMENT.sub("", markup[:10_000]))
    if root and _local(root[1]) in _FEED_ROOTS and (feed := parse_feed(markup, url)):
        return feed
    return _XmlReader(url).read(markup)


class _XmlReader:
    """An element becomes a <div> whose class is its name, so that its text can be known by that name."""

    def __init__(self, url: str) -> None:
        self._composer = Composer(url, "xml")
        self._open: list[str] = []

    def read(self, markup: str) -> Page:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.UseForeignDTD(True)  # an undeclared &nbsp; is then reported to us, not fatal
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda name: self._composer.end_element(self._open.pop())
        parser.CharacterDataHandler = self._characters
        parser.SkippedEntityHandler = lambda name, _: self._composer.characters(unescape(f"&{name};"))
        try:
            parser.Parse(markup.lstrip(), True)
        except expat.ExpatError as error:
            raise UnreadablePage(f"malformed XML: {error}") from None
        return self._composer.finish()

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        name = _local(name)
        tag = _INLINE_TAGS.get(name, "div")
        if not self._open:
            self._composer.meta["xml:root"] = [name]
            self._composer.language = attrs.get("xml:lang", "").lower()
        self._composer.start_element(tag, (*attrs.items(), ("class", name)))
        self._open.append(tag)
        if href := attrs.get("href") or attrs.get("xlink:href"):
            self._composer.element("a", "", (("href", href),))

    def _characters(self, data: str) -> None:
        if url := _URL.fullmatch(data):
            self._composer.element("a", data, (("href", url[1]),))
        else:
            self._composer.characters(data)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def parse_feed(markup: str, url: str) -> Page | None:
    """Return an RSS or Atom feed as a list of linked entries, or None if it is no feed, as most RDF is not."""
    feed = read_feed(markup)
    if feed is None or not (feed.entries or feed.title):
        return None
    composer = Composer(url, "feed")
    composer.element("title", feed.title or "")
    composer.element("h1", feed.title or "")
    composer.element("p", feed.description or "")
    composer.start_element("ul")
    for entry in feed.entries:
        _compose_entry(composer, entry)
    composer.end_element("ul")
    return composer.finish()


def _compose_entry(composer: Composer, entry: Entry) -> None:
    composer.start_element("li")
    composer.start_element("p", (("class", "title"),))
    composer.element("a", entry.title or entry.link or "", (("href", entry.link),))
    composer.end_element("p")
    for name, text in (("date", entry.published or entry.updated), ("author", entry.author)):
        if text:
            composer.element("p", text, (("class", name),))
    if body := entry.content if isinstance(entry.content, str) else entry.summary:
        compose_html(composer, body)
    composer.end_element("li")
