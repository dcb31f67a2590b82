"""What a candidate gains or loses by the values that are already chosen."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Any

from ontocrawl.domain import Slot
from ontocrawl.store.structs import Choice
from ontocrawl.text.word_lists import word_list, word_set
from ontocrawl.values import key
from ontocrawl.values.acronyms import abbreviates

FAILED_CHECK = -3.5
#: A year of less weight than this is only a guess, and hardly counts against a date.
FIRM = 4.5
GOES_WITH, ABBREVIATES, RESEMBLES = 1.5, 2.5, 2.7
#: Values go together within this many characters of one page.
BESIDE = 120
#: A subdomain of at most so many letters is a department's or a machine's, and does not say whose mail host it is.
SHORT_SUBDOMAIN = 3
#: What is left of a failed `in_year` check against a year that is only a guess, and of an acronym of two letters.
GUESSED_YEAR, SHORT_ACRONYM = 0.15, 0.4
#: A mail host spells a name if it has this share of its initials.
SPELLED_SHARE = 0.6


#: A weight that a candidate gains or loses, with its reason.
Change = tuple[float, str]
#: Compares a slot's candidate with the winner of the slot of some name.
Comparison = Callable[[Slot, Choice, str, Choice], Change | None]


def adjustments(slot: Slot, choice: Choice, chosen: Mapping[str, Sequence[Choice]]) -> list[Change]:
    """Return each weight that a candidate gains or loses by the other slots' winners, with its reason."""
    return [
        change
        for compare, name in _comparisons(slot)
        for other in chosen.get(name, ())
        if other.won and (change := compare(slot, choice, name, other))
    ]


def names_a_kind_of_body(word: str) -> bool:
    """Return whether a folded word only says what kind of organisation something is, as "instituto" does."""
    return word.startswith(word_list(__package__, "body_kinds"))


@lru_cache(maxsize=4096)
def _comparisons(slot: Slot) -> list[tuple[Comparison, str]]:
    rules, check = slot.rules, slot.rules.check
    named: dict[Comparison, tuple[str, ...]] = {
        _before: check.before,
        _after: check.after,
        _in_year: check.in_year,
        _differing: check.differs_from,
        _beside: rules.goes_with,
        _resembling: rules.resembles,
        _abbreviating: rules.abbreviates,
    }
    return [(compare, name) for compare, names in named.items() for name in names]


def _before(slot: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    is_in_order = _in_order(choice.value, other.value, slot.rules.check.within_days)
    return None if is_in_order else (FAILED_CHECK, f"not shortly before {name}")


def _after(slot: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    is_in_order = _in_order(other.value, choice.value, slot.rules.check.within_days)
    return None if is_in_order else (FAILED_CHECK, f"not shortly after {name}")


def _in_year(slot: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    own = _recorded_year(slot, choice.record) if slot.target and choice.record else _day(choice.value)
    opening = choice.value.get("start", own) if isinstance(choice.value, dict) else own  # a range over New Year
    if not own or str(_day(other.value))[:4] in (str(own)[:4], str(opening)[:4]):
        return None
    return round(FAILED_CHECK * (1 if other.weight >= FIRM else GUESSED_YEAR), 2), f"not in {name}"


def _differing(_: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    own = choice.record[name] if choice.record and name in choice.record else _day(choice.value)
    return (FAILED_CHECK, f"the same as {name}") if key(str(own)) == key(str(_day(other.value))) else None


def _beside(_: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    is_near = other.url == choice.url and other.start - BESIDE < choice.end and choice.start < other.end + BESIDE
    return (GOES_WITH, f"beside {name}") if is_near and not (other.field or choice.field) else None


def _resembling(_: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    return (RESEMBLES, f"resembles {name}") if _resemble(str(choice.value), str(other.value)) else None


def _abbreviating(_: Slot, choice: Choice, name: str, other: Choice) -> Change | None:
    if not abbreviates(str(choice.value), str(other.value)):
        return None
    return ABBREVIATES * (SHORT_ACRONYM if len(str(choice.value)) < 3 else 1), f"abbreviates {name}"


def _resemble(value: str, other: str) -> bool:
    """Return whether a mailbox or URL holds the start of a word of a name, or a name has or spells a mail host."""
    if "@" in other:
        words = key(value).split()
        return any(
            any(word in label for word in words if len(word) > 3 and not names_a_kind_of_body(word))
            or label in words
            or abbreviates(label, value, SPELLED_SHARE)
            for label in _telling_labels(other.partition("@")[2])
        )
    own, words = key(value.partition("@")[0]).replace(" ", ""), key(other).split()
    if "@" not in value:
        return "".join(words) in own
    if len(words) > 1 and "".join(words[:2]) in value.partition("@")[2]:  # a host of one's own
        return True
    return any(word[:4] in own if len(word) > 2 else own.startswith(word) for word in words if len(word) > 1)


def _telling_labels(host: str) -> list[str]:
    """Return the words of a mail host that may say whose it is."""
    common = word_set(__package__, "mail_host_labels")
    labels = [label for label in host.lower().split(".")[:-1] if label not in common]
    own = [*(label for label in labels[:-1] if len(label) > SHORT_SUBDOMAIN), *labels[-1:]]
    return [word for word in key(" ".join(own)).split() if word not in common]


def _recorded_year(slot: Slot, record: Mapping[str, Any]) -> Any:
    """Return the field of a relation's record that is of the type `year`, or else the one that is called so."""
    return record.get(next((name for name, source in slot.rules.record.items() if source == "year"), "year"))


def _day(value: Any) -> Any:
    return value.get("end", value) if isinstance(value, dict) else value


def _in_order(earlier: Any, later: Any, most_days: int) -> bool:
    first, second = _day(earlier), _day(later)
    if isinstance(first, int | float) and isinstance(second, int | float):
        return first <= second
    try:
        return 0 <= (date.fromisoformat(second) - date.fromisoformat(first)).days <= most_days
    except (TypeError, ValueError):
        return True
