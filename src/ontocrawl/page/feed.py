"""RSS and Atom to a Page: a list whose items are the entries, each led by its linked title."""

from turbohtml import Entry
from turbohtml.extract import feed as read_feed

from ontocrawl.page.composer import Composer
from ontocrawl.page.html import compose_html
from ontocrawl.page.model import Page


def parse_feed(markup: str, url: str) -> Page | None:
    """None if the document is no feed after all, as most RDF is not."""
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
