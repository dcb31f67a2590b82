"""The stored bodies of pages."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

import zstandard
from sqlalchemy import Connection, bindparam, select

from ontocrawl.store.schema.crawl import urls, versions

if TYPE_CHECKING:
    from ontocrawl.page import Page

_STORED = versions.c
_VERSION = (
    select(_STORED.id, _STORED.url_id, urls.c.final_url, _STORED.fetched_at, _STORED.status, _STORED.content_type)
    .add_columns(_STORED.etag, _STORED.last_modified, _STORED.robots_tag, _STORED.body)
    .join_from(versions, urls, urls.c.id == _STORED.url_id)
    .where(_STORED.id == bindparam("id"))
)


@dataclass(frozen=True, slots=True)
class Version:
    """A page as it once was: all that `page.parse` and `agents.read` need."""

    id: int
    url_id: int
    url: str
    fetched_at: datetime
    status: int
    content_type: str
    etag: str | None
    last_modified: str | None
    robots_tag: str | None
    body: bytes

    def parsed(self) -> "Page":
        from ontocrawl.page import parse_untrusted  # late, since the process that records a crawl parses nothing

        return parse_untrusted(self.body, self.url, self.content_type)


def load_version(connection: Connection, version_id: int) -> Version:
    row = connection.execute(_VERSION, {"id": version_id}).one()
    return replace(Version(*row), body=zstandard.decompress(row.body))
