"""The order of the queue in a crawl that has a domain.

The agents' rules give each lead its first odds. A logistic model, trained on the pages as they come, corrects them.
"""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from ontocrawl.agents import Role, Verdict
from ontocrawl.agents.links.hints import names_a_list, score_for
from ontocrawl.crawl.frontier.leads import DOUBTFUL, MOST_PAGES, SEED, BreadthFirstOrder, Lead, LeadSource
from ontocrawl.crawl.frontier.link_model import RATE, LinkModel, cues_of
from ontocrawl.domain import Domain
from ontocrawl.models.scoped import logistic

#: The log-odds of a lead with a score of 0, and what a score of 1 adds.
PLAIN_ODDS, PER_SCORE = -3.0, 4.5
#: What is left of a hint's score when it leads to an unwanted class, to one on the way, or to a further page.
UNWANTED, ON_THE_WAY, FURTHER = 0.1, 0.45, 0.3
#: The odds that a hint gains when an agent asks for it, and a link when it is on a list of what is wanted.
HOT, ON_A_HUB = 0.3, 1.0
#: A list's link with this score is taken to lead to a member.
PROMISING = 0.5
#: What a page is worth beside a wanted one: a list of them, a further page of one, one on the way, and one that no
#: case could judge (as a share of its first chance).
HUB_WORTH, PART_WORTH, WAY_WORTH, UNJUDGED_WORTH = 0.9, 0.15, 0.15, 0.5
#: The queue is ranked anew after this many pages, or after this share of all pages so far if that is more.
RERANK_AFTER, RERANK_SHARE = 3, 0.04
#: The share when every class is wanted alike, and the order matters less.
AIMLESS_SHARE = 0.3


class _Seen(NamedTuple):
    """A fetched page. `folder` is set if it belongs to a wanted thing, whose further pages lie there."""

    lead: Lead
    is_hub: bool
    folder: str | None


class LearnedOrder(BreadthFirstOrder):
    """Ranks leads by their chance of leading to a wanted thing, and learns from each page that comes."""

    def __init__(self, domain: Domain, want: Sequence[str]) -> None:
        self._domain = domain
        self._wanted = frozenset(name for cls in want for name in (*domain.lineage(cls), *domain.subclasses(cls)))
        self._agents = [name for name, agent in domain.agents.items() if agent.cls in self._wanted]
        self._on_the_way = frozenset(cls for name in self._agents for cls in domain.agents[name].via)
        self._model = LinkModel()
        self._rerank_share = RERANK_SHARE if want else AIMLESS_SHARE
        self._pages: OrderedDict[int | None, _Seen] = OrderedDict()
        self._observed = self._ranked_at = 0

    def priority(self, lead: Lead) -> float:
        if lead.source == LeadSource.SEED:
            return SEED
        return round(self._chance(lead), 3) + DOUBTFUL * lead.doubtful

    def observe(self, url_id: int, lead: Lead, verdict: Verdict) -> None:
        """Learn from the verdict on the page that a lead gave."""
        if lead.source in (LeadSource.FILE, LeadSource.MAILBOX):
            return
        self._observed += 1
        worth, parent = self._worth(lead, verdict), self._pages.get(lead.from_id)
        self._pages[url_id] = self._seen(lead, verdict, worth)
        if len(self._pages) > MOST_PAGES:
            self._pages.popitem(last=False)
        if lead.source != LeadSource.SEED:
            self._learn(lead, worth, RATE)
        if worth == 1 and parent and parent.lead.source != LeadSource.SEED:
            # What led to the page that led here is worth following again.
            self._learn(parent.lead, 1, RATE / 4)

    def wants_reranking(self) -> bool:
        share = min(self._rerank_share * (1 + self._observed / 200), 1)
        if self._observed - self._ranked_at < max(RERANK_AFTER, share * self._ranked_at):
            return False
        self._ranked_at = self._observed
        return True

    def _seen(self, lead: Lead, verdict: Verdict, worth: float) -> _Seen:
        parent, is_further = self._pages.get(lead.from_id), self._is_further(lead)
        # A page that its link calls a list is one, whatever the cases made of it.
        promised = not is_further and any(names_a_list(self._domain, name, lead.anchor) for name in self._agents)
        if promised or (verdict.role is Role.LIST and self._is_wanted(verdict.cls)):
            return _Seen(lead, True, None)
        if parent and is_further:
            return _Seen(lead, False, parent.folder)
        is_member = verdict.case is None and parent and parent.is_hub and self._score(lead) >= PROMISING
        has_parts = not self._domain.inherited(verdict.cls or "", "single_page", False)
        folder = _own_folder(lead.url)
        if parent and parent.is_hub and parent.lead.url.startswith(folder):
            # The folder is the list's. A page there that no case could judge is likely a section of the list.
            return _Seen(lead, bool(is_member), None)
        return _Seen(lead, False, folder if has_parts and (worth == 1 or is_member) else None)

    def _is_wanted(self, cls: str | None) -> bool:
        return cls in self._wanted if self._wanted else cls is not None and self._domain.is_tended(cls)

    def _is_further(self, lead: Lead) -> bool:
        """Return whether a lead seems to stay within a wanted thing that is known already."""
        parent = self._pages.get(lead.from_id)
        stays = parent is not None and parent.folder is not None and lead.url.startswith(parent.folder)
        if parent is not None and parent.is_hub:
            return False
        return stays or (lead.source == LeadSource.PART and self._is_wanted(lead.cls))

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
        if not self._wanted:
            return lead.score
        share = 1.0 if lead.cls is None or lead.cls in self._wanted else UNWANTED
        share = ON_THE_WAY if lead.cls in self._on_the_way and lead.source != LeadSource.PART else share
        score = max(
            [share * lead.score, *(score_for(self._domain, name, lead.anchor, lead.url) for name in self._agents)]
        )
        return score * FURTHER if self._is_further(lead) else score

    def _first_odds(self, lead: Lead) -> float:
        parent = self._pages.get(lead.from_id)
        if self._wanted and self._is_further(lead):
            return PLAIN_ODDS + PER_SCORE * self._score(lead)
        is_hot = lead.agent is not None and self._is_wanted(lead.cls)
        return PLAIN_ODDS + PER_SCORE * self._score(lead) + HOT * is_hot + ON_A_HUB * bool(parent and parent.is_hub)

    def _chance(self, lead: Lead) -> float:
        return self._model.chance(self._first_odds(lead), self._cues(lead) if self._model.weights else ())

    def _cues(self, lead: Lead) -> list[str]:
        # A thing's further pages look much like it, and must not share in its success.
        return [f"further {cue}" for cue in cues_of(lead)] if self._is_further(lead) else cues_of(lead)

    def _learn(self, lead: Lead, worth: float, rate: float) -> None:
        self._model.learn(self._first_odds(lead), self._cues(lead), worth, rate)


def _own_folder(url: str) -> str:
    """Return `/courses/cs101/` for `/courses/cs101`, `/courses/cs101/` and `/courses/cs101/home.html`."""
    folder, _, last = url.partition("?")[0].rpartition("/")
    return f"{folder}/" if "." in last or not last else f"{folder}/{last}/"
