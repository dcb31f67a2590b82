"""The candidates of a template that has the key `learned`."""

from collections.abc import Iterator
from functools import lru_cache

from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.learned.colisted import colisted_names
from ontocrawl.agents.learned.entries import ListedName, NameSet, RejectedNames
from ontocrawl.agents.learned.lists_by_caption import Wanted, lists_called
from ontocrawl.agents.learned.token_rules import TokenRules, own_text
from ontocrawl.domain import Slot
from ontocrawl.domain.learned import Learned
from ontocrawl.domain.schema import Template
from ontocrawl.models.rules import EdgeRule, Tagger
from ontocrawl.page import Page
from ontocrawl.values import Found, key


def learned_candidates(context: PageContext, slot: Slot, template: Template) -> Iterator[Candidate]:
    rules = _compiled(slot, slot.rules.find.index(template))
    for entry in rules.entries(context.page):
        for found in slot.kind.in_text(entry.name)[:1] if slot.kind.parts else [Found(0, 0, entry.name)]:
            yield Candidate(Found(entry.start, entry.end, found.value), context.page.block_at(entry.start), slot.type)


class _Rules:
    def __init__(self, learned: Learned, kind: str) -> None:
        self._kind, self._wanted = kind, Wanted(kind, learned.cited)
        self._known, self._rejected = NameSet(learned.list_with), RejectedNames(learned.rejected, learned.forgotten)
        self._captions = frozenset(map(key, learned.list_called))
        leading, completing = (
            {EdgeRule.parse(text): precision for text, precision in rules.items()}
            for rules in (learned.leading, learned.completing)
        )
        self._phrases = (
            TokenRules(Tagger(leading, completing, learned.shapes, learned.longest), kind) if leading else None
        )

    def entries(self, page: Page) -> list[ListedName]:
        found: list[ListedName] = []
        if self._known.keys and (company := colisted_names(page, self._known, self._kind, self._rejected)):
            found += company.near if company.is_well_known else ()
        if self._captions:
            lists = lists_called(page, self._captions, self._wanted, self._rejected)
            found += [entry for called in lists if called.is_sure for entry in called.entries]
        if self._phrases:
            found += [entry for entry, _ in self._phrases.find(own_text(page))]
        return [entry for entry in found if entry.name not in self._rejected]


@lru_cache(maxsize=256)
def _compiled(slot: Slot, place: int) -> _Rules:
    return _Rules(slot.rules.find[place].learned or Learned(), slot.type)
