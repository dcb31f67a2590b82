"""Names where they stand in a page."""

from collections.abc import Collection, Iterable
from hashlib import sha256
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from ontocrawl.late import late_compile
from ontocrawl.layout import after_bullet
from ontocrawl.lists.examples.phrases import stripped
from ontocrawl.page import Page, Span
from ontocrawl.values import fold, key

#: So many rejected entries, or half of a list, discredit one that has no more known ones.
DISCREDITING = 2
#: The marks between a name and what is said of it.
SET_OFF = frozenset(":-–—(|")

_BRACKETED = late_compile(r"\([^()]+\)|\[[^\[\]]+\]")


class ListedName(NamedTuple):
    """A name, where it stands in a page, and its link."""

    name: str
    start: int
    end: int
    link: str | None = None


def entry_at(page: Page, span: Span, link: str | None) -> ListedName:
    """Return the name in a span, without its bullet or number and the punctuation around it."""
    start = max(span[0], after_bullet(page.block_at(span[0])))
    start, end = stripped(page.text, start, span[1]) if start < span[1] else span
    if _BRACKETED.fullmatch(page.text, start, end):
        start, end = start + 1, end - 1
    return ListedName(page.text[start:end].replace("\n", " "), start, end, link)


class NameSet:
    """Names, and where they occur as whole words, whatever their case, accents and punctuation."""

    def __init__(self, names: Iterable[str]) -> None:
        forms = {form for name in names for form in (key(name), fold(name).strip()) if form}
        self.keys = frozenset(map(key, forms))
        self._automaton = AhoCorasick(sorted(forms))

    def __contains__(self, name: str) -> bool:
        return key(name) in self.keys

    def places(self, text: str) -> list[Span]:
        """Return the names' occurrences in order. Of two that overlap, the earlier or longer stands."""
        folded, kept = f" {fold(text)} ", list[Span]()
        matches = self._automaton.find_matches_as_indexes(folded, overlapping=True)
        for _, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
            is_whole = folded[start - 1] == folded[end] == " " or folded[start] > "\u2e7f"
            if is_whole and not (kept and start - 1 < kept[-1][1]):
                kept.append((start - 1, end - 1))
        return kept

    def among(self, entries: Iterable[ListedName]) -> list[str]:
        return list({key(entry.name): entry.name for entry in entries if entry.name in self}.values())


class RejectedNames(NameSet):
    """Names that are known to be wrong. Of a forgotten one, only its `mark_of` is kept."""

    def __init__(self, names: Iterable[str] = (), marks: Iterable[str] = ()) -> None:
        super().__init__(names)
        self.marks = set(marks)

    def __contains__(self, name: str) -> bool:
        return super().__contains__(name) or (bool(self.marks) and mark_of(name) in self.marks)


def mark_of(name: str) -> str:
    return sha256(key(name).encode(errors="replace")).hexdigest()[:16]


def is_discredited(entries: Collection[ListedName], rejected: NameSet, known: int = 0) -> bool:
    return len(rejected.among(entries)) >= max(min(DISCREDITING, len(entries) / 2), known)
