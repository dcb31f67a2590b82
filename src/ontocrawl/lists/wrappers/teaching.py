"""Check the examples that a user gives, and turn them into fields."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ontocrawl.errors import OntocrawlError
from ontocrawl.lists.clues import ClueIndexes
from ontocrawl.lists.matching import TextFinder, squeezed
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers.field_examples import FieldExample
from ontocrawl.lists.wrappers.fields import PageExample, WrapperField, common_type
from ontocrawl.lists.wrappers.induction import induce
from ontocrawl.lists.wrappers.rules import RuleEnsemble, field_spans
from ontocrawl.page import Page

FieldValues = Mapping[str, Sequence[str] | str | None]
Complain = Callable[[str], None]


def taught(
    pages: Sequence[tuple[Page, FieldValues]], on_missing: Complain, on_conflict: Complain
) -> tuple[dict[str, WrapperField], tuple[PageExample, ...]]:
    """Return the fields that some pages teach, and their examples. Raise OntocrawlError if they teach none."""
    examples = tuple(PageExample(page.url, {name: _listed(v) for name, v in values.items()}) for page, values in pages)
    fields = {name: WrapperField(()) for example in examples for name in example.values}
    names = [name for name in fields if any(example.values.get(name) for example in examples)]
    if not names:
        raise OntocrawlError("there is nothing to learn from: give at least one page and a value on it")
    places = [example.page or f"page {number}" for number, example in enumerate(examples, 1)]
    _refuse_contradictions([page for page, _ in pages], examples, places)
    views = [(TextFinder(page), ClueIndexes(SpanIndex(page))) for page, _ in pages]
    for name in names:
        field_examples, missing = [], []
        for (finder, indexes), example, place in zip(views, examples, places, strict=True):
            found = {value: finder.find(value) for value in example.values.get(name, ())}
            absent = [value for value, spans in found.items() if not spans]
            missing += [
                f'{place}: the {name} "{value}" is not on the page; {finder.missing(value)}' for value in absent
            ]
            if name in example.values and not absent:
                occurrences = {squeezed(value): spans for value, spans in found.items()}
                field_examples.append((place, found, FieldExample(indexes, occurrences, tuple(occurrences))))
        if not any(found for _, found, _ in field_examples):
            raise OntocrawlError("\n".join(missing))
        votes = induce([field_example for _, _, field_example in field_examples])
        shown = [field_example for _, _, field_example in field_examples if field_example.wanted]
        usual = induce(shown) if len(shown) < len(field_examples) else votes
        for message in missing:
            on_missing(message)
        for place, found, field_example in field_examples:
            for message in _conflicts(name, votes, usual, list(found), field_example):
                on_conflict(f"{place}: {message}")
        kind = common_type([value for _, found, _ in field_examples for value in found])
        fields[name] = WrapperField(votes, all(found for _, found, _ in field_examples), kind)
    return fields, examples


def taught_again(
    fields: Mapping[str, WrapperField], examples: Sequence[PageExample], pages: Sequence[Page], complain: Complain
) -> tuple[dict[str, WrapperField], tuple[PageExample, ...]]:
    """Return the fields learned anew from the pages that still show most of each example's values."""
    finders = [TextFinder(page) for page in pages]
    pairs = []
    for number, example in enumerate(examples):
        for finder in finders:
            still = {name: values for name, values in example.values.items() if all(map(finder.find, values))}
            if 2 * (shown := sum(map(bool, still.values()))) >= sum(map(bool, example.values.values())) and shown:
                pairs.append((shown + (finder.page.url == example.page), number, finder.page, still))
    matched: dict[int, tuple[Page, FieldValues]] = {}
    for _, number, page, still in sorted(pairs, key=lambda pair: -pair[0]):
        if number not in matched and all(page is not other for other, _ in matched.values()):
            matched[number] = page, still
    if not matched:
        known = ", ".join(example.page for example in examples if example.page) or "the pages that it was taught"
        raise OntocrawlError(f"none of these pages shows the values that the wrapper knows; give it {known}")
    learned, kept = taught([matched[number] for number in sorted(matched)], complain, complain)
    learned = {name: field for name, field in learned.items() if field.votes}
    for name, field in fields.items():
        if name not in learned and field.votes:
            complain(f"no known {name} is on the pages any more, so its rules are unchanged; teach it a new value")
    unmatched = (example for number, example in enumerate(examples) if number not in matched)
    return {**fields, **learned}, (*kept, *unmatched)


def _listed(values: Sequence[str] | str | None) -> tuple[str, ...]:
    listed = values if isinstance(values, list | tuple) else [] if values is None else [values]
    return tuple(filter(None, (" ".join(str(value).split()) for value in listed)))


def _refuse_contradictions(pages: Sequence[Page], examples: Sequence[PageExample], places: Sequence[str]) -> None:
    said: dict[tuple[str, str], tuple[str, tuple[str, ...]]] = {}
    for page, example, place in zip(pages, examples, places, strict=True):
        for name, values in example.values.items():
            other, first = said.setdefault((page.text, name), (place, values))
            if set(map(squeezed, first)) != set(map(squeezed, values)):
                where = f"{place} is given twice" if other == place else f"{other} and {place} are the same page"
                raise OntocrawlError(f"{where}, with the {name} {_quoted(first)} and {_quoted(values)}; keep one")


def _conflicts(
    name: str,
    votes: Sequence[RuleEnsemble],
    usual: Sequence[RuleEnsemble],
    typed: Sequence[str],
    field_example: FieldExample,
) -> Iterator[str]:
    """Yield a message if no plausible rule agrees with all examples. `usual` ignores the pages without a value."""
    text = field_example.page.span_index.page.text

    def given_by(votes: Sequence[RuleEnsemble]) -> list[str]:
        return [text[start:end] for start, end in field_spans(votes, field_example.page)]

    found = given_by(votes if typed else usual)
    if typed and not votes:
        yield f"no rule finds the {name} {_quoted(typed)}; give all of the text that it stands in"
    elif not typed and found:
        yield f"it is said to have no {name}, but has {_quoted(found)} where the other pages have theirs"
    elif set(map(squeezed, found)) != set(map(squeezed, typed)):
        yield f"the examples contradict each other: the {name} is {_quoted(typed)}, but the rules give {_quoted(found)}"
    elif typed and not given_by(votes[:1]):
        yield f"the {name} {_quoted(typed)} stands elsewhere than on the other pages, and has rules of its own"


def _quoted(values: Sequence[str]) -> str:
    return ", ".join(f'"{value}"' for value in values) or "nothing"
