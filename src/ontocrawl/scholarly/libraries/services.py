"""How DBLP and Crossref are asked, and how their answers read."""

import html
import os
import re
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol
from urllib.parse import quote

from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.fetch.canonical import canonical, is_web
from ontocrawl.late import late_compile

#: A work as a library has it: the parts of a citation, and the `url` of its record.
Work = dict[str, Any]

#: The candidates that are asked for to match one reference. Crossref advises no more.
CANDIDATES = 5

_MARKUP = late_compile(r"</?[A-Za-z][\w:-]*(?: [\w:-]+=[^<>]*| )?/?>")
_SERIES = late_compile(r"\b(?:lecture notes|series)\b", re.IGNORECASE)
_NAMESAKE_NUMBER = late_compile(r" \d{4}$")


@dataclass(frozen=True, slots=True)
class LibraryQuery:
    """One work by its title, or without a title all works of an author."""

    author: str
    title: str = ""


class Library(Protocol):
    """The requests and answers of one service."""

    name: ClassVar[str]
    #: The variable that names a mirror, and the address without one.
    variable: ClassVar[str]
    home: ClassVar[str]
    #: The least seconds between requests to its home.
    pause: ClassVar[float]
    #: The works on a page of an author's, and the pages that are read.
    page_size: ClassVar[int]
    most_pages: ClassVar[int]

    def request(self, query: LibraryQuery, page: int, email: str | None) -> tuple[str, dict[str, str]]:
        """Return the path and parameters that ask for a page of results, counted from 0."""
        ...

    def items(self, reply: Any) -> list[Any]: ...

    def work(self, item: Any) -> Work: ...


class Dblp:
    """https://dblp.org/faq/13501473 has the parameters, and /faq/1474706 the pace."""

    name: ClassVar[str] = "DBLP"
    variable: ClassVar[str] = "DBLP_URL"
    home: ClassVar[str] = "https://dblp.org"
    pause: ClassVar[float] = 2.0
    page_size: ClassVar[int] = 1000
    most_pages: ClassVar[int] = 2

    def request(self, query: LibraryQuery, page: int, email: str | None) -> tuple[str, dict[str, str]]:
        # Every word must occur. It stands for any word that it begins, unless it ends in $. Other marks are operators.
        words = re.findall(r"[^\W_]+", query.title) or [f"{w}$" for w in re.findall(r"[^\W_]{2,}", query.author)]
        size = 6 * CANDIDATES if query.title else self.page_size
        return "/search/publ/api", {
            "q": " ".join(words),
            "format": "json",
            "h": str(size),
            "f": str(page * size),
            "c": "0",
        }

    def items(self, reply: Any) -> list[Any]:
        return _listed(reply["result"]["hits"].get("hit"))

    def work(self, item: Any) -> Work:
        info = item["info"]
        authors = (a["text"] if isinstance(a, dict) else a for a in _listed(info.get("authors", {}).get("author")))
        names = [_NAMESAKE_NUMBER.sub("", _text(author)) for author in authors]
        url = f"{self.home}/rec/{quote(info['key'])}"
        return _work(
            _text(info["title"]), names, info.get("year"), info.get("venue"), info.get("ee"), info.get("doi"), url
        )


class Crossref:
    """https://api.crossref.org documents it. Its answers carry the rate limit in force."""

    name: ClassVar[str] = "Crossref"
    variable: ClassVar[str] = "CROSSREF_URL"
    home: ClassVar[str] = "https://api.crossref.org"
    pause: ClassVar[float] = 1.0
    page_size: ClassVar[int] = 100
    most_pages: ClassVar[int] = 5

    def request(self, query: LibraryQuery, page: int, email: str | None) -> tuple[str, dict[str, str]]:
        if query.title:
            asked = {"query.bibliographic": f"{query.title}, {query.author}".strip(", "), "rows": str(CANDIDATES)}
        else:
            asked = {"query.author": query.author, "rows": str(self.page_size), "offset": str(page * self.page_size)}
        asked["select"] = "DOI,title,subtitle,author,issued,container-title,type"
        return "/works", asked | ({"mailto": email} if email else {})

    def items(self, reply: Any) -> list[Any]:
        return _listed(reply["message"]["items"])

    def work(self, item: Any) -> Work:
        title = ": ".join(filter(None, (_text(item["title"]), _text(item.get("subtitle")))))
        names = [_crossref_author(author) for author in item.get("author", ())]
        year = next(iter((item.get("issued", {}).get("date-parts") or [[]])[0]), None)
        doi = quote(item["DOI"].lower())
        venue, url = _crossref_venue(item), f"{self.home}/works/{doi}"
        return _work(title, names, year, venue, f"https://doi.org/{doi}", item["DOI"], url)


_LIBRARIES: dict[str, Library] = {"dblp": Dblp(), "crossref": Crossref()}


def library_named(name: str) -> Library:
    """Return a library. Raise OntocrawlError if the name is unknown."""
    if library := _LIBRARIES.get(name.strip().lower()):
        return library
    raise OntocrawlError(f'there is no library "{name}"; {suggestion(name.lower(), _LIBRARIES)}')


def mirror_of(library: Library) -> str | None:
    """Return the mirror that the environment names, if any. Raise OntocrawlError if it is no web address."""
    if not (given := os.environ.get(library.variable, "").strip()):
        return None
    if not ((url := canonical(given if "://" in given else f"https://{given}")) and is_web(url)):
        raise OntocrawlError(f"{library.variable} must be a web address, such as {library.home}")
    return url.rstrip("/")


def _crossref_author(author: Any) -> str:
    """Return the name of a person, or of a collaboration, which has only `name`."""
    return _text(f"{author.get('given', '')} {author['family']}" if "family" in author else author.get("name"))


def _crossref_venue(item: Any) -> str | None:
    """Return the journal, proceedings or book that holds a work, and never the book's series."""
    titles = _listed(item.get("container-title"))
    if item.get("type") == "journal-article":
        return next(iter(titles), None)
    # The series usually comes first, but Crossref promises no order.
    return next((title for title in reversed(titles) if not _SERIES.search(title)), None)


def _work(title: str, authors: list[str], year: Any, venue: Any, link: Any, doi: Any, url: str) -> Work:
    return {
        "title": title.removesuffix("."),
        "authors": [name for name in authors if name],
        "year": int(year) if re.fullmatch(r"[12][0-9]{3}", str(year)) else None,
        "venue": _text(venue) or None,
        "link": next((one for one in _listed(link) if is_web(one) and one.isprintable()), None),
        "doi": _text(doi).lower() or None,
        "url": url,
    }


def _listed(value: Any) -> list[Any]:
    """Return a value as a list. DBLP gives a list of one without the list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _text(value: Any) -> str:
    """Return the first of some strings, without markup, which publishers may have escaped once or twice."""
    words = _MARKUP.sub("", html.unescape(html.unescape(next(iter(_listed(value)), "")))).split()
    return "".join(filter(str.isprintable, " ".join(words)))
