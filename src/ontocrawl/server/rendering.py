"""Fills the templates. All text is escaped, and only http and https URLs become links."""

import json
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ontocrawl import __version__
from ontocrawl.fetch.canonical import is_web
from ontocrawl.mediator.doubt import rated_values
from ontocrawl.mediator.queries.conditions import shown
from ontocrawl.mediator.queries.entity_details import handle_of
from ontocrawl.mediator.queries.lookup import find_entities
from ontocrawl.mediator.row_values import listed, plain
from ontocrawl.server.refusals import Refusal
from ontocrawl.settle.values.probability import DOUBTFUL
from ontocrawl.urls import site_host
from ontocrawl.values import key

if TYPE_CHECKING:
    from ontocrawl.server.backend import ClientVisit

#: Tells the page after a change what was done.
NOTICE_COOKIE = "ontocrawl-notice"
#: Holds the ticket of a refused form.
MISTAKE_COOKIE = "ontocrawl-mistake"


class CurrentUrl:
    """The address of the page, from which its links are made: all of a view's state is in it."""

    def __init__(self, request: Request) -> None:
        self.path, self.pairs = quote(request.scope["path"]), request.query_params.multi_items()

    def __str__(self) -> str:
        return _address(self.path, self.pairs)

    def but(self, at: str | None = None, **changes: object) -> str:
        """Return this address with some parameters changed, or for None removed.

        It leads to the first page, unless `page` is among them.
        """
        kept = [(name, value) for name, value in self.pairs if name not in (*changes, "page")]
        return _address(at or self.path, kept + [(name, str(v)) for name, v in changes.items() if v is not None])

    def toggled(self, name: str, value: str) -> str:
        pairs = [pair for pair in self.pairs if pair[0] != "page"]
        others = [pair for pair in pairs if pair != (name, value)]
        return _address(self.path, others if others != pairs else [*pairs, (name, value)])


def render(visit: "ClientVisit", template: str, status_code: int = 200, **context: Any) -> HTMLResponse:
    """Fill a template with `context`, and with what every page shows."""
    backend, domain = visit.backend, visit.domain
    number, _, notice = unquote(visit.request.cookies.get(NOTICE_COOKIE, "")).partition(" ")
    busy, mistake = backend.is_busy, backend.mistakes.take(visit.request.cookies.get(MISTAKE_COOKIE, ""))
    shared = {
        "here": CurrentUrl(visit.request),
        "domain": domain,
        "families": [name for name, entry in domain.classes.items() if not entry.is_a],
        "has_communities": any(entry.community for entry in domain.classes.values()),
        "database": backend.database.name,
        "may_change": not backend.access.read_only,
        "busy": busy,
        "notice": notice,
        "mistake": mistake,
        "find_entities": partial(find_entities, visit.connection, domain),
        "undoable": int(number) if number.isdecimal() and len(number) < 16 else 0,
    }
    response = HTMLResponse(_filled(template, shared | context), status_code)
    if notice:
        response.delete_cookie(NOTICE_COOKIE)
    if mistake:
        response.delete_cookie(MISTAKE_COOKIE)
    return response


def refused(request: Request, refusal: Refusal, bare: bool = False) -> Response:
    """Answer with a refusal: JSON for a program, and a page for a person. A `bare` page has no link into the site."""
    # A browser that follows a link or sends a form asks for XHTML among others, which no HTTP library does.
    is_navigation = "application/xhtml+xml" in request.headers.get("accept", "")
    if request.scope["path"].startswith(("/api/", "/openapi.json")) and not is_navigation:
        body = json.dumps({"error": str(refusal), "parameter": refusal.parameter})
        headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else None
        return Response(body, refusal.status, headers, "application/json")
    return HTMLResponse(_filled("refusal.html", {"refusal": refusal, "bare": bare}), refusal.status)


def _filled(template: str, context: dict[str, Any]) -> bytes:
    return _templates().get_template(template).render(context).encode(errors="replace")


def _address(path: str, pairs: list[tuple[str, str]]) -> str:
    return f"{path}?{'&'.join(map(_encoded, pairs))}" if pairs else path


@lru_cache(maxsize=4096)
def _encoded(pair: tuple[str, str]) -> str:
    return urlencode([pair], errors="replace")


def _link(path: str, *parts: object, **query: object) -> str:
    path = "/".join([path, *(_quoted(str(part)) for part in parts)])
    return _address(path, [(name, str(value)) for name, held in query.items() for value in listed(held)])


@lru_cache(maxsize=4096)
def _quoted(part: str) -> str:
    return quote(part, safe="")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("ontocrawl.server"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {"link": _link, "shown": shown, "version": __version__, "DOUBTFUL": DOUBTFUL}
    templates.tests["web"] = lambda value: isinstance(value, str) and is_web(value)
    templates.filters |= {
        "plain": plain,
        "handle": handle_of,
        "key": key,
        "words": lambda name: str(name).replace("_", " "),
        "number": "{:,}".format,
        "percent": "{:.0%}".format,
        "short_url": lambda url: url.partition("://")[2].removeprefix("www.") or url,
        "host": lambda url: site_host(url) or url,
        "listed": listed,
        "rated": rated_values,
    }
    return templates
