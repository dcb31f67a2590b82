"""Scores a page's links by every running agent's recognition rules, and names the agent that each should go to."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ontocrawl.agents import site
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.results import ASKED_FOR, Hint, ListedThing, Role, Verdict
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Domain
from ontocrawl.domain.concepts import Matcher
from ontocrawl.domain.schema import Wants
from ontocrawl.page import OWN_REGIONS, Link
from ontocrawl.urls import host_of, path_of
from ontocrawl.values import TYPES, fold

#: What each sign adds to a link's score.
ANCHOR, URL, UNDER, NAMED_LIKE, MEMBER, HUB = 0.4, 0.3, 0.2, 0.5, 0.35, 0.55
#: The scores of a further page of the whole in hand, of a frame, and of a promising folder.
PART, FRAME, FOLDER = 0.7, 0.9, 0.4
#: From this score on, a link is hot.
HOT = 0.5
#: The score of a link that no rule speaks for, and the most for one to another host that no heading asks for.
PLAIN, UNASKED = 0.1, ASKED_FOR - 0.05
#: The score of such a link in a menu or footer, and of one that heads a record on a page that is called a list.
MARGINAL, LISTED = 0.05, 0.45
#: The score of a link that has a word under `unless`.
BARRED = -1.0
#: An anchor names a list if the list's word is this share of it.
LIST_SHARE = 0.4
#: The best lists of a page whose links count.
MOST_LISTS = 3
#: The characters on each side of a link that a hint keeps.
CONTEXT = 100
#: The most characters of an anchor that names a list or a part, of one that names a thing, and of any that is kept.
SHORT_ANCHOR, NAMING_ANCHOR, LONGEST_ANCHOR = 50, 100, 200
#: A value in an anchor counts from this confidence on.
NAME_CONFIDENCE = 0.6


class _Anchor(NamedTuple):
    """An anchor's concepts, the types of value that it is named like, and whether it is short."""

    concepts: frozenset[str]
    named_like: frozenset[str]
    is_short: bool


def find_hints(context: PageContext, verdict: Verdict, next_url: str | None) -> tuple[Hint, ...]:
    """Return the best hint for each address that the page links to, and for promising folders above it."""
    hints: dict[str, Hint] = {}
    own = context.domain.agent_for(verdict.cls)
    for link in context.page.links:
        url = link.url.partition("#")[0]
        if (
            url.startswith(("http://", "https://"))
            and url != context.page.url
            and (link.kind != "head" or url == next_url)
        ):
            hint = _hint(context, verdict, own, link, url, url == next_url)
            if url not in hints or (hint.score, bool(hint.anchor)) > (hints[url].score, bool(hints[url].anchor)):
                hints[url] = hint
    for cls, url in _listed_links(context, verdict):
        if url in hints and hints[url].score < HOT:
            hints[url] = replace(hints[url], score=max(hints[url].score, LISTED), cls=cls)
    for hint in _folders(context, verdict):
        hints.setdefault(hint.url, hint)
    return tuple(hints.values())


def with_row_links(hints: tuple[Hint, ...], verdict: Verdict, rows: Sequence[ListedThing]) -> tuple[Hint, ...]:
    """Return the hints with a higher score for the links to the pages of a listing's things."""
    if not rows:
        return hints
    links = {row.link.partition("#")[0] for row in rows if row.link}
    return tuple(replace(h, score=max(h.score, UNASKED), cls=verdict.cls) if h.url in links else h for h in hints)


@lru_cache(maxsize=20_000)
def score_for(domain: Domain, agent: str, anchor: str, url: str) -> float:
    """Return the score that one agent's rules give a link, by its anchor and URL alone."""
    matcher = _anchor_matcher(domain, anchor)
    signs = _anchor(domain, matcher, anchor), _url_concepts(domain, matcher, url)
    return _score(domain.agents[agent].wants, *signs, frozenset(), listed=False)


def names_a_list(domain: Domain, agent: str, anchor: str) -> bool:
    """Return whether an anchor is little but a word for a list: "Our projects", not "Robot Research Lab"."""
    matcher, lists = _anchor_matcher(domain, anchor), domain.agents[agent].wants.lists
    if len(anchor) >= SHORT_ANCHOR or _concepts(matcher, anchor).isdisjoint(lists):
        return False
    return any(end - start >= LIST_SHARE * len(anchor) for start, end in matcher.match(anchor).of(lists))


@lru_cache(maxsize=20_000)
def _anchor_matcher(domain: Domain, anchor: str) -> Matcher:
    return domain.languages.matcher_for(fold(anchor))


@lru_cache(maxsize=20_000)
def _concepts(matcher: Matcher, text: str) -> frozenset[str]:
    return frozenset(matcher.match(text).spans)


@lru_cache(maxsize=32)
def _wanted(domain: Domain) -> tuple[frozenset[str], frozenset[str]]:
    """Return the concepts that any agent looks for in links, and the types. Without others, more links are alike."""
    wants = [agent.wants for agent in domain.agents.values()]
    concepts = (name for own in wants for name in (*own.anchor, *own.url, *own.lists, *own.parts, *own.unless))
    return frozenset(concepts), frozenset(kind for own in wants for kind in own.named_like)


@lru_cache(maxsize=20_000)
def _url_concepts(domain: Domain, matcher: Matcher, url: str) -> frozenset[str]:
    words = url_words(url.partition("://")[2]).replace("~", " tilde ")
    return _wanted(domain)[0].intersection(matcher.match(words).spans)


