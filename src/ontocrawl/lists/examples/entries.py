"""Entries of any kind: those of the seeds' own lists, and then their like elsewhere on the page."""

import re
from collections.abc import Iterator, Sequence
from operator import itemgetter

from ontocrawl.layout import style_of
from ontocrawl.layout.records.elements import Cover, Record
from ontocrawl.layout.records.ranking import Ranked
from ontocrawl.lists.cuts import Cut
from ontocrawl.lists.examples.company import Company
from ontocrawl.lists.examples.formats import format_of
from ontocrawl.lists.examples.phrases import Phrase, mended, phrase, stripped
from ontocrawl.lists.examples.picking import Pick, Picker, record_at
from ontocrawl.lists.spans import SpanIndex

#: The score that a phrase needs in a record of the seeds' own list, and in a list of another layout.
LEAST_AT_HOME, LEAST_ELSEWHERE = 1.5, 1.0
#: A format marks entries wherever it occurs, if it is trusted this far.
LEAST_TRUST = 0.65
#: If this share of a list's items have the seeds' format, the others are entries too.
USUAL_SHARE = 0.6
OTHER_LISTS = 40
_SEPARATOR = re.compile(r" ?[,;|·•/，、] ?")
_ITEM_TAGS = frozenset({"li", "tr", "td", "dt", "article"})


def entries_like(surface: SpanIndex, seeds: Sequence[Phrase], lists: Ranked) -> list[Phrase]:
    if run_in := _in_one_text(surface, seeds):
        return run_in
    picker = Picker(surface, seeds, lists)
    company, cover = Company(picker), Cover(len(surface.page.text))
    records = sorted((record for home in picker.homes for record in home if cover.claim(record)), key=itemgetter(0))
    picks = _at_home(picker, company, records)
    picks = sorted([*picks, *_in_trusted_formats(picker, picks)], key=lambda pick: pick.phrase.start)
    if not picker.wording.of_titles:
        return [pick.phrase for pick in picks]
    picks = company.without_other_subjects(picks)
    for pick in picks:
        cover.claim(pick.record)
    entries = [pick.phrase for pick in (*picks, *_in_other_layouts(picker, company, lists, cover))]
    return [mended(surface, entry) for entry in entries] if all(seed.closer == "$" for seed in seeds) else entries


def _in_one_text(surface: SpanIndex, seeds: Sequence[Phrase]) -> list[Phrase]:
    """Entries that only punctuation separates, if all seeds are in one such row: `Topics: tin, oak and wool`."""
    text, spots = surface.page.text, {spot for seed in seeds for spot in surface.texts_in(seed.start, seed.end)}
    if len(spots) != 1 or len(set(seeds)) < 2:
        return []
    spot, first = spots.pop(), min(seeds, key=itemgetter(0))
    mark = _SEPARATOR.match(text, first.end)
    label = ": " if ": " in text[spot.start : first.start] else ""
    split = (mark[0], f"{mark[0]}and ", " and ") if mark and "," in mark[0] else (mark[0],) if mark else ()
    spans = Cut(start=label, split=split).apply(text, spot) if split else []
    return [phrase(surface, *stripped(text, *span)) for span in spans]


def _at_home(picker: Picker, company: Company, records: Sequence[Record]) -> list[Pick]:
    """A first round of picks teaches the second the page's formats and vocabulary."""
    usual, strays = picker.given, list[Pick]()
    company.study(usual)
    for _ in range(2):
        usual, strays = [], []
        for pick in filter(None, map(picker.pick, records)):
            if pick.score >= LEAST_AT_HOME:
                is_usual = picker.format.is_alike(pick.phrase, pick.record, anywhere=company.is_fit(pick))
                (usual if is_usual else strays).append(pick)
        company.study(usual or picker.given)
        picker.weigh_formats(usual)
    styles = {style_of(pick.record.node, 1)[0] for pick in usual} if len(usual) >= USUAL_SHARE * len(records) else ()
    items = {style for style in styles if style in _ITEM_TAGS or "." in style}
    kept = (pick for pick in strays if style_of(pick.record.node, 1)[0] in items or company.is_familiar(pick))
    return sorted([*usual, *kept], key=lambda pick: pick.record.start)


def _in_trusted_formats(picker: Picker, picks: Sequence[Pick]) -> Iterator[Pick]:
    """Entries outside the records, such as one that stands alone in its section."""
    trusted = {key for key, trust in picker.trust.items() if trust >= LEAST_TRUST}
    path = picker.surface.elements.path
    paths = {path[pick.phrase.node] for pick in picks if picker.wording.of_titles}
    records = [pick.record for pick in picks]
    for line in picker.surface.page.blocks:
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


def _in_other_layouts(picker: Picker, company: Company, lists: Ranked, cover: Cover) -> Iterator[Pick]:
    """The records of other lists, if most of them are worded like those already found."""
    for _, candidate in lists[:OTHER_LISTS]:
        free = list(filter(cover.is_free, candidate.records))
        picks = filter(None, map(picker.pick, free))
        good = [pick for pick in picks if pick.score >= LEAST_ELSEWHERE and company.is_familiar(pick)]
        if 2 * len(good) >= len(free):
            yield from (pick for pick in good if cover.claim(pick.record))
