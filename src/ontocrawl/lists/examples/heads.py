"""What opens each line, up to where a person's name would end, and how much it is like one."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ontocrawl.layout import after_bullet, style_of
from ontocrawl.lists.examples.phrases import Phrase, phrase
from ontocrawl.lists.matching import words_of
from ontocrawl.lists.spans import SpanIndex, TextSpan
from ontocrawl.page import Block
from ontocrawl.values.lexicon import is_common_word, is_family_name, is_given_name
from ontocrawl.values.names import HONORIFIC, find_names
from ontocrawl.values.organizations import has_institution

#: The likeness that a name needs where others surround it, among other things, and alone in a format of its own.
POSSIBLE, LIKELY, SURE = 0.3, 0.55, 0.7
#: The likeness of a name that opens a sentence or a row of authors, and so is no entry.
NO_ENTRY = -1.0
LONGEST_NAME = 50
NAME_END = re.compile(
    r"[,;:|/@\[*†‡\d–—·•]| -|- |\((?![\w.-]+\) [A-Z])|(?<=[a-z]{3})\. | (?:Ph\.? ?D|M\.?Sc?|B\.?Sc?|M\.?D)\b|$"
)
_TITLES = re.compile(rf"(?:(?:{HONORIFIC}\b\.?[ -]?)+(?=[^\W\d_]))?")
_LABEL = re.compile(r"[\w ./'’()-]{2,40}(?::| [-–—]) ")
_ASIDE = re.compile(r" ?\([^()]*\)")
_NEXT_NAME = re.compile(r"(?:[*†\d]| ?\([^()]{1,80}\))*(?:[,;] (?:and |& )?| and | & | [|·•] )")


class Head(NamedTuple):
    phrase: Phrase
    likeness: float
    format: Hashable


@lru_cache(maxsize=4096)
def name_likeness(text: str) -> float:
    """From 0 to 1, for a text as a whole."""
    found = find_names(text) if len(text) <= LONGEST_NAME else []
    likeness = max((name.confidence for name in found if name.end - name.start >= len(text) - 2), default=0.0)
    return 0.0 if likeness and has_institution(text) else likeness


def could_be_name(text: str) -> bool:
    """True unless it is mostly ordinary words, or an institution."""
    words = words_of(text)
    if not 0 < len(words) <= 7 or len(text) > LONGEST_NAME or any(map(str.isdigit, text)) or has_institution(text):
        return False
    plain = [w for w in words if len(w) > 3 and is_common_word(w) and not is_given_name(w) and not is_family_name(w)]
    return 2 * len(plain) < len(words) or (len(plain) == 1 and is_given_name(words[0]))


def skip_titles(text: str, at: int) -> int:
    titles = _TITLES.match(text, at)
    return titles.end() if titles else at


class HeadReader:
    """Where the seeds stand deeper in their lines, in rows or in sentences, names are looked for there too."""

    def __init__(self, surface: SpanIndex, seeds: Sequence[Phrase]) -> None:
        self._surface, self._text = surface, surface.page.text
        self._names = {self._text[seed.start : seed.end] for seed in seeds}
        self._inverted = any(", " in name for name in self._names)
        self._in_series = any(len(self._series(seed.line)) > 1 for seed in seeds)
        self._in_prose = any(map(self._opens_sentence, seeds))
        inner = [seed for seed in seeds if all(seed.start != head.start for head in self._series(seed.line))]
        self._openers = {seed.opener for seed in inner if seed.start > skip_titles(self._text, after_bullet(seed.line))}

    def heads(self, line: Block) -> Iterator[Head]:
        series = self._series(line)
        if len(series) > 1 and not (self._in_series or self._is_roll(series)):
            yield self._judged(series[0], "head")._replace(likeness=NO_ENTRY)
        else:
            yield from (self._judged(head, "head") for head in series)
        label = _LABEL.match(self._text, after_bullet(line), line.end)
        labelled = self._series(line, label.end()) if label else []
        if ":" in self._openers or (len(labelled) > 2 and self._is_roll(labelled)):
            yield from (self._judged(head, "labelled") for head in labelled)
            series += labelled
        for name in find_names(line.text) if self._openers else ():
            head = phrase(self._surface, line.start + name.start, line.start + name.end)
            if head.opener in self._openers and all(head.start != other.start for other in series):
                yield self._judged(head, head.opener)

    def _is_roll(self, series: Sequence[Phrase]) -> bool:
        """Whether a row of names is all that stands under a short heading, unlike the authors under a title."""
        line = series[0].line
        above = self._surface.page.blocks[max(line.index - 1, 0)]
        is_headed = line.heading is above and len(above.text.split()) <= 4 and not name_likeness(above.text)
        has_seed = any(self._text[head.start : head.end] in self._names for head in series)
        return is_headed and not has_seed and len(_ASIDE.sub("", self._text[series[-1].end : line.end])) < 2

    def _series(self, line: Block, start: int = 0) -> list[Phrase]:
        """The line's head, and the names that follow it in a row."""
        heads: list[Phrase] = []
        head = self._head(start or after_bullet(line), line)
        while head and (not heads or self._likeness(head) >= (SURE if len(heads) < 2 else POSSIBLE)):
            heads.append(head)
            joint = _NEXT_NAME.match(self._text, head.end, line.end)
            head = self._head(joint.end(), line) if joint and self._likeness(heads[0]) else None
        is_affiliation = len(heads) == 2 and not re.search("and|&|;", self._text[heads[0].end : heads[1].start])
        return heads[:1] if is_affiliation and self._likeness(heads[1]) < 0.9 else heads

    def _head(self, start: int, line: Block) -> Phrase | None:
        text, start = self._text, skip_titles(self._text, start)
        limit = min(line.end, start + 2 * LONGEST_NAME)
        end = self._mark(start, limit)
        if text.startswith(", ", end) and (self._inverted or " " not in text[start:end]):
            longer = self._mark(end + 2, limit)
            end = longer if self._inverted or name_likeness(text[start:longer].strip()) else end
        is_whole = name_likeness(text[start:end])
        tags = (spot.end for spot in self._surface.texts_in(start, end)[:3] if spot.end < end)
        if at_tag := next((at for at in tags if " " in text[start:at].strip() or not is_whole), None):
            end = at_tag
        elif not is_whole and (names := find_names(text[start:end])) and not names[0].start:
            end = start + names[0].end
        end = start + len(text[start:end].rstrip(" ."))
        return phrase(self._surface, start, end) if start < end else None

    def _mark(self, start: int, limit: int) -> int:
        mark = NAME_END.search(self._text, start, limit)
        return mark.start() if mark else start

    def _likeness(self, head: Phrase) -> float:
        return name_likeness(self._text[head.start : head.end])

    def _opens_sentence(self, head: Phrase) -> bool:
        rest = self._text[head.end : head.line.end]
        runs_on = rest[:1] in (" ", "'", "’") and rest[1:2].islower() and not rest.startswith(" and ")
        return runs_on and (head.node.end > head.end or len(rest) > 60)

    def _judged(self, head: Phrase, place: str) -> Head:
        likeness = NO_ENTRY if self._opens_sentence(head) and not self._in_prose else self._likeness(head)
        cell = self._surface.cell(TextSpan(*head[:3]))
        column = cell[0].places[cell[1]][1] if cell else 0
        path = self._surface.elements.path[head.node]
        return Head(head, likeness, (path, style_of(head.node, 2), place, column, head.fresh))
