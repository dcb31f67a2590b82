"""The stretch of a page that shows why a search found it."""

from bisect import bisect_left
from dataclasses import dataclass

from ahocorasick_rs import AhoCorasick, MatchKind

from ontocrawl.page import Span
from ontocrawl.topics.mapping.analysis import fold_keeping_signs, stems
from ontocrawl.topics.mapping.enhancement import Enhancer
from ontocrawl.topics.mapping.keywords import PageText
from ontocrawl.topics.search.queries import ExpandedQuery

LENGTH, LEAD = 200, 50
#: What a match is worth as one of the query's own words, as a term of its topics, and as a related word.
OWN, TERM, RELATED = 3.0, 2.0, 1.0
MOST_MATCHES = 200


@dataclass(frozen=True, slots=True)
class Snippet:
    """A passage, and the spans of its matches."""

    text: str
    marks: list[Span]


class SnippetFinder:
    """Finds the passages that match one query."""

    def __init__(self, meaning: ExpandedQuery, enhancer: Enhancer) -> None:
        asked = {topic for topic, path in enumerate(enhancer.tree.paths) if not meaning.topics.keys().isdisjoint(path)}
        terms = (t for t, topics in enhancer.terms.topics.items() if not asked.isdisjoint(topics))
        self._stems = {stem: RELATED for related in meaning.words.values() for stem in related}
        self._stems |= dict.fromkeys(meaning.words, OWN)
        # A stem's last letter may not be the word's, as in "studi".
        self._starts = {f" {stem[:-1] if stem[-1] in 'ie' and len(stem) > 3 else stem}": 0.0 for stem in self._stems}
        self._starts |= {f" {term.removesuffix('s') if len(term) > 4 else term}": TERM for term in terms}
        self._starts |= {stem: OWN for stem in meaning.words if stem > "\u0e00"}  # scripts without spaces
        self._patterns = list(self._starts)
        self._automaton = AhoCorasick(self._patterns, matchkind=MatchKind.LeftmostLongest)

    def snippet(self, text: PageText) -> Snippet:
        """Return the passage of a page that best shows why it was found."""
        body = "\n".join(filter(None, (text.body, text.summary))) or text.margins
        matches = self._matches(body)
        starts = [start for start, _, _, _ in matches]

        def worth(first: int) -> float:
            shown = matches[first : bisect_left(starts, starts[first] + LENGTH - LEAD)]
            return sum({pattern: value for _, _, pattern, value in shown}.values())

        at = starts[max(range(len(matches)), key=worth)] if matches else 0
        start = max(body.rfind("\n", 0, at) + 1, at - LEAD)
        start = start if start == 0 or body[start - 1] == "\n" else body.find(" ", start, at) + 1 or at
        end = len(body) if start + LENGTH >= len(body) else max(body.rfind(" ", at, start + LENGTH), at + LEAD)
        lead = "…" * (start > 0 and body[start - 1] != "\n")
        shift = len(lead) - start
        marks = [(first + shift, last + shift) for first, last, _, _ in matches if start <= first and last <= end]
        return Snippet(lead + body[start:end].replace("\n", " ") + "…" * (end < len(body)), marks)

    def _matches(self, body: str) -> list[tuple[int, int, int, float]]:
        folded, found = f" {fold_keeping_signs(body)} ", []
        for pattern, start, end in self._automaton.find_matches_as_indexes(folded):
            if folded[start] != " ":
                found.append((start - 1, end - 1, pattern, OWN))
            else:
                stop = folded.index(" ", end)
                as_term = self._starts[self._patterns[pattern]] * (folded[end:stop] in ("", "s"))
                if value := max(as_term, self._stems.get(stems([folded[start + 1 : stop]])[0], 0.0)):
                    found.append((start, stop - 1, pattern, value))
            if len(found) == MOST_MATCHES:
                break
        return found
