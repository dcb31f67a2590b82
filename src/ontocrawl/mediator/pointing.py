"""A stored page's list from entries that a user pointed at, and a wrapper that takes the same from its siblings."""

from dataclasses import dataclass

from ontocrawl.errors import OntocrawlError
from ontocrawl.lists import Wrapper
from ontocrawl.lists.finding import lists_like
from ontocrawl.lists.items import ListItem
from ontocrawl.lists.matching import TextFinder
from ontocrawl.lists.wrappers.teaching import taught
from ontocrawl.page import Page, Span

LEAST_EXAMPLES = 2
#: A wrapper gets at most this many fields beside the name.
MOST_FIELDS = 8


@dataclass(frozen=True, slots=True)
class Pointed:
    """The list that a user's examples point at.

    `items` is empty until there are enough examples. `marks` are the places of the items, or of the examples.
    """

    items: list[ListItem]
    marks: list[Span]

    @property
    def columns(self) -> list[str]:
        """The fields that say more than the name does, the fullest first."""
        names = [name for name in self.items[0].fields if name != "name"] if self.items else []
        filled = {name: sum(i.fields[name] not in (None, i.name, i.url) for i in self.items) for name in names}
        return sorted(filter(filled.__getitem__, names), key=lambda name: -filled[name])


def pointed_at(page: Page, examples: list[str]) -> Pointed:
    if len(examples) < LEAST_EXAMPLES:
        return Pointed([], [span for example in examples for span in TextFinder(page).find(example)[:1]])
    items = lists_like(page, examples, on_missing=_refuse)[0].items
    return Pointed(items, [item.name_span for item in items])


def wrapper_for(page: Page, pointed: Pointed) -> Wrapper:
    """Learn a wrapper for a list that was pointed at. A column for which no rule is found is left out."""
    if not pointed.items:
        raise OntocrawlError(f"give at least {LEAST_EXAMPLES} entries of the list")
    values = {"name": [item.name for item in pointed.items]}
    for column in pointed.columns[:MOST_FIELDS]:
        spans = [item.field_spans[column] for item in pointed.items if column in item.field_spans]
        values |= {column: texts} if (texts := [page.text[a:b] for a, b in spans if b > a]) else {}
    fields, examples = taught([(page, values)], _refuse, lambda _: None)
    if not fields["name"].votes:
        raise OntocrawlError("no rule finds just these entries, so there is no wrapper; the table can still be saved")
    return Wrapper({name: field for name, field in fields.items() if field.votes}, examples)


def _refuse(message: str) -> None:
    raise OntocrawlError(message)
