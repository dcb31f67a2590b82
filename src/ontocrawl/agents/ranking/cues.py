"""The texts around a value that may say what it is, and how well they fit each slot.

A page's texts are kept once, by number, so that a vocabulary weighs each of them once.
"""

from enum import IntEnum

import numpy as np

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.domain import Slot
from ontocrawl.domain.vocabulary import Measure, naming_slot, vocabulary_of
from ontocrawl.text.vectors import Floats

#: What each cue counts in choosing the spans to propose, by `Cue`, and what each `Measure` of it does.
CUE_SHARES = np.array([1.0, 0.9, 0.6, 0.8, 0.4, 0.7, 0.9, 0.6, 0.7], np.float32)
MEASURE_SHARES = np.array([1.0, 0.6, 0.5, -0.2], np.float32)
#: What all of a place's cues together add to its best one.
FURTHER_CUES = 0.15


class Cue(IntEnum):
    """The texts around a span."""

    LABEL = 0
    BEFORE = 1
    AFTER = 2
    LINE_BEFORE = 3
    LINE_AFTER = 4
    HEADING = 5
    ELEMENT = 6
    OUTER_ELEMENT = 7
    LINK = 8


class FieldCue(IntEnum):
    """The texts of a field of markup: its property, what schema.org says of that, and the way to it."""

    PROPERTY = 0
    GLOSS = 1
    PATH = 2


class Texts(dict[str, int]):
    """The number of each text. A new text gets the next one, and the empty text has 0."""

    def __init__(self) -> None:
        super().__init__({"": 0})
        self.listed = [""]

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self.listed)
        self.listed.append(text)
        return number


class Fits:
    """How well each of a page's texts fits each slot of a class."""

    def __init__(self, context: PageContext, cls: str) -> None:
        self._language, self._texts = context.page.language, texts_of(context).listed
        self._vocabulary, self._places = vocabulary_of(context.domain, cls)
        self._known = np.zeros((0, len(self._vocabulary.terms), len(Measure)), np.float32)

    def of(self, slot: Slot | None) -> Floats:
        """Return an array by the number of a text and by `Measure`, for a slot or for the class itself."""
        if new := self._texts[len(self._known) :]:
            self._known = np.concatenate([self._known, self._vocabulary.fit(new, self._language)])
        return self._known[:, self._places[slot.name] if slot else -1]


@once_per_page
def texts_of(context: PageContext) -> Texts:
    return Texts()


@once_per_page
def fits_of(context: PageContext, cls: str) -> Fits:
    return Fits(context, cls)


def names_the_thing(context: PageContext, slot: Slot) -> bool:
    """Return whether a slot holds what the thing is called, as its `name` or `title` does."""
    return slot is naming_slot(context.domain, slot.owner)


def promise(cues: Floats) -> Floats:
    """Return how strongly each place points to a slot. `cues` are their fits, by place, `Cue` and `Measure`."""
    by_cue = cues @ MEASURE_SHARES * CUE_SHARES
    total: Floats = by_cue.max(1) + FURTHER_CUES * by_cue.sum(1)
    return total


def highest(strength: Floats, most: int) -> list[int]:
    """Return the indexes of the strongest, in order."""
    chosen: list[int] = np.sort(np.argsort(-strength, kind="stable")[:most]).tolist()
    return chosen
