"""A stored page's list from entries that a user pointed at, and a wrapper that takes the same from its siblings."""

from dataclasses import dataclass

from ontocrawl.errors import OntocrawlError
from ontocrawl.lists import Wrapper
from ontocrawl.lists.finding import lists_like
from ontocrawl.lists.items import ListItem
from ontocrawl.lists.matching import TextFinder
from ontocrawl.lists.wrappers.record_teaching import ListExample, taught_records
from ontocrawl.page import Page, Span

LEAST_EXAMPLES = 2


@dataclass(frozen=True, slots=True)
class Pointed:
    """The list that a user's examples point at.

    `items` is empty until there are enough examples. `marks` are the places of the items, or of the examples.
    """

    examples: list[str]
    items: list[ListItem]
    marks: list[Span]

    @property
    def columns(self) -> list[str]:
        """The fields that say more than the name does, the fullest first."""
        names = [name for name in self.items[0].fields if name != "name"] if self.items else []
        filled = {name: sum(i.fields[name] not in (None, i.name, i.url) for i in self.items) for name in names}
        return sorted(filter(filled.__getitem__, names), key=lambda name: -filled[name])

    @property
    def rows(self) -> list[dict[str, str | None]]:
        """The table that is shown and saved: each item's name, link and columns."""
        columns = {name: f"{name}_2" if name == "url" else name for name in self.columns}
        return [
            {"name": item.name, "url": item.url} | {title: item.fields[name] for name, title in columns.items()}
            for item in self.items
        ]


def pointed_at(page: Page, examples: list[str]) -> Pointed:
    if len(examples) < LEAST_EXAMPLES:
        return Pointed(examples, [], [span for example in examples for span in TextFinder(page).find(example)[:1]])
    items = lists_like(page, examples, on_missing=_refuse)[0].items
    return Pointed(examples, items, [item.name_span for item in items])


def wrapper_for(page: Page, pointed: Pointed) -> Wrapper:
    """Learn a wrapper for a list that was pointed at. A column for which no rule is found is left out."""
    if not pointed.items:
        raise OntocrawlError(f"give at least {LEAST_EXAMPLES} entries of the list")
    return Wrapper(*taught_records([ListExample(page, pointed.rows, seeds=pointed.examples)], _refuse))


def _refuse(message: str) -> None:
    raise OntocrawlError(message)
