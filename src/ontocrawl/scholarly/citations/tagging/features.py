"""What the tagger sees of a word: itself, its neighbours, its phrase, its sentence, its line and the lines around."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from sys import intern
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.scholarly.citations.tagging.phrases import PLAIN_KINDS, phrasing_of
from ontocrawl.scholarly.citations.tagging.tokens import Phrase, Phrasing, TaggedLine, TaggedToken
from ontocrawl.scholarly.citations.tagging.words import WordShape
from ontocrawl.text.word_lists import word_set

if TYPE_CHECKING:
    from ontocrawl.models.chain import Layer

#: The prefixes of the features that spell out a word.
SPELLED = ("w=", "w-=", "w+=", "first=")

#: The prefixes of those that tell of other lines.
CONTEXT = ("lines=", "above", "below")

_PROSE_WORDS = word_set("ontocrawl.scholarly", "prose_words")
_EDGE = WordShape("", "edge", "-", "", "")
_SIZES = "0123344555566666666777777777778"


class _WordFeatures(NamedTuple):
    """What a word shows of itself, and to the words on either side."""

    own: tuple[str, ...]
    as_last: tuple[str, ...]
    as_following: tuple[str, ...]
    as_far: str
    as_beyond: str
    #: The starts of the features that pair it with the word after it: that word's, and its own.
    as_partner: str
    with_partner: str


def describe(lines: Sequence[TaggedLine]) -> None:
    """Set the `phrasing` and `context` of consecutive lines in place."""
    phrasings = [phrasing_of(line.tokens) for line in lines]
    kinds = ["edge", "edge", *(phrasing.kind for phrasing in phrasings), "edge", "edge"]
    for at, (line, phrasing) in enumerate(zip(lines, phrasings, strict=True)):
        line.phrasing, line.context = phrasing, _context(*kinds[at : at + 5])


def layers_of(lines: Sequence[TaggedLine]) -> "list[Layer]":
    """Return the features of lines, with tokens numbered on from one line to the next. Call `describe` first."""
    layers: list[Layer] = [[] for _ in range(8)]
    words, whole, phrases, sentences, *ends = layers
    first = 0
    for line in lines:
        tokens, phrasing = line.tokens, line.phrasing
        assert phrasing
        words += _of_words(tokens, phrasing, first)
        whole += [(first, first + len(tokens), line.context)] if tokens else []
        for (start, end, own), (shared, opening, closing) in _placed("phrase", phrasing.phrases):
            opener = tokens[start]
            shared += f"first={opener.word.folded}", f"dress={opener.style}|{own}"
            phrases.append((first + start, first + end, shared))
            ends[0].append((first + start, first + start + 1, opening))
            ends[1].append((first + end - 1, first + end, closing))
        for at, ((start, end, own), (shared, opening, closing)) in enumerate(_placed("sentence", phrasing.sentences)):
            shared += f"nth={min(at, 4)}|{own}", _telling(tokens[start:end])
            sentences.append((first + start, first + end, shared))
            ends[2].append((first + start, first + start + 1, opening))
            ends[3].append((first + end - 1, first + end, closing))
        first += len(tokens)
    return layers


def features_of(line: TaggedLine) -> list[list[str]]:
    """Return a line's features token by token, as training takes them."""
    rows: list[list[str]] = [[] for _ in line.tokens]
    for start, end, features in (stretch for layer in layers_of([line]) for stretch in layer):
        for row in rows[start:end]:
            row += filter(None, features)
    return rows


@lru_cache(maxsize=4096)
def _context(far_above: str, above: str, own: str, below: str, far_below: str) -> tuple[str, ...]:
    near = f"line={own}", f"lines={above}|{own}|{below}", f"above={above}", f"below={below}"
    return *near, f"above2={far_above}|{above}", f"below2={below}|{far_below}"


