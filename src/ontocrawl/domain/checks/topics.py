"""Checks that a domain's topics form a tree."""

from collections.abc import Collection, Iterator

from ontocrawl.domain.problems import DomainProblem, unknown
from ontocrawl.domain.schema import Spec

#: The table of similarities between topics grows with the square of their number.
MOST_TOPICS = 5000
#: Each topic keeps its ancestors, and a page counts towards all of them.
MOST_DEPTH = 50


def topic_problems(spec: Spec, declared: Collection[str]) -> Iterator[DomainProblem]:
    """Yield what keeps the topics from forming a tree within the limits of size and depth."""
    if len(declared) > MOST_TOPICS:
        yield DomainProblem(
            ("topics", list(declared)[MOST_TOPICS]), f"more than {MOST_TOPICS} topics; keep fewer branches"
        )
        return
    for name, topic in spec.topics.items():
        path = ("topics", name)
        if not all(any(map(str.isalnum, words)) for words in (name, *topic.synonyms)):
            yield DomainProblem(path, f'"{name}": a topic\'s name and each of its synonyms need a letter or digit')
        if topic.is_a is not None and topic.is_a not in declared:
            yield unknown((*path, "is_a"), "topic", topic.is_a, declared)
        above, parent = set[str](), topic.is_a
        while parent in spec.topics and parent not in above and len(above) < MOST_DEPTH:
            above.add(parent)
            parent = spec.topics[parent].is_a
        if name in above:
            yield DomainProblem((*path, "is_a"), f'"{name}" is its own ancestor; remove one is_a')
        elif len(above) == MOST_DEPTH:
            yield DomainProblem(path, f'"{name}" is more than {MOST_DEPTH} topics deep; keep fewer levels')
            return
