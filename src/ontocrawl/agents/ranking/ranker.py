"""Scores a slot's proposals with the fitted model, and turns the best into claims that say why they won."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.ranking.cues import Cue
from ontocrawl.agents.ranking.explaining import PROPOSED, reasons_for
from ontocrawl.agents.ranking.features import ABSENT, FEATURES, NAMED_FIELD, Described, describe
from ontocrawl.agents.ranking.proposals import Proposal, proposals_for
from ontocrawl.agents.ranking.rivals import Rival, terms_of_best
from ontocrawl.agents.ranking.stated import STATED_LIST, stated_claims
from ontocrawl.agents.ranking.survey import survey_of
from ontocrawl.agents.reasons import Reason, Reasons
from ontocrawl.agents.results import Claim, Evidence
from ontocrawl.agents.taught.terms import Terms, gain_of, reason_for
from ontocrawl.domain import Slot
from ontocrawl.models.trees import Floats, Trees, shipped_trees
from ontocrawl.values.found import Found, ambiguity

#: The weight that a value needs by default, and the score at which it gets that: as the one value, or as an entry.
LEAST_WEIGHT, LEAST_SCORE, LEAST_SCORE_OF_ENTRY = 1.0, -0.5, -1.0
#: The weight of a unit of log odds, and the most that the model gives.
PER_ODDS, MOST_WEIGHT = 0.5, 8.0
#: No entry gets more than this above the least weight, so that a slot keeps them all.
ENTRY_SPAN = 2.0
#: Where the model gives a slot nothing, a template of this weight decides, unless the model's weight is below this.
DECIDING_TEMPLATE, DOUBTED = 1.2, -0.8
#: An entry that is more lines than this away from the best one's list needs this weight.
LIST_GAP, SURE_ENTRY = 6, 2.2
#: Entries are weighed one by one, which is hard on a list of one. The best person of an empty list needs this weight.
LONE_PERSON = 0.5
#: The best values of a slot of one that become claims, and the least weight that they need.
FINALISTS, HOPELESS = 6, -2.5
#: The further values in the text that a reading keeps for site learning, for a slot of one value and of many.
ALSO_RANS, ALSO_RANS_OF_MANY = 8, 30
#: The share of an entry's score that comes from the other entries which are set like it.
GROUP_SHARE = 0.3

_EDGES = [FEATURES.index(name) for name in ("is_entry", "opens_line", "closes_line")]

#: Returns the reasons of the slot's adjustments that hold for a candidate.
Adjuster = Callable[[Candidate], list[Reason]]


def value_model() -> Trees:
    return shipped_trees(__package__, "values.npz", FEATURES)


def ranked_claims(
    context: PageContext, slot: Slot, written: Callable[[], list[Claim]], adjust: Adjuster
) -> tuple[list[Claim], list[Claim]]:
    """Return a slot's claims, and its also-rans. The `written` claims of its templates are among the proposals.

    What labels have taught a slot may raise any value and overrule the markup, so it gets every proposal.
    """
    is_thorough = bool(slot.learned.terms)
    if not is_thorough and (stated := stated_claims(context, slot)):
        return stated, []
    if not (proposals := proposals_for(context, slot, written(), is_thorough)):
        return [], []
    described = describe(context, slot, proposals)
    scores, terms = value_model().scores(described.rows), {}
    if slot.learned.terms:
        terms = terms_of_best(context, slot, proposals, described, scores)
        scores = _with_learned(slot, scores, terms)
    weights = (
        entry_weights(scores, groups_of(context, described), described.rows)
        if slot.rules.many
        else value_weights(scores)
    )
    ranked = np.argsort(-weights, kind="stable").tolist()
    finalists = [at for at in ranked if weights[at] > DOUBTED] if slot.rules.many else ranked[:FINALISTS]
    adjustments = {at: _adjustments(slot, described, at, adjust) for at in finalists}
    offsets = np.zeros(len(proposals), np.float32)
    offsets[finalists] = [sum(reason.gain for reason in adjustments[at]) for at in finalists]
    weights = decided(weights + offsets, described.rows, offsets, slot.rules.many)
    if slot.rules.many:
        _keep_together(weights, [at for at in finalists if proposals[at].written and offsets[at] >= 0], described)
    least = LEAST_WEIGHT if slot.rules.many else HOPELESS
    kept = sorted((at for at in finalists if weights[at] >= least), key=lambda at: -weights[at])
    if kept and not slot.rules.many and ambiguity(proposals[kept[0]].found.value):
        kept = kept[:1]  # it is left out, and no lesser value may take its place
    kept = distinct_entries(kept, extents_of(proposals, described)) if slot.rules.many else kept
    claims = []
    for at, gains in zip(kept, value_model().contributions(described.rows[kept]), strict=True):
        span, field = described.spans[at], described.fields[at]
        reasons = (*reasons_for(context, slot, proposals[at], span and span[0], field, gains), *adjustments[at])
        reasons += (reason_for(slot, terms[at], PER_ODDS * gain_of(slot, terms[at])),) if at in terms else ()
        claims.append(_claim(context, slot, proposals[at], described, at, reasons, float(weights[at])))
    # A written adjustment that speaks against a value is not overruled by the site.
    claimed = set(kept)
    weak = (at for at in ranked if at not in claimed and described.spans[at] and offsets[at] >= 0)
    also_rans = islice(weak, ALSO_RANS_OF_MANY if slot.rules.many else ALSO_RANS)
    return claims, [
        _claim(context, slot, proposals[at], described, at, (PROPOSED,), float(weights[at])) for at in also_rans
    ]


def ranked_rivals(context: PageContext, slot: Slot, written: Iterable[Claim]) -> Iterator[Rival]:
    """Yield the best of a fitted slot's proposals, with the odds that the models give them."""
    if not (proposals := proposals_for(context, slot, written, is_thorough=True)):
        return
    described = describe(context, slot, proposals)
    scores = value_model().scores(described.rows)
    for at, terms in terms_of_best(context, slot, proposals, described, scores).items():
        yield Rival(proposals[at].found.value, float(scores[at]) + gain_of(slot, terms), terms)


