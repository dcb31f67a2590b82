"""Tells what each SOURCE is: a URL, a file of URLs, or documents."""

import os
import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ontocrawl.crawl.inputs.url_lists import listed_urls, typed_url, without_login
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import printable
from ontocrawl.fetch.canonical import canonical, origin_of
from ontocrawl.fetch.settings import Settings, SiteSettings
from ontocrawl.fetch.sources.warc import looks_like_warc, require_warc
from ontocrawl.plugins import plugins

_BUILT_IN = ("http", "https", "file")
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_MARKUP = re.compile(r"<[a-z!/?][^<>]*>", re.IGNORECASE)
#: An error quotes this much of HTML that was given as a source.
LONGEST_QUOTE = 40


@dataclass(frozen=True, slots=True)
class Sources:
    """A run's sources, sorted by kind.

    `seeds` are canonical. A password that was typed in one is only in `logins`, by seed.
    """

    seeds: tuple[str, ...]
    #: Files and folders, and as strings the addresses that plug-ins read.
    paths: tuple[Path | str, ...]
    logins: dict[str, tuple[str, str]]

    def with_logins(self, settings: Settings) -> Settings:
        """Return the settings with each seed's password as a header for the seed's origin."""
        sites = dict(settings.sites)
        for seed, login in self.logins.items():
            root, header = origin_of(seed) + "/", "Basic " + b64encode(":".join(login).encode()).decode()
            site = sites.get(root, SiteSettings())
            sites[root] = replace(site, headers={"Authorization": header} | site.headers)
        return replace(settings, sites=sites)


def sort_sources(given: Iterable[str | os.PathLike[str]], warn: Callable[[str], None]) -> Sources:
    """Sort what the user gave into seeds and paths, reading any file of URLs."""
    typed: list[str] = []
    paths: list[Path | str] = []
    for source in (os.fspath(source) for source in given):
        path = _path_of(source)
        if _is_plugged(source):
            paths.append(source)
        elif path is None:
            typed.append(_url_of(source))
        elif path.is_dir():
            paths.append(path.resolve())
        elif not os.access(path, os.R_OK):
            raise OntocrawlError(f"{path}: you may not read it")
        elif looks_like_warc(path):
            require_warc(path)
            paths.append(path.resolve())
        elif (urls := listed_urls(path, warn)) is not None:
            typed += urls
        else:
            paths.append(path.resolve())
    seeds = {canonical(url) or url: urlsplit(url) for url in typed}
    logins = {seed: (unquote(url.username), unquote(url.password or "")) for seed, url in seeds.items() if url.username}
    return Sources(tuple(seeds), tuple(dict.fromkeys(paths)), logins)


def _is_plugged(source: str) -> bool:
    scheme, mark, _ = source.lower().partition("://")
    return bool(mark) and scheme not in _BUILT_IN and scheme in plugins("sources")


def _path_of(source: str) -> Path | None:
    if source.lower().startswith("file://"):
        from urllib.request import url2pathname  # late, since it brings in an HTTP client

        source = url2pathname(urlsplit(source).path)
        if not Path(source).exists():
            raise OntocrawlError(f"{source}: no such file or folder")
    elif _SCHEME.match(source.strip()) or not source:
        return None
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's own raises for an unknown user)
    return path if os.path.exists(path) else None  # noqa: PTH110 (Path's own raises for a long name)


def _url_of(source: str) -> str:
    if url := typed_url(source):
        return url
    if _MARKUP.search(source):
        opening = printable(" ".join(source.split())[:LONGEST_QUOTE])
        raise OntocrawlError(f'"{opening}" is HTML, not a URL or a file; pipe it to `ontocrawl extract -`, or save it')
    shown = without_login(source)
    scheme = _SCHEME.match(source.strip())
    if scheme is None:
        raise OntocrawlError(f"{shown or repr('')}: no such file or folder; if it is a URL, start it with https://")
    if scheme[1].lower() in ("http", "https"):
        raise OntocrawlError(f"{shown} is not a well-formed URL")
    raise OntocrawlError(f"{shown}: only http and https URLs can be fetched")
