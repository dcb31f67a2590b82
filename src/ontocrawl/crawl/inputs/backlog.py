"""The documents that need no request: the user's files, and stored pages that are due to be read again."""

from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from pathlib import Path

from sqlalchemy import Connection, bindparam, or_, select

from ontocrawl.crawl.frontier.entries import CHUNK, look_up
from ontocrawl.crawl.workers.results import Attempt, Origin
from ontocrawl.fetch import Answer, Response, Settings, canonical
from ontocrawl.fetch.answers import messages_of
from ontocrawl.fetch.revalidation import digest_of
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.crawl import urls, versions

Document = tuple[str, Origin, Answer]

_HELD = (
    select(
        versions.c.digest, versions.c.fetched_at, urls.c.checked_at, (versions.c.id == urls.c.version_id).label("now")
    )
    .join_from(urls, versions, versions.c.url_id == urls.c.id)
    .where(urls.c.url == bindparam("url"))
)


class FileBacklog:
    """The documents in the user's files.

    `next` gives None once they are `exhausted`, and for a capture that the database holds already.
    """

    def __init__(
        self,
        paths: Sequence[Path | str],
        settings: Settings,
        warn: Callable[[str], None],
        check: bool,
        forgotten: Container[str],
    ) -> None:
        self.exhausted = not paths
        self.held = 0
        self._documents = (found for found in _documents(paths, settings, warn) if found[0] not in forgotten)
        self.may_be_held = check

    def next(self, connection: Connection) -> Document | None:
        document = next(self._documents, None)
        if document is None:
            self.exhausted = True
        elif self.may_be_held and isinstance(document[2], Response) and _is_held(connection, document[0], document[2]):
            self.held += 1
            return None
        return document


class UnreadBacklog:
    """The pages that `reader` has not read. The empty reader, which only takes links, is content with any other."""

    def __init__(self, reader: str, promoted: deque[int]) -> None:
        stale = or_(urls.c.read_with.is_(None), urls.c.read_with != reader) if reader else urls.c.read_with.is_(None)
        self._stale = select(urls.c.id, urls.c.url, urls.c.version_id).where(urls.c.version_id.is_not(None), stale)
        self._one = self._stale.where(urls.c.id == bindparam("id"))
        self._promoted = promoted
        self._scanned: deque[int] = deque()
        self._scanned_to: int | None = 0

    @property
    def exhausted(self) -> bool:
        return self._scanned_to is None and not self._scanned and not self._promoted

    def next(self, connection: Connection) -> Document | None:
        if not self._scanned and self._scanned_to is not None:
            chunk = self._stale.where(urls.c.id > self._scanned_to).order_by(urls.c.id).limit(CHUNK)
            self._scanned.extend(connection.scalars(chunk))
            self._scanned_to = self._scanned[-1] if len(self._scanned) == CHUNK else None
        waiting = self._scanned or self._promoted
        row = connection.execute(self._one, {"id": waiting.popleft()}).first() if waiting else None
        return (row.url, Origin.STORE, stored_response(connection, row.version_id)) if row else None


def stored_response(connection: Connection, version_id: int) -> Response:
    """Return a stored version as the response that it was."""
    page = load_version(connection, version_id)
    return Response(
        page.url,
        page.fetched_at,
        page.body,
        page.content_type,
        page.status,
        etag=page.etag,
        last_modified=page.last_modified,
        robots_tag=page.robots_tag,
    )


def without_held_messages(connection: Connection, attempts: list[Attempt]) -> list[Attempt]:
    """Return the attempts without the messages that the database holds.

    A mailbox on the web is fetched whole each time.
    """
    entries = look_up(connection, [attempt.url for attempt in attempts if attempt.origin is Origin.MAILBOX])
    held = {url for url, entry in entries.items() if entry.version_id}
    return [attempt for attempt in attempts if attempt.url not in held]


def _documents(paths: Sequence[Path | str], settings: Settings, warn: Callable[[str], None]) -> Iterator[Document]:
    from ontocrawl.fetch.sources.files import read_paths  # late: without paths, the first document is never asked for

    for answer in read_paths(paths, settings, warn):
        messages = messages_of(answer) if isinstance(answer, Response) else None
        for document in [answer] if messages is None else messages:
            if url := canonical(document.url):
                yield url, Origin.FILE if messages is None else Origin.MAILBOX, document
            else:
                warn(f"a capture is left out, since its URL is malformed: {document.url[:200]}")


def _is_held(connection: Connection, url: str, capture: Response) -> bool:
    rows = connection.execute(_HELD, {"url": url}).all()
    digest, moment = digest_of(capture.body) if rows else None, capture.fetched_at
    return any(
        row.digest == digest and (row.fetched_at == moment or (row.now and row.checked_at >= moment)) for row in rows
    )
