"""The domain that a database was last read with."""

from functools import lru_cache

from ontocrawl.domain import Domain, DomainSource, compile_domain, load_domain
from ontocrawl.store.database import Database


def source_in(database: Database) -> DomainSource | None:
    text = database.meta("domain")
    return _parsed(text) if text else None


def domain_of(database: Database) -> Domain:
    """Return a database's domain, or the default domain if nothing has been read yet."""
    source = source_in(database)
    return compile_domain(source) if source else load_domain()


@lru_cache(maxsize=2)
def _parsed(text: str) -> DomainSource:
    """Return a stored domain. A server asks for it with every request."""
    return DomainSource.from_json(text)
