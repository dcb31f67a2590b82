"""The names in the lists that have a certain caption."""

import re
from collections.abc import Collection
from typing import NamedTuple

from ontocrawl.agents.learned.best_list import best_list, unnumbered
from ontocrawl.agents.learned.captions import Caption, captions_of
from ontocrawl.agents.learned.entries import ListedName, NameSet, entry_at, is_discredited
from ontocrawl.agents.learned.kinds import TOLD_BY_LOOK, could_name, is_a
from ontocrawl.agents.learned.outline import described_heads, is_cited, is_description, is_furniture, is_in_another_list
from ontocrawl.agents.learned.standing import stands_alone
from ontocrawl.page import IMPLIED_HEADING, Page

#: The share of a list's entries that must be more than a heading which any page might have.
PROPER = 0.55

_DRESSED = re.compile(r"(?:[A-Z][a-z]+ #?\d\d?[:.] )?(.+?)(?: ?[(\[][^()\[\]]*(?:19|20)\d\d[^()\[\]]*[)\]])?")
_GOES_ON = re.compile(r" [^\W\d_]")


class CaptionedList(NamedTuple):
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
    """A page's own name counts only if none of its parts has the caption and a list."""
    captions = {caption.scope: caption for caption in captions_of(page) if caption.word in words}
    found: list[CaptionedList] = []
    for (start, end), caption in sorted(captions.items(), key=lambda pair: pair[1].place in ("name", "title")):
        overlapping = [other for other in found if start < other.caption.scope[1] and other.caption.scope[0] < end]
        if not overlapping and (entries := _names_under(page, caption, wanted)):
            # Where the entries look like the wanted names, that bears the caption out.
            is_sure = wanted.kind in TOLD_BY_LOOK or stands_alone(page, caption)
            found.append(CaptionedList(caption, entries, is_sure))
    return [called for called in found if not is_discredited(called.entries, rejected)]


def _names_under(page: Page, caption: Caption, wanted: Wanted) -> list[ListedName]:
    """The best list, unless it only gives details of the things that the headings above it name."""
    entries, records = best_list(page, caption.scope, wanted.kind)
    if wanted.kind in TOLD_BY_LOOK:
        return entries
    if 2 * sum(is_cited(page, record) for record in records) > len(records):
        if wanted.cited:
            return _proper(page, entries, caption)
        entries = []
    if 2 * sum(is_description(page.text[record[0] : record[1]]) for record in records) <= len(records) or not entries:
        groups = (_proper(page, heads, caption) for heads in described_heads(page, caption.scope))
        above = next((heads for heads in groups if heads), None)
        if above and (not entries or _are_details(entries, above)):
            return above
    return _proper(page, entries, caption)


def _are_details(entries: list[ListedName], heads: list[ListedName]) -> bool:
    """Whether the entries stand under the headings, and are not those headings."""
    return heads[0].start < entries[0].start and not any(
        a.start < b.end and b.start < a.end for a in heads for b in entries[:2]
    )


def _proper(page: Page, entries: list[ListedName], caption: Caption) -> list[ListedName]:
    """The names without their numbers and years. There are none if the list is of people, or of a text's parts."""
    entries = [entry for entry in entries if not is_in_another_list(page, entry, caption)]
    bare = (_bare(page, entry) for entry in entries)
    named = (entry for entry in bare if could_name("title", entry.name) and not is_furniture(entry.name, caption.word))
    kept = list({unnumbered(entry.name, "title"): entry for entry in named}.values())
    people = sum(is_a("person_name", entry.name.partition(",")[0]) for entry in kept)
    return kept if len(kept) >= max(PROPER * len(entries), 2) and 2 * people <= len(kept) else []


def _bare(page: Page, entry: ListedName) -> ListedName:
    """Without its number and years; and with the rest of its heading, if mere markup has cut that in two."""
    line = page.block_at(entry.start)
    if 0 < line.level < IMPLIED_HEADING and _GOES_ON.match(page.text, entry.end, line.end):
        entry = entry_at(page, (entry.start, line.end), entry.link)
    found = _DRESSED.fullmatch(entry.name)
    if not found or found[1] == entry.name:
        return entry
    return entry_at(page, (entry.start + found.start(1), entry.start + found.end(1)), entry.link)
