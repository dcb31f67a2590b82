"""A trained model votes beside the cases: it adds to, or takes from, the score that they gave each role and class."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from ontocrawl.agents.classify.features import CONCEPT_GROUPS, Features, concept_terms, list_entries, page_features
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.reasons import Reason, ReasonKind, note
from ontocrawl.agents.results import CLASS_SLOT, CONVINCING, Claim, Evidence, ModelScores, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.models.classifier import PageModel, probabilities

#: The name that stands in the place of a case's, where only a model gives the verdict.
MODEL = "model"
#: Below this score, not even the rest of its site could make a model's verdict stand.
LEAST_SCORE = -1.0
#: The weight of a model's certain word on a thing's exact class.
CERTAIN_CLASS = 8.0

VerdictKind = tuple[Role, str | None]


@lru_cache(maxsize=64)
def kind_of(domain: Domain, role: str, cls: str | None) -> VerdictKind:
    """Return the role and class of an outcome's verdict: cases may give `event` where the labels say `workshop`."""
    given = {case.gives.class_ for case in domain.spec.cases.values() if case.gives.role == role}
    return Role(role), next((name for name in domain.lineage(cls or "") if name in given), cls)


def kinds_of(domain: Domain, model: PageModel) -> list[VerdictKind]:
    """Return `kind_of` for each of a model's outcomes."""
    return [kind_of(domain, outcome.role, outcome.cls) for outcome in model.outcomes]


def case_odds(kinds: Sequence[VerdictKind], verdicts: Sequence[Verdict]) -> list[float]:
    """Return the log odds that the cases give each outcome. Outcomes of one kind share its score."""
    scores = {(verdict.role, verdict.cls): verdict.score for verdict in verdicts}
    return [scores.get(kind, 0.0) - CONVINCING - math.log(kinds.count(kind)) for kind in kinds]


def case_terms(verdicts: Sequence[Verdict]) -> Features:
    """Return, as a model's features, the cases that fired or retracted and the models that have voted."""
    reasons = (reason for verdict in verdicts for reason in verdict.reasons)
    names = (f"{one.name} retracts" if one.kind is ReasonKind.RETRACTION else one.name for one in reasons)
    return {"cases": list(dict.fromkeys(names))}


def voted(context: PageContext, verdicts: list[Verdict]) -> tuple[list[Verdict], ModelScores | None]:
    """Return the verdicts after each of the domain's models has voted, and the last model's scores."""
    if not context.domain.models:
        return verdicts, None
    features, odds = page_features(context), []
    if any(group in model.page.terms for model in context.domain.models for group in CONCEPT_GROUPS):
        features |= concept_terms(context)
    for model in context.domain.models:
        kinds, weighed = kinds_of(context.domain, model), model.page.weigh(features | case_terms(verdicts))
        odds = [a + b for a, b in zip(case_odds(kinds, verdicts), model.page_gains(weighed), strict=True)]
        verdicts = revised(verdicts, kinds, odds, MODEL, weighed.strongest)
    return verdicts, ModelScores(tuple(round(one, 2) for one in odds), list_entries(context.page) if model.site else {})


def revised(
    verdicts: Sequence[Verdict],
    kinds: Sequence[VerdictKind],
    odds: Sequence[float],
    voter: str,
    why: Callable[[int, bool], str],
) -> list[Verdict]:
    """Return the verdicts with the scores that their outcomes' log odds come to, best first.

    `why` explains an outcome's gain or loss. A garbage verdict that outweighs every outcome stays.
    """
    if verdicts and verdicts[0].role is Role.GARBAGE and verdicts[0].score >= CONVINCING + max(odds):
        return list(verdicts)
    found = {(verdict.role, verdict.cls): verdict for verdict in verdicts}
    outcomes: dict[VerdictKind, list[int]] = defaultdict(list)
    for at, kind in enumerate(kinds):
        outcomes[kind].append(at)
    chances = probabilities(odds)
    for kind, own in outcomes.items():
        likeliest = max(own, key=lambda at: odds[at])
        score = round(
            CONVINCING + odds[likeliest] + math.log(sum(math.exp(odds[at] - odds[likeliest]) for at in own)), 2
        )
        if kind in found or score >= LEAST_SCORE:
            before = found.get(kind) or Verdict(*kind, MODEL)
            gain, chance = score - before.score, sum(chances[at] for at in own)
            words = filter(None, (f"{chance:.0%} likely", why(likeliest, gain >= 0)))
            found[kind] = replace(
                before, score=score, reasons=(*before.reasons, Reason(ReasonKind.VOTE, "; ".join(words), gain, voter))
            )
    return sorted(found.values(), key=lambda verdict: -verdict.score)


def exact_class_claims(domain: Domain, scores: ModelScores | None, classes: Sequence[str]) -> list[Claim]:
    """Return the model's claims on the subclass, where its outcomes tell some apart."""
    if scores is None:
        return []
    model, claims = domain.models[-1], []
    kinds, chances = kinds_of(domain, model), probabilities(scores.odds)
    for outcome, kind, chance in zip(model.outcomes, kinds, chances, strict=True):
        if kind[1] in classes and outcome.cls != kind[1] and kind[0] is Role.CONTENT and chance:
            share = chance / sum(other for rival, other in zip(kinds, chances, strict=True) if rival == kind)
            share *= 1 if kinds.count(kind) > 1 else chance
            evidence = Evidence(f"{share:.0%} likely", field="case")
            claims.append(
                Claim(kind[1] or "", CLASS_SLOT, outcome.cls, (note(MODEL),), round(CERTAIN_CLASS * share, 2), evidence)
            )
    return claims
