"""Reads one page with one domain. It does no I/O and keeps nothing of the page."""

from dataclasses import replace

from ontocrawl.agents.classify.cases import class_claims, judge
from ontocrawl.agents.classify.voting import LEAST_SCORE, exact_class_claims, voted
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.documents.claims import filled_slots, with_known_kind, with_problems, with_tagged_links
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.links.hints import find_hints
from ontocrawl.agents.links.hubs import hub_of
from ontocrawl.agents.results import CONVINCING, Reading, Role, Verdict
from ontocrawl.agents.site import translations_of
from ontocrawl.agents.slot_selection import listings_for, relations_for
from ontocrawl.domain import Domain
from ontocrawl.page import Page, fingerprint, next_page


def read(page: Page, domain: Domain) -> Reading:
    context = PageContext(page, domain)
    extractor = Extractor(context)
    verdicts, scores = voted(context, judge(context, extractor))
    verdicts = with_known_kind(context, verdicts)
    best = with_problems(context, verdicts.pop(0) if verdicts and verdicts[0].score >= CONVINCING else Verdict())
    presented = [v for v in (best, *verdicts) if v.role in (Role.CONTENT, Role.PART) and domain.is_tended(v.cls)]
    if best.role is Role.GARBAGE and best.case:
        presented = []
    # A page that clearly presents one thing has no use for the slots of its weak rivals.
    lists_documents = best.role is Role.LIST and domain.inherited(best.cls or "", "single_page", False)
    may_be_absorbed = best.score < 2 * CONVINCING or not (lists_documents or best.role in (Role.CONTENT, Role.MESSAGE))
    least = min(best.score / 2, 2 * CONVINCING) if best.case else LEAST_SCORE
    presented = [
        v for v in presented if v.score >= least or (v.role is Role.PART and (may_be_absorbed or v.score >= 1))
    ]
    classes = [cls for cls in dict.fromkeys(verdict.cls for verdict in presented) if cls]
    lists = [verdict for verdict in verdicts if verdict.role is Role.LIST]
    slots = dict.fromkeys([*domain.slots_below(classes), *relations_for(domain, [best, *presented, *lists])])
    slots |= dict.fromkeys(filled_slots(context))
    claims = [claim for slot in slots for claim in extractor.claims(slot)]
    claims += [claim for slot in listings_for(domain, [best, *presented]) for claim in extractor.claims(slot)]
    claims += class_claims(context, extractor, classes) + exact_class_claims(domain, scores, classes)
    following = next_page(page)
    next_url = following.url.partition("#")[0] if following else None
    hints = with_tagged_links(context, best, find_hints(context, best, next_url))
    if best.role is Role.CONTENT and not domain.is_tended(best.cls):
        best = replace(best, role=Role.RECOMMENDATION)
    mark, agent = fingerprint(page), domain.agent_for(best.cls)
    return Reading(
        best,
        page.title,
        tuple(claims),
        hints,
        tuple(verdicts),
        context.is_front,
        mark,
        next_url,
        agent,
        hub_of(page),
        scores,
        translations_of(page),
        tuple(page.limits),
    )
