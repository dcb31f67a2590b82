"""Maps words that are no terms to topics, through WordNet."""

from functools import lru_cache

from ontocrawl.topics.mapping.terms import Terms
from ontocrawl.topics.mapping.tree import TopicTree, Weights
from ontocrawl.topics.mapping.wordnet import nouns

#: The least Wu-Palmer similarity with a topic's sense for a kind of it.
KIND = 0.6
#: The same for what it is a kind of, and for a cousin. The topic's sense must be this share of their family.
PARENT, COUSIN, OF_FAMILY = 0.9, 0.92, 0.1
#: A term of a subject, as "plaintiff" is of law, is this similar to it.
OF_SUBJECT = 0.8
#: What is left of a sense's weight for each commoner one.
LATER_SENSE = 0.6
#: Senses with more kinds than this, such as "organism", say nothing of a topic.
MOST_KINDS = 5000
#: Nor do the kinds of a sense above this depth, such as "cognition".
CONCRETE = 6
#: What its neighbours must give a term's sense if the term has several, unless they are fewer than this.
LEAST_SUPPORT, FEW_NEIGHBOURS = 0.4, 3
#: How far a neighbour's likeness to a sense must exceed chance to speak for it, and the head start of the commonest.
CHANCE, COMMONEST = 0.5, 0.25


class Senses:
    """Maps words to topics through their senses in WordNet."""

    def __init__(self, tree: TopicTree, terms: Terms) -> None:
        self._nouns = nouns()
        #: The topics that a sense stands for.
        self._topics: dict[int, list[int]] = {}
        #: For each sense, the nearest at or below it that stands for a topic.
        self._nearest: dict[int, int] = {}
        known: list[list[list[int]]] = [[] for _ in tree.names]
        for term, topics in terms.topics.items():
            if not terms.is_acronym(term) and (senses := self._nouns.senses(term)):
                for topic in topics:
                    known[topic].append(senses)
        for topic, own in enumerate(known):
            for senses in own:
                neighbours = [other for other in own + known[tree.parents[topic]] if other is not senses]
                if (sense := self._fittest(senses, neighbours)) is not None:
                    self._anchor(sense, topic)

    @lru_cache(maxsize=200_000)  # noqa: B019 (a process has few trees)
    def topics(self, word: str) -> Weights:
        """Return the topics that the word's senses are close to, by their similarity and by how common the sense is."""
        found: Weights = {}
        for rank, sense in enumerate(self._nouns.senses(word)):
            likeness, anchor = self._nearest_anchor(sense)
            for topic in self._topics[anchor] if anchor else ():
                found[topic] = max(found.get(topic, 0.0), likeness * LATER_SENSE**rank)
        return found

    def _nearest_anchor(self, sense: int) -> tuple[float, int | None]:
        """Return the most similar sense that stands for a topic."""
        wordnet, path = self._nouns, self._nouns.path(sense)
        found: list[tuple[float, int | None]] = [(0.0, None)]
        above = next((step for step in reversed(path) if step in self._topics), None)
        if above == sense or (above and len(wordnet.path(above)) >= CONCRETE):
            found += [(likeness, above)] if (likeness := wordnet.wu_palmer(sense, above)) >= KIND else []
        if (subject := wordnet.subject(sense)) in self._topics:
            found.append((OF_SUBJECT, subject))
        for step, least in zip(reversed(path), (PARENT, COUSIN), strict=False):
            nearest = self._nearest.get(step)
            if nearest and wordnet.wu_palmer(sense, nearest) >= least and self._fills(nearest, step):
                found.append((wordnet.wu_palmer(sense, nearest), nearest))
        return max(found, key=lambda one: one[0])

    def _fills(self, sense: int, family: int) -> bool:
        """Return whether a sense makes up much of its family.

        Cats are much of the felines, but Turing machines are little of the computers.
        """
        return len(self._nouns.below(sense)) + 1 >= OF_FAMILY * len(self._nouns.below(family))

    def _fittest(self, senses: list[int], neighbours: list[list[int]]) -> int | None:
        """Return the sense of a term that its topic's other terms speak for. Without any, it is the commonest."""

        def likeness(one: int, other: int) -> float:
            subjects = self._nouns.subject(one), self._nouns.subject(other)
            shared = subjects[0] is not None and subjects[0] in (other, subjects[1])
            is_kind = other in self._nouns.path(one) or one in self._nouns.path(other)
            return 1.0 if shared or is_kind or subjects[1] == one else self._nouns.wu_palmer(one, other)

        def support(sense: int) -> float:
            votes = (
                max((likeness(sense, other) - CHANCE) * LATER_SENSE**rank for rank, other in enumerate(others[:3]))
                for others in neighbours
            )
            return sum(max(vote, 0) for vote in votes) + COMMONEST * LATER_SENSE ** senses.index(sense)

        if len(senses) == 1 or not neighbours:
            return senses[0]
        most, best = max(((support(sense), sense) for sense in senses), key=lambda pair: pair[0])
        return best if most >= LEAST_SUPPORT or len(neighbours) < FEW_NEIGHBOURS else None

    def _anchor(self, sense: int, topic: int) -> None:
        path = self._nouns.path(sense)
        if len(self._nouns.below(sense)) > MOST_KINDS or topic in self._topics.setdefault(sense, []):
            return
        self._topics[sense].append(topic)
        for step in path[-3:]:
            if step not in self._nearest or len(path) < len(self._nouns.path(self._nearest[step])):
                self._nearest[step] = sense
