"""Writes the stored pages as a WARC file, which gathers to the same result."""

from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from sqlalchemy import Connection, select

from ontocrawl.crawl.inputs.backlog import stored_response
from ontocrawl.fetch import Response
from ontocrawl.fetch.directives import directives
from ontocrawl.fetch.sources.warc_writing import write_records
from ontocrawl.page import UnreadablePage, parse_untrusted
from ontocrawl.page.media_types import HTML, media_type
from ontocrawl.store import Database
from ontocrawl.store.schema.crawl import urls


def write_warc(database: Database, out: BinaryIO, *, compress: bool = True) -> int:
    """Write each page's current version, unless it says `noindex`, and the redirects. Return the number of pages."""
    with database.connect() as connection:
        return write_records(out, _captures(connection), compress)


def _captures(connection: Connection) -> Iterator[Response]:
    target = urls.alias()
    rows = (
        select(urls.c.url, urls.c.version_id, urls.c.checked_at, target.c.url.label("location"))
        .outerjoin_from(urls, target, target.c.id == urls.c.redirect_id)
        .where(urls.c.version_id.is_not(None) | urls.c.redirect_id.is_not(None))
        .order_by(urls.c.url)
    )
    for row in connection.execute(rows.execution_options(yield_per=500)):
        if not row.version_id:
            yield Response(row.url, row.checked_at, status=301, location=row.location)
        elif _may_index(page := stored_response(connection, row.version_id)):
            yield page


def _may_index(page: Response) -> bool:
    meta = {}
    if media_type(page.body, page.content_type, page.url) == HTML:
        with suppress(UnreadablePage):
            meta = parse_untrusted(page.body, page.url, page.content_type).meta
    return directives(page.robots_tag, meta)[0]
