"""The model that the frontier learns as pages come: the features of a lead, and a logistic correction of its odds."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ontocrawl.agents.site import url_words
from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.models.scoped import logistic
from ontocrawl.urls import host_of, path_of
from ontocrawl.values import key

#: How fast it learns of most cues, and how many times as fast of the page that gave a lead.
RATE, OF_PAGE = 0.12, 0.7 / 0.12
#: It forgets its weakest cues beyond this many.
MOST_CUES = 60_000

MOST_WORDS = 6
DEEPEST = 6

_DIGITS = re.compile(r"\d+")


class LinkModel:
    """An online logistic model that corrects a lead's first odds by its cues."""

    def __init__(self) -> None:
        self.weights: dict[str, float] = {}

    def chance(self, first_odds: float, cues: Sequence[str]) -> float:
        weights = self.weights
        return logistic(first_odds + sum(filter(None, map(weights.get, cues))))

    def learn(self, first_odds: float, cues: Sequence[str], worth: float, rate: float = RATE) -> None:
        step = (worth - self.chance(first_odds, cues)) * rate
        for cue in cues:
            self.weights[cue] = self.weights.get(cue, 0.0) + step * (OF_PAGE if cue.startswith("page ") else 1)
        if len(self.weights) > MOST_CUES:
            self.weights = dict(sorted(self.weights.items(), key=lambda item: -abs(item[1]))[: MOST_CUES // 2])


def cues_of(lead: Lead, with_page: bool = True) -> list[str]:
    """Return a lead's features: its anchor's words, its URL's words and shape, how it was found, and its page."""
    hint = f"{lead.source} {lead.cls}"
    given = [f"page {lead.from_id}", f"page {lead.from_id} {hint}"] if with_page else []
    return [f"hint {hint}", *given, *_anchor_cues(lead.anchor), *_url_cues(lead.url)]


@lru_cache(maxsize=4096)
def _anchor_cues(anchor: str) -> list[str]:
    words = _DIGITS.sub("0", key(anchor)).split()
    return [f"words {min(len(words), MOST_WORDS)}", *(f"anchor {word}" for word in dict.fromkeys(words[:MOST_WORDS]))]


@lru_cache(maxsize=4096)
def _url_cues(url: str) -> list[str]:
    host, steps = host_of(url), path_of(url).strip("/").split("/")
    stem, _, extension = steps[-1].partition(".")
    above = steps[:-1]
    if stem in ("index", "default") and above:
        stem, extension, above = above[-1], "", above[:-1]
    names = _DIGITS.sub("0", key(url_words(stem))).split()[:MOST_WORDS]
    # Pages of one kind tend to lie equally deep below one folder.
    folders = (
        f"below {host}/{'/'.join(above[:depth])} {len(above) - depth}" for depth in range(min(len(above), DEEPEST) + 1)
    )
    repeats = bool(above) and key(stem) in map(key, above)
    return [f"ends {extension[:8]} {'?' in url}", f"repeats {repeats}", *folders, *(f"name {word}" for word in names)]
