"""Revise each page's verdicts once, from the pages that link to it, and list those that it could still get."""

from collections import Counter, defaultdict
from dataclasses import replace

from ontocrawl.agents import site
from ontocrawl.agents.classify.voting import VerdictKind, kinds_of, revised
from ontocrawl.agents.reasons import SITE, Reason, ReasonKind
from ontocrawl.agents.results import CONVINCING, LISTED, MOST_FROM_SITE, Role, Verdict
from ontocrawl.agents.slot_selection import relations_for
from ontocrawl.domain import Domain
from ontocrawl.models.classifier import Layer
from ontocrawl.models.scoped import logistic
from ontocrawl.settle.site.hubs import Vote, hub_votes
from ontocrawl.settle.site.neighbours import SIGNALS, Neighbours
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address

#: What a verdict of cases gains from a structure whose other pages all have it; and the share that gains nothing.
HUB_GAIN, CHANCE_SHARE = 4.5, 0.35
#: The roles that pages in one list tend to share.
LISTED_ROLES = (Role.CONTENT, Role.MESSAGE)
#: A signal is given as a reason from this weight on.
TELLING = 0.4

Options = dict[ReadPage, list[Verdict]]

#: What an index page's content verdict gains for each page beside it, or linked from it, that looks like its part.
PER_PART = 1.25
#: For a front that presents nothing clearly, a list that would imply a thing counts as this many of its parts.
LIST_AS_PARTS = 2
#: A page that more than this share of a site links to is in its menu.
MENU_SHARE = 0.25


def reconsidered(options: Options, domain: Domain, site_learning: bool) -> Options:
    """Revise each page's verdicts by its neighbours.

    A trained model has learned how far to trust a page's neighbours. Other verdicts get a fixed weight.
    """
    model = domain.models[-1] if domain.models else None
    layer = model and (model.site if site_learning else model.anchors)
    kinds = kinds_of(domain, model) if model and layer else []
    if site_learning:
        options = _co_trained(options, kinds)
    if layer:
        scored = ((page, page.reading.model_scores) for page in options)
        odds = {page: scores.odds for page, scores in scored if scores and len(scores.odds) == len(kinds)}
        around = Neighbours(odds)
        options = options | {page: _weighed(page, options[page], kinds, layer, around) for page in odds}
    return options


def _weighed(
    page: ReadPage, verdicts: list[Verdict], kinds: list[VerdictKind], layer: Layer, around: Neighbours
) -> list[Verdict]:
    assert page.reading.model_scores
    odds, is_site = page.reading.model_scores.odds, "hub" in layer.signals
    terms = layer.weigh(around.site_terms(page) if is_site else around.anchor_terms(page))
    signals = around.signals(page) if is_site else {"own odds": odds}

    def why(outcome: int, in_favour: bool) -> str:
        gains = {name: row[outcome] * signals[name][outcome] for name, row in layer.signals.items()}
        vote = around.votes(page).get(outcome) if is_site else None
        words = SIGNALS | {"hub": _in_words(vote, kinds[outcome]) if vote else ""}
        telling = [words[name] for name, gain in gains.items() if (gain if in_favour else -gain) >= TELLING]
        return "; ".join(filter(None, [*telling, terms.strongest(outcome, in_favour)]))

    after = [a + b for a, b in zip(odds, layer.gains(terms, signals), strict=True)]
    return revised(verdicts, kinds, after, SITE if is_site else "anchors", why)


def _co_trained(options: Options, left_out: list[VerdictKind]) -> Options:
    beliefs = {address(page.url): _beliefs(verdicts) for page, verdicts in options.items()}
    votes = hub_votes(options, beliefs)
    for page, verdicts in options.items():
        own = votes.get(address(page.url), {})
        for at, verdict in enumerate(verdicts):
            kind = (verdict.role, verdict.cls)
            if (vote := own.get(kind)) and kind not in left_out and vote.share > CHANCE_SHARE:
                verdicts[at] = raised(verdict, round(HUB_GAIN * (vote.share - CHANCE_SHARE), 1), _in_words(vote, kind))
        verdicts.sort(key=lambda verdict: -verdict.score)
    return options


def _beliefs(verdicts: list[Verdict]) -> dict[VerdictKind, float]:
    """Return the probability of each verdict.

    Each verdict is as sure as its lead over its best rival, and over not being convincing.
    """
    first, second = sorted([CONVINCING - 0.5, 0.0, *(verdict.score for verdict in verdicts)], reverse=True)[:2]
    return {
        (v.role, v.cls): logistic(v.score - (second if v.score == first else first))
        for v in verdicts
        if v.role in LISTED_ROLES
    }


def raised(verdict: Verdict, gain: float, reason: str) -> Verdict:
    score = round(verdict.score + gain, 2)
    reasons = (*verdict.reasons, Reason(ReasonKind.BONUS, reason, gain, SITE))
    return replace(verdict, score=score, reasons=reasons) if gain else verdict


def _in_words(vote: Vote, kind: VerdictKind) -> str:
    what = f"present a thing of the class {kind[1]}" if kind[0] is Role.CONTENT else f"have the role {kind[0]}"
    return f"linked from a list on {vote.hub} in which {vote.right} of {vote.others} other pages {what}"


def verdicts_on(page: ReadPage) -> list[Verdict]:
    """Return the verdicts that cases gave a page by itself, best first."""
    return [verdict for verdict in (page.reading.verdict, *page.reading.rivals) if verdict.case]


def options_of(pages: list[ReadPage], domain: Domain, site_learning: bool) -> dict[ReadPage, list[Verdict]]:
    """Return the verdicts that each page could get, best first, once its neighbours are weighed."""
    options = reconsidered({page: verdicts_on(page) for page in pages}, domain, site_learning)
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
        linked = [best[target] for target in near if target in best and target != address(page.url)]
        parts = Counter(verdict.cls for verdict in linked if verdict.role is Role.PART or domain.restates(verdict.case))
        if page.reading.front and all(verdict.score < CONVINCING for verdict in verdicts):
            relations = relations_for(domain, [verdict for verdict in linked if verdict.role is Role.LIST])
            parts.update({slot.owner: LIST_AS_PARTS for slot in relations if slot.rules.implied})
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
    """Return whether the lists that link to the page have been heard already."""
    return any(reason.name == SITE for reason in verdict.reasons)