def _with_learned(slot: Slot, scores: Floats, terms: Mapping[int, Terms]) -> Floats:
    """Return the scores with what their terms add. A proposal without terms must not pass those that have some."""
    gains = [gain_of(slot, own) for own in terms.values()]
    added = np.full(len(scores), min([0.0, *gains]), np.float32)
    added[list(terms)] = gains
    return scores + added


def value_weights(scores: Floats) -> Floats:
    """Return the weights of rival values. Their differences stay when the best is capped."""
    weights = LEAST_WEIGHT + PER_ODDS * (scores - LEAST_SCORE)
    return np.asarray(weights - max(weights.max() - MOST_WEIGHT, 0), np.float32)


def entry_weights(scores: Floats, groups: list[object], rows: Floats) -> Floats:
    """Return the weights of a list's entries. Each score is drawn toward the mean of its group."""
    numbers: dict[object, int] = {}
    members = np.array([numbers.setdefault(group, len(numbers)) for group in groups])
    means = np.bincount(members, scores) / np.bincount(members)
    above = PER_ODDS * ((1 - GROUP_SHARE) * scores + GROUP_SHARE * means[members] - LEAST_SCORE_OF_ENTRY)
    weights = LEAST_WEIGHT + np.where(above > 0, ENTRY_SPAN * np.tanh(above / ENTRY_SPAN), above)
    weights[_strays(weights, members, rows[:, FEATURES.index("lines_from_subject")])] = 0
    return np.asarray(weights, np.float32)


def decided(weights: Floats, rows: Floats, offsets: Floats, many: bool) -> Floats:
    """Return the weights. If none is enough, what the templates find and the model half believes gets enough.

    A list that the markup states takes no further entries from the text.
    """
    by_template = rows[:, FEATURES.index("template_weight")] + offsets
    possible = (by_template >= DECIDING_TEMPLATE) & (weights > DOUBTED)
    is_stated = rows[:, FEATURES.index("field_promise")] >= NAMED_FIELD
    if many and (is_stated & (weights >= LEAST_WEIGHT)).sum() >= STATED_LIST:
        weights[~is_stated] = np.minimum(weights[~is_stated], 0)
    if many and rows[0, FEATURES.index("is_person")] and LONE_PERSON < weights.max() < LEAST_WEIGHT:
        possible[weights.argmax()] = True
    if weights.max() < LEAST_WEIGHT and possible.any():
        best = weights[possible].max()
        weights[possible & (weights >= best - many * PER_ODDS)] = LEAST_WEIGHT
    return weights


def _strays(weights: Floats, groups: NDArray[np.intp], lines: Floats) -> list[int]:
    """Return the weak entries that neither stand near the best one nor are set like it, such as teasers' bylines."""
    entries = np.flatnonzero((weights >= LEAST_WEIGHT) & (lines > ABSENT))
    if not len(entries := entries[np.argsort(lines[entries], kind="stable")]):
        return []
    runs, best = np.cumsum(np.diff(lines[entries], prepend=lines[entries[0]]) > LIST_GAP), weights[entries].argmax()
    is_apart = (runs != runs[best]) & (groups[entries] != groups[entries[best]])
    strays: list[int] = entries[is_apart & (weights[entries] < SURE_ENTRY)].tolist()
    return strays


