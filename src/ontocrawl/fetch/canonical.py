"""The one spelling under which a URL is registered."""

import re

import ada_url

from ontocrawl.late import late_compile

_CREDENTIALS = late_compile(r"^(https?://)[^/]*@")
_PATH_SESSION = late_compile(r";(?:jsessionid|phpsessid|sid)=[^/?]*|/\(S\([a-z0-9]{24}\)\)", re.IGNORECASE)
# A short `sid` or `session` may well be a story's number or a conference's session, so those need a long value.
_PASSENGER = late_compile(
    r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|phpsessid|jsessionid|aspsessionid\w*|cfid|cftoken)="
    r"|(?:s|sid|sessid|session|session_?id)=(?=[a-z-]*\d)[0-9a-z-]{16,}$",
    re.IGNORECASE,
)


def canonical(url: str) -> str | None:
    """Return a URL as WHATWG spells it, less its fragment, credentials, session ids and trackers. None if malformed."""
    try:
        return bare(ada_url.normalize_url(url))
    except ValueError:
        return None


def bare(url: str) -> str:
    """Return `canonical(url)`, faster, for a URL that is known to be well spelled."""
    path, mark, query = anonymous(url).partition("?")
    if ";" in path or "(" in path:
        path = _PATH_SESSION.sub("", path)
    if not query:
        return path + mark
    kept = "&".join(pair for pair in query.split("&") if not _PASSENGER.match(pair))
    return f"{path}?{kept}" if kept else path


def anonymous(url: str) -> str:
    """Return a well-spelled URL less its fragment and credentials."""
    url = url.partition("#")[0]
    return _CREDENTIALS.sub(r"\1", url) if "@" in url else url


def is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def origin_of(url: str) -> str:
    """Return the scheme, host and port of a canonical http(s) URL."""
    return url[: url.index("/", len("https://"))]


def hostname_of(url: str) -> str:
    """Return the name or address in a canonical http(s) URL, without port or brackets."""
    host = origin_of(url).partition("://")[2]
    return host[1 : host.index("]")] if host.startswith("[") else host.partition(":")[0]
