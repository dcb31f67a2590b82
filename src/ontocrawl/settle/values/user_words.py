"""What users say of a slot's values, and how that overrules the pages.

A user's word is a choice whose `field` is USER, and whose weight rises with its judgement's number. It has won if the
value is right. It is about all that is said of its value or, if it has a record, about the value with that record.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

from msgspec.structs import replace

from ontocrawl.agents.reasons import note
from ontocrawl.agents.results import CLASS_SLOT
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key

#: The weight of a value that a user gave, before its judgement's number is added.
USER_WEIGHT = 1000.0

Owner = TypeVar("Owner")


def user_word(number: int, at: datetime) -> Choice:
    """Return the word of a judgement that something is right, as yet without a value. A later one weighs more."""
    rule = note(f"judgement {number} of {at:%Y-%m-%d}")
    return Choice(None, USER_WEIGHT + number, (rule,), "", "", 0, field=USER, probability=1.0)


def take_back_words(mention: Mention, is_meant: Callable[[Choice], bool]) -> None:
    """Take some of users' words out of a mention, in place."""
    for slot in mention.choices.keys() - {CLASS_SLOT}:  # a label's class is read with the page
        mention.choices[slot] = [c for c in mention.choices[slot] if c.field != USER or not is_meant(c)]
    mention.choices = {slot: own for slot, own in mention.choices.items() if own}


def as_corrected(ranked: Sequence[tuple[Owner, Choice]]) -> list[tuple[Owner, Choice]]:
    """Apply users' words to ranked choices, each of which is given with its owner.

    The latest word on a value stands for all that is said of it. One that is confirmed keeps its place.
    """
    words = sorted((pair for pair in ranked if pair[1].field == USER), key=lambda pair: pair[1].weight)
    by_value: dict[str, list[tuple[Owner, Choice]]] = defaultdict(list)
    for pair in reversed(words):
        by_value[key(str(pair[1].value))].append(pair)

    def latest(choice: Choice) -> tuple[Owner, Choice] | None:
        return next((pair for pair in by_value.get(key(str(choice.value)), ()) if _is_about(pair[1], choice)), None)

    corrected, confirmed = [], []
    for owner, choice in ranked:
        if (said := latest(choice)) is None:
            corrected.append((owner, choice))
        elif choice.won and choice.field != USER and said[1].won:
            corrected.append((said[0], replace(said[1], record=choice.record)))
            confirmed.append(said)
    return [*corrected, *(pair for pair in words if latest(pair[1]) is pair and pair not in confirmed)]


def _is_about(word: Choice, choice: Choice) -> bool:
    return bool(word.target) or word.record in (None, choice.record)