def _keep_together(weights: Floats, entries: list[int], described: Described) -> None:
    """Give enough weight to each of some entries that shares its line with a labelled one that has enough."""
    places = {at: span[0] for at in entries if (span := described.spans[at])}
    accepted = [
        place.block
        for at, place in places.items()
        if weights[at] >= LEAST_WEIGHT and place.pair and place.pair.is_marked
    ]
    for at in (at for at, place in places.items() if place.block in accepted):
        weights[at] = max(weights[at], LEAST_WEIGHT)


def groups_of(context: PageContext, described: Described) -> list[object]:
    """Return what each proposal shares with the other entries of its list: a field, or a format under one heading."""
    edges = described.rows[:, _EDGES].tolist()
    return [
        (field.name, own[0])
        if field
        else span and (context.layout.formats.at(span[0].start, span[0].end), span[0].cues[Cue.HEADING], *own)
        for span, field, own in zip(described.spans, described.fields, edges, strict=True)
    ]


def extents_of(proposals: list[Proposal], described: Described) -> list[list[tuple[object, int, int]]]:
    """Return the stretches of text and of fields that each proposal takes up."""
    extents = []
    for proposal, span, field in zip(proposals, described.spans, described.fields, strict=True):
        own: list[tuple[object, int, int]] = [(None, span[1].start, span[1].end)] if span else []
        if field and (at := field.value.text.find(proposal.text)) >= 0:
            own.append((id(field), at, at + len(proposal.text)))
        extents.append(own)
    return extents


def distinct_entries(ranked: list[int], extents: list[list[tuple[object, int, int]]]) -> list[int]:
    """Return the entries without those that overlap a better one."""
    kept: list[int] = []
    taken: dict[object, set[int]] = defaultdict(set)
    for at in ranked:
        if all(taken[holder].isdisjoint(range(start, end)) for holder, start, end in extents[at]):
            kept.append(at)
            for holder, start, end in extents[at]:
                taken[holder].update(range(start, end))
    return kept


def _adjustments(slot: Slot, described: Described, at: int, adjust: Adjuster) -> list[Reason]:
    """Markup has no place on the page, so no adjustment applies to a value that it states."""
    span = described.spans[at]
    if span is None or described.is_from_markup[at]:
        return []
    return adjust(Candidate(span[1], span[0].block, slot.type))


def _claim(
    context: PageContext, slot: Slot, proposal: Proposal, described: Described, at: int, why: Reasons, weight: float
) -> Claim:
    span, field = described.spans[at], described.fields[at]
    value, evidence = (
        _value(slot, proposal, span and span[1], field is not None),
        _evidence(context, proposal, described, at),
    )
    places = len({place.block for place, _ in proposal.spans}), len(proposal.fields)
    form = _format(context, slot, described, at)
    return Claim(slot.owner, slot.name, value, why, round(weight, 3), evidence, None, form, None, *places)


def _value(slot: Slot, proposal: Proposal, shown: Found | None, is_stated: bool) -> Any:
    """Return the best spelling of a value: a name as it was recognised, and anything else as the markup has it."""
    if slot.type == "person_name" and proposal.written:
        return proposal.written.value if len(proposal.written.value) <= len(proposal.text) else proposal.found.value
    if slot.type == "money" and proposal.written and proposal.written.evidence.field:
        return proposal.written.value  # a template reads the currency too, which is in a field of its own
    return shown.value if shown and not is_stated else proposal.found.value


def _evidence(context: PageContext, proposal: Proposal, described: Described, at: int) -> Evidence:
    span, field = described.spans[at], described.fields[at]
    if span and not described.is_from_markup[at]:
        return context.evidence(span[1], span[0].block)
    if field:
        return Evidence(field.value.text, field=field.name)
    assert proposal.written
    return proposal.written.evidence


def _format(context: PageContext, slot: Slot, described: Described, at: int) -> int:
    """Return a hash of where the value stands, which is the same on the pages of one template."""
    if (span := described.spans[at]) is None:
        return crc32(field.name.encode(errors="replace")) if (field := described.fields[at]) else 0
    return survey_of(context).format_at(span[0].start, span[0].end, is_ranked=not slot.rules.many)
