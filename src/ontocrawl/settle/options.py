"""The verdicts that each page of a site could get, best first, once its neighbours have had their say."""

from collections import Counter, defaultdict

from ontocrawl.agents import site
from ontocrawl.agents.reasons import SITE
from ontocrawl.agents.results import CONVINCING, LISTED, MOST_FROM_SITE, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.settle.second_thoughts import raised, reconsidered
from ontocrawl.store.readings import ReadPage
from ontocrawl.urls import address

#: What an index page's content verdict gains for each page beside it, or linked from it, that looks like its part.
PER_PART = 1.25
#: A page that more than this share of a site links to is in its menu.
MENU_SHARE = 0.25


def options_of(pages: list[ReadPage], domain: Domain, site_learning: bool) -> dict[ReadPage, list[Verdict]]:
    options = {page: [v for v in (page.reading.verdict, *page.reading.rivals) if v.case] for page in pages}
    options = reconsidered(options, domain, site_learning)
    if not site_learning:
        return options
    best = {address(page.url): page.reading.verdict for page in pages}
    beside: dict[str, set[str]] = defaultdict(set)
    for page in pages:
        beside[site.site_folder(page.url)].add(address(page.url))
    linkers = Counter(target for page in pages for target in page.links)
    listed = {
        (target, page.reading.verdict.cls): page.url
        for page in pages
        if page.reading.verdict.role is Role.LIST
        for target in page.links
        if linkers[target] <= max(2, MENU_SHARE * len(pages))
    }
    for page, verdicts in options.items():
        near = page.links | beside[site.folder_of(page.url)] if site.is_index(page.url) else frozenset()
        linked = (best[target] for target in near if target in best and target != address(page.url))
        parts = Counter(verdict.cls for verdict in linked if verdict.role is Role.PART or domain.restates(verdict.case))
        for at, verdict in enumerate(verdicts):
            if verdict.role is not Role.CONTENT or not domain.is_tended(verdict.cls):
                continue
            if count := parts[verdict.cls]:
                gain = min(PER_PART * count, MOST_FROM_SITE)
                verdicts[at] = raised(verdict, gain, f"{count} pages near it look like its parts")
            elif (
                verdict.score < CONVINCING
                and not _has_gained(verdict)
                and (lister := listed.get((address(page.url), verdict.cls)))
            ):
                verdicts[at] = raised(verdict, LISTED, f"is linked from the list {lister}")
        verdicts.sort(key=lambda verdict: -verdict.score)
    return options


def _has_gained(verdict: Verdict) -> bool:
    """Whether the lists that link to the page have been heard already."""
    return any(reason.name == SITE for reason in verdict.reasons)
