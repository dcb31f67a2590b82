"""Decides who may ask what, before any route sees the request, and sets the headers that protect every answer."""

import secrets
from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ontocrawl.server.access import Access, is_loopback
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import refused

LARGEST_BODY = 2**20

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}


class Guard:
    """Middleware that refuses the requests that `access` does not allow, and sets the protective headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._app
        if scope["type"] == "http":
            request = Request(scope)
            try:
                self._check_source(request)
                answer = self._check_token(request) or answer
                self._check_change(request)
            except Refusal as refusal:
                answer = refused(request, refusal, bare=True)
        await answer(scope, receive, send_guarded)

    def _check_source(self, request: Request) -> None:
        """Raise a Refusal if a request comes from another site.

        Another site's page may point its own name at this machine, or send requests here. With a token, any name will
        do, since a browser sends the cookie only to the name that set it.
        """
        host = request.headers.get("host", "")
        name = host.rpartition(":")[0] if host.rpartition(":")[2].isdecimal() else host
        if not (self._access.token or is_loopback(name)):
            raise Refusal(400, "without a token, this server answers only to localhost", "Host")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            raise Refusal(403, "requests from other sites are refused", "Origin")

    def _check_token(self, request: Request) -> RedirectResponse | None:
        """Raise a Refusal if a request lacks the token.

        A browser's first address has the token, which is then traded for a cookie.
        """
        if not (token := self._access.token) or request.scope["path"].startswith("/static/"):
            return None
        cookie, typed = f"ontocrawl-{(request.scope.get('server') or ('', 0))[1]}", request.query_params.get("token")
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        offers = (typed or "", bearer, unquote(request.cookies.get(cookie, "")))
        if not (any(_is_same(offer, token) for offer in offers) or self._is_feed(request)):
            raise Refusal(401, "add ?token=… to the address, or send it as a Bearer token", "token")
        others = [part for part in request.scope["query_string"].split(b"&") if not part.startswith(b"token=")]
        request.scope["query_string"] = query = b"&".join(others)
        if not typed or request.method != "GET" or request.scope["path"].startswith(("/api/", "/openapi.json")):
            return None
        path = "/" + quote(request.scope["path"].lstrip("/"))
        response = RedirectResponse(f"{path}?{query.decode('latin-1')}" if query else path, 303)
        response.set_cookie(cookie, quote(token, safe=""), httponly=True, samesite="lax")
        return response

    def _is_feed(self, request: Request) -> bool:
        """Return whether a request reads a calendar feed with that feed's own token."""
        path, asked = request.scope["path"], request.query_params
        if request.method != "GET" or not path.startswith("/api/"):
            return False
        own = self._access.feed_token(path, asked.multi_items())
        return own is not None and _is_same(asked.get("token", ""), own)

    def _check_change(self, request: Request) -> None:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return
        if self._access.read_only:
            raise Refusal(403, "this server was started with --read-only, so it changes nothing")
        if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            raise Refusal(403, "requests from other sites are refused", "Origin")
        if "transfer-encoding" in request.headers:
            raise Refusal(411, "a body must state its length", "Content-Length")
        length = request.headers.get("content-length", "0")
        if not length.isdecimal() or int(length) > LARGEST_BODY:
            raise Refusal(413, f"a body has at most {LARGEST_BODY:,} bytes", "Content-Length")


def _is_same(offer: str, token: str) -> bool:
    return secrets.compare_digest(offer.encode(errors="replace"), token.encode())
