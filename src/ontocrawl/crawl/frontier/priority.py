"""The order of the queue in a crawl that has a domain.

The agents' rules and the wanted classes' words give each lead its first odds, with the promise of the page that it is
on. A logistic model, trained on the pages as they come, corrects them.
"""

from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ontocrawl.agents import Role, Verdict
from ontocrawl.agents.links.hints import ANCHOR, HOT, MARGINAL, PLAIN
from ontocrawl.agents.results import Hint
from ontocrawl.crawl.frontier.leads import DOUBTFUL, MOST_PAGES, SEED, BreadthFirstOrder, Lead, LeadSource
from ontocrawl.crawl.frontier.link_model import RATE, LinkModel, cues_of
from ontocrawl.domain import Domain
from ontocrawl.domain.schema import Wants
from ontocrawl.models.scoped import logistic
from ontocrawl.urls import site_host

if TYPE_CHECKING:
    from ontocrawl.crawl.frontier.class_words import ClassWords

T = TypeVar("T")

#: The log-odds of a lead with a score of 0, and what a score of 1 adds.
PLAIN_ODDS, PER_SCORE = -3.0, 4.5
#: What is left of a hint's score when it leads to an unwanted class, or to one on the way.
UNWANTED, ON_THE_WAY = 0.1, 0.3
#: What is left of it within a known thing: for a part that its agent asks for, and for any other page.
PART, FURTHER = 0.3, 0.1
#: The odds that a hint gains when an agent asks for it, and a link when it is on a list of what is wanted.
ASKED, ON_A_HUB = 0.3, 2.0
#: The odds that a link to a thing on the way gains on a wanted thing's page, or on their list.
BY_WANTED = 0.7
#: The odds that a link of a seed gains within its site, and those of an anchor that means just what is wanted.
ON_A_SEED, CLOSE = 0.5, 3.0
#: The share of a hub's promise that passes to a page that it links to: one that no case knows, and one that some do.
SECTION, OTHER_THING = 0.8, 0.4
#: The promise of a list on another site, and of any page with so many links, and such a share, that look wanted.
ELSEWHERE, BY_LINKS, FEWEST_LINKS, LEAST_SHARE = 0.6, 0.8, 4, 0.25
#: A page is a hub from this promise on.
LEAST_HUB = 0.5
#: What a page is worth beside a wanted one: a list of them, a further page of one, one on the way, and one that no
#: case could judge (as a share of its first chance).
HUB_WORTH, PART_WORTH, WAY_WORTH, UNJUDGED_WORTH = 0.9, 0.15, 0.15, 0.7
#: The queue is ranked anew after this many pages, or after this share of all pages so far if that is more.
RERANK_AFTER, RERANK_SHARE = 3, 0.04
#: The share when every class is wanted alike, and the order matters less.
AIMLESS_SHARE = 0.3
#: The names of more classes than this say little of where to go.
MOST_CLASSES = 8
#: The features of so many leads are remembered from one ranking to the next.
MOST_LEADS = 8192


class _Seen(NamedTuple):
    """A fetched page."""

    lead: Lead
    #: How surely it lists wanted things, from 0 to 1.
    promise: float = 0.0
    #: Set if it belongs to a wanted thing, whose further pages lie there.
    folder: str | None = None


