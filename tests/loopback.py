"""A web on loopback whose every answer a test chooses, faults included."""

import itertools
import os
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest


@dataclass(frozen=True)
class Reply:
    """A body that is an iterator is sent piece by piece, without a length. Status 0 closes without a word."""

    body: str | bytes | Iterable[bytes] = b""
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    content_type: str = "text/html; charset=utf-8"


@dataclass
class Request:
    path: str
    headers: Mapping[str, str]
    at: float

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self.path).query))


Route = str | Reply | Callable[[Request], "str | Reply"]


class Site:
    """`routes` maps a path, with or without its query, to an answer. `*` stands for all others but robots.txt."""

    def __init__(self, routes: Mapping[str, Route], address: str = "127.0.0.1", tls: ssl.SSLContext | None = None):
        self.routes = dict(routes)
        self.requests: list[Request] = []
        self._server = _Server((address, 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.host = f"{address}:{self.port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()

    @property
    def paths(self) -> list[str]:
        """What was asked for, robots.txt aside."""
        return [request.path for request in self.requests if request.path != "/robots.txt"]

    def reply_to(self, request: Request) -> Reply:
        self.requests.append(request)
        names = [request.path, request.path.partition("?")[0], *["*"] * (request.path != "/robots.txt")]
        route = next((self.routes[name] for name in names if name in self.routes), Reply("Not found", 404))
        answer = route(request) if callable(route) else route
        return answer if isinstance(answer, Reply) else Reply(answer)


class _Server(ThreadingHTTPServer):
    site: Site
    request_queue_size = 128

    def server_bind(self) -> None:
        self.socket.bind(self.server_address)  # its own would look the address up in the DNS
        self.server_address = self.socket.getsockname()

    def handle_error(self, request, client_address) -> None:
        """Clients hang up on purpose here."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        reply = self.server.site.reply_to(Request(self.path, dict(self.headers), time.monotonic()))
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": reply.content_type, **reply.headers}
        if isinstance(body, bytes) and "Content-Length" not in headers:
            headers["Content-Length"] = str(len(body))
        else:
            self.close_connection, headers["Connection"] = True, "close"
        if not reply.status:
            self.close_connection = True
            return
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for piece in [body] if isinstance(body, bytes) else body:
                self.wfile.write(piece)

    def log_message(self, *_: object) -> None:
        pass


class FakeResolver:
    """Knows only the names that it is given. Each has a list of addresses, one a look-up, of which the last stays."""

    def __init__(self, names: Mapping[str, list[str]]) -> None:
        self._names = {name: itertools.chain(found, itertools.repeat(found[-1])) for name, found in names.items()}

    async def resolve(self, host: str, port: int = 0, family: int = 0) -> list[dict[str, object]]:
        if host not in self._names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        address = next(self._names[host])
        return [{"hostname": host, "host": address, "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self) -> None:
        pass


def page(title: str, *links: str | tuple[str, str], text: str = "", head: str = "") -> str:
    """A link is a URL, or a URL and its anchor."""
    pairs = [(link, "more") if isinstance(link, str) else link for link in links]
    anchors = "".join(
        f'<p>For all who would like to know, there is <a href="{url}">{anchor}</a>.' for url, anchor in pairs
    )
    return f"<!doctype html><title>{title}</title>{head}<h1>{title}</h1><p>{text}</p>{anchors}"


def redirect(location: str, status: int = 302) -> Reply:
    return Reply(status=status, headers={"Location": location})


def plain(text: str | bytes, status: int = 200) -> Reply:
    return Reply(text, status, content_type="text/plain")


def in_turn(*answers: str | Reply) -> Route:
    """One answer a request, of which the last stays."""
    turns = itertools.chain(answers, itertools.repeat(answers[-1]))
    return lambda _request: next(turns)


def word(number: int) -> str:
    """A different word for each number, for pages that must not look alike."""
    return "".join("bcdfghjklm"[int(digit)] + "aeiou"[int(digit) % 5] for digit in str(number)).capitalize()


def require(found: object, what: str) -> None:
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def cookie_gate(routes: Mapping[str, str], way: str) -> dict[str, Route]:
    """Routes that are served only with a cookie. Without one, a request is redirected in one of several ways."""
    serial, cookie = itertools.count(), {"Set-Cookie": "pass=c00kie-secret; Path=/"}

    def to(location: str, sets_cookie: bool = False) -> Reply:
        return Reply(status=302, headers={"Location": location, **(cookie if sets_cookie else {})})

    def gate(request: Request) -> str | Reply:
        if "pass=c00kie-secret" in request.headers.get("Cookie", ""):
            return routes[request.path]
        return {
            "itself": to(request.path, sets_cookie=True),
            "set, then checked": to(f"/back?to={request.path}", sets_cookie=True),
            "set on the way": to(f"/set?to={request.path}"),
            "with a nonce": to(f"/set?to={request.path}&n={next(serial)}"),
            "two hops": to(f"/back?to=/set?to={request.path}"),
            "one for all": to("/set?to=/"),
        }[way]

    hops = {"/back": lambda request: to(request.query["to"]), "/set": lambda request: to(request.query["to"], True)}
    return dict.fromkeys(routes, gate) | hops
