"""Enters leads in the register. Whether a URL is fetched depends on the leads that it has, never on their order."""

from collections import deque
from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, func, or_, select

from ontocrawl.crawl.frontier.entries import CHUNK, ENTRIES, EntryScan, UrlEntry, by_id, entry_of, look_up, starts_with
from ontocrawl.crawl.frontier.leads import BreadthFirstOrder, Lead, LeadSource
from ontocrawl.crawl.frontier.queue import Frontier
from ontocrawl.crawl.frontier.scope import Scope, spellings
from ontocrawl.outcomes import PASSING, Outcome
from ontocrawl.store.dialect import batches, insert_ignore, insert_rows, update_rows
from ontocrawl.store.schema.crawl import State, in_state, seeds, urls
from ontocrawl.urls import host_of

_JUDGED = ("state", "outcome", "reason", "priority", *Lead._fields[1:5], *Lead._fields[7:])
_RECONSIDERED = (Outcome.OUT_OF_SCOPE, Outcome.TRAP)
#: The ids of so many stored pages are remembered, since most links lead to one, as a site's menus do.
MOST_STORED = 20_000


class Intake:
    """Enters leads in the register, and queues those that are in scope."""

    def __init__(self, connection: Connection, scope: Scope, ranking: BreadthFirstOrder, frontier: Frontier) -> None:
        #: Stored pages whose links must be looked at again, since their standing has changed.
        self.promoted: deque[int] = deque()
        self._scope = scope
        self._ranking = ranking
        self._frontier = frontier
        self._waiting = EntryScan(in_state(frontier.state) & urls.c.version_id.is_(None), free=True)
        self._stored: dict[str, int] = {}
        self._last_id: int = connection.scalar(select(func.max(urls.c.id))) or 0
        for seed, site in connection.execute(select(seeds).order_by(seeds.c.seed)):
            if seed in scope.sponsors:
                scope.add_site(site, seed)

    def admit(self, connection: Connection, leads: Sequence[Lead]) -> dict[str, int]:
        """Enter the leads, and return the row id of each one's URL."""
        # Only a sponsor can change anything for a page that is stored.
        stored, sponsors = self._stored, self._scope.sponsors
        ids = {lead.url: stored[lead.url] for lead in leads if lead.url in stored}
        leads = [lead for lead in leads if lead.url not in stored or lead.sponsor in sponsors]
        known = look_up(connection, dict.fromkeys(lead.url for lead in leads))
        ids |= {url: entry.id for url, entry in known.items()}
        self.note_stored(entry for entry in known.values() if entry.version_id)
        closed = {url: entry.lead for url, entry in known.items() if not _is_open(entry)}
        best: dict[str, tuple[Lead, float]] = {}
        for lead in leads:
            if lead.url not in closed or self._gains_standing(closed[lead.url], lead):
                ranked = lead, self._ranking.priority(lead)
                best[lead.url] = self._merged(*best[lead.url], *ranked) if lead.url in best else ranked
        new, changed, onward = [], [], []
        for url, (lead, priority) in best.items():
            entry = known.get(url)
            if entry is None:
                ids[url] = self._last_id = self._last_id + 1
                new.append((*self._judged(self._last_id, lead, priority), url, host_of(url)))
            elif url not in closed:
                merged, priority = self._merged(entry.lead, entry.priority, lead, priority)
                if merged is not entry.lead:
                    changed.append(self._judged(entry.id, merged, priority))
            elif self._gains_standing(entry.lead, lead):
                onward += self._promote(connection, entry, lead)
        insert_rows(connection, urls, (*_JUDGED, "id", "url", "host"), new)
        update_rows(connection, urls, _JUDGED, changed)
        if onward:
            self.admit(connection, onward)
        return ids

    def note_stored(self, pages: Iterable[UrlEntry]) -> None:
        """Note that some URLs have pages now."""
        if len(self._stored) > MOST_STORED:
            self._stored = {}
        self._stored |= {page.lead.url: page.id for page in pages}

    def add_site(self, connection: Connection, site: str, seed: str) -> None:
        """Bring a seed's site into scope, with whatever is known of it already."""
        connection.execute(insert_ignore(connection, seeds), {"seed": seed, "site": site})
        if not self._scope.add_site(site, seed) or self._scope.whole_web:
            return
        known = connection.scalars(select(urls.c.id).where(or_(*map(starts_with, spellings(site))))).all()
        for batch in batches(known, CHUNK):
            rows = connection.execute(ENTRIES.where(urls.c.id.in_(batch)))
            entries = [entry for entry in map(entry_of, rows) if self._scope.seed_of(entry.lead.url)]
            self._judge_again(connection, [entry for entry in entries if entry.outcome == Outcome.OUT_OF_SCOPE])
            self._read_again(connection, [entry.id for entry in entries if entry.version_id])

    def review(self, connection: Connection) -> None:
        """Judge all that was not fetched by this run's scope and settings, and retry the failures that may pass."""
        failed_seed = in_state(State.FAILED) & (urls.c.source == LeadSource.SEED)
        may_pass = (urls.c.outcome == outcome for outcome in PASSING)
        open_ = or_(urls.c.state == State.QUEUED, urls.c.state == State.DUE, *may_pass, failed_seed)
        unfetched = EntryScan(open_ & urls.c.version_id.is_(None) & urls.c.url.startswith("http"))
        for entries in unfetched.chunks(connection):
            # A failure outside this run's scope keeps its story.
            kept = {entry.id for entry in entries if entry.state == State.FAILED and self._scope.refusal(entry.lead)}
            self._judge_again(connection, [entry for entry in entries if entry.id not in kept])

    def reopen(self, connection: Connection, redirected: Sequence[str]) -> None:
        """Queue URLs again that answered with a redirect, and forget where they led."""
        for entry in look_up(connection, redirected).values():
            update_rows(connection, urls, ("redirect_id",), [(None, entry.id)])
            if entry.version_id is None:
                self._judge_again(connection, [entry])
            elif self._frontier.state is State.DUE:  # only `refresh` asks for stored pages
                update_rows(connection, urls, ("state",), [(State.DUE.value, entry.id)])
                self._frontier.offer(entry.host, entry.priority, entry.id)

    def rerank(self, connection: Connection) -> None:
        for entries in self._waiting.chunks(connection):
            ranked = [(self._ranking.priority(entry.lead), entry) for entry in entries]
            update_rows(connection, urls, ("priority",), [(new, old.id) for new, old in ranked if new != old.priority])
            for priority, entry in ranked:
                self._frontier.offer(entry.host, priority, entry.id)

    def _merged(self, old: Lead, old_priority: float, new: Lead, new_priority: float) -> tuple[Lead, float]:
        """Return the lead that ranks higher, with the standing of both. `old` itself if `new` adds nothing."""
        sponsors = self._scope.sponsors
        takes_over = new.source == LeadSource.SEED and (old.sponsor not in sponsors or new.sponsor == new.url)
        winner, loser = (new, old) if new_priority > old_priority or takes_over else (old, new)
        if winner.sponsor not in sponsors and loser.sponsor in sponsors:
            # An earlier run's seed does not make a site for this run's sponsor.
            winner = loser if winner.source == LeadSource.SEED else winner._replace(sponsor=loser.sponsor)
        if winner.doubtful and not loser.doubtful:
            winner = winner._replace(doubtful=False)
        return winner, old_priority if winner is old else self._ranking.priority(winner)

    def _judged(self, url_id: int, lead: Lead, priority: float) -> tuple[object, ...]:
        """Return the values of `_JUDGED`, and the id. A URL that is to be fetched is offered to the frontier."""
        if refusal := self._scope.refusal(lead):
            verdict: tuple[object, ...] = (State.SKIPPED.value, refusal[0].value, refusal[1])
        else:
            verdict = (self._frontier.state.value, None, None)
            self._frontier.offer(host_of(lead.url), priority, url_id)
        return (*verdict, priority, *lead[1:5], *lead[7:], url_id)

    def _judge_again(self, connection: Connection, entries: Sequence[UrlEntry]) -> None:
        rows = [(entry, self._judged(entry.id, entry.lead, self._ranking.priority(entry.lead))) for entry in entries]
        changed = [row for old, row in rows if (row[0], row[1], row[3]) != (old.state, old.outcome, old.priority)]
        update_rows(connection, urls, _JUDGED, changed)

    def _gains_standing(self, old: Lead, new: Lead) -> bool:
        if new.sponsor not in self._scope.sponsors:
            return False
        return old.sponsor not in self._scope.sponsors or (
            new.source == LeadSource.SEED and old.source != LeadSource.SEED
        )

    def _promote(self, connection: Connection, entry: UrlEntry, lead: Lead) -> list[Lead]:
        """Give a new sponsor to a URL that has been dealt with, and return the lead that passes it on."""
        is_seed = lead.source == LeadSource.SEED
        source = lead.source if is_seed or entry.lead.source == LeadSource.SEED else entry.lead.source
        update_rows(connection, urls, ("source", "sponsor"), [(source, lead.sponsor, entry.id)])
        if entry.redirect_id:
            return [lead._replace(url=by_id(connection, entry.redirect_id).lead.url, from_id=entry.id)]
        if entry.version_id is None and is_seed:
            update_rows(connection, urls, _JUDGED, [self._judged(entry.id, lead, self._ranking.priority(lead))])
        elif entry.version_id and (is_seed or not (self._scope.whole_web or self._scope.seed_of(lead.url))):
            self._read_again(connection, [entry.id])
        return []

    def _read_again(self, connection: Connection, url_ids: Sequence[int]) -> None:
        update_rows(connection, urls, ("read_with",), [(None, url_id) for url_id in url_ids])
        self.promoted.extend(url_ids)


def _is_open(entry: UrlEntry) -> bool:
    """Return whether a better lead can still change if, or when, the URL is fetched."""
    return entry.version_id is None and (entry.state == State.QUEUED or entry.outcome in _RECONSIDERED)
