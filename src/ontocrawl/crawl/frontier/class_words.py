"""How well a link's words fit the classes that a crawl wants, whether or not their agents have rules for links."""

from collections.abc import Sequence
from functools import lru_cache

from ontocrawl.agents.links.hints import ANCHOR, BARRED, HUB, SHORT_ANCHOR, URL, names_a_list, score_for
from ontocrawl.agents.results import Hint
from ontocrawl.agents.site import file_name, url_words
from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.domain import Domain
from ontocrawl.domain.concepts import Matcher
from ontocrawl.domain.default_words import synonyms
from ontocrawl.domain.vocabulary import Measure, Term, Vocabulary
from ontocrawl.text.folding import key
from ontocrawl.text.inflection import plural
from ontocrawl.urls import path_of

#: What the class's words add to a link's score where they stand beside it, as in "the [Orion] project".
BESIDE = 0.3
#: They are within this many characters of the anchor.
BESIDE_REACH = 40
#: An anchor that calls a list by the class's name has at most this many further words: "Our current projects".
MOST_MODIFIERS = 2
CACHED = 20_000


class ClassWords:
    """The words of the wanted classes: their agents' rules, their own names, and what is close to those in meaning."""

    def __init__(self, domain: Domain, want: Sequence[str], agents: Sequence[str]) -> None:
        self._domain, self._agents = domain, agents
        concepts = domain.spec.concepts
        names = [name for cls in want for name in (*synonyms(cls, domain.classes[cls].same_as), *concepts.get(cls, ()))]
        wants = [domain.agents[agent].wants for agent in agents]
        nouns = [word for rules in wants for concept in rules.anchor for word in concepts[concept]]
        lists = [word for rules in wants for concept in rules.lists for word in concepts[concept]]
        self._plurals = frozenset(key(plural(name)) for name in names)
        self._matcher = Matcher({"name": names, "noun": [*names, *nouns]})
        self._vocabulary = Vocabulary([Term(cls, " ".join([domain.classes[cls].description, *lists])) for cls in want])
        self._score = lru_cache(CACHED)(self._score_of)
        self.closeness = lru_cache(CACHED)(self._closeness_of)

    def score(self, lead: Lead | Hint) -> float:
        """Return a score from 0 to 1 for a lead's anchor, its URL and the words beside it."""
        return self._score(lead.anchor, lead.url, lead.context)

    def names_a_list(self, lead: Lead) -> bool:
        """Return whether a lead's anchor or file name is little but a word for a list of the wanted things."""
        return self._names_a_list(lead.anchor, lead.url)

    def _names_a_list(self, anchor: str, url: str) -> bool:
        return self._is_list_name(anchor) or self._is_list_name(url_words(file_name(url)).strip())

    def _is_list_name(self, text: str) -> bool:
        if any(names_a_list(self._domain, agent, text) for agent in self._agents):
            return True
        words = key(text).split() if len(text) < SHORT_ANCHOR else []
        return any(" ".join(words[skipped:]) in self._plurals for skipped in range(MOST_MODIFIERS + 1))

    def _score_of(self, anchor: str, url: str, context: str) -> float:
        ruled = [score_for(self._domain, agent, anchor, url) for agent in self._agents]
        if ruled and max(ruled) == BARRED:
            return 0.0
        own = ANCHOR * self._has("name", anchor) + URL * self._has("name", url_words(path_of(url)))
        before, found, after = context.partition(anchor) if anchor else ("", "", "")
        is_beside = bool(found) and self._has("noun", f"{before[-BESIDE_REACH:]}\n{after[:BESIDE_REACH]}")
        return min(max(own, HUB * self._names_a_list(anchor, url), *ruled) + BESIDE * is_beside, 1.0)

    def _has(self, concept: str, text: str) -> bool:
        return concept in self._matcher.match(text).spans

    def _closeness_of(self, anchor: str) -> float:
        """Return how close in meaning a short anchor is to a wanted class, from 0 to 1."""
        return float(self._vocabulary.fit([anchor])[0, :, Measure.RELATED].max()) if len(anchor) < SHORT_ANCHOR else 0.0
