"""The things that a page's structured markup lists: the members of an ItemList, or many items of one class."""

from collections.abc import Iterator

from ontocrawl.agents.candidates.markup_fields import field_values
from ontocrawl.agents.conditions.surroundings import is_one_of_many
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.agents.reasons import ROW, Reason, ReasonKind
from ontocrawl.agents.results import Claim, Evidence
from ontocrawl.domain.default_templates import MARKED_UP
from ontocrawl.domain.default_words import spellings
from ontocrawl.page.markup import Item, Syntax, markup_of
from ontocrawl.urls import resolve

_LISTED = (Reason(ReasonKind.TEMPLATE, "listed in the page's structured data", MARKED_UP, ROW),)
#: Items are looked for this many properties below a top item: a page's main entity, its list's element, its item.
DEEPEST = 4


def _item_types(context: PageContext, cls: str) -> list[str]:
    return [words.replace(" ", "") for words in spellings(cls, context.domain.classes[cls].same_as)]


def marks_one_thing(context: PageContext, cls: str) -> bool:
    """Return whether the markup says that the page is about one thing of the class.

    Sites give their listings the OpenGraph type of what they list, so that counts only if the text has its
    day of publication, and not as one of many.
    """
    main = markup_of(context.page).main
    if main is None or not main.is_a(*_item_types(context, cls)):
        return False
    return main.syntax is not Syntax.META or _shows_day(context, main.text("datePublished")[: len("2001-01-01")])


def _shows_day(context: PageContext, day: str) -> bool:
    lines = (line for line in context.page.blocks if day[:4] in line.text) if day else ()
    dates = (Candidate(found, line, "date") for line in lines for found in context.values("date", line))
    shown = next((date for date in dates if date.found.value.get("start") == day), None)
    return shown is not None and not is_one_of_many(context, shown, True)


def listed_items(context: PageContext, cls: str) -> list[Item]:
    """Return the markup's items of the class, in order, if there are several."""
    kinds, found, seen = _item_types(context, cls), dict[tuple[str, ...], Item](), set[Item]()

    def visit(item: Item, depth: int) -> None:
        seen.add(item)
        if item.is_a(*kinds):
            found.setdefault((item.name, item.text("url"), item.text("startDate")), item)
        elif depth < DEEPEST:
            for _, child in item.children():
                if child not in seen:
                    visit(child, depth + 1)

    for top in markup_of(context.page).items:
        visit(top, 0)
    items = [item for item in found.values() if item.name]
    return items if len(items) > 1 else []


def link_of(context: PageContext, item: Item) -> str | None:
    """Return the address of an item's own page."""
    return resolve(context.page.url, url) if (url := item.text("url")) else None


def item_claims(context: PageContext, targets: Targets, item: Item) -> list[Claim]:
    """Return what an item says of each slot, by the fields that the slot's templates read of a main item."""
    claims: list[Claim] = []
    for target in targets.all:
        own = list(_claims(context, target, item))
        claims += own if target.slot.rules.many else own[:1]
    return claims


def _claims(context: PageContext, target: Target, item: Item) -> Iterator[Claim]:
    slot = target.slot
    for template in (template for template in slot.rules.find if template.metadata):
        for evidence, found in field_values(context, slot, template, item):
            yield Claim(slot.owner, slot.name, found.value, _LISTED, MARKED_UP, evidence)
    if target.shape is ValueShape.OWN_LINK and (url := link_of(context, item)):
        yield Claim(slot.owner, slot.name, url, _LISTED, MARKED_UP, Evidence(url, field="url"))
    if target.shape is ValueShape.NAME:
        yield Claim(slot.owner, slot.name, item.name, _LISTED, MARKED_UP, Evidence(item.name, field="name"))
