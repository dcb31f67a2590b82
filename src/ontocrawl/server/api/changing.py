"""The calls for judgements and crawls. A change is answered with 409 while a crawl or another command writes."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from ontocrawl.mediator.pointing.proposals import PageChange
from ontocrawl.server import changes
from ontocrawl.server.api.shapes import Judgement, PointingPreview
from ontocrawl.server.backend import Visiting
from ontocrawl.server.crawls import CrawlOrder, CrawlState
from ontocrawl.server.parameters import Number
from ontocrawl.server.pointing import Marking, Pointing
from ontocrawl.store.access.judgements import all_judgements

router = APIRouter()

_MADE: dict[str, Any] = {"tags": ["Judgements"], "response_model": Judgement, "status_code": 201}


@router.get("/judgements", tags=["Judgements"], response_model=list[Judgement])
def list_judgements(visit: Visiting) -> Any:
    """All that users have ruled, oldest first."""
    return all_judgements(visit.connection)


@router.post("/corrections", **_MADE)
def correct_value(visit: Visiting, correction: changes.Correction) -> Any:
    """Confirm, set, add or reject a value."""
    return correction.carry_out(visit)


@router.post("/rejections", **_MADE)
def reject_entity(visit: Visiting, rejection: changes.Rejection) -> Any:
    """Say that an entity is no thing of its class."""
    return rejection.carry_out(visit)


@router.get("/pointings/preview", tags=["Judgements"], response_model=PointingPreview)
def preview_pointing(visit: Visiting, marking: Annotated[Marking, Query()]) -> Any:
    """What pointing at a value would change, on its page and on the site's other pages of that class."""
    proposal = marking.proposal(visit)
    preview = proposal.preview()
    counts = {name: getattr(preview, name) for name in ("agreeing", "lacking", "corrected", "unread")}
    return {"own": _page_change(proposal.own), "others": list(map(_page_change, preview.changes)), **counts}


@router.post("/pointings", **_MADE)
def point_at_value(visit: Visiting, pointing: Pointing) -> Any:
    """Point at a slot's right value on a stored page, and take the value in the same place on the site's others."""
    return pointing.carry_out(visit)


@router.post("/labels", **_MADE)
def label_page(visit: Visiting, label: changes.Label) -> Any:
    """Say what a page is."""
    return label.carry_out(visit)


@router.post("/merges", **_MADE)
def merge_entities(visit: Visiting, merge: changes.Merge) -> Any:
    """Say that several entities are one thing, or that they are not."""
    return merge.carry_out(visit)


@router.post("/splits", **_MADE)
def split_entity(visit: Visiting, split: changes.Split) -> Any:
    """Say that an entity is two things, or that it is not."""
    return split.carry_out(visit)


@router.delete("/judgements/{number}", tags=["Judgements"], response_model=Judgement)
def undo_judgement(visit: Visiting, number: Number) -> Any:
    """Take a judgement back."""
    return changes.undo(visit, number)


@router.get("/crawl", tags=["Crawling"])
def get_crawl(visit: Visiting) -> CrawlState:
    """How the latest crawl of this server goes."""
    return visit.backend.crawls.state


@router.post("/crawl", tags=["Crawling"], status_code=202)
def start_crawl(visit: Visiting, order: CrawlOrder) -> CrawlState:
    """Start a crawl of public URLs."""
    changes.start_crawl(visit, order)
    return visit.backend.crawls.state


@router.post("/crawl/continue", tags=["Crawling"], status_code=202)
def continue_crawl(visit: Visiting, continuation: changes.Continuation | None = None) -> CrawlState:
    """Go on with a crawl that was stopped, or has spent its budget."""
    (continuation or changes.Continuation(max_pages=None)).carry_out(visit)
    return visit.backend.crawls.state


@router.delete("/crawl", tags=["Crawling"], status_code=202)
def stop_crawl(visit: Visiting) -> CrawlState:
    """Stop the crawl. It keeps what it has fetched."""
    visit.backend.crawls.stop()
    return visit.backend.crawls.state


def _page_change(change: PageChange) -> dict[str, Any]:
    return {
        "entity": change.entity.id,
        "name": change.entity.name,
        "url": change.page.url,
        "version": change.page.version_id,
        "removed": change.removed,
        "added": change.added,
        "ticked": not change.was_accepted,
    }
