"""The names in the lists that have a certain caption."""

from collections.abc import Collection
from typing import NamedTuple

from ontocrawl.agents.learned.best_list import best_list, unnumbered
from ontocrawl.agents.learned.caption_score import stands_alone
from ontocrawl.agents.learned.captions import Caption, CaptionPlace, captions_of, head_nouns
from ontocrawl.agents.learned.entries import ListedName, NameSet, entry_at, is_discredited
from ontocrawl.agents.learned.kinds import TOLD_BY_LOOK, could_name, is_a, is_cited
from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.layout.records import Cues, RecordHead
from ontocrawl.page import IMPLIED_HEADING, Block, Page, Span
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import Found, Scan, key
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: The share of a list's entries that must be more than a heading which any page might have.
PROPER = 0.55

_DRESSED = late_compile(r"(?:[A-Z][a-z]+ #?\d\d?[:.] )?(.+?)(?: ?[(\[][^()\[\]]*(?:19|20)\d\d[^()\[\]]*[)\]])?")
_GOES_ON = late_compile(r" [^\W\d_]")


class CaptionedList(NamedTuple):
    """The names under a caption."""

    caption: Caption
    entries: list[ListedName]
    #: Whether it needs no other evidence.
    is_sure: bool


class Wanted(NamedTuple):
    """What the known values are like."""

    kind: str
    #: Whether they stand in references to literature.
    cited: bool = False


def lists_called(page: Page, words: Collection[str], wanted: Wanted, rejected: NameSet) -> list[CaptionedList]:
    """Return the lists with one of some captions. The page's own name counts only if no part of it has one."""
    captions = {caption.scope: caption for caption in captions_of(page) if caption.word in words}
    found: list[CaptionedList] = []
    for (start, end), caption in sorted(
        captions.items(), key=lambda pair: pair[1].place in (CaptionPlace.NAME, CaptionPlace.TITLE)
    ):
        overlapping = [other for other in found if start < other.caption.scope[1] and other.caption.scope[0] < end]
        if not overlapping and (entries := _names_under(page, caption, wanted)):
            # Where the entries look like the wanted names, that bears the caption out.
            is_sure = wanted.kind in TOLD_BY_LOOK or stands_alone(page, caption)
            found.append(CaptionedList(caption, entries, is_sure))
    return [called for called in found if not is_discredited(called.entries, rejected)]


class _CaptionCues(Cues):
    """A caption's own line opens the list. Headings that any page might have are no titles."""

    def __init__(self, page: Page, caption: Caption) -> None:
        super().__init__(Scan(page))
        self._caption = caption

    def is_label(self, line: Block) -> bool:
        return bool(line.level) and (self.opens_list(line) or _is_furniture(line.text, self._caption.word))

    def opens_list(self, line: Block) -> bool:
        return line.end + 1 == self._caption.scope[0] or key(line.text).endswith(self._caption.word)


def _names_under(page: Page, caption: Caption, wanted: Wanted) -> list[ListedName]:
    """Return the heads of the records under a caption; failing those, the names in its best ranked list."""
    layout, cues = layout_of(page), _CaptionCues(page, caption)
    heads: list[RecordHead] = []
    if wanted.kind == "person_name":
        heads = layout.records.people(layout.sections.lines(caption.scope), cues)
    elif wanted.kind == "title" and not wanted.cited:
        heads = layout.records.titles(layout.sections.lines(caption.scope), cues)
    entries = [entry_at(page, (head.start, head.end), _link_on(cues.scan, head)) for head in heads]
    entries = _proper(page, entries, caption) if wanted.kind == "title" else entries
    found = layout.records.around([(entry.start, entry.end) for entry in entries]).records if entries else ()
    if len(entries) > 1 and not _are_cited(page, [record[:2] for record in found]):
        return entries
    entries, records = best_list(page, caption.scope, wanted.kind)
    if wanted.kind in TOLD_BY_LOOK:
        return entries
    return [] if _are_cited(page, records) and not wanted.cited else _proper(page, entries, caption)


def _are_cited(page: Page, records: list[Span]) -> bool:
    return 2 * sum(is_cited(page, record) for record in records) > len(records)


def _link_on(scan: Scan, head: RecordHead) -> str | None:
    link = scan.link_over(Found(head.start, head.end, head.value))
    return link.url if link and link.url.startswith("http") and "#" not in link.url else None


def _proper(page: Page, entries: list[ListedName], caption: Caption) -> list[ListedName]:
    """Return the names without their numbers and years, or none if the list is of people or a text's parts."""
    entries = [entry for entry in entries if not _is_in_another_list(page, entry, caption)]
    bare = (_bare(page, entry) for entry in entries)
    named = (entry for entry in bare if could_name("title", entry.name) and not _is_furniture(entry.name, caption.word))
    kept = list({unnumbered(entry.name, "title"): entry for entry in named}.values())
    people = sum(is_a("person_name", entry.name.partition(",")[0]) for entry in kept)
    return kept if len(kept) >= max(PROPER * len(entries), 2) and 2 * people <= len(kept) else []


def _bare(page: Page, entry: ListedName) -> ListedName:
    """Return a name without its number and years, and with the rest of a heading that mere markup has cut."""
    line = page.block_at(entry.start)
    if line.is_declared_heading and _GOES_ON.match(page.text, entry.end, line.end):
        entry = entry_at(page, (entry.start, line.end), entry.link)
    found = _DRESSED.fullmatch(entry.name)
    if not found or found[1] == entry.name:
        return entry
    return entry_at(page, (entry.start + found.start(1), entry.start + found.end(1)), entry.link)


def _is_furniture(name: str, caption_word: str) -> bool:
    """Return whether a name has only words that the headings of any page might have."""
    words = set(key(name).split()) - FUNCTION_WORDS - {caption_word, caption_word.removesuffix("s")}
    return words - word_set(__package__, "other_lists") <= word_set(__package__, "document_parts")


def _is_in_another_list(page: Page, entry: ListedName, caption: Caption) -> bool:
    """Return whether a heading such as "Sponsors" stands between the caption and the entry."""
    heading = layout_of(page).sections.heading_above(page.block_at(entry.start))
    if heading is None or heading.start < caption.scope[0] or heading.level >= IMPLIED_HEADING:
        return False
    words = head_nouns(heading.text)
    return caption.word not in words and not word_set(__package__, "other_lists").isdisjoint(words)
