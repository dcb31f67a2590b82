"""Entries that are people. A name is known by itself, so one list can run through any number of layouts."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from ontocrawl.lists.candidates import is_header_row
from ontocrawl.lists.examples.phrases import Phrase, lines_for, opening, phrase, style_of
from ontocrawl.lists.matching import squeezed, words_of
from ontocrawl.lists.spots import Surface
from ontocrawl.page import Block, Node
from ontocrawl.values.lexicon import is_common_word, is_family_name, is_given_name
from ontocrawl.values.names import find_names
from ontocrawl.values.organizations import find_organizations
from ontocrawl.values.places import find_places

#: The likeness that a name needs among other things, and alone in a format of its own.
LIKELY, SURE = 0.55, 0.7
#: In a format with this share of names, whatever could be a name is one.
PURE_SHARE = 0.65
LONGEST_NAME = 50
_UNMARKED = frozenset({"p", "div", "span", "font"})
_TITLES = re.compile(r"(?:(?:(?:Assoc|Asst|Prof|Dr|Ing|Mrs?|Ms|Mx|Univ|Ir)\b\.?[ -]?|Professor |Sir )+(?=[^\W\d_]))?")
_NAME_END = re.compile(
    r"[,;:|/@\[*†‡\d–—·•]| -|- |\((?![\w.-]+\) [A-Z])|(?<=[a-z]{3})\. | (?:Ph\.? ?D|M\.?Sc?|B\.?Sc?|M\.?D)\b|$"
)
_LABEL = re.compile(r"[\w ./'’()-]{2,40}(?::| [-–—]) ")
_NEXT_NAME = re.compile(r"(?:[*†\d]| ?\([^()]{1,80}\))*(?:[,;] (?:and |& )?| and | & | [|·•] )")


class _Head(NamedTuple):
    """What opens a line, up to where a name would end."""

    phrase: Phrase
    likeness: float
    format: Hashable


def name_likeness(text: str) -> float:
    """From 0 to 1, for a text as a whole."""
    found = find_names(text) if len(text) <= LONGEST_NAME else []
    likeness = max((name.confidence for name in found if name.end - name.start >= len(text) - 2), default=0.0)
    return 0.0 if likeness and _is_institution(text) else likeness


def _is_institution(text: str) -> bool:
    return any("institution" in found.traits for found in find_organizations(text))


def are_people(texts: Sequence[str]) -> bool:
    heads = [text[_skip_titles(text, 0) :] for text in texts]
    likenesses = [max(name_likeness(head), name_likeness(_NAME_END.split(head)[0].strip())) for head in heads]
    if all(any(place.end - place.start == len(text) for place in find_places(text)) for text in texts):
        return False
    return fmean(likenesses) >= 0.4 and all(_could_be_name(_NAME_END.split(head)[0]) for head in heads)


def people_like(surface: Surface, seeds: Sequence[Phrase]) -> list[Phrase]:
    """The names in the seeds' formats, and in each other format that mostly holds names of further entries.

    There are none if the seeds only happen to look like names, as those of shops and bands do.
    """
    reader = _Reader(surface, seeds)
    formats: dict[Hashable, list[_Head]] = defaultdict(list)
    for line in lines_for(surface, seeds):
        for head in reader.heads(line):
            formats[head.format].append(head)
    starts = {seed.start for seed in seeds} | {_skip_titles(surface.page.text, seed.start) for seed in seeds}
    taught = [heads for heads in formats.values() if any(head.phrase.start in starts for head in heads)]
    beside = [head for heads in taught for head in heads]
    is_marked = all("class" in seed.node.attrs or seed.node.tag not in _UNMARKED for seed in seeds)
    if not beside or (
        is_marked and fmean(head.likeness >= 0.3 for head in beside) < 0.45 and not _are_sure(surface, seeds)
    ):
        return []
    entries = sorted((name for heads in taught for name in _names(surface, heads, taught=True)), key=_start)
    others = [(names, heads) for heads in formats.values() if (names := _names(surface, heads, taught=False))]
    for names, heads in sorted(others, key=lambda other: -len(other[0]) * fmean(h.likeness for h in other[1])):
        known = {squeezed(surface.page.text[entry.start : entry.end]) for entry in entries}
        new = [name for name in names if squeezed(surface.page.text[name.start : name.end]) not in known]
        repeats = len({surface.page.text[name.start : name.end] for name in new}) < 0.75 * len(new)
        details = sum(_is_detail(surface, name, entries, repeats) for name in new)
        if new and 2 * details <= len(new) - (len(heads) > 2 * len(names)):
            entries = sorted([*entries, *new], key=_start)
    return entries


def _are_sure(surface: Surface, seeds: Sequence[Phrase]) -> bool:
    return fmean(_likeness(surface, seed) for seed in seeds) >= 0.85


def _start(entry: Phrase) -> int:
    return entry.start


def _names(surface: Surface, heads: Sequence[_Head], taught: bool) -> list[Phrase]:
    text = surface.page.text
    share = fmean(head.likeness >= 0.3 for head in heads)
    if share >= PURE_SHARE and (taught or (len(heads) > 2 and fmean(head.likeness for head in heads) >= LIKELY)):
        could = [head for head in heads if _could_be_name(text[head.phrase.start : head.phrase.end])]
        return [head.phrase for head in could if head.likeness >= 0]
    if not taught and share < 0.25:
        return []
    return [head.phrase for head in heads if head.likeness >= (LIKELY if taught else SURE)]


def _could_be_name(text: str) -> bool:
    words = words_of(text)
    plain = [w for w in words if len(w) > 3 and is_common_word(w) and not is_given_name(w) and not is_family_name(w)]
    fits = 0 < len(words) <= 7 and len(text) <= LONGEST_NAME and not any(map(str.isdigit, text))
    return (
        fits
        and not _is_institution(text)
        and (2 * len(plain) < len(words) or (len(plain) == 1 and is_given_name(words[0])))
    )


def _is_detail(surface: Surface, name: Phrase, entries: Sequence[Phrase], repeats: bool) -> bool:
    """Whether a name stands in the record of the entry before it, as an adviser or an employer does."""
    at = bisect_left(entries, name.start, key=_start)
    if not at:
        return False
    owner = entries[at - 1]
    if owner.line is name.line:
        return True
    branch: Node = name.node
    while branch.parent and branch.parent.start > owner.start:
        branch = branch.parent
    record = branch.parent or branch
    alone = (at < 2 or entries[at - 2].start < record.start) and (at == len(entries) or entries[at].start >= record.end)
    is_peer = branch.tag in ("li", "tr") or name.line.level > 0 or branch.end > name.line.end
    is_peer = is_peer or (style_of(name.node, 2) == style_of(owner.node, 2) and _likeness(surface, name) >= SURE)
    is_peer = (
        is_peer
        and name.start <= _skip_titles(surface.page.text, opening(name.line))
        and name.line.start == branch.start
    )
    if branch.tag == "td" and record.parent and record.parent.parent:
        top = next(row for row in record.parent.parent.walk() if row.tag == "tr")
        if repeats or (top in surface.layout.children and is_header_row(surface.layout, top) and len(top.children) > 1):
            return owner.start >= record.start
    return alone and not is_peer and name.line.index - owner.line.index <= 4 and record.end - record.start < 600


def _likeness(surface: Surface, name: Phrase) -> float:
    return name_likeness(surface.page.text[name.start : name.end])


def _skip_titles(text: str, at: int) -> int:
    titles = _TITLES.match(text, at)
    return titles.end() if titles else at


class _Reader:
    """Finds the heads of lines. Where the seeds stand deeper in their lines, it looks there too."""

    def __init__(self, surface: Surface, seeds: Sequence[Phrase]) -> None:
        self._surface, self._text = surface, surface.page.text
        self._inverted = any(", " in self._text[seed.start : seed.end] for seed in seeds)
        self._in_series = any(len(self._series(seed.line)) > 1 for seed in seeds)
        inner = [seed for seed in seeds if all(seed.start != head.start for head in self._series(seed.line))]
        self._openers = {seed.opener for seed in inner if seed.start > _skip_titles(self._text, opening(seed.line))}

    def heads(self, line: Block) -> Iterator[_Head]:
        series = self._series(line)
        is_byline = len(series) > 1 and not self._in_series
        for head in series[:1] if is_byline else series:
            yield self._judged(head, "series" if len(series) > 1 else "head", is_byline)
        if label := _LABEL.match(self._text, opening(line), line.end):
            head = self._head(label.end(), line)
            if head and (":" in self._openers or head.line.end - head.end < 2):
                yield self._judged(head, "labelled", is_byline=not self._openers)
        for name in find_names(line.text) if self._openers else ():
            head = phrase(self._surface, line.start + name.start, line.start + name.end)
            if head.opener in self._openers and all(head.start != other.start for other in series):
                yield self._judged(head, head.opener, is_byline=False)

    def _series(self, line: Block) -> list[Phrase]:
        """The line's head, and the names that follow it in a row."""
        heads: list[Phrase] = []
        head = self._head(opening(line), line)
        while head and (not heads or self._likeness(head) >= SURE - 0.2 * (len(heads) > 1)):
            heads.append(head)
            joint = _NEXT_NAME.match(self._text, head.end, line.end)
            head = self._head(joint.end(), line) if joint and self._likeness(heads[0]) else None
        is_affiliation = len(heads) == 2 and not re.search("and|&|;", self._text[heads[0].end : heads[1].start])
        return heads[:1] if is_affiliation and self._likeness(heads[1]) < 0.9 else heads

    def _head(self, start: int, line: Block) -> Phrase | None:
        text, start = self._text, _skip_titles(self._text, start)
        limit = min(line.end, start + 2 * LONGEST_NAME)
        end = next(_NAME_END.finditer(text, start, limit)).start()
        if text.startswith(", ", end) and (self._inverted or " " not in text[start:end]):
            longer = next(_NAME_END.finditer(text, end + 2, limit)).start()
            end = longer if self._inverted or name_likeness(text[start:longer].strip()) else end
        ends = [spot.end for spot in self._surface.texts_in(start, end)[:3] if spot.end < end]
        ends = [at for at in ends if " " in text[start:at].strip() or not name_likeness(text[start:end])]
        first = next(iter(find_names(text[start:end])), None)
        end = (
            ends[0]
            if ends
            else start + first.end
            if first and not first.start and first.end + 12 < end - start
            else end
        )
        if (joint := text.find(" and ", start, end)) > 0 and first:
            end = joint
        end = start + len(text[start:end].rstrip(" ."))
        return phrase(self._surface, start, end) if start < end else None

    def _likeness(self, head: Phrase) -> float:
        return name_likeness(self._text[head.start : head.end])

    def _judged(self, head: Phrase, place: str, is_byline: bool) -> _Head:
        rest = self._text[head.end : min(head.line.end, head.end + 6)]
        is_prose = rest[:1] in (" ", "'", "’") and rest[1:2].islower() and not rest.startswith(" and ")
        is_prose = is_prose and (head.closer != ">" or head.line.end - head.end > 60 or not self._surface.page.bold)
        likeness = -1.0 if is_byline or is_prose else self._likeness(head)
        cell = self._surface.cell(self._surface.spot(head.start, head.end))
        column = cell[0].places[cell[1]][1] if cell else 0
        place = "head" if place == "series" else place
        first = head.line.start == head.line.node.start
        return _Head(
            head, likeness, (self._surface.layout.path[head.node], style_of(head.node, 2), place, column, first)
        )
