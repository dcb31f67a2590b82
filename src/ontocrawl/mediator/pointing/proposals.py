"""What pointing at a value would change: on its own page, and on the site's other pages of that class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, select

from ontocrawl.agents import Role
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.lists.wrappers.records import spread
from ontocrawl.mediator.pointing.rules import ValueExample, learn_rule
from ontocrawl.mediator.pointing.selection import SlotPage
from ontocrawl.settle.entities.merging import in_order_of_authority, merged_choices
from ontocrawl.settle.mentions.pointed import SAME_PLACE
from ontocrawl.settle.mentions.pointed_values import PlaceRule, SlotReader, value_key
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.store.access.pointings import PointedPage, PointedValue
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.knowledge import mentions, readings, verdicts
from ontocrawl.store.structs import Choice, Mention, Presence

#: A preview reads this many of the other pages.
PREVIEWED = 60
#: The rule also learns from this many of the site's latest corrections.
MOST_EXAMPLES = 5
#: It is compared with this many pages whose values are not known.
COMPARED = 4


@dataclass(frozen=True, slots=True)
class PageChange:
    """How one entity's slot would change. For a slot of many values, `removed` and `added` are only the difference."""

    entity: StoredEntity
    mention: Mention
    page: PointedPage
    removed: list[Any]
    added: list[Any]
    #: Whether the present value is from an earlier pointing's rule. It is only replaced if the user ticks its page.
    was_accepted: bool = False

    @property
    def differs(self) -> bool:
        """Whether the slot would change."""
        return bool(self.removed or self.added)


@dataclass(frozen=True, slots=True)
class Preview:
    """The changes on the first `PREVIEWED` of the other pages, and how many pages stay as they are."""

    changes: list[PageChange]
    #: The pages that have the value already, and those on which the rule finds none.
    agreeing: int
    lacking: int
    #: The pages whose value a user has given, and those that were not read for the preview.
    corrected: int
    unread: int


class _Sibling(NamedTuple):
    """Another page of the site, with the entity that it presents and that entity's merged choices for the slot."""

    entity: StoredEntity
    mention: Mention
    page: PointedPage
    choices: list[Choice]

    @property
    def given(self) -> list[Choice]:
        """The values that a user has typed, confirmed or pointed at on this very thing."""
        return [c for c in self.choices if c.won and c.field == USER and SAME_PLACE not in c.reasons]


