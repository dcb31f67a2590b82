"""The front page: what was found, how the crawl went, and the crawl that is running."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ontocrawl.domain.loading.files import shipped_domains
from ontocrawl.mediator.queries.logs import latest_urls, status
from ontocrawl.outcomes import FAILED, SKIPPED
from ontocrawl.server.backend import Visiting
from ontocrawl.server.rendering import render

LATEST = 6

router = APIRouter()


@router.get("/")
def overview(visit: Visiting) -> HTMLResponse:
    backend, connection = visit.backend, visit.connection
    state = status(connection, visit.domain)
    return render(
        visit,
        "overview.html",
        status=state,
        curve=backend.harvest.curve(connection),
        failures={outcome: count for outcome, count in state["urls"].items() if outcome in FAILED},
        skips={outcome: count for outcome, count in state["urls"].items() if outcome in SKIPPED},
        crawl=backend.crawls.state,
        crawling=backend.crawls.is_running,
        unfinished=backend.crawls.unfinished(connection),
        latest=latest_urls(connection, LATEST) if backend.is_busy else [],
        domains=shipped_domains(),
        has_domain=backend.database.meta("domain") is not None,
    )
