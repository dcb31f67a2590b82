"""A user's word on what a page is. It outranks the cases from then on, and is a label for `train`."""

from sqlalchemy import Connection, select

from ontocrawl.agents import Role
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.judging import judgement
from ontocrawl.store.judgements import Ruling, add_ruling
from ontocrawl.store.labels import LABEL
from ontocrawl.store.readings import mark_unsettled
from ontocrawl.store.register import find_url
from ontocrawl.store.schema.knowledge import readings


@judgement
def label(connection: Connection, domain: Domain, url: str, role: Role, cls: str | None) -> Ruling:
    """Give a page a role and a class. Raise OntocrawlError if it has not been read."""
    cls = domain.require_class(cls) if cls and role is not Role.GARBAGE else None
    if cls is None and role not in (Role.GARBAGE, Role.MESSAGE):
        raise OntocrawlError(f"a page with the role {role} needs a class")
    own = select(readings.c.url, readings.c.host).where(readings.c.url == url)
    read = select(readings.c.url, readings.c.host).where(readings.c.url_id == find_url(connection, url))
    if (page := connection.execute(read).first() or connection.execute(own).first()) is None:
        raise OntocrawlError(f"no page at the url {url} has been read; gather it first")
    mark_unsettled(connection, [page.host])
    detail = {"url": page.url, "role": role.value, "class": cls, "hosts": [page.host]}
    return add_ruling(connection, LABEL, f"{page.url} is {role}" + f" ({cls})" * bool(cls), {}, **detail)
