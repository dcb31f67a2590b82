"""Makes the verdicts and mentions of a host, or of one shard of it. It does no I/O, so it can run in any process."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from msgspec import to_builtins

from ontocrawl.agents.links.messages import Message, MessageKind, Performative
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import Reading, Role
from ontocrawl.domain import Domain
from ontocrawl.settle.entities.replacing import rows_of
from ontocrawl.settle.extensions import QueuedPage, pages_to_reread, settlers_of
from ontocrawl.settle.mentions.boilerplate import boilerplate_of
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.mentions.of_lists import mentions_listed
from ontocrawl.settle.mentions.of_rows import mentions_of_rows
from ontocrawl.settle.mentions.of_wholes import mentions_in, near_copy_marks, with_discovered
from ontocrawl.settle.shards.notes import Inbox, contribution_notes, link_notes, outlines_of, row_notes
from ontocrawl.settle.shards.positions import position_of
from ontocrawl.settle.site.examples import Known, with_examples_followed
from ontocrawl.settle.site.format_support import supported, with_claims, with_formats_learned
from ontocrawl.settle.site.grouping import NO_CONTEXT, Site
from ontocrawl.settle.site.page_labels import Labelled, name_labelled, with_labels
from ontocrawl.store.access.coverage import Tally, tally_of
from ontocrawl.store.access.discoveries import Discovery
from ontocrawl.store.access.mentions import MentionRow
from ontocrawl.store.access.notes import StoredNote
from ontocrawl.store.access.readings import PackedPage
from ontocrawl.store.access.shards import Shard
from ontocrawl.store.structs import Mention, Presence, ReadPage
from ontocrawl.urls import address

VERDICT_COLUMNS = ("url_id", "host", "url", "role", "cls", "case", "score", "reasons", "title", "whole", "mention")


@dataclass(frozen=True, slots=True)
class SettlingTask:
    """All that settling needs of one shard."""

    shard: Shard
    pages: list[PackedPage]
    labels: Labelled
    discoveries: list[Discovery]
    site_learning: bool
    #: What other hosts are sure of about its things.
    known: Known
    #: None unless the host is cut.
    inbox: Inbox | None = None


class Summary(NamedTuple):
    """The counts of a shard's things, and the facts that their agents tell each other."""

    tally: Tally
    facts: list[Message]


@dataclass(frozen=True, slots=True)
class SettledShard:
    """What settling made of one shard, ready to be stored."""

    shard: Shard
    verdicts: list[tuple[Any, ...]]
    mentions: list[MentionRow]
    summary: Summary
    #: The current version of each page that may be read, by its address.
    versions: dict[str, int]
    #: The pages that an extension rereads once all hosts are settled.
    listings: list[QueuedPage]
    #: The addresses of the parts that are about another edition than their wholes.
    other_editions: set[str]
    contributions: list[StoredNote]
    #: For each page that is in a whole of another shard, by the id of its URL: that whole's key and position.
    joined: dict[int, tuple[str, str]]


@dataclass(frozen=True, slots=True)
class AnnouncingTask:
    """All that it takes to tell a host's other shards about one."""

    host: str
    #: At least its lists, and all its pages if it has `indexes`.
    pages: list[PackedPage]
    labels: Labelled
    site_learning: bool
    #: The ids of the pages that stand for folders with other shards below them.
    indexes: set[int]
    #: The positions of all its pages.
    positions: set[str]


def settle_shard(domain: Domain, task: SettlingTask) -> SettledShard:
    """Join a shard's pages into wholes, and return its verdicts and mentions."""
    host, learns, inbox = task.shard.host, task.site_learning, task.inbox
    read = [_with_known_classes(domain, page.unpacked()) for page in task.pages]
    pages, context = with_labels(read, task.labels, domain), inbox.context() if inbox else NO_CONTEXT
    learned = with_formats_learned(with_examples_followed(pages, domain, task.known), domain) if learns else pages
    site = Site(learned, domain, learns, context)
    boilerplate = boilerplate_of([*site.foreign_wholes, *site.wholes], domain) if learns else set()
    found: list[Mention] = []
    for whole in site.wholes:
        own, *named = mentions_in(whole, host, domain, boilerplate)
        name_labelled(own, whole.head, domain)
        own.identifiers.update(near_copy_marks(whole, own) if inbox else ())
        found += [own, *named]
    found += mentions_listed(site, host, domain, settlers_of(domain))
    found += mentions_of_rows(site, host, domain, inbox.taken_rows if inbox else ())
    found = with_discovered(found, task.discoveries, pages, domain)
    identify(found, domain)
    verdicts = {page.url_id: verdict for page, verdict in site.verdicts.items()}
    quoted = (page for page in (*context.pages, *(one.page for one in context.contributions)) if page.version_id)
    places = {whole: (whole.key, position_of(whole.head.url, host)) for whole in site.foreign_wholes}
    return SettledShard(
        task.shard,
        list(_verdict_rows(site, host)),
        rows_of(found, domain),
        summary_of(found, domain),
        {address(page.url): page.version_id for page in (*quoted, *(page for page in read if page.reading.is_read))},
        [one for page in read if learns for one in pages_to_reread(page, verdicts[page.url_id], domain)],
        site.other_editions,
        list(contribution_notes(site, host)),
        {page.url_id: places[whole] for whole in places for page in whole.pages if page in site.verdicts},
    )


def announce_shard(domain: Domain, task: AnnouncingTask) -> list[StoredNote]:
    """Return the notes about a shard's index pages, about the links of those and of its lists, and about their rows."""
    pages = with_labels([_with_known_classes(domain, page.unpacked()) for page in task.pages], task.labels, domain)
    if task.site_learning:  # only by each page's own formats, since the others may be missing
        pages = [with_claims(page, [supported(c, c.support) for c in page.reading.claims]) for page in pages]
    indexes = [page for page in pages if page.url_id in task.indexes]
    outlines = outlines_of(Site(pages, domain, task.site_learning), indexes, task.host) if indexes else {}
    lists = [page for page in pages if page.reading.verdict.role is Role.LIST]
    return [
        *(note for own in outlines.values() for note in own),
        *link_notes(dict.fromkeys([*outlines, *lists]), outlines, task.positions, task.host, domain),
        *row_notes(lists, task.host, domain),
    ]


def _with_known_classes(domain: Domain, page: ReadPage) -> ReadPage:
    """Return the page, with an empty reading if that is an earlier domain's and has a class that this one lacks."""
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


def summary_of(mentions: Iterable[Mention], domain: Domain) -> Summary:
    """Return the summary of the things that some mentions present now."""
    shown = [mention for mention in mentions if mention.presented and mention.presence is not Presence.PAST]
    return Summary(tally_of(shown, domain), list(_facts(shown, domain)))


def _facts(mentions: list[Mention], domain: Domain) -> Iterator[Message]:
    for mention in mentions:
        sender = domain.agent_for(mention.cls)
        for slot in domain.slots(mention.cls).values() if sender else ():
            receiver = domain.agent_for(slot.target)
            if not (sender and receiver) or receiver == sender:
                continue
            for choice in mention.choices.get(slot.name, ()):
                if choice.won:
                    content = {"name": choice.value, "slot": slot.name, "of": mention.value("name"), "page": choice.url}
                    yield Message(Performative.TELL, MessageKind.FACT, sender, receiver, content)
