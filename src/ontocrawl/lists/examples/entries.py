"""Entries of any kind: those of the seeds' own lists, and then their like elsewhere on the page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from statistics import fmean

from ontocrawl.late import late_compile
from ontocrawl.layout import style_of
from ontocrawl.layout.records import RecordList
from ontocrawl.layout.records.elements import Cover, Record
from ontocrawl.layout.records.ranking import Ranked
from ontocrawl.lists.cuts import Cut
from ontocrawl.lists.examples.likeness import format_of, has_names
from ontocrawl.lists.examples.phrases import Phrase, mended, phrase, stripped
from ontocrawl.lists.examples.picking import Pick, Picker, record_at
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Block

#: The score that a phrase needs in a record of the seeds' own list, and in a list of another layout.
LEAST_AT_HOME, LEAST_ELSEWHERE = 1.5, 1.0
#: A format marks entries wherever it occurs, if it is trusted this far.
LEAST_TRUST = 0.65
#: If this share of a list's items have the seeds' format, the others are entries too.
USUAL_SHARE = 0.6
OTHER_LISTS = 40
#: This many characters on each side of a name are read, in this many records.
AROUND, STUDIED = 300, 200
#: A record with no more than this beside its name is described by the line after it.
BARE = 30
LEAST_WORDING, LEAST_FAMILIARITY = 0.6, 0.4
#: A section needs this share of the familiarity of the seeds' own sections.
SECTION_SHARE = 0.5

_SEPARATOR = late_compile(r" ?[,;|·•/，、] ?")
_ITEM_TAGS = frozenset({"li", "tr", "td", "dt", "article"})


class RecordVocabulary:
    """The words that accompany the entries in their records. Entries of one kind share them in any layout."""

    def __init__(self, picker: Picker) -> None:
        self._picker, self._wording, self._page = picker, picker.wording, picker.span_index.page
        self._reads_on = all(map(self._is_bare, picker.given))

    def study(self, picks: Sequence[Pick]) -> None:
        ends = [*(pick.record.start for pick in picks[1:STUDIED]), 0]
        pairs = zip(picks, ends, strict=False)
        self._wording.study((self._picker.text(pick.phrase), self._around(pick, end)) for pick, end in pairs)

    def is_fit(self, pick: Pick) -> bool:
        return self._wording.likeness(self._picker.text(pick.phrase)) > LEAST_WORDING

    def is_familiar(self, pick: Pick) -> bool:
        return self.is_fit(pick) and self._familiarity([pick]) >= LEAST_FAMILIARITY

    def without_other_subjects(self, picks: list[Pick]) -> list[Pick]:
        """Return the picks without the sections that share their format but list other things."""
        sections: dict[tuple[Block, ...], list[Pick]] = defaultdict(list)
        for pick, headings in zip(
            picks, RecordList(self._picker.span_index.elements, [pick.record for pick in picks]).headings, strict=True
        ):
            sections[headings].append(pick)
        seeds = self._picker.seeds
        taught = [pick for each in sections.values() if any(p.phrase in seeds for p in each) for pick in each]
        if len(sections) < 2 or not taught:
            return picks
        self.study(taught)
        usual, names_people = self._familiarity(taught), self._names_people(taught)

        def stays(section: list[Pick]) -> bool:
            if usual < LEAST_FAMILIARITY or "class" in section[0].phrase.node.attrs or section[0] in taught:
                return True
            return (names_people and self._names_people(section)) or self._familiarity(section) >= SECTION_SHARE * usual

        kept = sorted((pick for each in sections.values() if stays(each) for pick in each), key=lambda p: p.phrase[0])
        self.study(kept)
        return kept

    def _familiarity(self, picks: Sequence[Pick]) -> float:
        return fmean(self._wording.familiarity(self._around(pick)) for pick in picks[:STUDIED])

    def _names_people(self, picks: Sequence[Pick]) -> bool:
        return fmean(has_names(self._around(pick)) for pick in picks[:20]) > 0.5

    def _around(self, pick: Pick, limit: int | None = None) -> str:
        """Return the text of a record beside its name. `limit` is where the next entry's record starts."""
        text, blocks, (_, name, record) = self._page.text, self._page.blocks, pick
        end = record.end
        if self._reads_on and self._is_bare(pick) and name.line is not blocks[-1]:
            following = blocks[name.line.index + 1].end
            end = max(end, following if limit is None else min(following, limit))
        before = text[max(record.start, name.start - AROUND) : name.start]
        return f"{before} {text[name.end : min(end, name.end + AROUND)]}"

    @staticmethod
    def _is_bare(pick: Pick) -> bool:
        _, name, record = pick
        return record.end == name.line.end and record.end - record.start <= name.end - name.start + BARE


