"""Takes the forms that change something, and leads back to the page that they were on."""

from typing import Annotated
from urllib.parse import quote, urlsplit

from fastapi import APIRouter, Form
from fastapi.responses import RedirectResponse

from ontocrawl.mediator.judgements.judging import TakenBack
from ontocrawl.server import changes
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.crawls import CrawlOrder
from ontocrawl.server.parameters import Number
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import NOTICE_COOKIE
from ontocrawl.store.access.judgements import StoredJudgement

LONGEST_NOTICE, NOTICE_SECONDS = 240, 30

router = APIRouter()


@router.post("/correct")
def correct(visit: Visiting, correction: Annotated[changes.Correction, Form()]) -> RedirectResponse:
    judgement, back = correction.carry_out(visit), _origin(visit)
    # The evidence page was about the value that is now overruled.
    return _saved(back.partition("?")[0] if back.startswith("/entities/") else back, judgement)


@router.post("/label")
def label(visit: Visiting, label: Annotated[changes.Label, Form()]) -> RedirectResponse:
    return _saved(_origin(visit), label.carry_out(visit))


@router.post("/merge")
def merge(visit: Visiting, merge: Annotated[changes.Merge, Form()]) -> RedirectResponse:
    return _saved(_origin(visit), merge.carry_out(visit))


@router.post("/split")
def split(visit: Visiting, split: Annotated[changes.Split, Form()]) -> RedirectResponse:
    return _saved(_origin(visit), split.carry_out(visit))


@router.post("/undo/{number}")
def undo(visit: Visiting, number: Number) -> RedirectResponse:
    try:
        judgement = changes.undo(visit, number)
    except Refusal as refusal:
        if not isinstance(refusal.__cause__, TakenBack):
            raise
        return _back("/review/judgements", f"0 Judgement {number} was taken back already.")
    # An entity that the judgement had made may be gone now.
    is_safe = judgement.kind == "correct" or not _origin(visit).startswith("/entities/")
    return _back(_origin(visit) if is_safe else "/review/judgements", f"0 Took back: {judgement.summary}")


@router.post("/crawl/start")
def start(visit: Visiting, order: Annotated[CrawlOrder, Form()]) -> RedirectResponse:
    changes.start_crawl(visit, order)
    return RedirectResponse("/", 303)


@router.post("/crawl/stop")
def stop(visit: Visiting) -> RedirectResponse:
    visit.backend.crawls.stop()
    return RedirectResponse("/", 303)


def _origin(visit: ClientVisit) -> str:
    """Return the page that the form was on, as a path that can't lead to another site."""
    try:
        referrer = urlsplit(visit.request.headers.get("referer", ""))
    except ValueError:
        return "/"
    return "/" + referrer.path.lstrip("/\\") + f"?{referrer.query}" * bool(referrer.query)


def _saved(address: str, judgement: StoredJudgement) -> RedirectResponse:
    return _back(address, f"{judgement.id} Saved: {judgement.summary}")


def _back(address: str, notice: str) -> RedirectResponse:
    response = RedirectResponse(address, 303)
    text = quote(notice[:LONGEST_NOTICE], safe="", errors="replace")
    response.set_cookie(NOTICE_COOKIE, text, max_age=NOTICE_SECONDS, httponly=True, samesite="strict")
    return response
