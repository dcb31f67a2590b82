"""URLs as the WHATWG standard reads them, and the spellings that name one page."""

import re
from functools import lru_cache
from urllib.parse import unquote

import ada_url

#: Stands in for an unknown URL, since links need a base. A link relative to it is given as it was written.
NO_URL = "https://page.invalid/"

#: Links that start so mean the same on every page of a host, and those of its menus recur on each.
_ROOTED, LONGEST_REMEMBERED = ("/", "http://", "https://"), 300
_ROOT = re.compile(r"https?://[\w.:-]+/")
#: Links that start so mean the same on every page of a folder, if that is plainly spelled.
_PATH, _FOLDER = re.compile(r"[\w.]"), re.compile(r"https?://[\w.:-]+/(?:[\w.~-]+/)*(?=(?:\w[\w.~-]*)?(?:[?#]|\Z))")
_INDEX_FILE = re.compile(r"(?:/(?:index|default))?(?:\.(?:html?|php|aspx?))?/?$", re.IGNORECASE)
_SCHEME = re.compile(r"^[a-z][a-z0-9+.-]*://(?:www\.)?", re.IGNORECASE)


def resolve(base: str, href: str) -> str | None:
    """Return the absolute form of a link, or None if it is malformed."""
    if len(href) < LONGEST_REMEMBERED:
        shared = _ROOT if href.startswith(_ROOTED) else _FOLDER if _PATH.match(href) and ":" not in href else None
        if shared and (start := shared.match(base)):
            return _remembered(start[0], href)
    return _joined(base, href)


def _joined(base: str, href: str) -> str | None:
    try:
        return ada_url.join_url(base, href)
    except ValueError:
        return None


_remembered = lru_cache(maxsize=4096)(_joined)


@lru_cache(maxsize=8192)
def address(url: str) -> str:
    """Return what `x`, `x/`, `x.html` and `x/index.html` share, whatever their scheme, `www.` and fragment."""
    path, mark, query = _SCHEME.sub("", url.partition("#")[0]).partition("?")
    host, slash, rest = path.partition("/")
    return host.lower() + _INDEX_FILE.sub("", slash + unquote(rest), count=1) + mark + query


def host_of(url: str) -> str:
    """Return the host, with its port if it has one, of a normalised URL."""
    return url.partition("://")[2].partition("/")[0].rpartition("@")[2]


def site_host(url: str) -> str:
    """Return what the pages of one site share, with and without `www.`."""
    return host_of(url).removeprefix("www.")


def path_of(url: str) -> str:
    """Return the decoded path of a normalised URL, without query or fragment."""
    return "/" + unquote(url.partition("#")[0].partition("?")[0].partition("://")[2].partition("/")[2])