def entries_like(span_index: SpanIndex, seeds: Sequence[Phrase], lists: Ranked) -> list[Phrase]:
    """Return the phrases of the page that are entries of the seeds' kind."""
    if run_in := _in_one_text(span_index, seeds):
        return run_in
    picker = Picker(span_index, seeds, lists)
    vocabulary, cover = RecordVocabulary(picker), Cover(len(span_index.page.text))
    records = sorted((record for home in picker.homes for record in home if cover.claim(record)), key=itemgetter(0))
    picks = _at_home(picker, vocabulary, records)
    picks = sorted([*picks, *_in_trusted_formats(picker, picks)], key=lambda pick: pick.phrase.start)
    if not picker.wording.of_titles:
        return [pick.phrase for pick in picks]
    picks = vocabulary.without_other_subjects(picks)
    for pick in picks:
        cover.claim(pick.record)
    entries = [pick.phrase for pick in (*picks, *_in_other_layouts(picker, vocabulary, lists, cover))]
    return [mended(span_index, entry) for entry in entries] if all(seed.closer == "$" for seed in seeds) else entries


def _in_one_text(span_index: SpanIndex, seeds: Sequence[Phrase]) -> list[Phrase]:
    """Return entries that only punctuation separates, if all seeds are in one such row: `Topics: tin, oak and wool`."""
    text = span_index.page.text
    text_spans = {text_span for seed in seeds for text_span in span_index.texts_in(seed.start, seed.end)}
    if len(text_spans) != 1 or len(set(seeds)) < 2:
        return []
    text_span, first = text_spans.pop(), min(seeds, key=itemgetter(0))
    mark = _SEPARATOR.match(text, first.end)
    label = ": " if ": " in text[text_span.start : first.start] else ""
    split = (mark[0], f"{mark[0]}and ", " and ") if mark and "," in mark[0] else (mark[0],) if mark else ()
    spans = Cut(start=label, split=split).apply(text, text_span) if split else []
    return [phrase(span_index, *stripped(text, *span)) for span in spans]


def _at_home(picker: Picker, vocabulary: RecordVocabulary, records: Sequence[Record]) -> list[Pick]:
    """Return the entries in the seeds' own lists. A first round teaches the second the page's formats and words."""
    usual, strays = picker.given, list[Pick]()
    vocabulary.study(usual)
    for _ in range(2):
        usual, strays = [], []
        for pick in filter(None, map(picker.pick, records)):
            if pick.score >= LEAST_AT_HOME:
                is_usual = picker.format.is_alike(pick.phrase, pick.record, anywhere=vocabulary.is_fit(pick))
                (usual if is_usual else strays).append(pick)
        vocabulary.study(usual or picker.given)
        picker.weigh_formats(usual)
    styles = {style_of(pick.record.node, 1)[0] for pick in usual} if len(usual) >= USUAL_SHARE * len(records) else ()
    items = {style for style in styles if style in _ITEM_TAGS or "." in style}
    kept = (pick for pick in strays if style_of(pick.record.node, 1)[0] in items or vocabulary.is_familiar(pick))
    return sorted([*usual, *kept], key=lambda pick: pick.record.start)


def _in_trusted_formats(picker: Picker, picks: Sequence[Pick]) -> Iterator[Pick]:
    """Yield entries outside the records, such as one that stands alone in its section."""
    trusted = {key for key, trust in picker.trust.items() if trust >= LEAST_TRUST}
    path = picker.span_index.elements.path
    paths = {path[pick.phrase.node] for pick in picks if picker.wording.of_titles}
    records = [pick.record for pick in picks]
    for line in picker.span_index.page.blocks:
        record = Record(line.start, line.end, line.node)
        found = [
            Pick(picker.wording.likeness(picker.text(name)), name, record)
            for name in picker.phrases(line)
            if (path[name.node] in paths or "class" in name.node.attrs)
            and format_of(name) in trusted
            and not record_at(records, name)
        ]
        if found and (best := max(found, key=itemgetter(0))).score > 0.5:
            yield best


def _in_other_layouts(picker: Picker, vocabulary: RecordVocabulary, lists: Ranked, cover: Cover) -> Iterator[Pick]:
    """Yield the records of other lists, if most of them are worded like those already found."""
    for _, candidate in lists[:OTHER_LISTS]:
        free = list(filter(cover.is_free, candidate.records))
        picks = filter(None, map(picker.pick, free))
        good = [pick for pick in picks if pick.score >= LEAST_ELSEWHERE and vocabulary.is_familiar(pick)]
        if 2 * len(good) >= len(free):
            yield from (pick for pick in good if cover.claim(pick.record))
