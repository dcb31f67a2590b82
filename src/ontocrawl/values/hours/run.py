"""The tokens of opening hours, and a run of them in its text."""

from dataclasses import dataclass, field
from itertools import pairwise

from ontocrawl.values.hours.periods import OpeningPeriod, is_made_of
from ontocrawl.values.hours.vocabulary import HoursWord, Kind

TIMES = (Kind.PERIOD, Kind.CLOSED, Kind.UNSTATED)
PARTS_OF_DAY = (Kind.MORNING, Kind.EVENING)
LABELS = (Kind.SEASON, Kind.SERVICE, Kind.VENUE, *PARTS_OF_DAY)
#: The connectives that may stand between the tokens of one phrase.
TIES = (Kind.AND, Kind.FROM, Kind.BETWEEN, Kind.UNTIL, Kind.FILLER)


@dataclass(frozen=True, slots=True)
class HoursScope:
    """What the labels above some times say of them."""

    season: str = ""
    #: Whether they are a kitchen's, a happy hour's or the like, and not the venue's.
    is_service: bool = False
    #: Where their nearest label stands, which tells "lunch" from "dinner".
    label_start: int = -1

    def under(self, label: "HoursToken") -> "HoursScope":
        if label.kind is Kind.SEASON:
            return HoursScope(label.season, self.is_service, label.start)
        is_service = self.is_service if label.kind in PARTS_OF_DAY else label.kind is Kind.SERVICE
        return HoursScope(self.season, is_service, label.start)


@dataclass(slots=True, eq=False)
class HoursToken:
    kind: Kind
    start: int
    end: int
    word: HoursWord | None = None
    #: Empty for a public holiday or a single date, whose hours are no part of the usual week.
    days: frozenset[int] = frozenset()
    #: The part of those days that is meant, as in "Wednesday afternoons".
    part: Kind | None = None
    period: OpeningPeriod | None = None
    #: Whether a period is two bare numbers, as in "9-5".
    is_bare: bool = False
    #: Whether a period is written as on a clock of twelve hours, without its half of the day.
    may_be_pm: bool = False
    #: A season as OpenStreetMap writes it: `Apr-Oct`, or its name in quotation marks.
    season: str = ""
    scope: HoursScope | None = None
    #: The scopes of the columns of times in its table.
    columns: list[HoursScope] = field(default_factory=list)


@dataclass(slots=True)
class TokenRun:
    """Tokens that stand close together in a text."""

    text: str
    tokens: list[HoursToken]

    def gap(self, first: HoursToken, second: HoursToken) -> str:
        return self.text[first.end : second.start]

    def share_line(self, first: HoursToken, second: HoursToken) -> bool:
        return "\n" not in self.gap(first, second)

    def is_phrase(self, *tokens: HoursToken) -> bool:
        """Return whether tokens follow each other in one clause, with nothing but connectives between them."""
        gaps = (self.gap(*pair) for pair in pairwise(tokens))
        return all(set(gap).isdisjoint("\n;|)") and is_made_of(gap, *TIES) for gap in gaps)

    def lines(self, tokens: list[HoursToken]) -> list[list[HoursToken]]:
        """Return some tokens grouped by their lines."""
        lines = [tokens[:1]]
        for first, second in pairwise(tokens):
            if not self.share_line(first, second):
                lines.append([])
            lines[-1].append(second)
        return lines

    def kind_at(self, index: int) -> Kind | None:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else None
