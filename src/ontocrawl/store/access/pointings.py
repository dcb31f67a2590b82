"""The judgements that users make by pointing. One covers many pages; each page's values are stored with its mark."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection

from ontocrawl.store.access.judgements import StoredJudgement, extend_judgements, judgements_on, narrow_judgement

POINT = "point"


class PointedValue(msgspec.Struct, frozen=True, omit_defaults=True):
    """A value as its slot holds it, and its place in a page's text."""

    value: Any
    start: int
    end: int
    quote: str
    #: What qualifies it, such as a member's affiliation.
    record: dict[str, Any] | None = None
    #: The other parts of a compound value, such as a date's `time` or a sum's `currency`.
    parts: dict[str, Any] = {}


class PointedPage(msgspec.Struct, frozen=True):
    """The right values of a slot on one version of a page."""

    url_id: int
    url: str
    version_id: int
    values: list[PointedValue]
    #: Whether the judgement's rule found them. Otherwise the user pointed at them on this very page.
    by_rule: bool

    def encoded(self) -> str:
        """Return it as the side of a mark."""
        return msgspec.json.encode(self).decode()

    @staticmethod
    def decoded(side: str) -> "PointedPage":
        """Return what `encoded` has stored."""
        return msgspec.json.decode(side, type=PointedPage)


class StoredPointing(NamedTuple):
    """What one judgement says of one mention.

    The judgement's `detail` has the `slot`, its rule as the YAML of a `wrapper` or None, and which of the values that
    the rule finds is meant, as `nth`.
    """

    mention: str
    judgement: StoredJudgement
    page: PointedPage


def pointings_on(connection: Connection, mentions: Iterable[str]) -> list[StoredPointing]:
    """Return what was pointed at for some mentions, by their keys. Those of each mention come oldest first."""
    return [
        StoredPointing(mention, judgement, PointedPage.decoded(side))
        for mention, found in judgements_on(connection, mentions).items()
        for judgement, side in found
        if judgement.kind == POINT
    ]


def replace_pointing(connection: Connection, pointing: StoredPointing) -> None:
    """Store other values in the place of those that a judgement has for a mention."""
    narrow_judgement(connection, pointing.judgement.id, [pointing.mention])
    extend_judgements(connection, [(pointing.mention, pointing.judgement.id, pointing.page.encoded())])
