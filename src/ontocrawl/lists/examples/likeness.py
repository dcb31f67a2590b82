"""How much a phrase is like the seeds in its markup, its place and its words."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice, takewhile
from math import log
from statistics import fmean

from ontocrawl.late import late_compile
from ontocrawl.layout import style_of
from ontocrawl.layout.records.elements import Record, classes_of
from ontocrawl.layout.records.shapes import kind_of, pattern_of
from ontocrawl.lists.clues import CLUES
from ontocrawl.lists.examples.phrases import Phrase
from ontocrawl.lists.spans import SpanIndex, TextSpan
from ontocrawl.values.lexicon import FUNCTION_WORDS
from ontocrawl.values.names import find_names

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
    """Return what the phrases that fill one place of a template share."""
    return style_of(phrase.node, 3), phrase.opener, phrase.clarity > 0.8, phrase.fresh, phrase.column


def emphasis_of(phrase: Phrase) -> frozenset[str]:
    """Return whether a phrase is bold, in italics, or a link."""
    tags = {_EMPHASIS[node.tag] for node in islice(phrase.node.lineage(), 4) if node.tag in _EMPHASIS}
    return frozenset(tags | {"b"} if phrase.line.bold else tags)


class SeedFormat:
    """Compares a phrase's place in its record with the seeds' places in theirs."""

    def __init__(self, span_index: SpanIndex, seeds: Sequence[tuple[Phrase, Record]]) -> None:
        self._span_index = span_index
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
        """Return how like the seeds' places a phrase's place is, from 0 to 1."""
        marks, weights = self._marks(phrase, record), self._weights.items()
        shared = max(sum([w for key, w in weights if marks[key] == seed[key]]) for seed in self._seeds) / self._total
        return max(shared, SAME_ELEMENT * self._fills_seeds_element(marks))

    def is_alike(self, phrase: Phrase, record: Record, anywhere: bool) -> bool:
        """Return whether a reader would see no difference from a seed.

        With `anywhere`, emphasis may move in its line.
        """
        marks = self._marks(phrase, record)
        keys = self._evident if anywhere and emphasis_of(phrase) and phrase.is_distinct else [*self._evident, "opener"]
        return self._fills_seeds_element(marks) or any(all(marks[k] == seed[k] for k in keys) for seed in self._seeds)

    def _fills_seeds_element(self, marks: Marks) -> bool:
        """Return whether a phrase is all the text of an element like a seed's, whatever emphasis lies within that."""
        keys = ("outermost", "opener", "line", "column", "label")
        return bool(marks["outermost"]) and any(all(marks[key] == seed[key] for key in keys) for seed in self._seeds)

    def _marks(self, phrase: Phrase, record: Record) -> Marks:
        span_index, node, line = self._span_index, phrase.node, phrase.line
        text_span, parent = TextSpan(phrase.start, phrase.end, node), node.parent or node
        cell = span_index.cell(text_span) if record.node.tag == "tr" or phrase.column else None
        label = ""
        if self._labelled and phrase.opener != "^":
            lead = span_index.page.text[max(line.start, phrase.start - 30) : phrase.start].rstrip()
            label = lead.split()[-1] if lead.endswith(":") else "".join(CLUES["label"].read(span_index, text_span))
        within = takewhile(lambda above: above is not record.node.parent, islice(node.lineage(), 4))
        filled = [above for above in within if (above.start, above.end) == (phrase.start, phrase.end)]
        return {
            "outermost": style_of(filled[-1], 2) if filled and filled[-1].tag not in _EMPHASIS else (),
            "path": span_index.elements.path[node],
            "tag": node.tag,
            "parent": parent.tag,
            "class": style_of(node, 1)[0].partition(".")[2],
            "outer class": "".join(classes_of(parent)[:1]) if parent.end <= record.end else "",
            "look": (line.level, emphasis_of(phrase) - {"a"}),
            "opener": phrase.opener,
            "closer": phrase.closer,
            "fresh": phrase.fresh,
            "line": 1 + line.index - span_index.page.block_at(record.start).index,
            "rank": span_index.elements.rank(node) if node is not record.node else 1,
            "column": 1 + cell[0].places[cell[1]][1] if cell else 0,
            "label": label,
        }


