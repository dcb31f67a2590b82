"""How much a phrase is like the seeds in its markup and its place."""

from collections.abc import Hashable, Sequence
from itertools import islice, takewhile

from ontocrawl.layout import style_of
from ontocrawl.layout.records.elements import Record, classes_of
from ontocrawl.lists.clues import CLUES
from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.spans import SpanIndex, TextSpan

#: What agreeing with a seed in each respect counts for.
_WEIGHTS = {
    "path": 1.0,
    "tag": 1.0,
    "parent": 0.5,
    "class": 1.5,
    "outer class": 1.0,
    "look": 1.0,
    "opener": 1.0,
    "closer": 0.6,
    "fresh": 0.5,
    "line": 1.2,
    "rank": 0.5,
    "column": 2.0,
    "label": 2.5,
}
#: The likeness of a phrase that differs from a seed only in the emphasis within its element.
SAME_ELEMENT = 0.9
_EVIDENT = ("tag", "class", "look")
_EVIDENT_IF_AGREED = ("column", "label", "fresh")
_EMPHASIS = {"a": "a", "b": "b", "strong": "b", "i": "i", "em": "i", "cite": "i"}

Marks = dict[str, Hashable]


def format_of(phrase: Phrase) -> Hashable:
    """What the phrases that fill one place of a template share."""
    return style_of(phrase.node, 3), phrase.opener, phrase.clarity > 0.8, phrase.fresh, phrase.column


def emphasis_of(phrase: Phrase) -> frozenset[str]:
    """Whether a phrase is bold, in italics, or a link."""
    tags = {_EMPHASIS[node.tag] for node in islice(phrase.node.lineage(), 4) if node.tag in _EMPHASIS}
    return frozenset(tags | {"b"} if phrase.line.bold else tags)


class SeedFormat:
    """Compares a phrase's place in its record with the seeds' places in theirs."""

    def __init__(self, surface: SpanIndex, seeds: Sequence[tuple[Phrase, Record]]) -> None:
        self._surface = surface
        self._labelled = True
        self._seeds = [self._marks(*seed) for seed in seeds]
        agreed = {key for key in _WEIGHTS if len({marks[key] for marks in self._seeds}) == 1}
        self._labelled = "label" in agreed and bool(self._seeds[0]["label"]) and seeds[0][0].opener != "^"
        self._weights = {
            key: weight * (1.0 if key in agreed else 0.5) * (1.0 if any(marks[key] for marks in self._seeds) else 0.2)
            for key, weight in _WEIGHTS.items()
            if key != "label" or self._labelled
        }
        agreed -= {"fresh"} if not self._seeds[0]["fresh"] else set()  # the first of a row of lines is no other kind
        self._evident = [*_EVIDENT, *(key for key in _EVIDENT_IF_AGREED if key in agreed and key in self._weights)]
        self._total = sum(self._weights.values())

    def likeness(self, phrase: Phrase, record: Record) -> float:
        """From 0 to 1."""
        marks, weights = self._marks(phrase, record), self._weights.items()
        shared = max(sum([w for key, w in weights if marks[key] == seed[key]]) for seed in self._seeds) / self._total
        return max(shared, SAME_ELEMENT * self._fills_seeds_element(marks))

    def is_alike(self, phrase: Phrase, record: Record, anywhere: bool) -> bool:
        """Whether a reader would see no difference from a seed. With `anywhere`, emphasis may move in its line."""
        marks = self._marks(phrase, record)
        keys = self._evident if anywhere and emphasis_of(phrase) and phrase.clarity == 1 else [*self._evident, "opener"]
        return self._fills_seeds_element(marks) or any(all(marks[k] == seed[k] for k in keys) for seed in self._seeds)

    def _fills_seeds_element(self, marks: Marks) -> bool:
        """Return whether a phrase is all the text of an element like a seed's, whatever emphasis lies within that."""
        keys = ("outermost", "line", "column", "label")
        return bool(marks["outermost"]) and any(all(marks[key] == seed[key] for key in keys) for seed in self._seeds)

    def _marks(self, phrase: Phrase, record: Record) -> Marks:
        surface, node, line = self._surface, phrase.node, phrase.line
        spot, parent = TextSpan(phrase.start, phrase.end, node), node.parent or node
        cell = surface.cell(spot) if record.node.tag == "tr" or phrase.column else None
        label = ""
        if self._labelled and phrase.opener != "^":
            lead = surface.page.text[max(line.start, phrase.start - 30) : phrase.start].rstrip()
            label = lead.split()[-1] if lead.endswith(":") else "".join(CLUES["label"].read(surface, spot))
        within = takewhile(lambda above: above is not record.node.parent, islice(node.lineage(), 4))
        filled = [above for above in within if (above.start, above.end) == (phrase.start, phrase.end)]
        return {
            "outermost": style_of(filled[-1], 2) if filled else (),
            "path": surface.elements.path[node],
            "tag": node.tag,
            "parent": parent.tag,
            "class": style_of(node, 1)[0].partition(".")[2],
            "outer class": "".join(classes_of(parent)[:1]) if parent.end <= record.end else "",
            "look": (line.level, emphasis_of(phrase) - {"a"}),
            "opener": phrase.opener,
            "closer": phrase.closer,
            "fresh": phrase.fresh,
            "line": 1 + line.index - surface.page.block_at(record.start).index,
            "rank": surface.elements.rank(node) if node is not record.node else 1,
            "column": 1 + cell[0].places[cell[1]][1] if cell else 0,
            "label": label,
        }
