"""What a wrapper consists of: its fields, how it finds records, and the examples that taught it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ontocrawl.layout.records.shapes import kind_of
from ontocrawl.lists.wrappers.rules import RuleEnsemble

LinkKind = Literal["record", "text", "email"]
LINK_KINDS: tuple[LinkKind, ...] = ("record", "text", "email")


@dataclass(frozen=True, slots=True)
class WrapperField:
    """A field's rules.

    `required` and `type` say what all examples were like: they reveal a redesign, and filter nothing.
    """

    votes: tuple[RuleEnsemble, ...]
    required: bool = False
    type: str = ""
    #: In a wrapper of records: the list's column that holds the field. The votes serve where a list lacks it.
    column: str = ""
    #: In a wrapper of records: the value is the address of the record's link, of the link on the field's text, or
    #: of the record's first `mailto:` link.
    link: LinkKind | None = None

    @property
    def has_rules(self) -> bool:
        """Whether the field can give a value."""
        return bool(self.votes or self.column) or self.link in ("record", "email")

    def is_amiss(self, values: Sequence[str]) -> bool:
        """Return whether a page's values are missing or of another type, though those of no example were."""
        return bool(self.type) and all(kind_of(value) != self.type for value in values) if values else self.required


@dataclass(frozen=True, slots=True)
class RecordRules:
    """How a wrapper finds a page's records."""

    #: The field whose rules search the whole page. Each of its values starts a record.
    head: str
    #: Whether the list finder adds the other entries of the same kind.
    extend: bool = True


@dataclass(frozen=True, slots=True)
class PageExample:
    """A page and the values or records that a user gave for it."""

    #: The page's URL or file, if that is known.
    page: str
    values: Mapping[str, tuple[str, ...]]
    #: An empty text says that the record lacks the field.
    records: tuple[Mapping[str, str], ...] = ()
    #: The entries from which the list finder started.
    seeds: tuple[str, ...] = ()
    #: Whether `records` are all that the page has.
    complete: bool = False


def common_type(values: Sequence[str]) -> str:
    """Return the type that all the values have, or an empty string."""
    kinds = {kind_of(value.strip(":| ")) or "" for value in values}
    return kinds.pop() if len(kinds) == 1 else ""
