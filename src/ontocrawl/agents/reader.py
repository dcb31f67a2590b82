"""Reads one page with one domain. It does no I/O and keeps nothing of the page."""

from dataclasses import replace

from ontocrawl.agents.classify.cases import judge
from ontocrawl.agents.classify.subclasses import class_claims
from ontocrawl.agents.classify.voting import exact_class_claims, voted
from ontocrawl.agents.context import PRINTED, PageContext
from ontocrawl.agents.documents.claims import filled_slots, with_known_kind, with_problems, with_tagged_links
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.links.hints import find_hints, with_row_links
from ontocrawl.agents.links.hubs import hub_of
from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CONVINCING, ListedThing, Reading, Role, Verdict
from ontocrawl.agents.site import translations_of
from ontocrawl.agents.slot_selection import CLEAR, extended_listings, listings_to_read, presented_by, relations_for
from ontocrawl.agents.taught.templates import taught_rows, with_taught_verdict
from ontocrawl.domain import Domain
from ontocrawl.page import Page, fingerprint, next_page


def read(page: Page, domain: Domain) -> Reading:
    """Classify a page, fill the slots of what it presents or lists, and score its links."""
    context = PageContext(page, domain)
    extractor = Extractor(context)
    verdicts, scores = voted(context, with_taught_verdict(context, judge(context, extractor)))
    verdicts = with_known_kind(context, verdicts)
    best = with_problems(context, verdicts.pop(0) if verdicts and verdicts[0].score >= CONVINCING else Verdict())
    rows: tuple[ListedThing, ...] = ()
    if listing := _listing(context, extractor, best):
        (best, rows), verdicts = listing, []
    presented = presented_by(domain, best, verdicts)
    classes = [cls for cls in dict.fromkeys(verdict.cls for verdict in presented) if cls]
    lists = [verdict for verdict in verdicts if verdict.role is Role.LIST]
    slots = dict.fromkeys([*domain.slots_below(classes), *relations_for(domain, [best, *presented, *lists])])
    slots |= dict.fromkeys(filled_slots(context))
    claims = [claim for slot in slots for claim in extractor.claims(slot)]
    listings = listings_to_read(domain, best, presented, page.format)
    claims += [claim for slot in listings for claim in extractor.claims(slot)]
    claims += class_claims(context, extractor, classes) + exact_class_claims(domain, scores, classes)
    is_searched_again = page.format not in PRINTED and any(slot in listings for slot in extended_listings(domain))
    following = next_page(page)
    next_url = following.url.partition("#")[0] if following else None
    hints = with_tagged_links(context, best, with_row_links(find_hints(context, best, next_url), best, rows))
    if best.role is Role.CONTENT and not domain.is_tended(best.cls):
        best = replace(best, role=Role.RECOMMENDATION)
    context.clear()
    return Reading(
        verdict=best,
        title=page.title,
        claims=tuple(claims),
        hints=hints,
        rivals=tuple(verdicts),
        front=context.is_front,
        fingerprint=fingerprint(page),
        next_url=next_url,
        agent=domain.agent_for(best.cls),
        hub=hub_of(page),
        model_scores=scores,
        translations=translations_of(page),
        limits=tuple(page.limits),
        rows=rows,
        also_rans=tuple(extractor.also_rans) if best.role is Role.CONTENT else (),
        text=page.text if is_searched_again else "",
    )


def _may_list(domain: Domain, cls: str, best: Verdict) -> bool:
    """Return whether a page may list things of a class. Where cases say which pages do, only those."""
    has_cases = any(case.gives.role == "list" and case.gives.class_ == cls for case in domain.spec.cases.values())
    return domain.is_tended(cls) and (not has_cases or (best.role, best.cls) == (Role.LIST, cls))


def _listing(
    context: PageContext, extractor: Extractor, best: Verdict
) -> tuple[Verdict, tuple[ListedThing, ...]] | None:
    """Return the verdict and the rows of a page that lists things, for the class that it says most about.

    A `best` verdict that written cases give stands, unless the page has a taught template of records.
    """
    domain = context.domain
    taught = [cls for cls in dict.fromkeys(one.cls for one in domain.templates) if taught_rows(context, cls)]
    classes = taught or [name for name, cls in domain.classes.items() if cls.rows and _may_list(domain, name, best)]
    if not classes or (best.case and not taught and not any(domain.is_a(best.cls, cls) for cls in classes)):
        return None
    from ontocrawl.agents.listings import read_listing  # late, since it brings in the word vectors

    listed = best.cls if best.role is Role.LIST else None
    found = {cls: read_listing(context, extractor, cls, is_vouched=cls == listed) for cls in classes}
    cls = max(found, key=lambda cls: sum(len(row.claims) for row in found[cls]))
    reasons = (note(f"has {len(found[cls])} rows that fill the slots of {cls}"),)
    return (Verdict(Role.LIST, cls, f"rows of {cls}", CLEAR, reasons), tuple(found[cls])) if found[cls] else None
