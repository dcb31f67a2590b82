"""Join the pages of one host into wholes, and give each page its final verdict.

Copies of a page count once, and a document that runs over several pages stays together.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ontocrawl.agents import site
from ontocrawl.agents.reasons import Reason, ReasonKind, note
from ontocrawl.agents.results import CONVINCING, LABELLED, Role, Verdict
from ontocrawl.domain import Domain
from ontocrawl.page import duplicate_bucket, near_duplicates
from ontocrawl.settle.site.cotraining import options_of, verdicts_on
from ontocrawl.settle.site.entry_pages import introduce
from ontocrawl.settle.site.page_affinity import ENOUGH, absorbs, as_orphan, as_part, bond_of
from ontocrawl.settle.site.relations import Relations
from ontocrawl.settle.site.sameness import contradicts, is_of_other_edition, is_same_thing
from ontocrawl.settle.site.whole import HEAD, LEFT_OVER, PART, RESTATED, UNLINKED, Contribution, Whole, digest
from ontocrawl.store.structs import ReadPage
from ontocrawl.urls import address

#: No claim of a page that belongs to another edition can win.
OTHER_EDITION = -50.0
#: A page with this score as a part is one, whatever it seems to present.
CLEAR_PART = 3.5
#: A page is compared with at most this many wholes that don't link to it.
MOST_RIVALS = 20


class Context(NamedTuple):
    """What the other shards of a host tell one shard."""

    #: The index pages of the folders above it, and the lists that link to its pages, cut down to what bears on it.
    pages: Sequence[ReadPage] = ()
    #: The ids of those that only link to its pages.
    linking: Collection[int] = ()
    #: What their pages add to its wholes.
    contributions: Sequence[Contribution] = ()


NO_CONTEXT = Context()


class Site:
    """The pages of a host, or of one shard of it, joined into wholes and with their final verdicts.

    The pages of the `context` have a say in that, but get no verdicts, and their wholes are not among `wholes`.
    """

    def __init__(
        self, pages: list[ReadPage], domain: Domain, site_learning: bool = True, context: Context = NO_CONTEXT
    ) -> None:
        self.domain = domain
        self.wholes: list[Whole] = []
        self.foreign_wholes: list[Whole] = []
        self.verdicts: dict[ReadPage, Verdict] = {}
        self.whole_of: dict[ReadPage, Whole] = {}
        #: For a later page of a list or message, its first.
        self.first_page: dict[ReadPage, ReadPage] = {}
        #: The addresses of the parts that are about another edition than their wholes.
        self.other_editions: set[str] = set()
        self._keys: set[str] = set()
        self._owners: dict[str, list[Whole]] = defaultdict(list)
        self._linking: dict[str, dict[Whole, None]] = defaultdict(dict)
        copies = {copy: first for copy, first in originals_of(pages).items() if copy.reading.verdict.case != LABELLED}
        pages = [*(page for page in pages if page not in copies), *context.pages]
        #: The verdicts that each page could get, best first. Those of the context were weighed in their own shards.
        self.options = options_of(pages, domain, site_learning) | {page: verdicts_on(page) for page in context.pages}
        self._previous = previous_pages(pages)
        pages.sort(key=self._precedence)
        loose = [page for page in pages if not self._place(page)]
        for _ in range(2):  # the second round finds the parts that only other parts link to
            loose = [page for page in loose if not self._attach(page)]
        for page in loose:
            self.verdicts[page] = as_orphan(self.options[page])
        for page in pages:
            self._continue(page)
        for copy, original in copies.items():
            self._add_copy(copy, original)
        introduce(pages, self.wholes, domain)
        relations = Relations(domain, self.wholes, self.whole_of, self._around)
        for page in pages:
            if page.url_id not in context.linking:  # of such a list, only some entries are known
                relations.fill(page, self.verdicts[page])
        self._receive(context)
        relations.fill_from_pages()
        for page in context.pages:
            del self.verdicts[page]
        self.foreign_wholes = [whole for whole in self.wholes if whole.head not in self.verdicts]
        self.wholes = [whole for whole in self.wholes if whole.head in self.verdicts]

    def _receive(self, context: Context) -> None:
        """Add what other shards contribute to the wholes, in the place of the cut-down pages that have joined them."""
        for whole in {self.whole_of[page] for page in context.pages if page in self.whole_of}:
            whole.drop_parts({page for page in context.pages if self.whole_of.get(page) is whole})
        by_key = {whole.key: whole for whole in self.wholes} if context.contributions else {}
        for contribution in context.contributions:
            if contribution.key in by_key:
                by_key[contribution.key].receive(contribution)
                if contribution.standing == OTHER_EDITION:
                    self.other_editions.add(address(contribution.page.url))

    def _precedence(self, page: ReadPage) -> tuple[object, ...]:
        """Return a sort key by which pages that may own others come before those others."""
        best = self.options[page][0] if self.options[page] else Verdict()
        depth = site.folder_of(page.url).count("/")
        return (
            page in self._previous,
            depth,
            not site.is_index(page.url),
            self.domain.restates(best.case),
            -best.score,
            page.url,
        )

    def _around(self, page: ReadPage) -> Iterator[Whole]:
        """Return the wholes that the page could belong to: those that link to it or own a folder above it, nearest
        first.
        """
        folder = site.folder_of(page.url)
        above = [folder[: at + 1] for at, char in enumerate(folder) if char == "/"]
        near = {whole: None for path in above for whole in self._owners.get(path, ())[:MOST_RIVALS]}
        near |= {whole: None for whole in self._linking.get(address(page.url), ()) if folder.startswith(whole.folder)}
        return iter(sorted(near, key=lambda whole: -len(whole.folder)))

    def _place(self, page: ReadPage) -> bool:
        """Place a page by the first verdict that the wholes around it let stand. Return False if it may be a part."""
        for verdict in self.options[page]:
            if verdict.score < CONVINCING or verdict.role is Role.PART:
                return False
            if verdict.role is not Role.GARBAGE and verdict.case != LABELLED and self._is_absorbed(page, verdict):
                continue
            if verdict.role is not Role.CONTENT or not verdict.cls:
                self.verdicts[page] = verdict
                return True
            is_inner = self.domain.restates(verdict.case) and not page.reading.front
            rival = Whole(self.domain, verdict.cls, page, verdict.score, is_inner)
            rival.add(page, HEAD)
            whole = self._same_as(rival)
            if whole is None:
                if rival.key in self._keys:  # x.php and x.html may present two things
                    rival.key = digest(page.url, rival.cls, "apart")
                self._keys.add(rival.key)
                self.wholes.append(rival)
                if not self.domain.inherited(rival.cls, "single_page", False):
                    self._owners[rival.folder].insert(
                        0 if rival.owns_folder else len(self._owners[rival.folder]), rival
                    )
                self._record(page, rival, verdict)
                return True
            is_restated = self.domain.restates(verdict.case) or verdict.case == LABELLED
            if is_restated or (page.reading.front and rival.folder != whole.folder):
                self._join(page, whole, verdict, RESTATED)
                return True
            if (
                not any(v.score >= CONVINCING and v.cls != verdict.cls for v in self.options[page])
                or page in self._previous
            ):
                self._join(page, whole, as_part(whole, verdict, "presents the same thing as"), PART)
                return True
        return False

    def _same_as(self, rival: Whole) -> Whole | None:
        before = self.whole_of.get(self._previous.get(rival.head, rival.head))
        if before and before.cls == rival.cls and is_same_thing(before, rival, continues=True):
            return before
        if self.domain.inherited(rival.cls, "single_page", False):
            return None
        options = self.options[rival.head]
        is_part = any(v.role is Role.PART and v.cls == rival.cls and v.score >= CLEAR_PART for v in options)
        for whole in (whole for whole in self._around(rival.head) if whole.cls == rival.cls):
            if (is_part and whole.owns_folder and not whole.marks_of(rival.head)) or is_same_thing(whole, rival):
                return whole
        return None

    def _is_absorbed(self, page: ReadPage, verdict: Verdict) -> bool:
        options = self.options[page]
        whole = next((whole for whole in self._around(page) if bond_of(page, options, whole) >= ENOUGH), None)
        if whole is None or page.reading.front or not (whole.owns_folder or whole.score >= 2 * CONVINCING):
            return False
        return absorbs(self.domain, whole.cls, verdict)

    def _attach(self, page: ReadPage) -> bool:
        bonds = [(bond_of(page, self.options[page], whole), whole) for whole in self._around(page)]
        if (label := page.reading.verdict).case == LABELLED:
            bonds = [(max(bond, ENOUGH), whole) for bond, whole in bonds if whole.cls == label.cls]
        strong = [(whole.owns_folder * len(whole.folder), bond, whole) for bond, whole in bonds if bond >= ENOUGH]
        if not strong or not page.reading.is_read:
            return False
        deepest = max(depth for depth, _, _ in strong)
        whole = max((s for s in strong if len(s[2].folder) >= deepest), key=lambda s: s[1])[2]
        own = next((v for v in self.options[page] if v.role is Role.PART and v.cls == whole.cls), Verdict())
        if not (page.reading.front and site.folder_of(page.url) == whole.folder and not whole.owns_folder):
            self._join(page, whole, as_part(whole, own, "belongs with"), PART)
            return True
        # A site's front is no part of one of its pages. It presents the thing that they restate, or nothing.
        if self.domain.restates(self.verdicts[whole.head].case):
            reasons = (note(f"is the front of the site of {whole.head.url}"),)
            self._join(page, whole, Verdict(Role.CONTENT, whole.cls, None, 0.0, reasons), HEAD)
        return page in self.verdicts

    def _join(self, page: ReadPage, whole: Whole, verdict: Verdict, standing: float) -> None:
        if is_of_other_edition(whole, page):
            standing = OTHER_EDITION
            self.other_editions.add(address(page.url))
        elif address(page.url) not in whole.reach:
            is_left_over = len(whole.head.links) > 1 and contradicts(whole, page)
            # Where nothing links to anything, as among mails, a page loses nothing by it.
            standing = LEFT_OVER if is_left_over else UNLINKED if whole.head.links or standing == PART else HEAD
        whole.add(page, standing)
        self._record(page, whole, verdict)

    def _record(self, page: ReadPage, whole: Whole, verdict: Verdict) -> None:
        self.verdicts[page], self.whole_of[page] = verdict, whole
        for target in page.links:
            self._linking[target][whole] = None

    def _continue(self, page: ReadPage) -> None:
        """Give the later pages of a document to its first."""
        first, own = first_of(page, self._previous), self.verdicts[page]
        verdict = self.verdicts[first]
        if first is page or page in self.whole_of or (own.case and (own.role, own.cls) != (verdict.role, verdict.cls)):
            return
        if whole := self.whole_of.get(first):
            self._join(page, whole, as_part(whole, own, "continues"), PART)
        elif verdict.role is Role.LIST:
            self.verdicts[page] = replace(verdict, reasons=(note(f"continues {first.url}"), *own.reasons))
            self.first_page[page] = self.first_page[first] = first

    def _add_copy(self, copy: ReadPage, original: ReadPage) -> None:
        self.verdicts[copy] = replace(self.verdicts[original], reasons=(Reason(ReasonKind.COPY, name=original.url),))
        if whole := self.whole_of.get(original):
            self.whole_of[copy] = whole
            whole.pages.append(copy)
        else:
            self.first_page[copy] = self.first_page.get(original, original)


def previous_pages(pages: list[ReadPage]) -> dict[ReadPage, ReadPage]:
    by_address = {address(page.url): page for page in pages}
    following = ((by_address.get(address(page.reading.next_url or "")), page) for page in pages)
    return {
        later: page for later, page in following if later and later is not page and site.continues(page.url, later.url)
    }


def first_of(page: ReadPage, previous: dict[ReadPage, ReadPage]) -> ReadPage:
    """Return the first page of a paginated document. In a ring of pages, it is the one after this."""
    seen = {page}
    while (earlier := previous.get(page)) and earlier not in seen:
        seen.add(page := earlier)
    return page


def originals_of(pages: list[ReadPage]) -> dict[ReadPage, ReadPage]:
    """Map each copy to its original: the front page among them, or else the one with the shortest URL."""
    buckets: dict[tuple[int, int], list[ReadPage]] = defaultdict(list)
    copies = {}
    for page in sorted(pages, key=lambda page: (page.gone, not page.reading.front, len(page.url), page.url)):
        if not (mark := page.reading.fingerprint):
            continue
        bucket = buckets[duplicate_bucket(mark)]
        if original := next((other for other in bucket if near_duplicates(mark, other.reading.fingerprint)), None):
            copies[page] = original
        else:
            bucket.append(page)
    return copies
