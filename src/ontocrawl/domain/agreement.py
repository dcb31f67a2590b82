"""Whether a value that was found is the one that a person wrote down."""

from collections.abc import Iterator
from typing import Any

from ontocrawl.domain.model import Domain, Slot
from ontocrawl.values import key
from ontocrawl.values.locales import ENGLISH, Conventions
from ontocrawl.values.numbers.plain import find_numbers

#: A value of these types may be written in many ways, so an answer is read as a page would be.
_READ_ANEW = frozenset(
    {"place", "postal_address", "money", "opening_hours", "email", "doi", "yes_no", "duration", "time", "quantity"}
)


def agrees(domain: Domain, slot: Slot, expected: str, found: Any) -> bool:
    """Return whether a value that was found is the expected one.

    Capitals, accents, punctuation and spacing don't count. A related thing goes by its name or acronym.
    """
    if isinstance(found, dict):
        own = [found["value"]] if "value" in found else [found.get("name"), found.get("acronym")]
        return any(agrees(domain, slot, expected, value) for value in own if value)
    if isinstance(found, int | float):
        return float(found) in _numbers(slot, expected)
    if slot.type == "choice" and domain.languages.match(expected).has(slot.rules.choices.get(found, ())):
        return True
    if slot.type == "email":
        return expected.lower().removeprefix("mailto:") == str(found).lower()
    if slot.type in ("url", "image"):
        return slot.kind.key(expected if "://" in expected else f"https://{expected}") == slot.kind.key(found)
    return not set(_forms(slot, expected)).isdisjoint(_forms(slot, str(found)))


def _forms(slot: Slot, text: str) -> Iterator[str]:
    kind = slot.kind
    yield _squeezed(text)
    if not kind.parts and (own := kind.key(text)):
        yield own
    if slot.type in _READ_ANEW and len(values := kind.in_text(text)) == 1:
        value, part = values[0].value, slot.part
        if part and value.get(part):
            yield _squeezed(str(value[part]))
        if part in (None, *kind.parts[:1]):
            yield kind.key(value)


def _squeezed(text: str) -> str:
    return key(text).replace(" ", "") or text


def _numbers(slot: Slot, text: str) -> set[float]:
    """Return what an answer's first number may be. A sheet does not say whether "1.200" has decimals."""
    if slot.part == "minutes" and (durations := slot.kind.in_text(text)):
        return {durations[0].value["minutes"]}
    readings = (find_numbers(text, conventions) for conventions in (ENGLISH, Conventions(language_tag="de")))
    return {float(found.value) for numbers in readings for found in numbers[:1]}
