"""What a candidate gains or loses by the values that are already chosen."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from ontocrawl.domain import Slot
from ontocrawl.store.mentions import Choice
from ontocrawl.values import key
from ontocrawl.values.acronyms import abbreviates

FAILED_CHECK = -3.5
#: A year of less weight than this is only a guess, and hardly counts against a date.
FIRM = 4.5
GOES_WITH, ABBREVIATES, RESEMBLES = 1.5, 2.5, 2.7
#: Values go together within this many characters of one page.
BESIDE = 120
#: Dates that are checked against each other lie within this many days.
LONGEST_GAP = 400
#: Parts of mail hosts that say nothing of whose they are.
COMMON_LABELS = frozenset({"ac", "co", "com", "cs", "cse", "edu", "gmail", "mail", "outlook", "uni"})


def adjustments(slot: Slot, choice: Choice, chosen: Mapping[str, Sequence[Choice]]) -> Iterator[tuple[float, str]]:
    def winners(names: tuple[str, ...]) -> Iterator[tuple[str, Choice]]:
        return ((name, other) for name in names for other in chosen.get(name, ()) if other.won)

    rules, check = slot.rules, slot.rules.check
    for name, other in winners(check.before):
        if not _in_order(choice.value, other.value):
            yield FAILED_CHECK, f"not shortly before {name}"
    for name, other in winners(check.after):
        if not _in_order(other.value, choice.value):
            yield FAILED_CHECK, f"not shortly after {name}"
    for name, other in winners(check.in_year):
        own = choice.record.get("year") if slot.target and choice.record else _day(choice.value)
        if own and str(own)[:4] != str(_day(other.value))[:4]:
            yield round(FAILED_CHECK * (1 if other.weight >= FIRM else 0.15), 2), f"not in {name}"
    for name, other in winners(check.differs_from):
        own = choice.record[name] if choice.record and name in choice.record else _day(choice.value)
        if key(str(own)) == key(str(_day(other.value))):
            yield FAILED_CHECK, f"the same as {name}"
    for name, other in winners(rules.goes_with):
        near = other.start - BESIDE < choice.end and choice.start < other.end + BESIDE
        if near and other.url == choice.url and not (other.field or choice.field):
            yield GOES_WITH, f"beside {name}"
    for name, other in winners(rules.resembles):
        if _resemble(str(choice.value), str(other.value)):
            yield RESEMBLES, f"resembles {name}"
    for name, other in winners(rules.abbreviates):
        if abbreviates(str(choice.value), str(other.value)):
            yield ABBREVIATES * (0.4 if len(str(choice.value)) < 3 else 1), f"abbreviates {name}"


def _resemble(value: str, other: str) -> bool:
    """A mailbox or URL holds the start of a word of a name; a name has a word of a mail host, or spells it."""
    if "@" in other:
        labels = [label for label in key(other.partition("@")[2]).split()[:-1] if label not in COMMON_LABELS]
        words = key(value).split()
        return any(
            any(word in label for word in words if len(word) > 3 and not word.startswith("univ"))
            or label in words
            or abbreviates(label, value, 0.6)
            for label in labels
        )
    own, words = key(value.partition("@")[0]).replace(" ", ""), key(other).split()
    if "@" not in value:
        return "".join(words) in own
    return any(word[:4] in own if len(word) > 2 else own.startswith(word) for word in words if len(word) > 1)


def _day(value: Any) -> Any:
    return value.get("end", value) if isinstance(value, dict) else value


def _in_order(earlier: Any, later: Any) -> bool:
    first, second = _day(earlier), _day(later)
    if isinstance(first, int | float) and isinstance(second, int | float):
        return first <= second
    try:
        return 0 <= (date.fromisoformat(second) - date.fromisoformat(first)).days <= LONGEST_GAP
    except (TypeError, ValueError):
        return True
