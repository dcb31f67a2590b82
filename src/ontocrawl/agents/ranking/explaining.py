"""Says why the fitted model gave a value its score: what it saw that counted most."""

from functools import cache

import numpy as np

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.ranking.cues import CUE_SHARES, MEASURE_SHARES, Cue, FieldCue, fits_of, texts_of
from ontocrawl.agents.ranking.features import FEATURES
from ontocrawl.agents.ranking.fields import FIELD_FEATURES, FieldPlace
from ontocrawl.agents.ranking.proposals import Proposal
from ontocrawl.agents.ranking.survey import SPAN_FEATURES, TextPlace
from ontocrawl.agents.reasons import Reason, Reasons, adjustment, note
from ontocrawl.domain import Slot
from ontocrawl.text.vectors import Floats

#: The most signs that are named, and the least that one must have counted.
MOST_SIGNS, LEAST_GAIN = 4, 0.3
LONGEST_QUOTE = 40
#: A cue that fits the slot this well is named as the cause.
TELLING_CUE = 0.4

_CUES = {
    Cue.LABEL: 'its label "{}"',
    Cue.BEFORE: 'it follows "{}"',
    Cue.AFTER: 'it precedes "{}"',
    Cue.LINE_BEFORE: 'the line above, "{}"',
    Cue.LINE_AFTER: 'the line below, "{}"',
    Cue.HEADING: 'its heading "{}"',
    Cue.ELEMENT: 'its element is called "{}"',
    Cue.OUTER_ELEMENT: 'it is within "{}"',
    Cue.LINK: 'it links to "{}"',
}
_MARKUP, _WORDS_AROUND, _TITLE, _PLACE, _OWN_WORDS, _RIVALS = (
    "what the page's structured data says",
    "the words around it",
    "how it fits the page's title",
    "its place on the page",
    "its own words and form",
    "how it compares with the page's other candidates",
)
_TITLE_FEATURES = ("share_of_title", "opens_title", "is_social_title", "in_url", "is_site", "is_subject")
_RIVAL_FEATURES = ("rivals", "order", "best_promise", "value_rank")

PROPOSED = note("proposed by the fitted model")


def reasons_for(
    context: PageContext,
    slot: Slot,
    proposal: Proposal,
    place: TextPlace | None,
    field: FieldPlace | None,
    gains: Floats,
) -> Reasons:
    """Return the template that found the value, if one did, and the signs that the model weighed most.

    `gains` are the contributions of the proposal's features to its score.
    """
    signs, members = _signs()
    totals = np.bincount(members, gains, len(signs)).tolist()
    strongest = _strongest_cue(context, slot, place)
    seen: dict[str, float] = {}
    for sign, gain in zip(signs, totals, strict=True):
        words = _worded(context, strongest if sign == _WORDS_AROUND and gain > 0 else sign, place, field)
        seen[words] = seen.get(words, 0.0) + gain
    telling = sorted(
        (pair for pair in seen.items() if pair[0] and abs(pair[1]) >= LEAST_GAIN), key=lambda p: -abs(p[1])
    )
    opening: Reason = proposal.written.reasons[0] if proposal.written else PROPOSED
    return opening, *(adjustment(round(gain, 1), words) for words, gain in telling[:MOST_SIGNS])


def _strongest_cue(context: PageContext, slot: Slot, place: TextPlace | None) -> Cue | str:
    """Return the cue that what counts for all of a place's cues together is mostly owed to."""
    if place is None:
        return _RIVALS
    shares = fits_of(context, slot.owner).of(slot)[list(place.cues)] @ MEASURE_SHARES * CUE_SHARES
    return Cue(int(shares.argmax())) if shares.max() >= TELLING_CUE else _RIVALS


def _worded(context: PageContext, sign: Cue | str, place: TextPlace | None, field: FieldPlace | None) -> str:
    if isinstance(sign, Cue):
        text = texts_of(context).listed[place.cues[sign]] if place else ""
        return _CUES[sign].format(text.strip().partition("\n")[0][:LONGEST_QUOTE]) if text.strip() else _WORDS_AROUND
    return f"the structured data has it as {field.name}" if sign == _MARKUP and field else sign


@cache
def _signs() -> tuple[list[Cue | str], list[int]]:
    """Return the kinds of sign, and the number of each feature's kind."""
    kinds = list(map(_sign_of, FEATURES))
    signs = list(dict.fromkeys(kinds))
    return signs, list(map(signs.index, kinds))


def _sign_of(feature: str) -> Cue | str:
    """The slot's own properties, and the template that is named anyway, give the empty string."""
    stem = feature.rpartition("_")[0].upper()
    if feature in SPAN_FEATURES:
        return _PLACE
    if stem in Cue.__members__:
        return Cue[stem]
    if (
        feature in (*FIELD_FEATURES, "times_in_markup")
        or stem in ("ITEM", *FieldCue.__members__)
        or "field_promise" in feature
    ):
        return _MARKUP
    if stem in ("ANYWHERE", "BESIDE") or feature.startswith("promise") or feature == "template_behind":
        return _WORDS_AROUND
    if feature in _TITLE_FEATURES:
        return _TITLE
    if feature in _RIVAL_FEATURES:
        return _RIVALS
    return "" if feature == "template_weight" or FEATURES.index(feature) < FEATURES.index("length") else _OWN_WORDS
