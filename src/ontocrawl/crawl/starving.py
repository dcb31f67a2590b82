"""Notices the parts of a host that go on for ever and say nothing new: calendars, soft 404s, sessions in paths.

A page is barren if its host has shown the same vocabulary before. After enough of them in a row, the URLs that only
barren pages link to are left alone. A link from any other page is still followed.
"""

import re

from sqlalchemy import Connection, bindparam, select

from ontocrawl.fetch import Settings
from ontocrawl.store.dialect import upsert
from ontocrawl.store.schema.crawl import patterns

#: A host as a whole is given this many times the patience that one of its folders is.
HOST_PATIENCE = 5

_NUMBERED = re.compile(r"[^\W_]*\d[^\W_]*")


class Starver:
    def __init__(self, connection: Connection, settings: Settings) -> None:
        self._limit = settings.barren_pages
        self._streaks = {row.pattern: row.barren for row in connection.execute(select(patterns))}
        self._changed: set[str] = set()

    def note(self, url: str, barren: bool) -> None:
        for pattern in _patterns(url):
            if barren:
                self._streaks[pattern] = self._streaks.get(pattern, 0) + 1
            if barren or self._streaks.pop(pattern, None):
                self._changed.add(pattern)

    def objection(self, url: str) -> str | None:
        for pattern, limit in zip(_patterns(url), (self._limit, HOST_PATIENCE * self._limit), strict=True):
            if self._streaks.get(pattern, 0) >= limit:
                return f"{limit} pages in a row at {pattern} said nothing new (setting barren_pages)"
        return None

    def save(self, connection: Connection) -> None:
        if going := [{"pattern": name, "barren": self._streaks[name]} for name in self._changed & self._streaks.keys()]:
            connection.execute(upsert(connection, patterns), going)
        if ended := [{"name": name} for name in self._changed if name not in self._streaks]:
            connection.execute(patterns.delete().where(patterns.c.pattern == bindparam("name")), ended)
        self._changed.clear()


def _patterns(url: str) -> tuple[str, str]:
    """The URL's first folder, with its numbers blurred, and its host."""
    host, _, path = url.partition("://")[2].partition("?")[0].partition("/")
    folder, slash, _ = path.partition("/")
    return f"{host}/{_NUMBERED.sub('*', folder[:100])}/" if slash else f"{host}/", host
