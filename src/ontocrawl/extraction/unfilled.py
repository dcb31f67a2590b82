"""Find the fields that no page filled, and the pages' labels that come nearest to them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from ontocrawl.domain import Domain
from ontocrawl.extraction.things import PageClaims, Thing

#: The labels that are named for a field, and how well each must fit it.
NEAREST, LEAST_FIT = 3, 0.3
#: If none fits, so many of the commonest are named.
COMMONEST = 6


class FillTally:
    """Counts the things of a class and the slots that they fill, and keeps their pages' labels."""

    def __init__(self, domain: Domain, cls: str | None) -> None:
        self._domain, self._cls = domain, cls
        self._labels = Counter[str]()
        self._filled: set[str] = set()
        self.things = 0

    def add_page(self, page: PageClaims) -> None:
        """Note a page's labels."""
        self._labels.update(page.labels)

    def add_thing(self, thing: Thing) -> None:
        """Note the slots that a thing fills."""
        self._filled.update(thing.choices)
        self.things += 1

    def notes(self, names: Mapping[str, str]) -> Iterator[str]:
        """Yield lines that name the slots which no thing has filled. `names` are what the user calls the slots."""
        if not (self._cls and self.things):
            return
        slots = self._domain.shown_slots(self._cls).values()
        spellings: dict[str, str] = {}
        for label, _ in self._labels.most_common():
            spellings.setdefault(label.casefold(), label)
        labels, unlike = list(spellings.values()), []
        # A part of a value, such as a price's currency, is not a field of its own.
        for name in (slot.name for slot in slots if slot.name not in self._filled and not slot.rules.from_):
            if nearest := _nearest(labels, self._domain, self._cls, name):
                yield f'no page has a value for "{names[name]}"; the nearest labels are {_quoted(nearest)}'
            else:
                unlike.append(names[name])
        if unlike:
            commonest = f"; the pages' labels include {_quoted(labels[:COMMONEST])}" if labels else ""
            yield f"no page has a value for {_quoted(unlike)}{commonest}"


def _nearest(labels: list[str], domain: Domain, cls: str, slot: str) -> list[str]:
    """Return the labels that fit a slot best, if any fits it at all."""
    from ontocrawl.domain.vocabulary import Measure, vocabulary_of  # late, since it loads the word vectors

    vocabulary, places = vocabulary_of(domain, cls)
    fits = vocabulary.fit(labels)[:, places[slot], [Measure.NAMED, Measure.HINTED, Measure.RELATED]].sum(1)
    return [labels[at] for at in (-fits).argsort(kind="stable")[:NEAREST] if fits[at] >= LEAST_FIT]


def _quoted(texts: Iterable[str]) -> str:
    return ", ".join(f'"{text}"' for text in texts)
