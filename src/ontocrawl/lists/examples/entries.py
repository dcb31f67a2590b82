"""Entries of any kind: the records around the seeds are found first, and then each record's counterpart of them."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import islice
from math import log
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from ontocrawl.lists.candidates import Candidate
from ontocrawl.lists.examples.likeness import Format, Wording, emphasis_of, format_of, has_names
from ontocrawl.lists.examples.phrases import Phrase, lines_for, mended, phrase, phrases_in, style_of
from ontocrawl.lists.examples.seeds import CUT, cuts_of
from ontocrawl.lists.items import headings_of
from ontocrawl.lists.layout import Record
from ontocrawl.lists.spots import Surface
from ontocrawl.page import Block

#: The lines of a record that are searched for its name.
MOST_LINES = 25
#: A format marks entries wherever it occurs, if this share of its phrases within the records are entries.
TELLING_SHARE = 0.7
#: The score that a phrase needs in a record of the seeds' own list, and in a list of another layout.
LEAST_AT_HOME, LEAST_ELSEWHERE = 1.5, 1.3
LEAST_FAMILIARITY = 0.4
SECTION_SHARE = 0.5
AROUND, STUDIED = 300, 200
_START = itemgetter(0)


class _Pick(NamedTuple):
    score: float
    phrase: Phrase
    record: Record


def entries_like(surface: Surface, seeds: Sequence[Phrase], lists: Sequence[tuple[float, Candidate]]) -> list[Phrase]:
    """`lists` are the page's candidates with their scores, best first."""
    return _Search(surface, seeds, lists).entries()


def record_at(records: Sequence[Record], phrase: Phrase) -> Record | None:
    at = bisect_right(records, phrase.start, key=_START) - 1
    return records[at] if at >= 0 and phrase.end <= records[at].end else None