#: Phrases of this many words are titles: they have no fixed shape, and are told from their neighbours by their words.
TITLE_WORDS = 4
_YEAR = late_compile(r"\b(?:19|20)\d\d\b")
_TOKEN = late_compile(r"[^\W\d_]+|\d+|[^\w\s-]")


class SeedWording:
    """Compares a phrase's text with the seeds', and with what else their records say."""

    def __init__(self, seeds: Sequence[str]) -> None:
        self.of_titles = fmean(len(seed.split()) for seed in seeds) >= TITLE_WORDS and not any(map(_is_code, seeds))
        kinds = {kind_of(seed) for seed in seeds}
        self.kind = kinds.pop() if len(kinds) == 1 else None
        self._patterns = {pattern_of(seed) for seed in seeds}
        self._lengths = [log(len(seed)) for seed in seeds]
        self._has_years = any(map(_YEAR.search, seeds))
        self._inside: Counter[str] = Counter()
        self._outside: Counter[str] = Counter()
        self._records = 0

    def study(self, entries: Iterable[tuple[str, str]]) -> None:
        """Learn the page's own vocabulary from entries, each a name and the rest of its record."""
        self._inside, self._outside, self._records = Counter(), Counter(), 0
        for name, rest in entries:
            self._inside.update(set(_tokens(name)))
            self._outside.update(_company(rest))
            self._records += 1

    def likeness(self, text: str) -> float:
        """Return 1 for a text like the seeds, and below 0 for one that can't be of their kind."""
        length, tokens = log(len(text)), _tokens(text)
        slack = 0.5 if self.of_titles else 0.4
        score = 1 - 0.6 * max(min(self._lengths) - slack - length, length - max(self._lengths) - slack, 0)
        if self.kind:
            return score if kind_of(text) == self.kind else score - 1.5
        score -= 0.8 * bool(kind_of(text))
        if self.of_titles:
            score -= 1.2 * max(_name_share(text) - 0.4, 0) * ("," in text or " and " in text or len(tokens) < 6)
            score -= 0.5 * (text[0].islower() and text.partition(" ")[0].islower())
            score -= 0.4 * (not self._has_years and _YEAR.search(text) is not None)
        elif None not in self._patterns:
            score += 0.3 * (pattern_of(text) in self._patterns) - 0.6 * (pattern_of(text) is None)
        telling = [token for token in tokens if token not in FUNCTION_WORDS]
        foreign = [self._outside[token] / (self._outside[token] + 3 * self._inside[token] + 1.5) for token in telling]
        return score - 2 * max(fmean(foreign or [0]) - 0.15, 0)

    def familiarity(self, rest: str) -> float:
        """Return the share that a text has of the words that usually accompany an entry."""
        usual = {t: n for t, n in self._outside.most_common(25) if 3 * n > self._records and len(t) > 1}
        return sum(usual.get(token, 0) for token in _company(rest)) / (sum(usual.values()) + self._records / 2)


def _tokens(text: str) -> list[str]:
    """Return a text's words in lower case. A number stands for its length, and a capital for any initial."""
    return [
        "9" * len(token) if token.isdigit() else "I" if len(token) == 1 and token.isupper() else token.lower()
        for token in _TOKEN.findall(text[:600])
    ]


def has_names(text: str) -> bool:
    return any(name.confidence > 0.6 for name in find_names(text[:300]))


def _company(text: str) -> set[str]:
    """Return a text's tokens. That it names people counts as much as two words."""
    return {*_tokens(text), *(("NAME", "NAMES") if has_names(text) else ())}


def _is_code(text: str) -> bool:
    return 4 * sum(map(str.isdigit, text)) > len(text) or kind_of(text) is not None


def _name_share(text: str) -> float:
    names = find_names(text[:200])
    return sum(name.end - name.start + 2 for name in names if name.confidence > 0.5) / (min(len(text), 200) + 2)
