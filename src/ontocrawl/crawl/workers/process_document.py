"""All that is done with one document in a worker process. It is pure."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from ontocrawl.agents.reasons import note
from ontocrawl.crawl.frontier.leads import Lead, LeadSource
from ontocrawl.crawl.frontier.variants import page_terms
from ontocrawl.crawl.workers.results import ProcessedDocument, fault
from ontocrawl.fetch import Settings, canonical
from ontocrawl.fetch.canonical import bare, is_web
from ontocrawl.fetch.directives import directives
from ontocrawl.fetch.revalidation import digest_of
from ontocrawl.fetch.sitemaps import BadSitemap, is_sitemap, sitemap_urls
from ontocrawl.outcomes import Outcome
from ontocrawl.page import Page, UnreadablePage, UnsupportedFormat, is_empty_shell, parse_untrusted
from ontocrawl.page.encoding import parse_tree
from ontocrawl.page.markup import may_hide_its_site
from ontocrawl.page.scripts import Scripts, scripts_of
from ontocrawl.page.shell import hides_text
from ontocrawl.page.skim import Skim, skim
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_list
from ontocrawl.urls import host_of

if TYPE_CHECKING:
    from ontocrawl.agents import Verdict
    from ontocrawl.crawl.focus import Focus
    from ontocrawl.domain import Domain
    from ontocrawl.store.packed_readings import PackedReading

#: A page with less text than this only stands in for the target of its refresh or its inline frame.
STUB_TEXT = 300
LONGEST_ANCHOR, LONGEST_BOT_CHECK = 200, 2000
NO_FOLLOW = "it asks robots not to follow its links"

_BOT_CHECK = ProcessedDocument(Outcome.UNUSABLE, "a check for robots stands in for it")
_TO_WORDS = bytes(byte if byte > 127 or chr(byte).isalpha() else 32 for byte in range(256)).lower()


class RawDocument(NamedTuple):
    """The parts of a response that processing needs."""

    url: str
    body: bytes
    content_type: str
    robots_tag: str | None


def process(
    response: RawDocument, domain: "Domain | None", settings: Settings, focus: "Focus | None" = None
) -> ProcessedDocument:
    """Parse and read a document, and find its leads. Without a domain, the page is only searched for links."""
    try:
        if is_sitemap(response.body):
            return _sitemap(response.body, settings)
        if domain is None and (skimmed := skim(response.body, response.url, response.content_type)):
            return _BOT_CHECK if _is_bot_check(skimmed.text) else _skimmed(response, skimmed)
    except (UnreadablePage, BadSitemap) as error:
        return ProcessedDocument(Outcome.UNREADABLE, str(error))
    if isinstance(page := page_of(response), ProcessedDocument):
        return page

    may_index, may_follow = directives(response.robots_tag, page.meta)
    scripts = scripts_in(response, page) if is_empty_shell(page) else None
    outcome = Outcome.EMPTY_SHELL if scripts else Outcome.PAGE
    if not scripts and may_follow and may_hide_its_site(page):
        scripts = scripts_in(response, page)
    reason = None if may_follow else NO_FOLLOW
    packed_reading = verdict = leads = topicality = None
    if domain is not None:
        try:
            topicality, by_topic = focus.judge(page, domain) if focus else (None, None)
            packed_reading, verdict, leads = _read(page, domain, by_topic, may_index, may_follow)
        except Exception as error:  # the page is kept, so that a mended domain or release can read it
            outcome, reason = Outcome.UNREAD, fault(error)
    if leads is None:
        leads = _plain_leads((link.url, link.text) for link in page.links) if may_follow else []
    canonical_url = next((link.url for link in page.links if "canonical" in link.rel.split()), None)
    return ProcessedDocument(
        outcome,
        reason,
        len(response.body),
        digest_of(response.body),
        _gist(page.url, page.text),
        packed_reading,
        verdict,
        _with_doubts(leads, page.url, _unendorsed(page)),
        _forwards(page) if may_follow else (),
        topicality,
        tuple(page.limits),
        page_terms(page.url, page.title, page.text, [lead.url for lead in leads], canonical_url, may_index),
        scripts=scripts,
    )


def page_of(document: RawDocument) -> Page | ProcessedDocument:
    """Return the parsed page, or else why there is none."""
    try:
        page = parse_untrusted(document.body, document.url, document.content_type)
    except UnsupportedFormat as error:
        return ProcessedDocument(Outcome.UNSUPPORTED, str(error))
    except UnreadablePage as error:
        return ProcessedDocument(Outcome.UNREADABLE, str(error))
    return _BOT_CHECK if _is_bot_check(page.text) else page


def scripts_in(document: RawDocument, page: Page) -> Scripts | None:
    """Return the scripts that may fill a document's page, or None if a browser would be of no use."""
    if page.format != "html":
        return None
    return scripts_of(parse_tree(document.body, document.content_type), page.url, hides_text(page))