class _Search:
    def __init__(self, surface: Surface, seeds: Sequence[Phrase], lists: Sequence[tuple[float, Candidate]]) -> None:
        self._surface, self._page, self._seeds, self._lists = surface, surface.page, seeds, lists
        self._wording = Wording([self._text(seed) for seed in seeds])
        self._lines = set(lines_for(surface, seeds))
        self._phrases = cache(self._phrases_of)
        self._clauses = self._wording.of_titles or any(seed.clarity < 0.7 for seed in seeds)
        self._cuts = cuts_of(surface, seeds)
        self._tall = {surface.layout.path[seed.node] for seed in seeds if seed.end > seed.line.end}
        self._trust: dict[Hashable, float] = {}
        self._formats = {format_of(seed) for seed in seeds}
        self._holders = [
            first.start
            for line in self._page.blocks
            for first in [p for p in self._phrases(line.index) if format_of(p) in self._formats][:1]
        ]
        self._homes = [self._home(seed) for seed in seeds]
        around = [record_at(home, seed) or home[0] for seed, home in zip(seeds, self._homes, strict=True)]
        self._format = Format(surface, list(zip(seeds, around, strict=True)))
        self._study([_Pick(0, *pair) for pair in zip(seeds, around, strict=True)])

    def entries(self) -> list[Phrase]:
        covered = bytearray(len(self._page.text))
        records = sorted((r for home in self._homes for r in home if _claim(covered, r)), key=_START)
        picks: list[_Pick] = []
        for _ in range(2):
            picks = [pick for record in records if (pick := self._pick(record)) and pick.score >= LEAST_AT_HOME]
            usual = [pick for pick in picks if self._is_usual(pick)]
            self._study(usual)
            self._weigh_formats(usual)
        picks = self._without_strays(picks, len(records))
        picks = sorted([*picks, *self._in_telling_formats(picks)], key=lambda pick: pick.phrase.start)
        if not self._wording.of_titles:
            return [pick.phrase for pick in picks]
        picks = self._without_other_subjects(picks)
        entries = [pick.phrase for pick in picks]
        entries += self._in_other_layouts(entries)
        fill_lines = all(seed.closer == "$" for seed in self._seeds)
        return sorted((mended(self._surface, entry) if fill_lines else entry for entry in entries), key=_START)

    def _without_other_subjects(self, picks: list[_Pick]) -> list[_Pick]:
        """Sections may share a format and list other things. They are known by what accompanies their entries."""
        sections: dict[Hashable, list[_Pick]] = defaultdict(list)
        for pick, headings in zip(picks, headings_of(self._page, [pick.record for pick in picks]), strict=True):
            sections[headings].append(pick)
        taught = [
            pick for section in sections.values() if any(p.phrase in self._seeds for p in section) for pick in section
        ]
        if len(sections) < 2 or not taught:
            return picks
        self._study(taught)
        least = SECTION_SHARE * fmean(map(self._familiarity, taught[:STUDIED]))
        kept = [
            pick
            for section in sections.values()
            if least < SECTION_SHARE * LEAST_FAMILIARITY
            or "class" in section[0].phrase.node.attrs
            or self._name_share(section) > 0.5 < self._name_share(taught)
            or fmean(map(self._familiarity, section[:STUDIED])) >= least
            for pick in section
        ]
        kept.sort(key=lambda pick: pick.phrase.start)
        self._study(kept)
        return kept

    def _phrases_of(self, number: int) -> list[Phrase]:
        line = self._page.blocks[number]
        if line not in self._lines:
            return []
        own = [seed for seed in self._seeds if seed.line is line]
        return own + phrases_in(self._surface, line, self._clauses) + list(self._cut_like_seeds(line))

    def _cut_like_seeds(self, line: Block) -> Iterator[Phrase]:
        """For seeds that are no phrase by themselves: a part of a text, or an element of several lines."""
        surface = self._surface
        for cut in self._cuts:
            for spot in {surface.spot(line.start, line.end), *surface.texts_in(line.start, line.end)}:
                yield from (phrase(surface, *span, CUT) for span in cut.apply(self._page.text, spot))
        for node in islice(surface.spot(line.start, line.end).node.lineage(), 4) if self._tall else ():
            if node.start == line.start and surface.layout.path[node] in self._tall:
                yield phrase(surface, node.start, node.end, CUT)

    def _phrases_in(self, record: Record) -> Iterator[Phrase]:
        for line in self._page.blocks_in(record.start, record.end)[:MOST_LINES]:
            yield from (p for p in self._phrases(line.index) if record.start <= p.start and p.end <= record.end)

    def _home(self, seed: Phrase) -> list[Record]:
        """The list that a seed is in: a good one, whose records have the seeds' formats once each."""

        def fit(score: float, records: list[Record]) -> float:
            held = [record for other in self._seeds if (record := record_at(records, other))]
            counts = [bisect_left(self._holders, end) - bisect_left(self._holders, start) for start, end, _ in records]
            share, once = fmean(map(bool, counts)), counts.count(1)
            apart = len(set(held)) - 3 * (len(held) - len(set(held)))
            return 0.5 * score + 2 * apart + 4 * share + 1.5 * log(1 + once) + log(len(records) * share + 1)

        holding = [(score, found.records) for score, found in self._lists if record_at(found.records, seed)]
        alone = [Record(seed.line.start, max(seed.line.end, seed.end), seed.line.node)]
        return max(holding, key=lambda scored: fit(*scored))[1] if holding else alone

    def _pick(self, record: Record) -> _Pick | None:
        picks = (_Pick(self._score(phrase, record), phrase, record) for phrase in self._phrases_in(record))
        return max(picks, key=_START, default=None)

    def _score(self, phrase: Phrase, record: Record) -> float:
        if phrase in self._seeds:
            return 10.0
        wording = self._wording.likeness(self._text(phrase))
        format_weight = 1.5 if self._wording.of_titles else 2.5
        wording += 0.2 * (self._wording.of_titles and (phrase.opener == '"' or "a" in emphasis_of(phrase)))
        alike = 1.5 - format_weight * (1 - self._format.likeness(phrase, record))
        return alike + wording + 0.5 * (phrase.clarity - 1) + self._trust.get(format_of(phrase), 0)

    def _is_usual(self, pick: _Pick) -> bool:
        return self._format.is_alike(pick.phrase, pick.record)

    def _without_strays(self, picks: list[_Pick], records: int) -> list[_Pick]:
        """A pick in another format must be one of a few among marked list items, or be worded like the others."""
        usual = [self._is_usual(pick) for pick in picks]
        styles = {style_of(pick.record.node, 1) for pick, is_usual in zip(picks, usual, strict=True) if is_usual}
        are_few = sum(usual) >= 0.6 * records

        def is_peer(pick: _Pick) -> bool:
            (style,) = style_of(pick.record.node, 1)
            return are_few and (style,) in styles and (style in ("li", "tr", "dt", "article") or "." in style)

        return [p for p, is_usual in zip(picks, usual, strict=True) if is_usual or is_peer(p) or self._is_familiar(p)]

    def _is_familiar(self, pick: _Pick) -> bool:
        return self._wording.likeness(self._text(pick.phrase)) > 0.6 and self._familiarity(pick) >= LEAST_FAMILIARITY

    def _familiarity(self, pick: _Pick) -> float:
        return self._wording.familiarity(self._rest(pick) + self._beyond(pick, pick.record.end + AROUND))

    def _name_share(self, picks: Sequence[_Pick]) -> float:
        return fmean(has_names(self._rest(p) + self._beyond(p, p.record.end + AROUND)) for p in picks[:20])

    def _study(self, picks: Sequence[_Pick]) -> None:
        ends = [*(pick.record.start for pick in picks[1:STUDIED]), 0]
        contexts = (self._rest(pick) + self._beyond(pick, end) for pick, end in zip(picks, ends, strict=False))
        self._wording.study(zip((self._text(pick.phrase) for pick in picks), contexts, strict=False))

    def _beyond(self, pick: _Pick, end: int) -> str:
        """A record that is only a name may be described by the line after it."""
        line, blocks = pick.phrase.line, self._page.blocks
        if pick.record.end > line.end or len(self._rest(pick)) > 30 or line is blocks[-1]:
            return ""
        following = blocks[line.index + 1]
        return self._page.text[line.end : min(following.end, end)]

    def _weigh_formats(self, picks: Sequence[_Pick]) -> None:
        """A format is trusted as far as the lines that have it, within the records, are entries."""
        chosen = Counter(format_of(pick.phrase) for pick in picks)
        seen = Counter(
            key for pick in picks for key, _ in {(format_of(p), p.line) for p in self._phrases_in(pick.record)}
        )
        self._trust = {key: count / (seen[key] + 1) for key, count in chosen.items()}

    def _in_telling_formats(self, picks: Sequence[_Pick]) -> list[_Pick]:
        """Entries outside the records, such as one that stands alone in its section."""
        telling = {key for key, trust in self._trust.items() if trust >= TELLING_SHARE - 0.1 * (key in self._formats)}
        paths = {self._surface.layout.path[pick.phrase.node] for pick in picks}
        records, found = [pick.record for pick in picks], []
        for line in self._page.blocks:
            phrases = [p for p in self._phrases(line.index) if format_of(p) in telling and not record_at(records, p)]
            phrases = [p for p in phrases if self._surface.layout.path[p.node] in paths or "class" in p.node.attrs]
            scored = [
                (self._wording.likeness(self._text(p)), p)
                for p in phrases
                if "class" in p.node.attrs or self._wording.of_titles
            ]
            if scored and (best := max(scored, key=_START))[0] > 0.5:
                found.append(_Pick(best[0], best[1], Record(line.start, line.end, line.node)))
        return found

    def _in_other_layouts(self, entries: list[Phrase]) -> list[Phrase]:
        """Records of other lists that are worded like those already found."""
        covered = bytearray(len(self._page.text))
        for entry in entries:
            _claim(covered, Record(entry.line.start, entry.line.end, entry.node))
        for home in self._homes:
            for start, end, _ in home:
                covered[start:end] = b"\1" * (end - start)
        found = []
        for _, candidate in self._lists[:40]:
            free = [record for record in candidate.records if covered.find(1, record.start, record.end) < 0]
            picks = [pick for record in free if (pick := self._pick(record))]
            good = [pick for pick in picks if pick.score >= LEAST_ELSEWHERE and self._is_familiar(pick)]
            if 2 * len(good) >= len(free):
                found += [pick.phrase for pick in good if _claim(covered, pick.record)]
        return found

    def _text(self, phrase: Phrase) -> str:
        return self._page.text[phrase.start : phrase.end]

    def _rest(self, pick: _Pick) -> str:
        text = self._page.text
        return f"{text[pick.record.start : pick.phrase.start][-AROUND:]} {text[pick.phrase.end : pick.record.end][:AROUND]}"


def _claim(covered: bytearray, record: Record) -> bool:
    """Mark a record's text as taken, unless some of it is."""
    if covered.find(1, record.start, record.end) >= 0:
        return False
    covered[record.start : record.end] = b"\1" * (record.end - record.start)
    return True
