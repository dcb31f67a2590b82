"""A value that a record offers to a slot, and what the words around it add to its score."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.listings.cells import LONGEST_LABEL, Cell
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.agents.reasons import Reason
from ontocrawl.agents.taught.terms import ANY_ROW, Terms, gain_of, reason_for, value_terms, word_terms
from ontocrawl.domain.vocabulary import Measure, name_words
from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.vectors import Floats
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import Found

#: What each measure of a label's fit is worth. Likeness of meaning counts from CHANCE on.
NAMED, HINTED, RELATED, RIVALLED, CHANCE = 4.0, 1.2, 2.5, -1.5, 0.4
#: What a label adds that names no slot but its shape, as "Subject" does a name and "No." an identifier.
OF_SHAPE = 2.0
#: How far an element's names and a value's neighbouring words are trusted, beside a header or a label.
BY_ELEMENT, BY_NEIGHBOURS = 0.7, 0.8
#: What a value is worth by having its slot's shape, and gains by filling its cell, or by a lesser sign.
SHAPED, FILLING, WHOLE = 1.3, 0.8, 0.3
#: What it loses in running text, in another role, and for each like it before it.
IN_PROSE, OTHER_ROLE, LATER = -1.8, -2.5, -0.25
#: What a label costs that says nothing for the slot, and a hidden line.
FOREIGN_LABEL, HIDDEN = -0.5, -0.4

_WORDS_BEFORE = late_compile(r"(?:[^\W\d_]+\W{1,3}){1,2}$")
_WORD_AFTER = late_compile(r" ?[^\W\d_]+")

#: Words around a value: where they stand, their text, and how far they are trusted.
CueText = tuple[str, str, float]


@dataclass(slots=True, eq=False)
class Option:
    """A value that a record offers to a slot. Its counterparts in the other records have the same `column`."""

    target: Target
    record: int
    column: Hashable
    found: Found
    score: float
    #: What speaks for it but for words: its type or shape.
    why: str
    cues: Sequence[CueText] = ()
    #: Where the best of those stands, its words, and what it has added to the score.
    source: str = ""
    cue: str = ""
    gain: float = 0.0
    is_labelled: bool = False
    #: Whether it is its record's first text, and so may be its name under any header.
    is_first: bool = False
    #: The further values of a slot of many.
    more: list[Found] = field(default_factory=list)
    #: What the layer that users' labels have taught has added to the score.
    learned: Reason | None = None


def weigh_cues(context: PageContext, targets: Targets, options: Sequence[Option]) -> None:
    """Add to each option's score what the best of its cues says for its slot."""
    known = _known_fits(context, targets.vocabulary)
    if new := list({text for option in options for _, text, _ in option.cues if text not in known}):
        known.update(zip(new, _gains(targets, new, context.scan.conventions.language).tolist(), strict=True))
    for option in options:
        said = [(trust * known[text][option.target.term], where, text) for where, text, trust in option.cues if text]
        gain, where, text = max(said, default=(0.0, "", ""))
        against = min((own for own, place, _ in said if place in ("header", "label")), default=None)
        if gain > 0:
            option.gain, option.source, option.cue = gain, where, " ".join(text.split())[:LONGEST_LABEL]
        option.is_labelled = against is not None
        option.score += option.gain
        if against is not None and gain < -FOREIGN_LABEL:
            option.score += min(against, 0 if option.target.is_link or option.is_first else FOREIGN_LABEL)
        if (slot := option.target.slot).learned.terms and (gain := gain_of(slot, terms := terms_of(context, option))):
            option.score, option.learned = option.score + gain, reason_for(slot, terms, gain)
    weighed_options(context).extend(options)


@once_per_page
def weighed_options(context: PageContext) -> list[Option]:
    """Return the page's store of all options that have been weighed, from which labels teach."""
    return []


def terms_of(context: PageContext, option: Option) -> Terms:
    """Return the terms by which the general layer knows an option."""
    words = (term for where, text, _ in option.cues for term in word_terms(f"row's {where}", text))
    near = (term for _, text, _ in option.cues for term in word_terms("near in a row", text))
    text = context.page.text[option.found.start : option.found.end]
    return list(dict.fromkeys([ANY_ROW, f"in a row: {option.why}", *words, *near, *value_terms(text, "row's value")]))


def _gains(targets: Targets, texts: list[str], language: str) -> Floats:
    """Return what each text says for each term of the vocabulary."""
    fits = targets.vocabulary.fit(texts, language)
    named = fits[:, :, Measure.NAMED]
    gains: Floats = NAMED * named + HINTED * fits[:, :, Measure.HINTED]
    gains += RELATED * (fits[:, :, Measure.RELATED] - CHANCE).clip(0)
    for target in targets.all:
        # A cell has both words and links, so those are no rivals.
        rivals = [other.term for other in targets.all if other.is_link == target.is_link]
        gains[:, target.term] += RIVALLED * (named[:, rivals].max(1) - named[:, target.term])
        if target.shape is ValueShape.NAME:
            labels = name_words() | targets.singulars
            gains[[key(text) in labels for text in texts], target.term] += OF_SHAPE
        elif target.shape is ValueShape.CODE:
            are_codes = [key(text).rpartition(" ")[2] in word_set(__package__, "code_slots") for text in texts]
            gains[are_codes, target.term] = gains[are_codes, target.term].clip(0) + OF_SHAPE
    return gains


@once_per_page
def _known_fits(context: PageContext, vocabulary: object) -> dict[str, list[float]]:
    """Return the page's store of what each text says for a vocabulary's terms."""
    return {}


def cell_cues(cell: Cell) -> list[CueText]:
    """Return a cell's header, label and element names."""
    return [("header", cell.header, 1.0), ("label", cell.label, 1.0), ("element", cell.element, BY_ELEMENT)]


def words_beside(context: PageContext, found: Found, with_unit: bool) -> str:
    """Return the two words before a value, and for a number the word after it: "3 bedrooms"."""
    text, line = context.page.text, context.page.block_at(found.start)
    if with_unit and (after := _WORD_AFTER.match(text, found.end, line.end)):
        return after[0]
    before = _WORDS_BEFORE.search(text, max(line.start, found.start - LONGEST_LABEL), found.start)
    return before[0] if before else ""
