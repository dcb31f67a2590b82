"""Keeps a whole in one shard although it has no folder of its own, as `fair.html` and `tickets.html` have not.

A page follows a leader: a page in its folder that presents a thing, that it links to, and that links back to it.
"""

from collections import defaultdict
from collections.abc import Iterable
from os.path import commonprefix

from sqlalchemy import Connection, select

from ontocrawl.agents import site
from ontocrawl.agents.results import CONVINCING, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.settle.site.page_affinity import absorbs
from ontocrawl.settle.site.whole import is_folder_index
from ontocrawl.store.access.readings import own_verdicts
from ontocrawl.store.dialect import Keyed
from ontocrawl.store.schema.crawl import links
from ontocrawl.store.schema.knowledge import readings

_back, _own, _other = links.alias(), readings.alias(), readings.alias()
_MUTUAL_LINKS = Keyed(
    select(links.c.from_id, _own.c.url, links.c.to_id, _other.c.url)
    .join_from(links, _back, (_back.c.from_id == links.c.to_id) & (_back.c.to_id == links.c.from_id))
    .join(_own, _own.c.url_id == links.c.from_id)
    .join(_other, (_other.c.url_id == links.c.to_id) & (_other.c.host == _own.c.host)),
    links.c.from_id,
)


def neighbours_of(connection: Connection, pages: Iterable[int]) -> dict[tuple[int, str], dict[int, str]]:
    """Return, by each page's id and URL, the pages in its folder that it has mutual links with. Indexes have none."""
    found: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for page, url, other, other_url in _MUTUAL_LINKS.rows(connection, pages):
        if site.folder_of(url) == site.folder_of(other_url) and not any(map(is_folder_index, (url, other_url))):
            found[page, url][other] = other_url
    return found


def leaders_of(connection: Connection, pages: Iterable[int], domain: Domain) -> dict[int, tuple[int, str]]:
    """Return the id and URL of the leader of each page that has one.

    Of several, a page that only restates its thing comes last, and the one with the most similar URL first.
    """
    neighbours, leaders = neighbours_of(connection, pages), {}
    verdicts = own_verdicts(connection, {one for (page, _), others in neighbours.items() for one in (page, *others)})
    for (page, url), others in neighbours.items():
        ranked = [
            (not domain.restates(verdicts[other].case), len(commonprefix([url, other_url])), other_url, other)  # noqa: RUF071
            for other, other_url in others.items()
            if _may_lead(verdicts[other], verdicts[page], domain)
        ]
        if ranked:
            *_, leader_url, leader = max(ranked)
            leaders[page] = leader, leader_url
    return leaders


def _may_lead(leader: Verdict, follower: Verdict, domain: Domain) -> bool:
    cls = leader.cls
    if not (_presents(leader) and cls and cls in domain.classes) or domain.inherited(cls, "single_page", False):
        return False
    if _presents(follower):
        return follower.cls == cls and domain.restates(follower.case) and not domain.restates(leader.case)
    return follower.role is not Role.LIST or (follower.cls in domain.classes and absorbs(domain, cls, follower))


def _presents(verdict: Verdict) -> bool:
    return verdict.role is Role.CONTENT and verdict.score >= CONVINCING
