"""Store the values that a user has pointed at, with those in the same place on other pages, as one judgement."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.mediator.judgements.judging import stores_judgement
from ontocrawl.mediator.pointing.proposals import PointingProposal
from ontocrawl.mediator.pointing.selection import SlotPage, UserMarks
from ontocrawl.mediator.queries.entity_details import EntityDetails
from ontocrawl.mediator.rows import require_entity
from ontocrawl.store.access.judgements import StoredJudgement, add_judgement
from ontocrawl.store.access.pointings import POINT
from ontocrawl.store.access.shards import mark_mentions_unsettled


@stores_judgement
def point(
    connection: Connection,
    domain: Domain,
    subject: str,
    slot: str,
    url: str,
    marks: UserMarks,
    *,
    others: Sequence[str] | None = None,
    unread: bool = False,
) -> StoredJudgement:
    """Give an entity the values that are marked on its page at `url`, and other entities those in the same place.

    `others` and `unread` choose those as `PointingProposal.accepted` does. Raise OntocrawlError if no value is marked.
    """
    entity = require_entity(connection, domain, subject)
    origin = SlotPage(connection, domain, EntityDetails(connection, domain, entity), slot, url)
    values = origin.values(marks)
    proposal = PointingProposal(connection, domain, origin, values)
    changes, rule, host = [proposal.own, *proposal.accepted(others, unread)], proposal.rule, origin.mention.host
    if len(changes) == 1 and not (origin.slot.rules.many or origin.slot.target):
        summary = f"{entity.name or entity.cls} ({entity.id}): {slot} is {values[0].value}, as pointed at"
    else:  # it names nothing that could be forgotten while the judgement stays
        summary = f"{slot} as pointed at, on {len(changes):,} page{'s' * (len(changes) > 1)} of {host or 'your files'}"
    mark_mentions_unsettled(connection, (change.mention.key for change in changes))
    sides = {change.mention.key: change.page.encoded() for change in changes}
    wrapper, nth = (rule.wrapper.to_yaml(), rule.nth) if rule else (None, None)
    return add_judgement(connection, POINT, summary, sides, slot=slot, wrapper=wrapper, nth=nth)
