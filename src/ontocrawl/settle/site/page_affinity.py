"""How strongly a page is tied to a whole, and the verdict that it gets from that."""

from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CONVINCING, LABELLED, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.settle.site.whole import Whole
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address

#: The signs that a page is part of a whole, and what they must add up to.
LINKED_BY_HEAD, LINKED_BY_PART, LINKS_BACK, LOOKS_LIKE_PART, IN_ITS_FOLDER, SAME_EDITION = 2, 1.5, 1, 1.5, 1, 3
ENOUGH = 2.0


def bond_of(page: ReadPage, options: list[Verdict], whole: Whole) -> float:
    """Return how strongly a page is tied to a whole; 0 if it can't be a part of it."""
    if whole.domain.inherited(whole.cls, "single_page", False):
        return 0.0
    own, marks = address(page.url), whole.marks_of(page)
    if not (own in whole.reach or whole.owns_folder) or (page.reading.front and own not in whole.head.links):
        return 0.0
    return (
        (LINKED_BY_HEAD if own in whole.head.links else LINKED_BY_PART * (own in whole.reach))
        + LINKS_BACK * (whole.address in page.links)
        + LOOKS_LIKE_PART * any(v.role is Role.PART and v.cls == whole.cls and v.score >= 1 for v in options)
        + IN_ITS_FOLDER * whole.owns_folder
        + SAME_EDITION * bool(marks & whole.marks_of(whole.head))
    )


def absorbs(domain: Domain, cls: str, verdict: Verdict) -> bool:
    """Return whether a thing of a class takes a page with that verdict as its part."""
    absorbed: tuple[str, ...] = domain.inherited(cls, "absorbs", ())
    if verdict.role is Role.LIST:
        absorbed += domain.inherited(cls, "absorbs_lists", ())
    return any(domain.is_a(verdict.cls, other) for other in absorbed)


def as_part(whole: Whole, own: Verdict, because: str) -> Verdict:
    return Verdict(Role.PART, whole.cls, own.case, own.score, (note(f"{because} {whole.head.url}"), *own.reasons))


def as_orphan(options: list[Verdict]) -> Verdict:
    if options and options[0].case == LABELLED:
        return options[0]
    if options and options[0].role is Role.PART and options[0].score >= CONVINCING:
        reason = note(f"looks like a further page of a {options[0].cls}, but no page presents one near it")
        return Verdict(reasons=(reason,))
    return Verdict()
