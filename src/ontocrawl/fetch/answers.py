"""What asking for a URL yields, whoever answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import NamedTuple, Protocol

from ontocrawl.fetch.canonical import anonymous, is_web
from ontocrawl.outcomes import Outcome
from ontocrawl.urls import resolve

REDIRECTS = frozenset({301, 302, 303, 307, 308})
PERMANENT_REDIRECTS = frozenset({301, 308})
RETRIED_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
NOT_MODIFIED = 304
OFF_THE_WEB = "it redirects to something other than a web page"

STATUS_PHRASES = {status.value: status.phrase for status in HTTPStatus}


class Response(NamedTuple):
    """A document, a redirect to `location`, or word that a document has not changed."""

    url: str
    fetched_at: datetime
    body: bytes = b""
    content_type: str = ""
    status: int = 200
    location: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    robots_tag: str | None = None
    #: False if only the end of the connection ended the body, which may therefore be cut short.
    is_delimited: bool = True
    #: Whether it is known to have come from a public address, without a login.
    is_public: bool = False
    sets_cookie: bool = False
    #: Its Access-Control-Allow-Origin.
    allow_origin: str | None = None

    @property
    def is_document(self) -> bool:
        return self.status < 300


@dataclass(frozen=True, slots=True)
class Miss:
    """Why a URL gave no page. `retry_after` is the pause in seconds that the host asked for."""

    url: str
    outcome: Outcome
    reason: str
    status: int = 0
    retry_after: float | None = None

    @property
    def is_transient(self) -> bool:
        return self.outcome in (Outcome.UNREACHABLE, Outcome.CUT_SHORT) or self.status in RETRIED_STATUSES


Answer = Response | Miss


class Parking(NamedTuple):
    """Why a host is left alone for longer than a crawl will wait. `until` is set if the host itself named a time."""

    reason: str
    until: datetime | None = None


class Visit(NamedTuple):
    """One turn at a host. Without an answer, the URL should be tried again. Either way, after `pause` seconds."""

    answer: Answer | None
    pause: float = 0.0
    parking: Parking | None = None
    sitemaps: tuple[str, ...] = ()


class Web(Protocol):
    """The live web, or an archive that stands in for it."""

    async def visit(self, url: str, conditions: Mapping[str, str]) -> Visit:
        """Ask for a URL once. `conditions` are the headers of a conditional request."""
        ...


def refusal(url: str, status: int, location: str | None, retry_after: float | None = None) -> Miss | None:
    """Return the miss that an HTTP status stands for, if it stands for one."""
    if 200 <= status < 300 or status == NOT_MODIFIED or (status in REDIRECTS and location):
        return None
    phrase = f"HTTP {status} {STATUS_PHRASES.get(status, '')}".strip()
    if status in REDIRECTS:
        return Miss(url, Outcome.BAD_REDIRECT, f"{phrase} without a Location", status)
    outcome = Outcome.SERVER_ERROR if status >= 500 or status in RETRIED_STATUSES else Outcome.HTTP_ERROR
    return Miss(url, outcome, phrase, status, retry_after)


def redirect_target(answer: Answer) -> str | None:
    target = resolve(answer.url, answer.location) if isinstance(answer, Response) and answer.location else None
    return anonymous(target) if target and is_web(target) else None


def printable(text: str) -> str:
    """Return a stranger's words, such as a header's, without what could steer a terminal or upset a database."""
    return text if text.isprintable() else "".join(char if char.isprintable() else "\ufffd" for char in text)


def messages_of(response: Response) -> list[Response] | None:
    """Return the messages of a mailbox, each with a URL of its own. None for any other document."""
    if response.content_type.startswith("text/html"):
        return None
    from ontocrawl.page import split_documents  # late, since most crawls leave all parsing to their workers

    parts = list(split_documents(response.body, response.content_type))
    if parts and not parts[0][0]:
        return None
    url = response.url.partition("?")[0]
    return [Response(url + suffix, response.fetched_at, body, content_type) for suffix, content_type, body in parts]
