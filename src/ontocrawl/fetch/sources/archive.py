"""A WARC file that stands in for the web."""

import pickle
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum, auto

import zstandard

from ontocrawl.fetch.answers import Answer, Miss, Response, Visit
from ontocrawl.fetch.canonical import canonical
from ontocrawl.outcomes import Outcome
from ontocrawl.urls import address


class _Worth(IntEnum):
    """What an archived response is. Of several for one address, the highest answers."""

    MISS = auto()
    REDIRECT = auto()
    PAGE = auto()


@dataclass(frozen=True, slots=True)
class _ArchivedResponse:
    url: str
    worth: _Worth
    time: float
    offset: int
    length: int


class ArchivedWeb:
    """Answers visits from a WARC file.

    Like a static host, it answers `x`, `x/`, `x.html` and `x/index.html` alike, and prefers a page to a redirect. The
    captures are copied to a temporary file, since not every WARC can be read from the middle.
    """

    def __init__(self, captures: Iterable[Answer]) -> None:
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 (see `close`)
        self._by_address: dict[str, list[_ArchivedResponse]] = {}
        for answer in captures:
            if url := canonical(answer.url):
                self._by_address.setdefault(address(url), []).append(self._keep(url, answer))

    def close(self) -> None:
        self._spool.close()

    async def visit(self, url: str, conditions: Mapping[str, str]) -> Visit:
        captures = self._by_address.get(address(url))
        if not captures:
            return Visit(Miss(url, Outcome.NOT_ARCHIVED, "the archive has no capture of it"))
        best = max(captures, key=lambda capture: (capture.worth, capture.url == url, capture.time))
        if best.worth is _Worth.PAGE and best.url != url:  # so that all spellings lead to one page, fetched once
            return Visit(Response(url, datetime.now(UTC), status=301, location=best.url))
        self._spool.seek(best.offset)
        return Visit(pickle.loads(zstandard.decompress(self._spool.read(best.length))))

    def _keep(self, url: str, answer: Answer) -> _ArchivedResponse:
        offset = self._spool.tell()
        length = self._spool.write(zstandard.compress(pickle.dumps(answer), 1))
        if isinstance(answer, Miss):
            return _ArchivedResponse(url, _Worth.MISS, 0.0, offset, length)
        worth = _Worth.PAGE if answer.is_document else _Worth.REDIRECT
        return _ArchivedResponse(url, worth, answer.fetched_at.timestamp(), offset, length)
