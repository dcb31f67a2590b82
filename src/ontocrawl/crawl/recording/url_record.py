"""What an attempt changes in its own URL's row, versions and reading."""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from functools import cache
from http import HTTPStatus
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

import zstandard
from sqlalchemy import Connection, func, select

from ontocrawl.crawl.frontier.entries import UrlEntry
from ontocrawl.crawl.frontier.leads import LeadSource
from ontocrawl.crawl.recording.stand_ins import Capture, stand_in, stored_capture, stored_homes
from ontocrawl.crawl.workers.results import Attempt, Origin, ProcessedDocument
from ontocrawl.fetch import Miss, Response
from ontocrawl.fetch.answers import PERMANENT_REDIRECTS
from ontocrawl.fetch.canonical import is_web
from ontocrawl.fetch.revalidation import HeldVersion
from ontocrawl.outcomes import ANSWERED, SKIPPED, Outcome
from ontocrawl.store.access.readings import StoredReading, drop_readings, mark_changed_pages, save_readings
from ontocrawl.store.dialect import Keyed, Prepared, each_of, insert_rows, is_postgres, update_rows
from ontocrawl.store.packed_readings import unpack
from ontocrawl.store.schema.crawl import State, urls, versions

_OF_URL = ("state", "outcome", "reason", "source", "redirect_id", "checked_at")
_OF_PAGE = ("version_id", "final_url", "read_with", "gone", "visits", "changes", "missing_since")
_CHANGED = (*_OF_URL, *_OF_PAGE)
_FROM_RESPONSE = ("fetched_at", "status", "content_type", "etag", "last_modified", "robots_tag")
_OF_VERSION = ("id", "url_id", "body", "digest", "gist", "size", "is_shell", *_FROM_RESPONSE)
_as_sent = attrgetter(*_FROM_RESPONSE)
#: The columns of a stored version that may be updated.
_MUTABLE = ("etag", "last_modified", "is_shell")
_OF_HELD = HeldVersion._fields
_OF_ROW = ("row", *_OF_HELD, *_CHANGED)
_HELD = select(urls.c.id, *(versions.c[name] for name in _OF_HELD), *(urls.c[name] for name in _CHANGED))
_ROWS = Keyed(_HELD.outerjoin_from(urls, versions, versions.c.id == urls.c.version_id), urls.c.id)
_LAST_VERSION = Prepared(select(func.max(versions.c.id)))


class Recorded(NamedTuple):
    """What was written down for an attempt.

    `is_current` is false if the database knows better: it holds a later capture, or the same one.
    """

    outcome: Outcome
    reason: str | None = None
    is_current: bool = True
    is_barren: bool = False
    #: The URL redirects, but its stored page is not given up yet.
    is_detour: bool = False


