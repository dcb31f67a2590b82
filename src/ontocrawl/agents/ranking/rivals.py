"""A slot's rival values on a page as the general layer sees them: each with its log odds so far, and its terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import replace

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.ranking.cues import Cue, texts_of
from ontocrawl.agents.ranking.features import FEATURES, Described, describe
from ontocrawl.agents.ranking.proposals import Proposal
from ontocrawl.agents.ranking.survey import PAGE_PARTS, survey_of
from ontocrawl.agents.reasons import rule_name
from ontocrawl.agents.results import Claim
from ontocrawl.agents.taught.terms import ANY_VALUE, Terms, gain_of, range_terms, reason_for, value_terms, word_terms
from ontocrawl.domain import Slot
from ontocrawl.models.trees import Floats
from ontocrawl.values import Found

#: The layer weighs this many of the best values of a slot of one, and of many.
WEIGHED, WEIGHED_OF_MANY = 40, 150
#: A word in any of these cues is also a term of its own, since sites differ in how they tie a label to its value.
NEAR_CUES = (Cue.LABEL, Cue.BEFORE, Cue.LINE_BEFORE, Cue.ELEMENT)
#: The features that are terms where they hold, and those that are by their ranges.
FLAGS = (
    *("in_title", "in_top", "in_navigation", "in_footer", "hidden", "bold", "opens_line", "closes_line", "own_element"),
    *("linked", "links_away", "in_list_item", "in_cell", "is_entry", "is_label", "ends_sentence", "has_marks"),
    *("is_site", "opens_title", *(f"part_{part}" for part in PAGE_PARTS)),
)
RANGES = {
    "heading_level": (1, 2, 6),
    "lines_from_subject": (-10, -1, 0, 3, 10, 40),
    "lines_alike": (1, 3, 10),
    "rank_among_alike": (0, 1),
    "label_marked": (0, 1),
    "line_share": (0.2, 0.6, 0.99),
    "times_on_page": (0, 1, 3),
    "share_of_title": (0, 0.5, 0.99),
    "is_subject": (0, 0.99),
    "order": (0, 1, 4),
    "promise": (0.3, 0.6, 1, 1.4),
    "promise_rank": (0, 2),
    "value_rank": (-1, 0, 0.99),
    "template_weight": (0, 2),
    "length": (3, 6, 10, 16, 25, 40, 70, 120),
    "words": (1, 2, 4, 7, 12),
    "digits": (0, 0.3, 0.7),
    "capitalised": (0, 0.5, 0.99),
    "commas": (0, 1),
    "recognised": (0.3, 0.7),
    "magnitude": (-1, 0.5, 5, 20, 100, 1000),
    "is_whole_number": (-1, 0),
}


@dataclass(frozen=True, slots=True)
class Rival:
    """A value, its log odds against the slot's staying empty, and its terms."""

    value: Any
    odds: float
    terms: Terms


def terms_of_best(
    context: PageContext, slot: Slot, proposals: list[Proposal], described: Described, scores: Floats
) -> dict[int, Terms]:
    """Return the terms of the proposals that have the best scores, by their indexes."""
    best = np.argsort(-scores, kind="stable")[: WEIGHED_OF_MANY if slot.rules.many else WEIGHED]
    return {at: _terms(context, proposals[at], described, at) for at in best.tolist()}


def written_rivals(context: PageContext, slot: Slot, claims: list[Claim]) -> Iterator[Rival]:
    """Yield the rivals of a slot whose own rules weigh its values. A unit of weight is one of log odds."""
    if not claims:
        return
    proposals = [_proposal(context, claim) for claim in claims]
    described = describe(context, slot, proposals)
    for at, claim in enumerate(claims):
        terms = [*_terms(context, proposals[at], described, at), *map(rule_name, claim.reasons)]
        yield Rival(claim.value, claim.best_weight - slot.rules.least, terms)


def reweighed(context: PageContext, slot: Slot, claims: list[Claim]) -> Iterator[Claim]:
    """Yield the claims of a slot's own rules, each with what its terms add."""
    for claim, rival in zip(claims, written_rivals(context, slot, claims), strict=True):
        reason = reason_for(slot, rival.terms, gain_of(slot, rival.terms))
        yield replace(claim, weight=round(claim.weight + reason.gain, 3), reasons=(*claim.reasons, reason))


def _proposal(context: PageContext, claim: Claim) -> Proposal:
    evidence = claim.evidence
    found = Found(evidence.start, evidence.end, claim.value)
    if evidence.field:
        return Proposal(found, evidence.quote, written=claim)
    place = survey_of(context).place(found.start, found.end)
    return Proposal(found, context.page.text[found.start : found.end], [(place, found)], written=claim)


def _terms(context: PageContext, proposal: Proposal, described: Described, at: int) -> Terms:
    numbers = dict(zip(FEATURES, described.rows[at].tolist(), strict=True))
    terms = [ANY_VALUE, *value_terms(proposal.text), *range_terms(numbers, RANGES)]
    terms += (flag for flag in FLAGS if numbers[flag] > 0)
    if field := described.fields[at]:
        terms.append(f"markup: {field.name}")
    if span := described.spans[at]:
        texts = {cue: texts_of(context).listed[span[0].cues[cue]] for cue in Cue}
        terms += (term for cue, text in texts.items() for term in word_terms(cue.name.lower(), text))
        terms += dict.fromkeys(term for cue in NEAR_CUES for term in word_terms("near", texts[cue]))
        terms.append(f"tag: {span[0].node.tag}")
    return terms