def _is_bot_check(text: str) -> bool:
    """Return whether a page's text, which opens with its title, is that of a challenge to robots."""
    return len(text) < LONGEST_BOT_CHECK and key(text.partition("\n")[0]) in _bot_check_titles()


@cache
def _bot_check_titles() -> frozenset[str]:
    return frozenset(map(key, word_list(__package__, "bot_checks")))


def _sitemap(body: bytes, settings: Settings) -> ProcessedDocument:
    listed, shortfall = sitemap_urls(body, settings)
    leads = (Lead(url, LeadSource.SITEMAP) for url in map(canonical, listed) if url and is_web(url))
    return ProcessedDocument(Outcome.SITEMAP, shortfall, leads=tuple(leads))


def _read(
    page: Page, domain: "Domain", by_topic: "Verdict | None", may_index: bool, may_follow: bool
) -> tuple["PackedReading", "Verdict", list[Lead]]:
    # Late, so that a worker that only follows links never pays for these.
    from ontocrawl.agents import Reading, Verdict, read
    from ontocrawl.store.packed_readings import pack

    reading = read(page, domain)
    if by_topic and not reading.verdict.case:
        reading = replace(reading, verdict=by_topic)
    if not may_follow:
        reading = replace(reading, hints=())
    if not may_index:
        reading = Reading(Verdict(reasons=(note("the page asks robots not to index it"),)), hints=reading.hints)
    leads = [
        Lead(bare(hint.url), hint.source, hint.score, hint.agent, hint.cls, hint.anchor[:LONGEST_ANCHOR], hint.context)
        for hint in reading.hints
    ]
    return pack(reading), reading.verdict, leads


def _skimmed(response: RawDocument, page: Skim) -> ProcessedDocument:
    body, url, (may_index, may_follow) = response.body, response.url, directives(response.robots_tag, page.meta)
    stored = len(body), digest_of(body), _gist(url, page.text)
    leads = _with_doubts(_plain_leads(page.anchors.items()), url, page.unendorsed) if may_follow else ()
    terms = page_terms(url, page.title, page.text, [lead.url for lead in leads], page.canonical, may_index)
    return ProcessedDocument(Outcome.PAGE, None if may_follow else NO_FOLLOW, *stored, leads=leads, terms=terms)


def _unendorsed(page: Page) -> set[str]:
    """Return the URLs that a page links to only with `rel=nofollow`."""
    marked = {link.url.partition("#")[0] for link in page.links if "nofollow" in link.rel}
    return marked and marked - {link.url.partition("#")[0] for link in page.links if "nofollow" not in link.rel}


def _with_doubts(leads: list[Lead], url: str, unendorsed: Collection[str]) -> tuple[Lead, ...]:
    """Mark the `nofollow` links within the host as doubtful. Directories and wikis mark every link that leaves it."""
    doubted = {bare(target) for target in unendorsed if is_web(target) and host_of(target) == host_of(url)}
    return (
        tuple(lead._replace(doubtful=True) if lead.url in doubted else lead for lead in leads)
        if doubted
        else tuple(leads)
    )


def _plain_leads(links: Iterable[tuple[str, str]]) -> list[Lead]:
    anchors: dict[str, str] = {}
    for target, text in links:
        if is_web(target) and not anchors.get(url := bare(target)):
            anchors[url] = text[:LONGEST_ANCHOR]
    return [Lead(url, anchor=anchor) for url, anchor in anchors.items()]


def _forwards(page: Page) -> tuple[str, ...]:
    is_stub = len(page.text) < STUB_TEXT
    links = (link for link in page.links if link.kind in ("refresh", "frame") and is_web(link.url))
    return tuple(bare(link.url) for link in links if is_stub or (link.node and link.node.tag == "frame"))


def _gist(url: str, text: str) -> int:
    """Return a hash of the host and of the page's words, less those that it may have taken from its own URL."""
    words = set(text.encode(errors="replace").translate(_TO_WORDS).split())
    words.difference_update(url.encode(errors="replace").translate(_TO_WORDS).split())
    return (crc32(host_of(url).encode()) >> 9 << 40) | (sum(map(crc32, words)) & (1 << 40) - 1)
