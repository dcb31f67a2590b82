"""Takes the forms that change something, and leads back to the page that they were on."""

from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote, urlsplit

from fastapi import APIRouter, Form, Request
from fastapi.responses import RedirectResponse

from ontocrawl.mediator.judgements.judging import TakenBack
from ontocrawl.server import changes
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.crawls import CrawlOrder
from ontocrawl.server.mistakes import FormMistake
from ontocrawl.server.parameters import LocalPath, Number
from ontocrawl.server.pointing import Pointing
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import MISTAKE_COOKIE, NOTICE_COOKIE
from ontocrawl.store.access.judgements import REJECT, StoredJudgement
from ontocrawl.store.access.pointings import POINT

LONGEST_NOTICE, NOTICE_SECONDS = 240, 30

router = APIRouter()


@router.post("/correct")
def correct(visit: Visiting, correction: Annotated[changes.Correction, Form()]) -> RedirectResponse:
    return _saved(_outdated_origin(visit), correction.carry_out(visit))


@router.post("/reject")
def reject(visit: Visiting, rejection: Annotated[changes.Rejection, Form()]) -> RedirectResponse:
    judgement, back = rejection.carry_out(visit), _outdated_origin(visit)
    is_gone = back.startswith(f"/entities/{rejection.entity}")
    return _saved(f"/classes/{quote(judgement.detail['class'])}" if is_gone else back, judgement)


class PointingForm(Pointing):
    back: LocalPath = ""


@router.post("/point")
def point(visit: Visiting, pointing: Annotated[PointingForm, Form()]) -> RedirectResponse:
    return _saved(pointing.back or f"/entities/{quote(pointing.entity, safe='')}", pointing.carry_out(visit))


@router.post("/label")
def label(visit: Visiting, label: Annotated[changes.Label, Form()]) -> RedirectResponse:
    return _saved(_origin(visit.request), label.carry_out(visit))


@router.post("/merge")
def merge(visit: Visiting, merge: Annotated[changes.Merge, Form()]) -> RedirectResponse:
    return _saved(_outdated_origin(visit), merge.carry_out(visit))


@router.post("/split")
def split(visit: Visiting, split: Annotated[changes.Split, Form()]) -> RedirectResponse:
    return _saved(_origin(visit.request), split.carry_out(visit))


@router.post("/undo/{number}")
def undo(visit: Visiting, number: Number) -> RedirectResponse:
    try:
        judgement = changes.undo(visit, number)
    except Refusal as refusal:
        if not isinstance(refusal.__cause__, TakenBack):
            raise
        return _back("/review/judgements", f"0 Judgement {number} was taken back already.")
    # An entity that the judgement had made may be gone now.
    is_safe = judgement.kind in ("correct", POINT, REJECT) or not _origin(visit.request).startswith("/entities/")
    return _back(_origin(visit.request) if is_safe else "/review/judgements", f"0 Took back: {judgement.summary}")


@router.post("/crawl/start")
def start(visit: Visiting, order: Annotated[CrawlOrder, Form()]) -> RedirectResponse:
    changes.start_crawl(visit, order)
    return RedirectResponse("/", 303)


@router.post("/crawl/continue")
def go_on(visit: Visiting, continuation: Annotated[changes.Continuation, Form()]) -> RedirectResponse:
    continuation.carry_out(visit)
    return RedirectResponse("/", 303)


@router.post("/crawl/stop")
def stop(visit: Visiting) -> RedirectResponse:
    visit.backend.crawls.stop()
    return RedirectResponse("/", 303)


async def back_to_form(request: Request, refusal: Refusal) -> RedirectResponse | None:
    """Lead back to a refused form, which then shows the reason. Return None if the request came from no page's form."""
    if request.method != "POST" or "referer" not in request.headers or request.url.path.startswith("/api/"):
        return None
    # A check of the form's shape doesn't name its field, as the other reasons do.
    reason = str(refusal) if refusal.status == HTTPStatus.UNPROCESSABLE_ENTITY else refusal.reason
    mistake = FormMistake(request.url.path, await request.form(), reason, refusal.parameter)
    response, ticket = RedirectResponse(_origin(request), 303), request.app.state.backend.mistakes.add(mistake)
    response.set_cookie(MISTAKE_COOKIE, ticket, max_age=NOTICE_SECONDS, httponly=True, samesite="strict")
    return response


def _origin(request: Request) -> str:
    """Return the page that the form was on, as a path that can't lead to another site."""
    try:
        referrer = urlsplit(request.headers.get("referer", ""))
    except ValueError:
        return "/"
    return "/" + referrer.path.lstrip("/\\") + f"?{referrer.query}" * bool(referrer.query)


def _outdated_origin(visit: ClientVisit) -> str:
    """Return the page that the form was on. An entity's loses its query, which named what is now overruled."""
    back = _origin(visit.request)
    return back.partition("?")[0] if back.startswith("/entities/") else back


def _saved(address: str, judgement: StoredJudgement) -> RedirectResponse:
    return _back(address, f"{judgement.id} Saved: {judgement.summary}")


def _back(address: str, notice: str) -> RedirectResponse:
    response = RedirectResponse(address, 303)
    text = quote(notice[:LONGEST_NOTICE], safe="", errors="replace")
    response.set_cookie(NOTICE_COOKIE, text, max_age=NOTICE_SECONDS, httponly=True, samesite="strict")
    return response
