"""Find the seeds' lists, and in any record the phrase that corresponds to the seeds."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import log
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from ontocrawl.layout.records.elements import Record
from ontocrawl.layout.records.ranking import Ranked
from ontocrawl.lists.examples.likeness import SeedFormat, SeedWording, emphasis_of, format_of
from ontocrawl.lists.examples.phrases import SENTENCE, Phrase, lines_for, phrase, phrases_in
from ontocrawl.lists.examples.seeds import cut_phrases, cuts_of
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Block

#: The lines of a record that are searched for its name.
MOST_LINES = 25
#: A phrase just like the seeds scores 2.5. What a wholly different format costs a title, and any other text.
TITLE_FORMAT, OTHER_FORMAT = 1.5, 2.5
LINKED_OR_QUOTED = 0.2
SEED_SCORE = 10.0


class Pick(NamedTuple):
    """The phrase that is chosen in a record, with its score."""

    score: float
    phrase: Phrase
    record: Record


def record_at(records: Sequence[Record], name: Phrase) -> Record | None:
    at = bisect_right(records, name.start, key=itemgetter(0)) - 1
    return records[at] if at >= 0 and name.end <= records[at].end else None


class Picker:
    """Chooses in any record the phrase that corresponds to the seeds."""

    def __init__(self, span_index: SpanIndex, seeds: Sequence[Phrase], lists: Ranked) -> None:
        self.span_index, self.seeds = span_index, seeds
        self.wording = SeedWording([self.text(seed) for seed in seeds])
        self.phrases = cache(self._phrases)
        #: For each format, the share of its lines within the records that are entries.
        self.trust: dict[Hashable, float] = {}
        self._lines = set(lines_for(span_index, seeds))
        self._clauses = self.wording.of_titles or any(seed.clarity < SENTENCE for seed in seeds)
        self._cuts = cuts_of(span_index, seeds)
        self._tall = {span_index.elements.path[seed.node] for seed in seeds if seed.end > seed.line.end}
        likely = list(self._likely_lines())
        #: The records of each seed's list.
        self.homes = [self._home(seed, lists, likely) for seed in seeds]
        self.given = [
            Pick(SEED_SCORE, seed, record_at(home, seed) or home[0])
            for seed, home in zip(seeds, self.homes, strict=True)
        ]
        self.format = SeedFormat(span_index, [(pick.phrase, pick.record) for pick in self.given])

    def text(self, name: Phrase) -> str:
        return self.span_index.page.text[name.start : name.end]

    def pick(self, record: Record) -> Pick | None:
        picks = (Pick(self._score(name, record), name, record) for name in self._phrases_in(record))
        return max(picks, key=itemgetter(0), default=None)

    def weigh_formats(self, picks: Sequence[Pick]) -> None:
        chosen = Counter(format_of(pick.phrase) for pick in picks)
        lines = {(format_of(name), name.line) for pick in picks for name in self._phrases_in(pick.record)}
        seen = Counter(key for key, _ in lines)
        self.trust = {key: count / (seen[key] + 1) for key, count in chosen.items()}

    def _score(self, name: Phrase, record: Record) -> float:
        if name in self.seeds:
            return SEED_SCORE
        score = 1.5 + self.wording.likeness(self.text(name)) + (name.clarity - 1) / 2
        score += self.trust.get(format_of(name), 0)
        if not self.wording.of_titles:
            return score - OTHER_FORMAT * (1 - self.format.likeness(name, record))
        score += LINKED_OR_QUOTED * (name.opener == '"' or "a" in emphasis_of(name))
        return score - TITLE_FORMAT * (1 - self.format.likeness(name, record))

    def _phrases(self, line: Block) -> list[Phrase]:
        span_index = self.span_index
        if line not in self._lines:
            return []
        found = [seed for seed in self.seeds if seed.line is line]
        found += [*phrases_in(span_index, line, self._clauses), *cut_phrases(span_index, line, self._cuts)]
        for node in islice(span_index.at(line.start, line.end).node.lineage(), 4) if self._tall else ():
            if node.start == line.start and span_index.elements.path[node] in self._tall:
                found.append(phrase(span_index, node.start, node.end).as_cut())
        return found

    def _phrases_in(self, record: Record) -> Iterator[Phrase]:
        for line in self.span_index.page.blocks_in(record.start, record.end)[:MOST_LINES]:
            yield from (name for name in self.phrases(line) if record.start <= name.start and name.end <= record.end)

    def _likely_lines(self) -> Iterator[int]:
        """Yield where each line has its first phrase in a seed's format."""
        formats = set(map(format_of, self.seeds))
        for line in self.span_index.page.blocks:
            alike = (name for name in self.phrases(line) if format_of(name) in formats)
            yield from islice((name.start for name in alike if self.wording.likeness(self.text(name)) > 0.3), 1)

    def _home(self, seed: Phrase, lists: Ranked, likely: Sequence[int]) -> list[Record]:
        """Return a good list that holds the seeds in separate records, and their format once in each of many."""

        def fit(score: float, records: list[Record]) -> float:
            held = [record for other in self.seeds if (record := record_at(records, other))]
            counts = [bisect_left(likely, end) - bisect_left(likely, start) for start, end, _ in records]
            share, once = fmean(map(bool, counts)), counts.count(1)
            apart = len(set(held)) - 3 * (len(held) - len(set(held)))
            return 0.5 * score + 2 * apart + 4 * share + 1.5 * log(1 + once) + log(len(records) * share + 1)

        holding = [(score, found.records) for score, found in lists if record_at(found.records, seed)]
        alone = [Record(seed.line.start, max(seed.line.end, seed.end), seed.line.node)]
        return max(holding, key=lambda scored: fit(*scored))[1] if holding else alone