class PointingProposal:
    """The values that a user has marked on a page, and what the same place holds on the site's other pages."""

    def __init__(self, connection: Connection, domain: Domain, origin: SlotPage, values: list[PointedValue]) -> None:
        """Raise OntocrawlError if there are no values."""
        self._connection, self._domain, self._origin, self._slot = connection, domain, origin, origin.slot
        if not values:
            raise OntocrawlError(f"mark the right {self._slot.name} on the page")
        page = PointedPage(origin.url_id, origin.url, origin.version_id, values, by_rule=False)
        choices = merged_choices(origin.details.mentions, self._slot.name, self._slot.rules.many)
        #: The change on the page that was pointed at.
        self.own = self._change(_Sibling(origin.details.entity, origin.mention, page, choices), values)

    @cached_property
    def rule(self) -> PlaceRule | None:
        """The rule that finds the marked values, or None if none does."""
        corrected = sorted((one for one in self._siblings if one.given), key=lambda one: -one.given[0].weight)
        earlier = list(filter(None, map(self._example, corrected[:MOST_EXAMPLES])))
        others = [self._reader(sibling) for sibling in spread(self._open, COMPARED)]
        return learn_rule(ValueExample(self._origin.reader, self.own.page.values), earlier, others)

    @property
    def other_pages(self) -> int:
        """The number of the site's other pages that the rule may be applied to."""
        return len(self._open)

    def preview(self) -> Preview:
        """Return what would change on the other pages."""
        shown = self._open[:PREVIEWED]
        found = list(self._changes(shown))
        changes = [change for change in found if change.differs]
        corrected, unread = len(self._siblings) - len(self._open), len(self._open) - len(shown) if self.rule else 0
        return Preview(changes, len(found) - len(changes), len(shown) - len(found), corrected, unread)

    def accepted(self, entities: Iterable[str] | None, unread: bool) -> list[PageChange]:
        """Return the changes of the entities with some ids, and with `unread` those that the preview left out.

        Without ids, these are the changes that the preview has ticked.
        """
        ticked, shown = set(entities or ()), self._open[:PREVIEWED]
        chosen = [one for one in self._open if one.entity.id in ticked]
        proposed = [*(shown if entities is None else ()), *(self._open[PREVIEWED:] if unread else ())]
        others = (one for one in proposed if one.entity.id not in ticked)
        changes = [*self._changes(chosen), *(change for change in self._changes(others) if not change.was_accepted)]
        return [change for change in changes if change.differs]

    @cached_property
    def _open(self) -> list[_Sibling]:
        """The other pages whose values no user has given."""
        return [sibling for sibling in self._siblings if not sibling.given]

    @cached_property
    def _siblings(self) -> list[_Sibling]:
        """The host's pages that present other things of the class, in the order of their URLs.

        If the page is a part of its thing, such as `dates.html`, they are the parts of the same name.
        """
        origin, connection = self._origin, self._connection
        own = connection.execute(select(verdicts).where(verdicts.c.url_id == origin.url_id)).first()
        if own is None or own.mention != origin.mention.key:
            return []
        query = select(verdicts.c.url_id, verdicts.c.url, readings.c.version_id, mentions.c.key, mentions.c.entity)
        query = query.join_from(verdicts, readings, readings.c.url_id == verdicts.c.url_id)
        query = query.join(mentions, mentions.c.key == verdicts.c.mention).where(
            verdicts.c.host == own.host,
            verdicts.c.role == own.role,
            mentions.c.cls.in_(self._domain.subclasses(self._slot.owner)),
            mentions.c.presence == Presence.LIVE,
            mentions.c.entity != origin.details.entity.id,
        )
        rows: dict[str, Any] = {}
        for row in sorted(connection.execute(query), key=lambda row: row.url):
            if own.role != Role.PART or _last_step(row.url) == _last_step(own.url):
                rows.setdefault(row.entity, row)
        groups: dict[str | None, list[Mention]] = defaultdict(list)
        for mention in in_order_of_authority(mentions_of(connection, rows)):
            groups[mention.entity].append(mention)
        stored = entities_by_id(connection, rows)
        return [
            _Sibling(
                stored[entity],
                next(mention for mention in groups[entity] if mention.key == row.key),
                PointedPage(row.url_id, row.url, row.version_id, [], by_rule=True),
                merged_choices(groups[entity], self._slot.name, self._slot.rules.many),
            )
            for entity, row in rows.items()
            if entity in stored
        ]

    def _reader(self, sibling: _Sibling) -> SlotReader:
        page = load_version(self._connection, sibling.page.version_id).parsed()
        return SlotReader(page, self._domain, self._slot, sibling.mention)

    def _example(self, sibling: _Sibling) -> ValueExample | None:
        """Return where a corrected page has its right values, or None if one of them is not on it."""
        reader, values = self._reader(sibling), []
        for choice in (c for c in sibling.choices if c.won and c.value is not None):
            is_placed = choice.version_id == sibling.page.version_id and choice.start < choice.end
            if not (spans := [(choice.start, choice.end)] if is_placed else reader.find(choice.value)):
                return None
            values += [PointedValue(choice.value, start, end, "") for start, end in spans]
        return ValueExample(reader, values)

    def _changes(self, siblings: Iterable[_Sibling]) -> Iterator[PageChange]:
        """Yield the change of each page on which the rule finds a value that no user has rejected."""
        for sibling in siblings if self.rule else ():
            rejected = {value_key(c.value) for c in sibling.choices if _is_rejection(c)}
            found = self._reader(sibling).read_by(self.rule) if self.rule else []
            if values := [value for value in found if value_key(value.value) not in rejected]:
                yield self._change(sibling, values)

    def _change(self, sibling: _Sibling, values: Sequence[PointedValue]) -> PageChange:
        held = [choice for choice in sibling.choices if choice.won and choice.value is not None]
        before, after = {value_key(choice.value) for choice in held}, {value_key(value.value) for value in values}
        replaced = (choice for choice in held if not self._slot.rules.many or choice.url == sibling.page.url)
        return PageChange(
            sibling.entity,
            sibling.mention,
            replace(sibling.page, values=list(values)),
            removed=[choice.value for choice in replaced if value_key(choice.value) not in after],
            added=[value.value for value in values if value_key(value.value) not in before],
            was_accepted=any(SAME_PLACE in choice.reasons for choice in held),
        )


def _is_rejection(choice: Choice) -> bool:
    return choice.field == USER and not choice.probability and SAME_PLACE not in choice.reasons


def _last_step(url: str) -> str:
    return url.rstrip("/").rpartition("/")[2]
