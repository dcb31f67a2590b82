"""Lets the values that are known for sure on some of a site's pages teach where the others have theirs.

A value is known for sure if the page's markup states it, or if another site is sure of it for a thing of the same name.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from ontocrawl.agents.reasons import Reason, ReasonKind
from ontocrawl.agents.results import Claim, Reading, Role
from ontocrawl.agents.taught.locating import is_answer, is_placeholder
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.vocabulary import naming_slot
from ontocrawl.settle.site.format_support import with_claims
from ontocrawl.store.structs import Choice, ReadPage

#: The probability from which one site's value is an example for another, and the weight that one in markup needs
#: above its slot's least.
SURE, STATED = 0.9, 1.0
#: A place is taught by this many different values, if it has at most this share as many that are wrong.
LEAST_EXAMPLES, MOST_WRONG = 2, 0.25
#: A name that more things than this have, such as "Home", doesn't say which is meant.
MOST_NAMESAKES = 20
#: A value in a taught place weighs this much more than its slot's least, and gains at least this.
IN_PLACE, LEAST_GAIN = 3.0, 0.5
#: What a value loses in a place that has only ever had wrong ones.
OUT_OF_PLACE = -3.0

#: How an example is known.
IN_MARKUP, ON_OTHER_SITES = "markup states", "other sites know"

#: By a thing's class and name, then by slot, the values that other sites are sure of.
Known = Mapping[tuple[str, str], Mapping[str, Sequence[str]]]


@dataclass(slots=True)
class _Place:
    """The values that one format has on the pages with examples, and where those examples came from."""

    right: set[str] = field(default_factory=set)
    wrong: set[str] = field(default_factory=set)
    sources: set[str] = field(default_factory=set)


def name_of(domain: Domain, cls: str, values: Mapping[str, object]) -> tuple[str, str] | None:
    """Return the key in `Known` of a thing with these values; None without a name, or without a slot to teach."""
    naming = naming_slot(domain, cls) if any(slot.rules.fitted for slot in domain.slots(cls).values()) else None
    name = values.get(naming.name) if naming else None
    return (domain.lineage(cls)[-1], naming.kind.key(name)) if naming and name else None


def name_on(reading: Reading, domain: Domain) -> tuple[str, str] | None:
    """Return the same for the thing that a page presents, by its best claims."""
    verdict, weakest_first = reading.verdict, sorted(reading.claims, key=lambda claim: claim.weight)
    if verdict.role is not Role.CONTENT or not verdict.cls:
        return None
    return name_of(domain, verdict.cls, {claim.slot: claim.value for claim in weakest_first})


def sure_values(choices: Mapping[str, Sequence[Choice]]) -> dict[str, list[str]]:
    """Return the values of a thing that can be examples. One that is sure only by examples can't."""

    def is_sure(choice: Choice) -> bool:
        return choice.won and choice.value is not None and choice.probability >= SURE and not is_taught(choice)

    return {name: sure for name, own in choices.items() if (sure := [str(c.value) for c in own if is_sure(c)])}


def is_taught(choice: Choice) -> bool:
    """Return whether examples have had a say in a value's weight."""
    return any(reason.kind is ReasonKind.EXAMPLE for reason in choice.reasons)


