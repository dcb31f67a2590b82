"""Makes one host's verdicts and mentions of its readings. It does no I/O, so it can run in any process."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from msgspec import to_builtins

from ontocrawl.agents.links.messages import Message, MessageKind, Performative
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import Reading
from ontocrawl.domain import Domain
from ontocrawl.settle.entities.replacing import rows_of
from ontocrawl.settle.extensions import QueuedPage, pages_to_reread
from ontocrawl.settle.mentions.boilerplate import boilerplate_of
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.mentions.of_lists import mentions_listed
from ontocrawl.settle.mentions.of_rows import mentions_of_rows
from ontocrawl.settle.mentions.of_wholes import mentions_in, with_discovered
from ontocrawl.settle.site.examples import Known, with_examples_followed
from ontocrawl.settle.site.format_support import with_formats_learned
from ontocrawl.settle.site.grouping import Site
from ontocrawl.settle.site.page_labels import Labelled, name_labelled, with_labels
from ontocrawl.store.access.discoveries import Discovery
from ontocrawl.store.access.mentions import MentionRow
from ontocrawl.store.access.readings import PackedPage
from ontocrawl.store.structs import Mention, ReadPage
from ontocrawl.urls import address

VERDICT_COLUMNS = ("url_id", "host", "url", "role", "cls", "case", "score", "reasons", "title", "whole", "mention")


@dataclass(frozen=True, slots=True)
class Host:
    """All that settling needs of one host."""

    name: str
    pages: list[PackedPage]
    labels: Labelled
    discoveries: list[Discovery]
    site_learning: bool
    #: What other hosts are sure of about its things.
    known: Known


@dataclass(frozen=True, slots=True)
class SettledHost:
    """What settling made of one host, ready to be stored."""

    name: str
    verdicts: list[tuple[Any, ...]]
    mentions: list[MentionRow]
    facts: list[Message]
    #: The current version of each page that may be read, by its address.
    versions: dict[str, int]
    #: The pages that an extension rereads once all hosts are settled.
    listings: list[QueuedPage]
    #: The addresses of the parts that are about another edition than their wholes.
    other_editions: set[str]


def settled(domain: Domain, host: Host) -> SettledHost:
    """Join a host's pages into wholes, and return its verdicts and mentions."""
    read = [_within(domain, page.unpacked()) for page in host.pages]
    pages = with_labels(read, host.labels, domain)
    learned = (
        with_formats_learned(with_examples_followed(pages, domain, host.known), domain) if host.site_learning else pages
    )
    site = Site(learned, domain, host.site_learning)
    boilerplate = boilerplate_of(site.wholes, domain) if host.site_learning else set()
    found: list[Mention] = []
    for whole in site.wholes:
        own, *named = mentions_in(whole, host.name, domain, boilerplate)
        name_labelled(own, whole.head, domain)
        found += [own, *named]
    found += mentions_listed(site, host.name, domain)
    found += mentions_of_rows(site, host.name, domain)
    found = with_discovered(found, host.discoveries, pages, domain)
    identify(found, domain)
    verdicts = {page.url_id: verdict for page, verdict in site.verdicts.items()}
    listings = [one for page in read for one in pages_to_reread(page, verdicts[page.url_id], domain)]
    facts = list(facts_passed(found, domain))
    versions = {address(page.url): page.version_id for page in read if page.reading.is_read}
    judged = list(_verdict_rows(site, host.name))
    return SettledHost(host.name, judged, rows_of(found, domain), facts, versions, listings, site.other_editions)


def _within(domain: Domain, page: ReadPage) -> ReadPage:
    """Blank a reading that another domain made, as a page keeps it if it can't be read again."""
    verdicts = (page.reading.verdict, *page.reading.rivals)
    is_known = all(verdict.cls is None or verdict.cls in domain.classes for verdict in verdicts)
    return page if is_known else replace(page, reading=Reading(title=page.reading.title))


def _verdict_rows(site: Site, host: str) -> Iterator[tuple[Any, ...]]:
    for page, verdict in site.verdicts.items():
        whole, first = site.whole_of.get(page), site.first_page.get(page)
        limits = (note(f"read in part: {limit}") for limit in page.reading.limits)
        yield (
            page.url_id,
            host,
            page.url,
            verdict.role.value,
            whole.exact_class if whole else verdict.cls,
            verdict.case,
            verdict.score,
            json.dumps(to_builtins([*verdict.reasons, *limits])),
            page.reading.title,
            whole.head.url if whole else first and first.url,
            whole.key if whole else None,
        )


def facts_passed(mentions: list[Mention], domain: Domain) -> Iterator[Message]:
    for mention in mentions:
        sender = domain.agent_for(mention.cls) if mention.presented else None
        for slot in domain.slots(mention.cls).values() if sender else ():
            receiver = domain.agent_for(slot.target)
            if not (sender and receiver) or receiver == sender:
                continue
            for choice in mention.choices.get(slot.name, ()):
                if choice.won:
                    content = {"name": choice.value, "slot": slot.name, "of": mention.value("name"), "page": choice.url}
                    yield Message(Performative.TELL, MessageKind.FACT, sender, receiver, content)
