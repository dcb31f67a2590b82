"""The robot's manners and limits. Each field is a key of the settings file; times are in seconds."""

from dataclasses import dataclass, field, replace

from ontocrawl import __version__
from ontocrawl.fetch.answers import Miss
from ontocrawl.outcomes import Outcome

ROBOT_NAME = "ontocrawl"
MIB = 1024 * 1024

_PAGE_TYPES = ("text/html", "application/xhtml", "text/plain")
_NEVER_READ = ("image/", "audio/", "video/", "font/", "text/css", "text/javascript", "application/javascript")


@dataclass(frozen=True, slots=True)
class SiteSettings:
    """What holds for the URLs that start with one prefix. Headers and cookies are secrets, so `repr` omits them."""

    delay: float | None = None
    timeout: float | None = None
    max_pages: int | None = None
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    cookies: dict[str, str] = field(default_factory=dict, repr=False)


_NO_OVERRIDES = SiteSettings()


@dataclass(frozen=True, slots=True)
class Settings:
    """The robot's manners and limits, as the settings file gives them."""

    contact: str | None = None

    delay: float = 1.0
    longest_wait: float = 60.0
    connections: int = 128
    retries: int = 2
    backoff: float = 1.0
    redirects: int = 10

    timeout: float = 60.0
    idle_timeout: float = 10.0
    reading_timeout: float = 30.0
    page_mib: float = 10.0
    document_mib: float = 50.0

    robots_kib: int = 500
    robots_redirects: int = 5
    robots_lifetime: float = 24 * 3600.0
    sitemap_urls: int = 50_000

    url_length: int = 2083
    url_segments: int = 20
    segment_repeats: int = 3
    barren_pages: int = 200
    redundant_pages: int = 10

    gone_after: float = 3 * 24 * 3600.0
    max_pages_per_host: int | None = None
    search_results: int = 40
    render: bool = True
    browser: str | None = None
    #: By canonical URL prefix.
    sites: dict[str, SiteSettings] = field(default_factory=dict)

    @property
    def user_agent(self) -> str:
        return f"{ROBOT_NAME}/{__version__}" + (f" (+{self.contact})" if self.contact else "")

    def without_secrets(self) -> "Settings":
        return replace(self, sites={})

    def overrides(self, url: str) -> SiteSettings:
        """Return the delay, timeout, headers and cookies for a URL. A longer prefix outranks a shorter one."""
        merged = _NO_OVERRIDES
        for prefix in self._prefixes_of(url):
            site = self.sites[prefix]
            merged = SiteSettings(
                delay=merged.delay if site.delay is None else site.delay,
                timeout=site.timeout or merged.timeout,
                headers=merged.headers | site.headers,
                cookies=merged.cookies | site.cookies,
            )
        return merged

    def login_site(self, url: str) -> str | None:
        """Return the longest prefix of a URL that has headers or cookies, if one has."""
        for prefix in reversed(self._prefixes_of(url)):
            if self.sites[prefix].headers or self.sites[prefix].cookies:
                return prefix
        return None

    def size_limit(self, content_type: str) -> int:
        """Return the most bytes that a document of a type may have, once decompressed."""
        return int(MIB * (self.page_mib if _is_page(content_type) else self.document_mib))

    def too_large(self, url: str, content_type: str) -> Miss:
        name = "page_mib" if _is_page(content_type) else "document_mib"
        return Miss(url, Outcome.TOO_LARGE, f"larger than {getattr(self, name):g} MiB (setting {name})")

    def _prefixes_of(self, url: str) -> list[str]:
        """Return the sites that a URL is on, the shortest first."""
        return sorted(filter(url.startswith, self.sites)) if self.sites else []


def never_read(url: str, content_type: str) -> Miss | None:
    """Return the miss for a type whose body is not worth loading."""
    kind = content_type.partition(";")[0].strip().lower()
    return Miss(url, Outcome.UNSUPPORTED, kind) if kind.startswith(_NEVER_READ) else None


def _is_page(content_type: str) -> bool:
    return not content_type or content_type.lower().startswith(_PAGE_TYPES)