class UrlWriter:
    """One batch of attempts at distinct URLs, written by `flush`.

    A stored page outlasts a bad answer. What stands in for it is believed after `gone_after` seconds.
    """

    def __init__(
        self,
        connection: Connection,
        reader: str,
        entries: Mapping[str, UrlEntry],
        gists: Iterable[int | None],
        gone_after: float,
    ) -> None:
        self._gone_after = timedelta(seconds=gone_after)
        self._connection = connection
        self._reader = reader
        found = _ROWS.rows(connection, [entry.id for entry in entries.values()])
        self._rows = {row[0]: dict(zip(_OF_ROW, row, strict=True)) for row in found}
        self._gone_before = {url_id for url_id, row in self._rows.items() if row["gone"]}
        self._last_version: int = _LAST_VERSION.rows(connection)[0][0] or 0
        self._versions: list[tuple[Any, ...]] = []
        self._readings: list[StoredReading] = []
        self._revalidated: list[tuple[str | None, str | None, bool, int]] = []
        self._unread: list[int] = []
        firsts = _first_with_gists(is_postgres(connection)).rows(connection, gists=json.dumps(list(gists)))
        self._first_by_gist: dict[int | None, int] = {gist: first for gist, first in firsts if first is not None}

    def file(self, entry: UrlEntry, attempt: Attempt) -> Recorded:
        """Note an attempt in its URL's row, version and reading, to be written by `flush`."""
        row, answer, processed = self._rows[entry.id], attempt.answer, attempt.processed
        if attempt.origin is Origin.STORE:
            assert processed
            return self._read_again(row, processed)
        if attempt.origin is not Origin.WEB and row["source"] != LeadSource.SEED:
            row["source"] = (LeadSource.FILE if attempt.origin is Origin.FILE else LeadSource.MAILBOX).value
        if processed and (attempt.is_page or attempt.is_unchanged) and isinstance(answer, Response):
            return self._page(row, answer, processed, attempt.origin)
        if isinstance(answer, Miss):
            recorded = Recorded(answer.outcome, answer.reason)
        elif processed:
            recorded = Recorded(processed.outcome, processed.reason)
        elif answer.location:
            recorded = Recorded(Outcome.REDIRECT)
        else:
            recorded = _as_before(row) if row["version_id"] else Recorded(Outcome.HTTP_ERROR, "HTTP 304, unasked")
        if row["version_id"] and attempt.origin is not Origin.WEB:  # in an archive, a page outranks all else
            return Recorded(recorded.outcome, recorded.reason, is_current=False)
        now = datetime.now(UTC)
        if row["version_id"] and attempt.is_unchanged:
            _mark_present(row)
        elif row["version_id"]:
            recorded = self._absence(row, recorded, answer.status, now)
        self._conclude(row, recorded, now)
        return recorded

    def _absence(self, row: dict[str, Any], recorded: Recorded, status: int, now: datetime) -> Recorded:
        """Decide whether an answer without a page means that the stored one is gone."""
        was_missing = (row["outcome"], row["reason"]) == (recorded.outcome, recorded.reason)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            row["missing_since"] = row["missing_since"] or now
            row["gone"] = row["gone"] or was_missing or status == HTTPStatus.GONE
            return Recorded(Outcome.GONE, recorded.reason) if row["gone"] else recorded
        if recorded.outcome is Outcome.REDIRECT:
            row["gone"] = self._has_lasted(row, now) or row["gone"] or status in PERMANENT_REDIRECTS
            return (
                recorded
                if row["gone"]
                else Recorded(Outcome.REDIRECT, "only for now; the page is kept", is_detour=True)
            )
        return recorded

    def _has_lasted(self, row: dict[str, Any], now: datetime) -> bool:
        """Note that the page is missing, and return whether it has been so for long."""
        since: datetime | None = row["missing_since"]
        row["missing_since"] = since or now
        return since is not None and now - since >= self._gone_after

    def flush(self) -> None:
        insert_rows(self._connection, versions, _OF_VERSION, self._versions)
        update_rows(self._connection, versions, _MUTABLE, self._revalidated)
        update_rows(self._connection, urls, _CHANGED, list(map(itemgetter(*_CHANGED, "row"), self._rows.values())))
        turned = (row for url_id, row in self._rows.items() if bool(row["gone"]) != (url_id in self._gone_before))
        mark_changed_pages(self._connection, {row["row"]: row["final_url"] for row in turned})
        drop_readings(self._connection, self._unread)
        save_readings(self._connection, self._readings)

    def _same_page(self, row: dict[str, Any], page: Response, processed: ProcessedDocument) -> Recorded:
        """Record a document that repeats the current version, whether or not it was read."""
        was_read = processed.outcome is not Outcome.UNCHANGED
        mutable = page.etag, page.last_modified, processed.scripts is not None if was_read else row["is_shell"]
        if mutable != tuple(row[name] for name in _MUTABLE):
            self._revalidated.append((*mutable, row["version_id"]))
        outcome = Outcome.UNCHANGED if processed.outcome is Outcome.PAGE else processed.outcome
        recorded = Recorded(outcome, processed.reason, is_current=False) if was_read else _as_before(row)
        self._conclude(row, recorded, page.fetched_at)
        return recorded

    def _page(self, row: dict[str, Any], page: Response, processed: ProcessedDocument, origin: Origin) -> Recorded:
        had_page, is_same = row["version_id"] is not None, row["digest"] == processed.digest
        if (
            had_page
            and origin is Origin.FILE
            and (page.fetched_at, processed.digest) < (row["checked_at"], row["digest"])
        ):
            if not is_same:
                self._add_version(row, page, processed)
            return Recorded(Outcome.UNCHANGED, is_current=False)
        if had_page and not is_same and (refused := self._refusal(row, page, processed, origin)):
            self._conclude(row, refused, page.fetched_at)
            return refused
        _mark_present(row)
        if is_same and HeldVersion(*(row[name] for name in _OF_HELD)).has_headers_of(page):
            return self._same_page(row, page, processed)
        is_barren = origin is Origin.WEB and self._is_barren(row["row"], processed.gist)
        self._conclude(
            row, recorded := Recorded(processed.outcome, processed.reason, is_barren=is_barren), page.fetched_at
        )
        row.update(final_url=page.url, changes=row["changes"] + had_page)
        row["version_id"] = self._add_version(row, page, processed)
        self._keep_reading(row, processed, replaces=had_page)
        return recorded

    def _refusal(
        self, row: dict[str, Any], page: Response, processed: ProcessedDocument, origin: Origin
    ) -> Recorded | None:
        """Return why a changed answer does not replace the stored page, or None if it does."""
        if origin is Origin.MAILBOX or not is_web(page.url):
            return None
        reading = unpack(processed.reading.packed) if processed.reading else None
        new = Capture(zstandard.decompress(processed.packed or b""), page.content_type, reading)
        old = stored_capture(self._connection, row["row"], row["version_id"])
        found = stand_in(old, new, page.is_delimited, stored_homes(self._connection, page.url))
        is_certain = found is not None and found.certain
        if origin is Origin.WEB and processed.outcome is Outcome.EMPTY_SHELL and not is_certain:
            return Recorded(processed.outcome, processed.reason, is_current=False)  # it could not be rendered this time
        if found is None or (origin is Origin.FILE and not is_certain):  # nobody asks an archive again
            return None
        if not self._has_lasted(row, page.fetched_at):
            return Recorded(Outcome.UNUSABLE, f"{found.reason}; its last version is kept", is_current=False)
        row["gone"] = row["gone"] or is_certain
        return Recorded(Outcome.GONE, found.reason, is_current=False) if is_certain else None

    def _read_again(self, row: dict[str, Any], processed: ProcessedDocument) -> Recorded:
        if processed.packed and processed.digest != row["digest"]:  # a newer version has overtaken it
            return Recorded(Outcome.PAGE, is_current=False)
        if processed.outcome is Outcome.UNSUPPORTED:  # PostScript that may not be run now keeps its earlier reading
            row["read_with"] = self._reader
            mark_changed_pages(self._connection, {row["row"]: row["final_url"]})
            return Recorded(processed.outcome, processed.reason, is_current=False)
        outcome = processed.outcome if processed.packed else Outcome.UNREAD
        if outcome is Outcome.UNREAD or row["outcome"] == Outcome.UNREAD:
            row.update(outcome=outcome.value, reason=processed.reason)
        self._keep_reading(row, processed, replaces=bool(self._reader))
        if not processed.packed:
            return Recorded(outcome, processed.reason, is_current=False)
        is_barren = row["source"] not in (LeadSource.FILE, LeadSource.MAILBOX) and self._is_barren(
            row["row"], processed.gist
        )
        return Recorded(outcome, processed.reason, is_barren=is_barren)

    def _keep_reading(self, row: dict[str, Any], processed: ProcessedDocument, replaces: bool) -> None:
        row["read_with"] = self._reader
        if processed.reading:
            self._readings.append(StoredReading.of(row["row"], row["version_id"], row["final_url"], processed.reading))
        elif replaces:
            self._unread.append(row["row"])

    def _conclude(self, row: dict[str, Any], recorded: Recorded, moment: datetime) -> None:
        if recorded.outcome in ANSWERED or row["version_id"]:
            state = State.DONE
        else:
            state = State.SKIPPED if recorded.outcome in SKIPPED else State.FAILED
        row.update(state=state.value, outcome=recorded.outcome.value, reason=recorded.reason)
        if not row["version_id"] or recorded.outcome in ANSWERED - {Outcome.GONE}:  # a page that has moved stays so
            row["redirect_id"] = None
        if recorded.outcome not in SKIPPED:
            row["checked_at"] = moment

    def _is_barren(self, url_id: int, gist: int | None) -> bool:
        return self._first_by_gist.setdefault(gist, url_id) != url_id

    def _add_version(self, row: dict[str, Any], page: Response, processed: ProcessedDocument) -> int:
        self._last_version += 1
        body = processed.packed, processed.digest, processed.gist, processed.size
        is_shell = processed.scripts is not None
        self._versions.append((self._last_version, row["row"], *body, is_shell, *_as_sent(page)))
        return self._last_version


@cache
def _first_with_gists(for_postgres: bool) -> Prepared:
    """Return the query for each of some gists, with the id of the URL that had it first."""
    gist = each_of("gists", for_postgres)
    first = select(versions.c.url_id).where(versions.c.gist == gist).order_by(versions.c.id).limit(1)
    return Prepared(select(gist, first.scalar_subquery()))


def _as_before(row: dict[str, Any]) -> Recorded:
    """Return the record for a page that has not changed. What was said of its version still holds."""
    if row["outcome"] in (Outcome.UNREAD, Outcome.EMPTY_SHELL):
        return Recorded(Outcome(row["outcome"]), row["reason"], is_current=False)
    reason = row["reason"] if row["outcome"] in (Outcome.PAGE, Outcome.UNCHANGED) else None
    return Recorded(Outcome.UNCHANGED, reason, is_current=False)


def _mark_present(row: dict[str, Any]) -> None:
    row.update(gone=False, missing_since=None, visits=row["visits"] + 1)