class LearnedOrder(BreadthFirstOrder):
    """Ranks leads by their chance of leading to a wanted thing, and learns from each page that comes."""

    def __init__(self, domain: Domain, want: Sequence[str]) -> None:
        self._domain, self._rerank_share = domain, RERANK_SHARE if want else AIMLESS_SHARE
        want = want or _classes_without_rules(domain)
        self._wanted = frozenset(name for cls in want for name in (*domain.lineage(cls), *domain.subclasses(cls)))
        agents = [name for name, agent in domain.agents.items() if agent.cls in self._wanted]
        self._on_the_way = frozenset(cls for name in agents for cls in domain.agents[name].via)
        self._words = _class_words(domain, want, agents)
        self._model = LinkModel()
        self._pages: OrderedDict[int | None, _Seen] = OrderedDict()
        self._forwarded: OrderedDict[int | None, Lead] = OrderedDict()
        self._observed = self._ranked_at = 0
        self._features = lru_cache(MOST_LEADS)(self._features_of)

    def priority(self, lead: Lead) -> float:
        if lead.source == LeadSource.SEED:
            return SEED
        return round(self._chance(lead), 3) + DOUBTFUL * lead.doubtful

    def observe(self, url_id: int, lead: Lead, verdict: Verdict, links: Sequence[Lead | Hint] = ()) -> None:
        """Learn from the verdict on the page that a lead gave."""
        if lead.source in (LeadSource.FILE, LeadSource.MAILBOX):
            return
        self._observed += 1
        lead = self._as_linked(lead)
        worth, parent = self._worth(lead, verdict), self._pages.get(lead.from_id)
        _remember(self._pages, url_id, self._seen(lead, verdict, worth, links))
        if lead.source != LeadSource.SEED:
            self._learn(lead, worth, RATE)
        if worth == 1 and parent and parent.lead.source != LeadSource.SEED:
            # What led to the page that led here is worth following again.
            self._learn(parent.lead, 1, RATE / 4)

    def observe_forward(self, url_id: int, lead: Lead) -> None:
        _remember(self._forwarded, url_id, self._as_linked(lead))

    def wants_reranking(self) -> bool:
        share = min(self._rerank_share * (1 + self._observed / 200), 1)
        if self._observed - self._ranked_at < max(RERANK_AFTER, share * self._ranked_at):
            return False
        self._ranked_at = self._observed
        return True

    def _as_linked(self, lead: Lead) -> Lead:
        """Return a redirect's lead with the anchor and the page of the link that it began with."""
        link = self._forwarded.get(lead.from_id) if lead.hops else None
        return link._replace(url=lead.url) if link else lead

    def _seen(self, lead: Lead, verdict: Verdict, worth: float, links: Sequence[Lead | Hint]) -> _Seen:
        parent, is_further = self._pages.get(lead.from_id), self._is_further(lead)
        # A page that its link calls a list is one, whatever the cases made of it.
        promised = not is_further and self._words is not None and self._words.names_a_list(lead)
        if promised or (verdict.role is Role.LIST and self._is_wanted(verdict.cls)):
            return _Seen(lead, ELSEWHERE if parent and not _on_one_site(lead, parent.lead) else 1.0)
        if parent and is_further:
            return _Seen(lead, folder=parent.folder)
        promise = self._inherited_promise(lead, verdict, parent) if parent and self._wanted else 0.0
        if worth < 1 and self._has_wanted_links(links):
            return _Seen(lead, max(promise, BY_LINKS))
        on_a_hub = parent is not None and parent.promise >= LEAST_HUB
        is_thing = worth == 1 or (on_a_hub and verdict.case is None and self._score(lead) >= HOT)
        folder = _own_folder(lead.url)
        # A list's folder, or that of a seed, holds more things than one.
        is_shared = on_a_hub and parent.lead.url.startswith(folder) if parent else bool(self._wanted)
        has_parts = is_thing and not (is_shared or self._domain.inherited(verdict.cls or "", "single_page", False))
        return _Seen(lead, promise, folder if has_parts else None)

    def _has_wanted_links(self, links: Sequence[Lead | Hint]) -> bool:
        """Return whether enough of a page's links, menus aside, have the words of what is wanted."""
        if self._words is None:
            return False
        scores = [self._words.score(link) for link in links if link.score != MARGINAL]
        return sum(score >= ANCHOR for score in scores) >= max(FEWEST_LINKS, LEAST_SHARE * len(scores))

    def _inherited_promise(self, lead: Lead, verdict: Verdict, parent: _Seen) -> float:
        """Return the promise of a page that may be a section of the list above it, or a list under another name."""
        if not _on_one_site(lead, parent.lead) or self._is_for_others(lead):
            return 0.0
        share = OTHER_THING if verdict.role in (Role.CONTENT, Role.LIST) else SECTION
        return share * max(parent.promise, self._anchor_fit(lead, parent))

    def _is_for_others(self, lead: Lead) -> bool:
        """Return whether the agents take a lead for one to a thing of a class that is not wanted."""
        if lead.cls is None or lead.score < HOT or lead.source == LeadSource.PART or self._is_wanted(lead.cls):
            return False
        return self._words is None or self._words.score(lead) < ANCHOR

    def _is_wanted(self, cls: str | None) -> bool:
        return cls in self._wanted if self._wanted else cls is not None and self._domain.is_tended(cls)

    def _is_further(self, lead: Lead) -> bool:
        """Return whether a lead seems to stay within a wanted thing that is known already."""
        parent = self._pages.get(lead.from_id)
        if parent and parent.folder and lead.url.startswith(parent.folder):
            return True
        on_a_hub = parent is not None and parent.folder is None and parent.promise >= LEAST_HUB
        return lead.source == LeadSource.PART and self._is_wanted(lead.cls) and not on_a_hub

    def _worth(self, lead: Lead, verdict: Verdict) -> float:
        is_wanted = self._is_wanted(verdict.cls)
        if is_wanted and verdict.role is Role.LIST:
            return HUB_WORTH
        if self._is_further(lead) or (is_wanted and verdict.role is Role.PART):
            return PART_WORTH if self._wanted else HUB_WORTH
        if is_wanted and verdict.role is Role.CONTENT:
            return 1.0
        unjudged = verdict.case is None or verdict.cls in self._on_the_way
        return max(
            unjudged * UNJUDGED_WORTH * logistic(self._first_odds(lead)), WAY_WORTH * (verdict.cls in self._on_the_way)
        )

    def _score(self, lead: Lead) -> float:
        """Return the agents' score, as far as it speaks for what is wanted."""
        if self._words is None:
            return max(lead.score, PLAIN) if lead.score == MARGINAL else lead.score
        share = 1.0 if lead.cls is None or lead.cls in self._wanted else UNWANTED
        share = ON_THE_WAY if lead.cls in self._on_the_way and lead.source != LeadSource.PART else share
        score = max(share * lead.score, self._words.score(lead))
        if self._is_further(lead):
            return score * (PART if lead.source == LeadSource.PART else FURTHER)
        return score

    def _anchor_fit(self, lead: Lead, parent: _Seen) -> float:
        """Return how close in meaning an anchor on a seed or a hub is to what is wanted, and 0 for any other."""
        is_asked = parent.promise >= LEAST_HUB or parent.lead.source == LeadSource.SEED
        return self._words.closeness(lead.anchor) if self._words and is_asked else 0.0

    def _first_odds(self, lead: Lead) -> float:
        odds, parent = PLAIN_ODDS + PER_SCORE * self._score(lead), self._pages.get(lead.from_id)
        if self._wanted and self._is_further(lead):
            return odds
        odds += ASKED * (lead.agent is not None and self._is_wanted(lead.cls))
        if parent is None:
            return odds
        if self._is_for_others(lead):  # such as a course's teacher, who is likelier than others to have more courses
            return odds + BY_WANTED * (lead.cls in self._on_the_way and bool(parent.folder or parent.promise == 1))
        odds += ON_A_HUB * parent.promise * (lead.score != MARGINAL)
        if self._wanted and parent.lead.source == LeadSource.SEED and _on_one_site(lead, parent.lead):
            odds += ON_A_SEED + CLOSE * self._anchor_fit(lead, parent)
        return odds

    def _chance(self, lead: Lead) -> float:
        lead = self._as_linked(lead)
        if not self._model.weights:
            return logistic(self._first_odds(lead))
        return self._model.chance(*self._features(lead, self._pages.get(lead.from_id)))

    def _features_of(self, lead: Lead, _parent: _Seen | None) -> tuple[float, list[str]]:
        """Return a lead's first odds and cues. They change only with what is known of its page, the cache's key."""
        return self._first_odds(lead), self._cues(lead)

    def _cues(self, lead: Lead) -> list[str]:
        if self._is_further(lead):  # a thing's further pages look much like it, and must not share in its success
            return [f"further {cue}" for cue in cues_of(lead)]
        # The links of a site's front page lead to all kinds of things, so one says little of the others.
        parent = self._pages.get(lead.from_id)
        is_front = bool(self._wanted and parent and parent.lead.source == LeadSource.SEED and not parent.promise)
        return cues_of(lead, with_page=not is_front)

    def _learn(self, lead: Lead, worth: float, rate: float) -> None:
        self._model.learn(self._first_odds(lead), self._cues(lead), worth, rate)


def _classes_without_rules(domain: Domain) -> list[str]:
    """Return the classes of a small domain whose agents say nothing of links. Only their names can lead the crawl."""
    if len(domain.classes) > MOST_CLASSES or any(agent.wants != Wants() for agent in domain.agents.values()):
        return []
    return [cls for cls in domain.classes if domain.is_tended(cls)]


def _class_words(domain: Domain, want: Sequence[str], agents: Sequence[str]) -> "ClassWords | None":
    if not want:
        return None
    from ontocrawl.crawl.frontier.class_words import ClassWords  # late, as it loads the word vectors

    return ClassWords(domain, want, agents)


def _remember(known: OrderedDict[int | None, T], url_id: int, value: T) -> None:
    known[url_id] = value
    if len(known) > MOST_PAGES:
        known.popitem(last=False)


def _on_one_site(lead: Lead, other: Lead) -> bool:
    return site_host(lead.url) == site_host(other.url)


def _own_folder(url: str) -> str:
    """Return `/courses/cs101/` for `/courses/cs101`, `/courses/cs101/` and `/courses/cs101/home.html`."""
    folder, _, last = url.partition("?")[0].rpartition("/")
    return f"{folder}/" if "." in last or not last else f"{folder}/{last}/"
