"""Puts the routes together behind the guard, and listens."""

import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ontocrawl import __version__
from ontocrawl.errors import OntocrawlError
from ontocrawl.server.access import Access
from ontocrawl.server.api import changing, reading
from ontocrawl.server.api.shapes import Problem
from ontocrawl.server.backend import Backend
from ontocrawl.server.guard import Guard
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import refused
from ontocrawl.server.views import (
    communities,
    entities,
    forms,
    overview,
    pages,
    pointing,
    reference,
    review,
    subjects,
    tables,
)
from ontocrawl.store import Database
from ontocrawl.store.location import shown
from ontocrawl.store.system import DatabaseMissing

#: How long open requests get when the server ends.
GRACE_SECONDS = 3


def create_app(database: Database, access: Access) -> FastAPI:
    """Return the web pages and the API as one application, behind the guard."""
    backend = Backend(database, access)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        backend.crawls.close()

    app = FastAPI(
        title="ontocrawl",
        version=__version__,
        summary="The things that were gathered, the evidence for their values, and the judgements on them.",
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.backend = backend
    for router in (reading.router, changing.router):
        app.include_router(router, prefix="/api", responses={"4XX": {"model": Problem, "description": "Refused."}})
    for module in (overview, tables, entities, pages, pointing, subjects, communities, review, forms, reference):
        app.include_router(module.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (OntocrawlError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    app.add_middleware(Guard, access=access)
    return app


def serve(db: str, port: int, access: Access, announce: Callable[[str], None]) -> None:
    """Serve a database until interrupted. One that isn't there is made, so that a crawl can fill it."""
    with _listening(access.host, port) as listener, _opened(db, access, announce) as database:
        host = f"[{access.host}]" if ":" in access.host else access.host
        address = f"http://{host}:{listener.getsockname()[1]}/" + "?token=YOUR_TOKEN" * bool(access.token)
        announce(f"Serving {database} at {address} (Ctrl-C stops it)")
        with suppress(KeyboardInterrupt):
            web_server(create_app(database, access)).run([listener])


def web_server(app: FastAPI) -> uvicorn.Server:
    # No access log, since an address may hold the token.
    options = {"log_level": "warning", "access_log": False, "server_header": False, "proxy_headers": False}
    return uvicorn.Server(uvicorn.Config(app, ws="none", timeout_graceful_shutdown=GRACE_SECONDS, **options))  # type: ignore[arg-type]


@contextmanager
def _listening(host: str, port: int) -> Iterator[socket.socket]:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise OntocrawlError(f"can't listen on {host}, port {port}: {reason}; try another --port or --host") from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield listener


def _opened(db: str, access: Access, announce: Callable[[str], None]) -> Database:
    try:
        return Database(db)
    except DatabaseMissing:
        if access.read_only:
            raise
    Database(db, "create").close()
    announce(f"{shown(db)} did not exist, so it is new and empty.")
    return Database(db)


async def _answer_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = refused(request, Refusal(error.status_code, error.detail))
        response.headers.update(error.headers or {})
        return response
    refusal = error if isinstance(error, Refusal) else Refusal(400, str(error))
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        names = [part for part in first["loc"] if isinstance(part, str)]
        reason = "no such parameter" if first["type"] == "extra_forbidden" else first["msg"]
        refusal = Refusal(422, reason, names[min(1, len(names) - 1)])
    return await forms.back_to_form(request, refusal) or refused(request, refusal)
