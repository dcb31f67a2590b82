"""Which URLs a crawl may fetch."""

import re
from collections.abc import Collection, Iterable, Sequence

from ontocrawl.crawl.frontier.leads import Lead, LeadSource
from ontocrawl.crawl.frontier.traps import trap_in
from ontocrawl.fetch import Settings
from ontocrawl.fetch.canonical import is_web
from ontocrawl.outcomes import Outcome
from ontocrawl.store.access.judgements import FORGOTTEN, Forgotten

Refusal = tuple[Outcome, str]

_NOT_A_DOCUMENT = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?|eps|css|js|mjs|woff2?|[ot]tf|eot|mp[34g]|mpeg|m4[av]|mov|avi|mkv"
    r"|webm|wav|og[gv]|flac|zip|tar|tgz|tar\.gz|bz2|xz|7z|rar|jar|exe|dmg|iso|deb|rpm|apk|whl|docx?|pptx?|xlsx?)$",
    re.IGNORECASE,
)


class Scope:
    """Decides which URLs a crawl may fetch.

    `sponsors` are the run's seeds and queries. Without any, nothing is in scope. With `extends_core`, so is every page
    that a search result links to.
    """

    def __init__(
        self,
        sponsors: Collection[str],
        settings: Settings,
        *,
        whole_web: bool = False,
        extends_core: bool = False,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> None:
        self.sponsors = frozenset(sponsors)
        self.whole_web = whole_web
        self._extends_core = extends_core
        self.forgotten = Forgotten()
        self._settings = settings
        self._include, self._exclude = _compiled(include), _compiled(exclude)
        self._seeds_by_site: dict[str, str] = {}
        self._hosts: set[str] = set()

    def add_site(self, site: str, seed: str) -> bool:
        """Put a seed's site in scope, and return whether it is new."""
        is_new = site not in self._seeds_by_site
        self._seeds_by_site.setdefault(site, seed)
        self._hosts.add(site.partition("/")[0])
        return is_new

    def seed_of(self, url: str) -> str | None:
        """Return the seed in whose site a URL lies."""
        host, _, path = _place(url).partition("/")
        if host not in self._hosts:
            return None
        site = host
        for segment in ("", *path.split("/")):
            site += segment + "/"
            if seed := self._seeds_by_site.get(site):
                return seed
        return None

    def sponsors_on(self, page: Lead) -> dict[str, str]:
        """Return, by source, the sponsor under which a page's hints may leave the seeds' sites."""
        sponsor = page.sponsor if page.sponsor in self.sponsors else None
        if sponsor and page.source == LeadSource.SEARCH and self._extends_core:
            return dict.fromkeys(
                (LeadSource.LINK, LeadSource.LIST, LeadSource.RECOMMENDATION, LeadSource.PART), sponsor
            )
        if host := self.seed_of(page.url) or (sponsor if page.source == LeadSource.SEARCH else None):
            return {LeadSource.LIST: host, LeadSource.RECOMMENDATION: host, LeadSource.PART: host}
        return {LeadSource.PART: sponsor} if sponsor else {}

    def refusal(self, lead: Lead) -> Refusal | None:
        """Return the outcome and reason for which a lead may not be fetched, or None if it may."""
        url = lead.url
        if not (self.sponsors and is_web(url)):
            return Outcome.OUT_OF_SCOPE, "the links of files are not followed"
        if url in self.forgotten:
            return Outcome.OUT_OF_SCOPE, FORGOTTEN
        is_sponsored = lead.sponsor in self.sponsors
        if lead.source == LeadSource.SEED and lead.sponsor == url and is_sponsored:
            return None
        # To exclude everything is to ask for the seeds alone, wherever they have moved.
        if self._exclude and self._exclude.search(url) and (self._exclude.pattern or lead.source != LeadSource.SEED):
            return Outcome.OUT_OF_SCOPE, "it matches --exclude"
        if not (self.whole_web or is_sponsored or self.seed_of(url) or self._is_included(url)):
            return Outcome.OUT_OF_SCOPE, "outside the seeds' sites"
        if "?" not in url and (suffix := _NOT_A_DOCUMENT.search(url[-8:])) and not lead.hops:
            return Outcome.UNSUPPORTED, f"a {suffix[0].lower()} file"
        trap = trap_in(url, self._settings)
        return (Outcome.TRAP, trap) if trap else None

    def _is_included(self, url: str) -> bool:
        return bool(self._include and self._include.search(url))


def site_of(url: str, links: Iterable[str]) -> str:
    """Return the site of a seed, as a host without `www.` and a folder. `links` are its page's.

    `/view/name` may be a folder or a file. It is taken for a folder if its page links to anything below it.
    """
    place = _place(url)
    folder, _, last = place.rpartition("/")
    if not last:
        return place
    if last.startswith(("~", "%7E", "%7e")):
        return f"{place}/"
    below = f"{place}/"
    has_children = any(_place(link).startswith(below) for link in links)
    return below if has_children else f"{folder}/"


def spellings(site: str) -> list[str]:
    """Return the starts of a site's URLs."""
    return [f"{scheme}://{www}{site.removesuffix('/')}" for scheme in ("http", "https") for www in ("", "www.")]


def _place(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").partition("?")[0]


def _compiled(patterns: Sequence[str]) -> re.Pattern[str] | None:
    """Compile URL patterns into one expression.

    A pattern is found anywhere in a URL, and `*` in it stands for any characters.
    """
    choices = (".*".join(map(re.escape, pattern.strip("*").split("*"))) for pattern in patterns)
    return re.compile("|".join(choices)) if patterns else None
