"""Chooses the lines in which a slot's values are looked for, since describing a value costs far more than a line.

The slot's words and the page's subject point to some dozens of lines, and a small fitted model keeps the likely ones.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.cues import FURTHER_CUES, MEASURE_SHARES, fits_of, highest, names_the_thing
from ontocrawl.agents.ranking.survey import LONGEST_LINE, survey_of
from ontocrawl.domain import Slot
from ontocrawl.domain.default_templates import NAMING_TYPES
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.late import late_compile
from ontocrawl.models.trees import Floats, Trees, shipped_trees
from ontocrawl.page import Block, Region

#: The promising lines for a slot of one value, and of many.
LINES, LINES_OF_MANY = 36, 90
#: A line is likely from this chance on. So few are not worth weighing.
LEAST_CHANCE, FEW_LINES = 0.005, 8
#: The lines around a page's subject are promising whatever their words.
NEAR_SUBJECT = 6
#: Pages are full of values of these types. For any other with a shape, only the lines that have one are promising.
EVERYWHERE = NAMING_TYPES | {"number", "quantity", "url", "year", "place", "code", "duration"}

#: What the words of a line count, those of the lines above and below it, its headings, and its elements' names.
_SHARES = {"own": 1.0, "above": 0.9, "below": 0.4, "heading": 0.7, "element": 0.8}
_OF_SLOT = ("takes_many", "names_thing", "is_shapeless", "is_person", "is_rare")
_SETTING = (
    *("in_title", "in_top", "in_navigation", "in_footer", "hidden", "heading_level", "bold", "in_list_item", "in_cell"),
    *("length", "words", "has_digit", "has_colon", "is_capitalised", "ends_sentence", "elements"),
    *("length_above", "length_below", "follows_colon", "lines_below_heading", "lines_from_subject", "position"),
)
LINE_FEATURES = (
    *_OF_SLOT,
    *_SETTING,
    *(f"{cue}_{measure.name.lower()}" for cue in _SHARES for measure in Measure),
    *("promise", "promise_behind", "best_promise"),
)

_DIGIT = late_compile(r"\d")


def line_model() -> Trees:
    return shipped_trees(__package__, "lines.npz", LINE_FEATURES)


@once_per_page
def promising_lines(context: PageContext, slot: Slot) -> tuple[list[Block], Floats]:
    """Return the lines that the slot's words point to, or that are near the subject, in order, with their features."""
    survey = survey_of(context)
    lines, cues = survey.lines, _cues(context)
    if slot.type not in EVERYWHERE:
        lines = [line for line in lines if len(line.text) <= LONGEST_LINE and context.values(slot.type, line)]
        cues = cues[[line.index for line in lines]]
    if not lines:
        return [], np.zeros((0, len(LINE_FEATURES)), np.float32)
    fits = fits_of(context, slot.owner).of(slot)
    signs = (fits @ MEASURE_SHARES)[cues] * np.array(list(_SHARES.values()), np.float32)
    strength = signs.max(1) + FURTHER_CUES * signs.sum(1)
    chosen = highest(strength + standing(context, slot, lines), LINES_OF_MANY if slot.rules.many else LINES)
    lines, strength, is_person = [lines[at] for at in chosen], strength[chosen], slot.type == "person_name"
    is_shapeless = slot.type in NAMING_TYPES and not is_person
    of_slot = [slot.rules.many, names_the_thing(context, slot), is_shapeless, is_person, slot.type not in EVERYWHERE]
    settings = [of_slot + _setting(context, line) for line in lines]
    contest = strength, strength.max() - strength, np.full(len(lines), strength.max())
    columns = np.array(settings, np.float32), fits[cues[chosen]].reshape(len(lines), -1), *contest
    return lines, np.column_stack(columns).astype(np.float32)


def likely_lines(context: PageContext, slot: Slot) -> list[Block]:
    """Return the promising lines that the model gives a chance of having the slot's value, in order."""
    lines, rows = promising_lines(context, slot)
    if len(lines) <= FEW_LINES:
        return lines
    odds = np.exp(line_model().scores(rows))
    chances = odds / (1 + (odds if slot.rules.many else odds.sum()))
    return [line for line, chance in zip(lines, chances.tolist(), strict=True) if chance >= LEAST_CHANCE]


def standing(context: PageContext, slot: Slot, lines: Sequence[Block]) -> Floats:
    """Return what speaks for some lines whatever their words: nearness to the subject, and for a name prominence."""
    subject = survey_of(context).subject
    distances = np.abs(np.array([line.index for line in lines], np.float32) - (subject.index if subject else 0))
    nearness = (1 / (1 + distances / NEAR_SUBJECT)).astype(np.float32)
    if not names_the_thing(context, slot):
        return 0.6 * nearness
    return nearness + np.array([(0 < line.level < 4) + 2 * (line.region is Region.TITLE) for line in lines], np.float32)


@once_per_page
def _cues(context: PageContext) -> NDArray[np.intp]:
    """Return the numbers of each line's texts, as `_SHARES` names them."""
    own, headings, names = survey_of(context).line_cues.T
    return np.column_stack([own, np.roll(own, 1), np.roll(own, -1), headings, names])


@once_per_page
def _setting(context: PageContext, line: Block) -> list[float]:
    """Return the numbers that `_SETTING` names."""
    lines, subject, text, region = context.page.blocks, survey_of(context).subject, line.text, line.region
    above, below = lines[line.index - 1].text, lines[(line.index + 1) % len(lines)].text
    heading, item = context.layout.sections.at(line).heading, line.item and line.item.tag
    return [
        *(region is Region.TITLE, region is Region.TOP, region is Region.NAVIGATION, region is Region.FOOTER),
        *(line.hidden, line.level or 8, line.bold, item == "li", item in ("td", "th", "dd")),
        *(len(text), text.count(" "), bool(_DIGIT.search(text)), ":" in text, text.istitle(), text[-1:] in ".!?"),
        *(len(line.node.children), len(above), len(below), above.endswith(":")),
        line.index - heading.index if heading else -1,
        line.index - subject.index if subject else line.index,
        line.index / len(lines),
    ]
