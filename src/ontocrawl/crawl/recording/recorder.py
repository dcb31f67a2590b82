"""Writes attempts down: each page with its reading and its links, in the caller's transaction."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from ontocrawl.agents.results import ASKED_FOR
from ontocrawl.crawl.frontier.entries import UrlEntry, by_id, look_up
from ontocrawl.crawl.frontier.intake import Intake
from ontocrawl.crawl.frontier.leads import BreadthFirstOrder, Lead, LeadSource
from ontocrawl.crawl.frontier.scope import Scope, site_of
from ontocrawl.crawl.frontier.traps import TrapDetector
from ontocrawl.crawl.recording.cookie_checks import CookieChecks
from ontocrawl.crawl.recording.url_record import UrlWriter
from ontocrawl.crawl.workers.results import Attempt, Origin
from ontocrawl.fetch import Miss, Response, Settings
from ontocrawl.fetch.answers import OFF_THE_WEB, redirect_target
from ontocrawl.fetch.canonical import bare
from ontocrawl.outcomes import Outcome
from ontocrawl.store.access.messages import erase_hints
from ontocrawl.store.access.readings import mark_redirected_links
from ontocrawl.store.dialect import insert_rows, update_rows
from ontocrawl.store.schema.crawl import links, urls

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Topicality

#: A link takes a kilobyte or two while it is being entered.
BATCH_LEADS = 2000

_SOURCES = {Origin.FILE: LeadSource.FILE, Origin.MAILBOX: LeadSource.MAILBOX}


@dataclass(slots=True)
class Recorder:
    """Writes attempts down, and enters their links in the register.

    `reader` is the fingerprint of the domain that reads, or empty.
    """

    scope: Scope
    intake: Intake
    ranking: BreadthFirstOrder
    traps: TrapDetector
    settings: Settings
    reader: str
    #: Is told how close each page is to what the crawl is about, and whether it is public, before its leads are ranked.
    on_topicality: Callable[[int, Lead, "Topicality", bool], None] = lambda *_: None
    #: What came of this run's attempts, with the first URL and reason of each kind.
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    examples: dict[Outcome, tuple[str, str]] = field(default_factory=dict)
    _cookie_checks: CookieChecks = field(default_factory=CookieChecks)
    #: For each limit of size that was hit, the pages that it cut.
    limits: dict[str, list[str]] = field(default_factory=dict)

    def record(self, connection: Connection, attempts: Sequence[Attempt]) -> None:
        for batch in _batches(attempts):
            self._record(connection, batch)
        self.traps.save(connection)
        if self.ranking.wants_reranking():
            self.intake.rerank(connection)

    def _record(self, connection: Connection, attempts: list[Attempt]) -> None:
        if given := [Lead(a.url, _SOURCES[a.origin]) for a in attempts if a.origin in _SOURCES]:
            self.intake.admit(connection, given)
        entries = look_up(connection, [attempt.url for attempt in attempts])
        gists = {attempt.processed.gist for attempt in attempts if attempt.processed}
        writer = UrlWriter(connection, self.reader, entries, gists, self.settings.gone_after)
        pages: list[tuple[UrlEntry, Attempt, bool]] = []
        onward: list[Lead] = []
        redirects: dict[int, str] = {}
        for attempt in attempts:
            entry = entries[attempt.url]
            if target := redirect_target(attempt.answer):
                attempt = self._redirected(connection, entry, attempt, bare(target), redirects)
            elif isinstance(attempt.answer, Response) and attempt.answer.location:
                attempt = _failed(attempt, OFF_THE_WEB)
            recorded = writer.file(entry, attempt)
            self._count(attempt, recorded.outcome, recorded.reason)
            if not recorded.is_current:
                redirects.pop(entry.id, None)
                continue
            if entry.id in redirects:
                self.ranking.observe_forward(entry.id, entry.lead)
                lead = _passed_on(entry, redirects[entry.id])
                # A seed's detour, perhaps to a parking service, brings no new site into scope.
                onward.append(lead._replace(source=LeadSource.LINK) if recorded.is_detour else lead)
            if processed := attempt.processed:
                is_barren = recorded.is_barren
                if attempt.origin is Origin.WEB and attempt.is_page:
                    targets = (found.url for found in processed.leads)
                    is_barren = self.traps.note(entry.lead, is_barren, processed.terms, targets)
                pages.append((entry, attempt, is_barren))
            self._mark_site(connection, entry, attempt, is_redirect=entry.id in redirects)
        writer.flush()
        if self.scope.forgotten:
            erase_hints(connection, (entry.id for entry, *_ in pages), self.scope.forgotten)
        if onward:
            ids = self.intake.admit(connection, onward)
            mark_redirected_links(connection, redirects)
            update_rows(connection, urls, ("redirect_id",), [(ids[to], id_) for id_, to in redirects.items()])
        self.intake.reopen(connection, self._cookie_checks.take_repeats())
        self._link(connection, pages)

    def _count(self, attempt: Attempt, outcome: Outcome, reason: str | None) -> None:
        for limit in attempt.processed.limits if attempt.processed else ():
            self.limits.setdefault(limit, []).append(attempt.url)
        if attempt.origin is not Origin.STORE or outcome is not Outcome.PAGE:
            self.outcomes[outcome] += 1
            if reason and outcome is not Outcome.PAGE:
                self.examples.setdefault(outcome, (attempt.url, reason))

    def _redirected(
        self, connection: Connection, entry: UrlEntry, attempt: Attempt, target: str, redirects: dict[int, str]
    ) -> Attempt:
        """Enter a redirect in `redirects`, or turn it into a failure."""
        limit = self.settings.redirects
        if entry.lead.hops >= limit:
            return _failed(attempt, f"more than {limit} redirects (setting redirects)")
        step: str | None = None if self._cookie_checks.note(connection, attempt, target) else target
        for _ in range(limit):
            if step == attempt.url:
                return _failed(attempt, "its redirects go round in a loop")
            known = look_up(connection, [step]).get(step) if step else None
            if known is None:
                break
            step = by_id(connection, known.redirect_id).lead.url if known.redirect_id else redirects.get(known.id)
        redirects[entry.id] = target
        return attempt

    def _mark_site(self, connection: Connection, entry: UrlEntry, attempt: Attempt, is_redirect: bool) -> None:
        seed = entry.lead.sponsor
        if entry.lead.source == LeadSource.SEED and seed and seed in self.scope.sponsors:
            if attempt.processed:
                site = site_of(attempt.url, (lead.url for lead in attempt.processed.leads))
                self.intake.add_site(connection, site, seed)
            elif is_redirect and attempt.url.endswith("/"):
                self.intake.add_site(connection, site_of(attempt.url, ()), seed)

    def _link(self, connection: Connection, pages: list[tuple[UrlEntry, Attempt, bool]]) -> None:
        leads: list[Lead] = []
        edges: dict[tuple[int, str], Lead] = {}
        for entry, attempt, is_barren in pages:
            assert attempt.processed
            if attempt.processed.verdict:
                self.ranking.observe(entry.id, entry.lead, attempt.processed.verdict, attempt.processed.leads)
            if attempt.processed.topicality:
                self.on_topicality(entry.id, entry.lead, attempt.processed.topicality, attempt.is_public)
            sponsors, depth = self.scope.sponsors_on(entry.lead), entry.lead.depth + 1
            found = [
                Lead._make(
                    (*lead[:7], entry.id, depth, 0, _sponsor(lead, sponsors), is_barren or self._is_doubtful(lead))
                )
                for lead in attempt.processed.leads
                if lead.url != attempt.url
            ]
            if attempt.is_page:
                edges.update({(entry.id, lead.url): lead for lead in reversed(found)})
            else:  # a sitemap may list a whole host, of which one folder is wanted
                found = [lead for lead in found if not self.scope.refusal(lead)]
            leads += found
            if attempt.processed.forwards and entry.lead.hops < self.settings.redirects:
                self.ranking.observe_forward(entry.id, entry.lead)
                leads += (_passed_on(entry, url) for url in attempt.processed.forwards)
        self.intake.note_stored(entry for entry, attempt, _ in pages if attempt.is_page)
        ids = self.intake.admit(connection, leads)
        if replaced := [entry.id for entry, attempt, _ in pages if entry.version_id and attempt.is_page]:
            connection.execute(links.delete().where(links.c.from_id.in_(replaced)))
        rows = [(from_id, ids[url], lead.anchor, lead.context) for (from_id, url), lead in edges.items()]
        insert_rows(connection, links, ("from_id", "to_id", "anchor", "context"), rows)

    def _is_doubtful(self, lead: Lead) -> bool:
        return lead.doubtful or self.traps.is_doubtful(lead.url)


def _sponsor(lead: Lead, sponsors: Mapping[str, str]) -> str | None:
    if not sponsors:
        return None
    is_unasked = lead.source == LeadSource.RECOMMENDATION and lead.score < ASKED_FOR
    return sponsors.get(LeadSource.LINK if is_unasked else lead.source)


def _passed_on(entry: UrlEntry, target: str) -> Lead:
    """Return the lead to the target of a redirect, a refresh or a frame.

    It is wanted for the same reason as the URL that led to it.
    """
    lead = entry.lead
    source = LeadSource.LINK if lead.source in _SOURCES.values() else lead.source
    return lead._replace(url=target, source=source, from_id=entry.id, hops=lead.hops + 1)


def _failed(attempt: Attempt, reason: str) -> Attempt:
    return Attempt(attempt.url, attempt.origin, Miss(attempt.url, Outcome.BAD_REDIRECT, reason))


def _batches(attempts: Sequence[Attempt]) -> Iterator[list[Attempt]]:
    """Yield the attempts in batches of about `BATCH_LEADS` links at most.

    No URL occurs twice in one, as it may in an archive.
    """
    batch: dict[str, Attempt] = {}
    leads = 0
    for attempt in attempts:
        if attempt.url in batch or leads >= BATCH_LEADS:
            yield list(batch.values())
            batch, leads = {}, 0
        batch[attempt.url] = attempt
        leads += attempt.lead_count
    if batch:
        yield list(batch.values())
