"""The communities of a period, and one community with all its members."""

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from ontocrawl.mediator.queries.associates import profiles_of
from ontocrawl.server.backend import Visiting
from ontocrawl.server.parameters import Paging, Words, Years
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import render

if TYPE_CHECKING:
    from ontocrawl.mediator.queries.communities import History

#: The communities of a period that are drawn, and the members that a search shows.
MOST_DRAWN, MOST_FOUND = 12, 12

router = APIRouter()


class MemberQuery(Years):
    #: A name, a part of one, or an id.
    member: Words = ""


class PeriodQuery(MemberQuery, Paging):
    #: Counted from 0. Default: the latest, or the latest that has the member.
    period: int | None = Field(None, ge=0)


@router.get("/communities")
def communities_page(visit: Visiting, asked: Annotated[PeriodQuery, Query()]) -> HTMLResponse:
    from ontocrawl.server.drawing import OVERVIEW, drawn

    history = visit.backend.history(visit.connection, visit.domain, asked.years)
    matches = history.named(asked.member.strip())
    found, drawing = matches[:MOST_FOUND], None
    at = _period_at(history, asked.period, found)
    if history.periods and (period := history.periods[at]).communities:
        ranked = enumerate(period.communities)
        shown = [one for rank, one in ranked if rank < MOST_DRAWN or not set(found).isdisjoint(one.members)]
        drawing = drawn(period, shown, history.names, OVERVIEW, found)
    return render(
        visit, "communities.html", asked=asked, history=history, at=at, drawing=drawing, found=found, total=len(matches)
    )


@router.get("/communities/{label}/{number}")
def community_page(visit: Visiting, label: str, number: str, asked: Annotated[MemberQuery, Query()]) -> HTMLResponse:
    from ontocrawl.server.drawing import CLOSE_UP, drawn

    history = visit.backend.history(visit.connection, visit.domain, asked.years)
    every = ((at, one) for at, period in enumerate(history.periods) for one in period.communities)
    at, community = next(((at, one) for at, one in every if one.id == f"{label}/{number}"), (0, None))
    if community is None:
        raise Refusal(404, f"there is no community {label[:20]}/{number[:20]} in periods of {asked.years} years")
    period, found = history.periods[at], [one for one in history.named(asked.member) if one in community.members]
    return render(
        visit,
        "community.html",
        asked=asked,
        history=history,
        at=at,
        community=community,
        found=found,
        drawing=drawn(period, [community], history.names, CLOSE_UP, found[:MOST_FOUND]),
        profiles=profiles_of(visit.connection, visit.domain, community.members),
        ties=period.graph.subgraph(community.members).degree,
    )


def _period_at(history: "History", wanted: int | None, found: list[str]) -> int:
    last = len(history.periods) - 1
    if wanted is not None:
        return min(wanted, last)
    return next((at for member in found for at, _ in history.communities_of(member)), last)