@lru_cache(maxsize=20_000)
def _anchor(domain: Domain, matcher: Matcher, text: str) -> _Anchor:
    concepts, kinds = _wanted(domain)
    named_like = frozenset([kind for kind in kinds if len(text) < NAMING_ANCHOR and _is_named_like(kind, text)])
    return _Anchor(concepts.intersection(matcher.match(text).spans), named_like, len(text) < SHORT_ANCHOR)


def _is_named_like(kind: str, anchor: str) -> bool:
    """Return whether the anchor holds a dated acronym or a code, or is mostly one value of another type."""
    if not (values := TYPES[kind].in_text(anchor)):
        return False
    if kind == "acronym":
        return any("dated" in value.traits for value in values)
    if kind == "code":
        return bool(values)
    return any(value.confidence >= NAME_CONFIDENCE and 2 * (value.end - value.start) > len(anchor) for value in values)


def _hint(context: PageContext, verdict: Verdict, own: str | None, link: Link, url: str, continues: bool) -> Hint:
    page, domain = context.page, context.domain
    anchor = link.text[:LONGEST_ANCHOR]
    if link.kind in ("frame", "refresh") or not page.blocks:
        return Hint(url, anchor, "", FRAME if link.kind != "anchor" else PLAIN)
    block = page.block_at(link.start)
    nearby = page.text[max(block.start, link.start - CONTEXT) : min(block.end, link.end + CONTEXT)]
    if continues and own and verdict.role is not Role.GARBAGE:
        return Hint(url, anchor, nearby, PART, "part", own, verdict.cls)
    in_body = block.region in OWN_REGIONS
    above = context.layout.sections.heading_above(block) if in_body else None
    heading = _concepts(context.matcher, above.text[:LONGEST_ANCHOR]) if above else frozenset()
    signs = _anchor(domain, context.matcher, anchor)
    if own and verdict.role in (Role.CONTENT, Role.PART) and _is_part(context, domain.agents[own].wants, signs, url):
        return Hint(url, anchor, nearby, PART, "part", own, verdict.cls)
    lister = own if in_body and verdict.role is Role.LIST else None
    score, name = _best_agent(domain, signs, _url_concepts(domain, context.matcher, url), heading, lister)
    if name is None:
        return Hint(url, anchor, nearby, PLAIN if in_body else MARGINAL)
    source = (
        "list" if name == own and verdict.role is Role.LIST else "recommendation" if own and name != own else "link"
    )
    if (
        source == "recommendation"
        and heading.isdisjoint(domain.agents[name].wants.under)
        and host_of(url) != host_of(page.url)
    ):
        score = min(score, UNASKED)
    is_hot = score >= HOT and source != "link" and in_body
    return Hint(
        url, anchor, nearby, score, source if is_hot else "link", name if is_hot else None, domain.agents[name].cls
    )


@lru_cache(maxsize=20_000)
def _best_agent(
    domain: Domain, anchor: _Anchor, in_url: frozenset[str], in_heading: frozenset[str], lister: str | None
) -> tuple[float, str | None]:
    best: tuple[float, str | None] = (PLAIN, None)
    for name, agent in domain.agents.items():
        if (score := _score(agent.wants, anchor, in_url, in_heading, name == lister)) > best[0]:
            best = score, name
    return best


def _score(wants: Wants, anchor: _Anchor, in_url: frozenset[str], in_heading: frozenset[str], listed: bool) -> float:
    if not anchor.concepts.isdisjoint(wants.unless) or not in_url.isdisjoint(wants.unless):
        return BARRED
    score = (
        ANCHOR * (not anchor.concepts.isdisjoint(wants.anchor))
        + URL * (not in_url.isdisjoint(wants.url))
        + UNDER * (not in_heading.isdisjoint(wants.under))
        + NAMED_LIKE * (not anchor.named_like.isdisjoint(wants.named_like))
        + MEMBER * listed
    )
    if anchor.is_short and not anchor.concepts.isdisjoint(wants.lists):
        score = max(score, HUB)
    return round(min(score, 1.0), 2)


def _is_part(context: PageContext, wants: Wants, anchor: _Anchor, url: str) -> bool:
    if not anchor.is_short or anchor.concepts.isdisjoint(wants.parts):
        return False
    here = context.page.url
    return host_of(url) == host_of(here) and path_of(url).startswith(site.site_folder(here))


def _listed_links(context: PageContext, verdict: Verdict) -> Iterator[tuple[str, str]]:
    """Yield a class and the first link of each record, on a page that only its headline shows to be a list."""
    domain, headlines = context.domain, context.regions["headline"][:1]
    if verdict.role in (Role.LIST, Role.CONTENT):
        return
    named = (
        agent for line in headlines for name, agent in domain.agents.items() if names_a_list(domain, name, line.text)
    )
    if agent := next(named, None):
        for records in context.layout.records.lists()[:MOST_LISTS]:
            yield from ((agent.cls, links[0].url.partition("#")[0]) for links in records.links if links)


def _folders(context: PageContext, verdict: Verdict) -> Iterator[Hint]:
    """Yield the folders above a page that presents a thing, where their names promise more of its kind."""
    if verdict.role is not Role.CONTENT or not (own := context.domain.agent_for(verdict.cls)):
        return
    agent, steps = context.domain.agents[own], context.page.url.partition("?")[0].rstrip("/").split("/")
    for depth in range(3, len(steps) - 1):
        if not _concepts(context.matcher, url_words(steps[depth])).isdisjoint(agent.wants.folders):
            yield Hint("/".join(steps[: depth + 1]) + "/", "", "", FOLDER, "recommendation", own, agent.cls)