def _of_words(tokens: list[TaggedToken], phrasing: Phrasing, first: int) -> "Layer":
    words = [_EDGE, _EDGE, *[token.word for token in tokens], _EDGE, _EDGE]
    seen, layer, before = list(map(_word_features, words)), [], None
    places, states = _places(len(tokens), phrasing.kind), _states(words[2:-2])
    around = zip(tokens, seen, seen[1:], seen[2:], seen[3:], seen[4:], words[3:], places, states, strict=False)
    for at, (token, far, last, own, following, beyond, next_word, place, state) in enumerate(around, first):
        edge = ""
        if before and token.node is not before.node:
            edge = f"edge={before.word.after}|{before.word.kind == 'and'}|{token.format == before.format}"
        others = far.as_far, beyond.as_beyond, last.as_partner + token.word.kind, own.with_partner + next_word.kind
        dress = f"style={token.style}|{phrasing.kind}", token.role and f"role={token.role}", edge
        layer.append((at, at + 1, (*own.own, *last.as_last, *following.as_following, *others, *place, *dress, *state)))
        before = token
    return layer


@lru_cache(maxsize=50_000)
def _word_features(word: WordShape) -> _WordFeatures:
    folded, kind, case, before, after = word
    return _WordFeatures(
        (f"w={folded}", f"k={kind}|{case}", f"k.={before}{kind}{after}"),
        (f"w-={folded}", f"k-={kind}{after}"),
        (f"w+={folded}", f"k+={before}{kind}{after}"),
        f"k--={kind}{after}",
        f"k++={kind}",
        f"-k={kind}{after}|",
        f"k+k={kind}{after}|",
    )


@lru_cache(maxsize=1024)
def _places(count: int, line: str) -> list[tuple[str, str]]:
    return [(intern(f"at={min(at, 3)}|{line}"), intern(f"part={8 * at // count}|{line}")) for at in range(count)]


def _placed(name: str, stretches: list[Phrase]) -> Iterator[tuple[Phrase, tuple[tuple[str, ...], ...]]]:
    kinds = ["edge", *[kind for _, _, kind in stretches], "edge"]
    for (start, end, own), before, after in zip(stretches, kinds, kinds[2:], strict=False):
        yield (start, end, own), _between(name, before, own, after, _SIZES[min(end - start, len(_SIZES) - 1)])


@lru_cache(maxsize=20_000)
def _between(name: str, before: str, own: str, after: str, size: str) -> tuple[tuple[str, ...], ...]:
    """Return the features of a whole phrase, of its first word, and of its last."""
    shared = f"{name}={own}|{size}", f"{name}-={before}|{own}", f"{name}+={own}|{after}"
    return shared, (f"{name}^={before}|{own}",), (f"{name}$={own}|{after}",)


def _telling(sentence: list[TaggedToken]) -> str:
    """Return a feature for the signs of prose in a sentence: verbs, pronouns, a full stop, and length."""
    verbs = len([token for token in sentence if token.word.folded in _PROSE_WORDS or token.word.kind == "self"])
    return f"told={min(verbs, 2)}|{sentence[-1].word.after[-1:]}|{len(sentence) > 16}"


def _states(words: list[WordShape]) -> list[tuple[str, str, str]]:
    """Return for each word what the line has shown before it, and which quotes and brackets are open."""
    closes = max([-1, *[at for at, word in enumerate(words) if word.after and _has_quote(word.after)]])
    quoted = bracketed = worded = quote = within = venue = year = last_marks = ""
    states, plain = [], 0
    for at, (_, kind, _, before, after) in enumerate(words):
        quoted = "quoted" if (quoted or before in ('"', "'")) and at <= closes else ""
        bracketed = "bracketed" if before == "(" else bracketed
        if kind == "in" and last_marks:
            within = "I"
        elif kind in ("meeting", "periodical", "archive", "society"):
            venue = "V"
        states.append((f"seen={worded}{quote}{within}{venue}{year}", quoted, bracketed))
        plain += kind in PLAIN_KINDS
        year = "Y" if kind == "year" else year
        if last_marks := after:
            worded = "W" if plain > 2 and after.strip(":") else worded
            if quoted and _has_quote(after):
                quoted, quote = "", "Q"
            bracketed = "" if ")" in after else bracketed
    return states


def _has_quote(marks: str) -> bool:
    return '"' in marks or "'" in marks