def with_examples_followed(pages: list[ReadPage], domain: Domain, known: Known) -> list[ReadPage]:
    """Return a site's pages, with their fitted slots' claims reweighed by what their places hold on other pages."""
    claims: dict[Slot, dict[ReadPage, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    elsewhere: dict[ReadPage, Mapping[str, Sequence[str]]] = {}
    for page in pages:
        if (verdict := page.reading.verdict).role is Role.CONTENT and verdict.cls:
            slots = domain.slots(verdict.cls)
            for claim in (*page.reading.claims, *page.reading.also_rans):
                if (slot := slots.get(claim.slot)) and slot.rules.fitted:
                    claims[slot][page].append(claim)
            name = name_on(page.reading, domain) if known else None
            elsewhere[page] = known.get(name, {}) if name else {}
    changed: dict[int, Claim] = {}
    for slot, by_page in claims.items():
        examples = {page: _examples(domain, slot, own, elsewhere[page]) for page, own in by_page.items()}
        unsure = [own for page, own in by_page.items() if examples[page][1] != IN_MARKUP]
        asked = {claim.format for own in unsure for claim in own} - {0}
        places = _places(slot, asked, ((by_page[page], *own) for page, own in examples.items() if own[0]))
        changed |= {id(claim): new for own in unsure for claim, new in _reweighed(slot, own, places)}
    return [_revised(page, changed) for page in pages] if changed else pages


def _revised(page: ReadPage, changed: Mapping[int, Claim]) -> ReadPage:
    """Return a page with some claims replaced, by their ids, and with its also-rans that have gained among them."""
    claims = [changed.get(id(claim), claim) for claim in page.reading.claims]
    risen = [new for old in page.reading.also_rans if (new := changed.get(id(old), old)).weight > old.weight]
    return with_claims(page, sorted([*claims, *risen], key=lambda claim: claim.evidence.start) if risen else claims)


def _examples(
    domain: Domain, slot: Slot, claims: list[Claim], elsewhere: Mapping[str, Sequence[str]]
) -> tuple[list[Claim], str]:
    """Return those of a page's claims that are right for sure, and how that is known."""
    standing = claims if slot.rules.many else [max(claims, key=lambda claim: claim.weight)]
    if stated := [c for c in standing if c.evidence.field and c.weight >= slot.rules.least + STATED]:
        return stated, IN_MARKUP
    answers = elsewhere.get(slot.name, ()) if slot is not naming_slot(domain, slot.owner) else ()
    return [c for c in claims if any(is_answer(domain, slot, one, c.value) for one in answers)], ON_OTHER_SITES


def _places(
    slot: Slot, formats: Container[int], examples: Iterable[tuple[list[Claim], list[Claim], str]]
) -> dict[int, _Place]:
    """Return what some formats hold. Each example is a page's claims, the right ones, and how that is known."""
    places: dict[int, _Place] = defaultdict(_Place)
    for claims, right, source in examples:
        for claim in (claim for claim in claims if claim.format in formats):
            place, value = places[claim.format], slot.key(claim.value)
            if any(claim is other for other in right):
                place.right.add(value)
                place.sources.add(source)
            else:
                place.wrong.add(value)
    return places


def _reweighed(slot: Slot, claims: list[Claim], places: Mapping[int, _Place]) -> Iterator[tuple[Claim, Claim]]:
    """Yield each claim that its place speaks for or against, and what it becomes. The page must have a taught place."""
    own = [
        (claim, places[claim.format])
        for claim in claims
        if claim.format in places and not is_placeholder(str(claim.value))
    ]
    taught = [
        (claim, place)
        for claim, place in own
        if len(place.right) >= LEAST_EXAMPLES and len(place.wrong) <= MOST_WRONG * len(place.right)
    ]
    if taught and not slot.rules.many:
        # Markup that settles a slot leaves no rivals to be found wrong. But where one place is right, others are not.
        most = max(len(place.right) for _, place in taught)
        taught = [(claim, place) for claim, place in taught if len(place.right) == most]
    for claim, place in taught:
        gain = max(slot.rules.least + IN_PLACE - claim.weight, LEAST_GAIN)
        why = f"{len(place.right)} values that {' or '.join(sorted(place.sources))} stand here on like pages"
        yield claim, _gaining(claim, gain, why)
    for claim, place in own if taught else ():
        if place.wrong and not place.right:
            yield claim, _gaining(claim, OUT_OF_PLACE, "like pages have their known values elsewhere")


def _gaining(claim: Claim, gain: float, why: str) -> Claim:
    reasons = (*claim.reasons, Reason(ReasonKind.EXAMPLE, why, round(gain, 1)))
    return structs.replace(claim, weight=round(claim.weight + gain, 3), reasons=reasons)
