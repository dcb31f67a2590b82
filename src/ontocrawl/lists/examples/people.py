"""Entries that are people. A name is known by itself, so one list can run through any number of layouts."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from ontocrawl.late import late_compile
from ontocrawl.layout import after_bullet, layout_of
from ontocrawl.layout.records import Cues, RecordHead
from ontocrawl.lists.examples.phrases import Phrase, lines_for, phrase
from ontocrawl.lists.matching import squeezed
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Block
from ontocrawl.values import Scan
from ontocrawl.values.names import LIKELY, POSSIBLE, leading_name, name_score, skip_titles
from ontocrawl.values.places import is_place

#: Seeds with this mean score are people's names, even if less than this share of the lines set like them have one.
CERTAIN, PEOPLE_SHARE = 0.85, 0.45
#: An example may have this many characters after its name, such as a degree.
LONGEST_SUFFIX = 8
#: A row of names is a list of its own under a heading of at most this many words.
SHORT_HEADING = 4

_RUNS_ON = late_compile(r" (?!and )[a-z]+ [a-z]")


class _SeedCues(Cues):
    """Where the examples stand after a mark in their lines, so may the other names."""

    def __init__(self, scan: Scan, seeds: Sequence[Phrase]) -> None:
        super().__init__(scan)
        text = self.page.text
        inner = (seed for seed in seeds if any(map(str.isalpha, text[_after_titles(text, seed.line) : seed.start])))
        firsts = (seed for seed in inner if self.values("person_name", seed.line)[:1] and not self._follows_name(seed))
        self._marks = {text[seed.line.start : seed.start].rstrip()[-1] for seed in firsts}

    def entry_start(self, line: Block) -> int:
        for name in self.values("person_name", line) if self._marks else ():
            if self.page.text[line.start : name.start].rstrip()[-1:] in self._marks:
                return name.start
        return line.start

    def _follows_name(self, seed: Phrase) -> bool:
        first = self.values("person_name", seed.line)[0]
        return first.end <= seed.start and first.confidence >= LIKELY


def people_like(index: SpanIndex, seeds: Sequence[Phrase]) -> list[Phrase]:
    """Return the names that head the page's records.

    Return none if the seeds are no names, or only happen to look like names, as those of shops and towns do.
    """
    page, text = index.page, index.page.text
    score = fmean(_seed_score(text[seed.start : seed.end]) for seed in seeds)
    if score < (POSSIBLE + LIKELY) / 2 or all(is_place(text[seed.start : seed.end]) for seed in seeds):
        return []
    layout = layout_of(page)
    formats = {layout.formats.of(seed.line) for seed in seeds}
    alike = {line for line in layout.page.blocks if layout.formats.of(line) in formats}
    is_marked = all("class" in seed.node.attrs or seed.node.tag not in ("p", "div", "span", "font") for seed in seeds)
    cues = _SeedCues(Scan(page), seeds)
    if is_marked and score < CERTAIN and fmean(bool(cues.values("person_name", line)) for line in alike) < PEOPLE_SHARE:
        return []
    heads = layout.records.people(lines_for(index, seeds, hidden=True), cues, [seed.end - 1 for seed in seeds])
    if not any(head.start < seed.end <= head.end + LONGEST_SUFFIX for head in heads for seed in seeds):
        return []
    keeps_titles = any(skip_titles(text, seed.start) > seed.start for seed in seeds)
    entries = []
    for head in _of_the_list(index, heads, seeds):
        is_titled = keeps_titles and _after_titles(text, head.line) == head.start
        entries.append(phrase(index, after_bullet(head.line) if is_titled else head.start, head.end))
    return entries


def _seed_score(seed: str) -> float:
    name = leading_name(seed)
    return name_score(seed[: name.end]) if name and len(seed) - name.end <= LONGEST_SUFFIX else 0.0


def _after_titles(text: str, line: Block) -> int:
    return skip_titles(text, after_bullet(line))


def _of_the_list(index: SpanIndex, heads: Sequence[RecordHead], seeds: Sequence[Phrase]) -> list[RecordHead]:
    """Leave out rows of authors and, in other formats than the seeds', repeated names and sentences' subjects."""
    formats, by_line = layout_of(index.page).formats, defaultdict[Block, list[RecordHead]](list)
    for head in heads:
        by_line[head.line].append(head)
    wants_rows = any(len(by_line.get(seed.line, ())) > 1 for seed in seeds)
    lines = [line for line, row in by_line.items() if len(row) == 1 or wants_rows or _is_headed(index, line)]
    taught = {formats.of(seed.line) for seed in seeds}
    seen = {squeezed(head.value) for line in lines if formats.of(line) in taught for head in by_line[line]}
    kept = []
    for head in (head for line in lines for head in by_line[line]):
        if formats.of(head.line) in taught or not (
            squeezed(head.value) in seen or _RUNS_ON.match(index.page.text, head.end)
        ):
            seen.add(squeezed(head.value))
            kept.append(head)
    return kept


def _is_headed(index: SpanIndex, line: Block) -> bool:
    """Return whether a line stands right under a short heading, unlike the authors under a title."""
    above = index.page.blocks[max(line.index - 1, 0)]
    return bool(above.level) and len(above.text.split()) <= SHORT_HEADING and not name_score(above.text)
