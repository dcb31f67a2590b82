"""Learn where a site's pages have a slot's values, from the places of right values on a few."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ontocrawl.lists import Wrapper
from ontocrawl.lists.clues import ClueIndexes
from ontocrawl.lists.matching import squeezed
from ontocrawl.lists.spans import SpanIndex, bare
from ontocrawl.lists.wrappers.field_examples import FieldExample
from ontocrawl.lists.wrappers.fields import WrapperField
from ontocrawl.lists.wrappers.induction import by_place, induce
from ontocrawl.page import Span
from ontocrawl.settle.mentions.pointed_values import PlaceRule, SlotReader, are_same, value_key
from ontocrawl.store.access.pointings import PointedValue


class ValueExample(NamedTuple):
    """A page's right values. A value that has several possible places is there once for each."""

    reader: SlotReader
    values: Sequence[PointedValue]


Placing = Callable[[SpanIndex, PointedValue], Span | None]


def learn_rule(
    pointed: ValueExample, earlier: Sequence[ValueExample], others: Sequence[SlotReader]
) -> PlaceRule | None:
    """Return a rule that gives the pointed values, or None if none does.

    The best one finds anything on some `others` of the site's pages, then agrees with most `earlier` examples, and
    then finds a value on most of the others. If none finds anything there, a value without a label goes by its place.
    """
    best, best_fit = _best(_rules(pointed, earlier), pointed, earlier, others)
    if best and others and not best_fit[0]:
        fields = {name: WrapperField(by_place(field.votes)) for name, field in best.wrapper.fields.items()}
        placed, fit = _best([PlaceRule(Wrapper(fields), best.nth)], pointed, earlier, others)
        return placed if fit[0] else best
    return best


def _best(
    rules: Iterable[PlaceRule], pointed: ValueExample, earlier: Sequence[ValueExample], others: Sequence[SlotReader]
) -> tuple[PlaceRule | None, tuple[bool, int, int]]:
    """Return the best rule and its fit: whether it finds anything, the examples that it meets, and its finds."""
    best, best_fit = None, (False, -1, 0)
    for rule in rules:
        if not are_same(pointed.reader.read_by(rule), pointed.values):
            continue
        agreeing = sum(are_same(example.reader.read_by(rule), example.values) for example in earlier)
        finding = sum(bool(other.read_by(rule)) for other in others)
        if (fit := (finding > 0, agreeing, finding)) > best_fit:
            best, best_fit = rule, fit
        if (agreeing, finding) == (len(earlier), len(others)):
            break
    return best, best_fit


def _rules(pointed: ValueExample, earlier: Sequence[ValueExample]) -> Iterator[PlaceRule]:
    """Yield rules, the likeliest first: for the values themselves, or for whole texts that the slot's type reads."""
    slot = pointed.reader.slot
    # A text of names may have any number of them on another page.
    lists_names = slot.rules.many and slot.type == "person_name"
    placings: list[Placing] = [_whole_text, _own_span] if lists_names else [_own_span, _whole_text, _text_before]
    for examples in ([pointed, *earlier], [pointed]) if earlier else ([pointed],):
        for placing in placings:
            field_examples = [_field_example(example, placing) for example in examples]
            if field_examples[0].wanted and (votes := induce(field_examples)):
                wrapper = Wrapper({slot.name: WrapperField(votes)})
                yield PlaceRule(wrapper, _nth(pointed, wrapper))


def _field_example(example: ValueExample, placing: Placing) -> FieldExample:
    index, occurrences = SpanIndex(example.reader.page), dict[str, list[Span]]()
    for span in dict.fromkeys(filter(None, (placing(index, value) for value in example.values))):
        occurrences.setdefault(squeezed(index.page.text[span[0] : span[1]]), []).append(span)
    return FieldExample(ClueIndexes(index), occurrences, tuple(occurrences))


def _own_span(_: SpanIndex, value: PointedValue) -> Span | None:
    return (value.start, value.end) if value.start < value.end else None


def _whole_text(index: SpanIndex, value: PointedValue) -> Span | None:
    """Return the texts that a value stands in or, for one without a text, the one after it."""
    texts = index.texts_in(value.start, value.end) or list(filter(None, [index.after(value.start)]))
    return bare(index.page.text, texts[0].start, texts[-1].end) if texts else None


def _text_before(index: SpanIndex, value: PointedValue) -> Span | None:
    text = index.before(value.start) if value.start == value.end else None
    return bare(index.page.text, text.start, text.end) if text else None


def _nth(pointed: ValueExample, wrapper: Wrapper) -> int | None:
    """Return which of several values in the text that a wrapper finds is the pointed one, unless that is the first."""
    reader = pointed.reader
    if reader.slot.rules.many or not (spans := wrapper.spans(reader.page)[reader.slot.name]):
        return None
    wanted, found = pointed.values[0], [candidate.found for candidate in reader.candidates(*spans[0])]
    places = (
        n
        for n, one in enumerate(found)
        if value_key(one.value) == value_key(wanted.value) or one.start == wanted.start < wanted.end
    )
    return next(places, None) or None
