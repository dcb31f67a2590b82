"""One page read with one domain, with all that came of it and all that nearly did."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from ontocrawl.agents import Reading, Role, Verdict, read
from ontocrawl.agents.classify.subclasses import class_claims
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.documents.structure import DocumentStructure, failed_tests, structure_of
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.results import CLASS_SLOT
from ontocrawl.authoring.case_trials import CaseTrial, try_cases
from ontocrawl.authoring.template_trials import TemplateMiss, misses_of
from ontocrawl.domain import Domain, Slot
from ontocrawl.models.classifier import probabilities
from ontocrawl.page import Page
from ontocrawl.settle.site.whole import HEAD
from ontocrawl.settle.values.choosing import SourcePage, choose, choose_class, entries_of
from ontocrawl.store.structs import Choice, ReadPage
from ontocrawl.values.found import part_of


@dataclass(frozen=True, slots=True)
class SlotTrial:
    """A slot's candidates on one page, and the templates that gave none."""

    slot: Slot
    #: Winners first, with their values as users get them.
    choices: list[Choice]
    #: The templates that gave nothing; only for a slot that has no value, or that was asked about.
    misses: list[TemplateMiss]


@dataclass(frozen=True, slots=True)
class Trial:
    """All that a domain made of one page, and all that it nearly did."""

    verdict: Verdict
    #: What the fired cases add up to, by role and class, best first; only sums above zero.
    scores: dict[tuple[str, str | None], float]
    cases: list[CaseTrial]
    #: The class whose slots were tried: the page's, or else the one that came nearest.
    cls: str | None
    slots: list[SlotTrial]
    structure: DocumentStructure
    #: What keeps the page from being each kind of document.
    documents: dict[str, list[str]]
    #: The slots by which the page lists things, of whatever class.
    listings: list[SlotTrial]
    #: How likely a trained model finds each role and class, best first.
    chances: dict[tuple[str, str | None], float]


def try_page(page: Page, domain: Domain, cls: str | None = None, slot: str | None = None) -> Trial:
    """Read a page with a domain, and report on each case and template.

    `cls` and `slot` narrow the trial to one class's slots, and to one of them.
    """
    reading, context = read(page, domain), PageContext(page, domain)
    extractor = Extractor(context)
    cases = try_cases(context, extractor)
    scores, chances = _scores(cases), _chances(domain, reading)
    if not (cls := cls or _nearest_class(domain, reading.verdict, [*scores, *chances], cases)):
        return Trial(
            reading.verdict, scores, cases, None, [], structure_of(context), try_documents(context), [], chances
        )
    listings = [listing for listing in domain.listings if any(c.slot == listing.name for c in reading.claims)]
    family = dict.fromkeys(own for member in domain.subclasses(cls) for own in domain.slots(member).values())
    claims = [claim for own in [*family, *listings] for claim in extractor.claims(own)]
    claims += [claim for claim in reading.claims if claim.slot == CLASS_SLOT] or class_claims(context, extractor, [cls])
    source = SourcePage(ReadPage(0, 0, page.url, replace(reading, claims=tuple(claims))), HEAD)
    exact = domain.concrete(next((c.value for c in choose_class(domain, cls, [source]) if c.won), cls))
    cases.sort(key=lambda case: (not case.fired, not domain.is_a(exact, case.case.gives.class_ or exact)))
    chosen = choose(domain, exact, [source])
    outcomes = [(own, chosen.get(name, [])) for name, own in domain.slots(exact).items()]
    outcomes += [(listing, entries_of(listing, source)) for listing in listings]
    slots = [
        SlotTrial(
            own,
            [structs.replace(choice, value=_shown(own, choice.value)) for choice in choices],
            misses_of(context, own) if slot or not any(choice.won for choice in choices) else [],
        )
        for own, choices in outcomes
        if slot in (None, own.name)
    ]
    held, listed = [s for s in slots if s.slot not in listings], [s for s in slots if s.slot in listings]
    return Trial(
        reading.verdict, scores, cases, exact, held, structure_of(context), try_documents(context), listed, chances
    )


def _chances(domain: Domain, reading: Reading) -> dict[tuple[str, str | None], float]:
    if not reading.model_scores:
        return {}
    outcomes = [(outcome.role, outcome.cls) for outcome in domain.models[-1].outcomes]
    return dict(
        sorted(zip(outcomes, probabilities(reading.model_scores.odds), strict=False), key=lambda item: -item[1])
    )


def _scores(cases: list[CaseTrial]) -> dict[tuple[str, str | None], float]:
    scores: dict[tuple[str, str | None], float] = defaultdict(float)
    for trial in cases:
        if trial.fired and (role := trial.case.gives.role) and not trial.case.retracts:
            scores[role, trial.case.gives.class_] += trial.gain
    return {kind: score for kind, score in sorted(scores.items(), key=lambda item: -item[1]) if score > 0}


def _nearest_class(
    domain: Domain, verdict: Verdict, kinds: list[tuple[str, str | None]], cases: list[CaseTrial]
) -> str | None:
    if verdict.cls and verdict.role is not Role.LIST:
        return verdict.cls
    scored = [cls for role, cls in kinds if role == Role.CONTENT]
    nearly = [trial.case.gives.class_ for trial in cases if trial.case.gives.role == "content"]
    return next(filter(None, [verdict.cls, *scored, *nearly, *domain.classes]), None)


def _shown(slot: Slot, value: Any) -> Any:
    if not (slot.kind.parts and isinstance(value, dict)):
        return value
    part = slot.rules.take or slot.kind.parts[0]
    return value["start"] if part == "year" and value["start"].startswith("-") else part_of(value, part)


def try_documents(context: PageContext) -> dict[str, list[str]]:
    """Return the tests that failed, for each kind that the page is not known as."""
    if structure_of(context).kind:
        return {}
    failed = {kind: list(failed_tests(context, document)) for kind, document in context.domain.spec.documents.items()}
    return {kind: failures for kind, failures in failed.items() if failures}
