"""Entries that are people. A name is known by itself, so one list can run through any number of layouts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from operator import attrgetter
from statistics import fmean

from ontocrawl.layout import after_bullet, style_of
from ontocrawl.layout.records.series import is_header_row
from ontocrawl.lists.examples.heads import (
    LIKELY,
    NAME_END,
    POSSIBLE,
    SURE,
    Head,
    HeadReader,
    could_be_name,
    name_likeness,
    skip_titles,
)
from ontocrawl.lists.examples.phrases import Phrase, lines_for
from ontocrawl.lists.matching import squeezed
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import Block, Node
from ontocrawl.values.places import find_places

#: In a format with this share of names, whatever could be a name is one. Below the least, its names are chance.
PURE_SHARE, LEAST_SHARE = 0.65, 0.25
#: Seeds this much like names are people's, even if less than this share of their format is.
CERTAIN, PEOPLE_SHARE = 0.85, 0.45
#: A name further than this from the entry before it, or in a longer record, is no detail of that entry.
DETAIL_LINES, DETAIL_RECORD = 4, 600
_UNMARKED = frozenset({"p", "div", "span", "font"})
_START = attrgetter("start")


def people_like(surface: SpanIndex, seeds: Sequence[Phrase]) -> list[Phrase]:
    """The names in the seeds' formats, and in each other format that mostly holds names of further entries.

    There are none if the seeds are no names, or only happen to look like names, as those of shops do.
    """
    text = surface.page.text
    likeness = _likeness_of_seeds([text[skip_titles(text, seed.start) : seed.end] for seed in seeds])
    if likeness < (POSSIBLE + LIKELY) / 2:
        return []
    reader, formats = HeadReader(surface, seeds), defaultdict[Hashable, list[Head]](list)
    for line in lines_for(surface, seeds, hidden=True):
        for head in reader.heads(line):
            formats[head.format].append(head)
    starts = {skip_titles(text, seed.start) for seed in seeds}
    taught = [heads for heads in formats.values() if any(head.phrase.start in starts for head in heads)]
    is_marked = all("class" in seed.node.attrs or seed.node.tag not in _UNMARKED for seed in seeds)
    if not taught or (is_marked and likeness < CERTAIN and max(map(_share, taught)) < PEOPLE_SHARE):
        return []
    entries = sorted((name for heads in taught for name in _names(text, heads, taught=True)), key=_START)
    groups = [group for heads in formats.values() for group in _with_sections(heads)]
    entries = _extended(surface, entries, groups)
    if any(seed.start not in starts for seed in seeds):  # the user wants "Dr" too
        firsts = ((entry, after_bullet(entry.line)) for entry in entries)
        return [entry._replace(start=at) if skip_titles(text, at) == entry.start else entry for entry, at in firsts]
    return entries


def _likeness_of_seeds(seeds: Sequence[str]) -> float:
    heads = [NAME_END.split(seed)[0].strip() for seed in seeds]
    are_places = all(any(place.end - place.start == len(seed) for place in find_places(seed)) for seed in seeds)
    if are_places or not all(map(could_be_name, heads)):
        return 0.0
    likenesses = (
        max(name_likeness(seed), name_likeness(head) * (len(seed) <= len(head) + 8))
        for seed, head in zip(seeds, heads, strict=True)
    )
    return fmean(likenesses)


def _share(heads: Sequence[Head]) -> float:
    return fmean(head.likeness >= POSSIBLE for head in heads)


def _with_sections(heads: list[Head]) -> Iterator[list[Head]]:
    """A format, and if it serves for other things too, such as a plain paragraph, its part in each section."""
    yield heads
    sections: dict[Block | None, list[Head]] = defaultdict(list)
    for head in heads if _share(heads) < PURE_SHARE else ():
        sections[head.phrase.line.heading].append(head)
    for heading, section in sections.items():
        if heading and len(sections) > 1 and not name_likeness(heading.text[skip_titles(heading.text, 0) :]):
            yield section


def _names(text: str, heads: Sequence[Head], taught: bool) -> list[Phrase]:
    share = _share(heads)
    if share >= PURE_SHARE and (taught or (len(heads) > 2 and fmean(head.likeness for head in heads) >= LIKELY)):
        return [name for name, likeness, _ in heads if likeness >= 0 and could_be_name(text[name.start : name.end])]
    if not taught and share < LEAST_SHARE:
        return []
    is_backed = taught or 2 * sum(head.likeness >= SURE for head in heads) >= len(heads)
    return [head.phrase for head in heads if head.likeness >= (LIKELY if is_backed else SURE)]


def _extended(surface: SpanIndex, entries: list[Phrase], groups: Sequence[list[Head]]) -> list[Phrase]:
    """Each group joins, the strongest first, unless most of its new names are details of entries."""
    text = surface.page.text
    known = {squeezed(text[entry.start : entry.end]) for entry in entries}
    others = [(names, heads) for heads in groups if (names := _names(text, heads, taught=False))]
    for names, heads in sorted(others, key=lambda other: -len(other[0]) * fmean(head.likeness for head in other[1])):
        new = [name for name in names if squeezed(text[name.start : name.end]) not in known]
        spelled = {squeezed(text[name.start : name.end]) for name in new}
        details = sum(_is_detail(surface, name, entries, repeats=len(spelled) < 0.75 * len(new)) for name in new)
        if new and 2 * details <= len(new) - (len(heads) > 2 * len(names)):
            entries = sorted([*entries, *new], key=_START)
            known |= spelled
    return entries


def _is_detail(surface: SpanIndex, name: Phrase, entries: Sequence[Phrase], repeats: bool) -> bool:
    """Whether a name stands in the record of the entry before it, as an adviser or an employer does."""
    at = bisect_left(entries, name.start, key=_START)
    if not at:
        return False
    owner, branch = entries[at - 1], name.node
    if owner.line is name.line:
        return True
    while branch.parent and branch.parent.start > owner.start:
        branch = branch.parent
    record = branch.parent or branch
    if branch.tag == "td" and (repeats or _has_headers(surface, record)):
        return True
    alone = (at < 2 or entries[at - 2].start < record.start) and (at == len(entries) or entries[at].start >= record.end)
    is_near = name.line.index - owner.line.index <= DETAIL_LINES and record.end - record.start < DETAIL_RECORD
    return alone and is_near and not _opens_record(surface, name, branch, owner)


def _opens_record(surface: SpanIndex, name: Phrase, branch: Node, owner: Phrase) -> bool:
    """`branch` is the largest element that holds the name and not the entry before it."""
    text, line = surface.page.text, name.line
    if line.start != branch.start or name.start > skip_titles(text, after_bullet(line)):
        return False
    is_twin = style_of(name.node, 2) == style_of(owner.node, 2) and name_likeness(text[name.start : name.end]) >= SURE
    return is_twin or branch.tag in ("li", "tr") or line.level > 0 or branch.end > line.end


def _has_headers(surface: SpanIndex, row: Node) -> bool:
    table = row.parent.parent if row.parent else None
    top = next((node for node in table.walk() if node.tag == "tr"), None) if table else None
    return top in surface.elements.children and top is not None and is_header_row(surface.elements, top)
