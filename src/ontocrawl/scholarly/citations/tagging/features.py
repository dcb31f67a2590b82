"""What the tagger sees of a word: itself, its neighbours, its phrase, its sentence, its line and the lines around."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ontocrawl.models.categorical import Categorical, Indexes, Mask
from ontocrawl.models.chain import FeatureColumn
from ontocrawl.scholarly.citations.tagging.phrases import PLAIN_KINDS, Stretches, phrasing_of
from ontocrawl.scholarly.citations.tagging.table import TokenTable
from ontocrawl.text.word_lists import word_set

#: The prefixes of the features that spell out a word.
SPELLED = ("w=", "w-=", "w+=", "first=")
#: The prefixes of those that tell of other lines.
CONTEXT = ("lines=", "above", "below")
#: A line is divided into so many parts, and a sentence of more words is long.
LINE_PARTS, LONG_SENTENCE = 8, 16

_PROSE_WORDS = word_set("ontocrawl.scholarly", "prose_words")
_EDGE = "edge"
_SIZES = "0123344555566666666777777777778"
#: A line has shown Words, a Quotation, "In", a Venue and a Year, or not.
_SEEN = ["".join(seen) for seen in product(*(("", letter) for letter in "WQIVY"))]


def features_of(tokens: TokenTable) -> Iterator[FeatureColumn]:
    """Yield the features of all tokens."""
    phrasing = phrasing_of(tokens)
    yield from _of_words(tokens)
    yield from _of_markup(tokens)
    yield from _of_lines(tokens, phrasing.lines)
    yield from _of_phrases(tokens, phrasing.phrases)
    yield from _of_sentences(tokens, phrasing.sentences)
    yield from _of_states(tokens)


def _of_words(tokens: TokenTable) -> Iterator[FeatureColumn]:
    shapes, lines = tokens.shape, tokens.line_of
    ended = Categorical.of([word.kind + word.after for word in shapes.values])[shapes.codes]
    marked = Categorical.of([word.before + word.kind + word.after for word in shapes.values])[shapes.codes]
    last = ended.shifted(-1, lines, _EDGE)
    yield FeatureColumn("w", tokens.folded)
    yield FeatureColumn("w-", tokens.folded.shifted(-1, lines, ""))
    yield FeatureColumn("w+", tokens.folded.shifted(1, lines, ""))
    yield FeatureColumn("k", tokens.kind, tokens.case)
    yield FeatureColumn("k.", marked)
    yield FeatureColumn("k-", last)
    yield FeatureColumn("k+", marked.shifted(1, lines, _EDGE))
    yield FeatureColumn("k--", ended.shifted(-2, lines, _EDGE))
    yield FeatureColumn("k++", tokens.kind.shifted(2, lines, _EDGE))
    yield FeatureColumn("-k", last, tokens.kind)
    yield FeatureColumn("k+k", ended, tokens.kind.shifted(1, lines, _EDGE))


def _of_markup(tokens: TokenTable) -> Iterator[FeatureColumn]:
    last = np.arange(len(tokens)) - 1
    nodes, formats = tokens.node.codes, tokens.format.codes
    joint = tokens.after[last], _flags(tokens.kind[last].among({"and"})), _flags(formats == formats[last])
    yield FeatureColumn("edge", *joint, only=(nodes != nodes[last]) & (tokens.place > 0))
    yield FeatureColumn("role", tokens.role, only=tokens.role.where(bool))


def _of_lines(tokens: TokenTable, kinds: Categorical[str]) -> Iterator[FeatureColumn]:
    runs = tokens.run_of
    far_above, above, below, far_below = (kinds.shifted(by, runs, _EDGE)[tokens.line_of] for by in (-2, -1, 1, 2))
    own = kinds[tokens.line_of]
    yield FeatureColumn("line", own)
    yield FeatureColumn("lines", above, own, below)
    yield FeatureColumn("above", above)
    yield FeatureColumn("below", below)
    yield FeatureColumn("above2", far_above, above)
    yield FeatureColumn("below2", below, far_below)
    yield FeatureColumn("at", _graded("0123", tokens.place), own)
    part = LINE_PARTS * tokens.place // tokens.line_sizes[tokens.line_of]
    yield FeatureColumn("part", _graded("01234567", part), own)
    yield FeatureColumn("style", tokens.style, own)


def _of_phrases(tokens: TokenTable, phrases: Stretches) -> Iterator[FeatureColumn]:
    of_token = _numbered(phrases)
    openers = phrases.firsts[of_token]
    yield from _of_stretches("phrase", tokens, phrases, of_token)
    yield FeatureColumn("first", tokens.folded[openers])
    yield FeatureColumn("dress", tokens.style[openers], phrases.kinds[of_token])


def _of_sentences(tokens: TokenTable, sentences: Stretches) -> Iterator[FeatureColumn]:
    of_token = _numbered(sentences)
    yield from _of_stretches("sentence", tokens, sentences, of_token)
    nth = of_token - of_token[tokens.line_firsts][tokens.line_of]
    yield FeatureColumn("nth", _graded("01234", nth), sentences.kinds[of_token])
    # The signs of prose: verbs, pronouns, a full stop, and length.
    is_telling = tokens.folded.among(_PROSE_WORDS) | tokens.kind.among({"self"})
    verbs = _graded("012", np.bincount(of_token[is_telling], minlength=len(sentences.sizes)))
    closing = tokens.after[sentences.firsts + sentences.sizes - 1]
    stop = Categorical([marks[-1:] for marks in closing.values], closing.codes)
    yield FeatureColumn("told", verbs[of_token], stop[of_token], _flags(sentences.sizes > LONG_SENTENCE)[of_token])


def _of_stretches(name: str, tokens: TokenTable, stretches: Stretches, of_token: Indexes) -> Iterator[FeatureColumn]:
    """Yield the features of whole phrases or sentences, of their first words, and of their last."""
    lines, own = tokens.line_of[stretches.firsts], stretches.kinds[of_token]
    before, after = (stretches.kinds.shifted(by, lines, _EDGE)[of_token] for by in (-1, 1))
    place, size = np.arange(len(tokens)) - stretches.firsts[of_token], stretches.sizes[of_token]
    yield FeatureColumn(name, own, _graded(_SIZES, size))
    yield FeatureColumn(f"{name}-", before, own)
    yield FeatureColumn(f"{name}+", own, after)
    yield FeatureColumn(f"{name}^", before, own, only=place == 0)
    yield FeatureColumn(f"{name}$", own, after, only=place == size - 1)


def _of_states(tokens: TokenTable) -> Iterator[FeatureColumn]:
    """Yield what a line has shown before each word, and whether quotes and brackets are open."""
    places = np.arange(len(tokens))
    firsts = places - tokens.place

    def earlier(mask: Mask) -> Indexes:
        """Count the tokens before each in its line."""
        counts: Indexes = mask.cumsum() - mask
        return counts - counts[firsts]

    def is_open(opens: Mask, closes: Mask) -> Mask:
        opened = np.maximum.accumulate(np.where(opens, places, -1))
        closed = earlier(closes)
        is_unclosed: Mask = closed[opened] == closed
        return is_unclosed & (opened >= firsts)

    kind, after = tokens.kind, tokens.after
    closes = after.where(lambda marks: '"' in marks or "'" in marks)
    will_close = earlier(closes) < np.bincount(tokens.line_of, closes)[tokens.line_of]
    quoted = is_open(tokens.before.among({'"', "'"}), closes) & will_close
    is_plain, is_venue = kind.among(PLAIN_KINDS), kind.among({"meeting", "periodical", "archive", "society"})
    ends_words = (earlier(is_plain) + is_plain > 2) & after.where(lambda marks: marks.strip(":"))
    is_in = kind.among({"in"}) & after[places - 1].where(bool) & (tokens.place > 0)
    seen = ends_words, quoted & closes, is_in, is_venue, kind.among({"year"})
    worded, quote, within, venue, year = (earlier(mask) > 0 for mask in seen)
    codes = np.ravel_multi_index((worded, quote, within | is_in, venue | is_venue, year), (2,) * len(seen))
    yield FeatureColumn("seen", Categorical(_SEEN, codes))
    yield FeatureColumn("quoted", only=quoted)
    yield FeatureColumn("bracketed", only=is_open(tokens.before.among({"("}), after.where(lambda marks: ")" in marks)))


def _numbered(stretches: Stretches) -> Indexes:
    """Return the number of each token's stretch."""
    return np.repeat(np.arange(len(stretches.sizes)), stretches.sizes)


def _graded(grades: str, numbers: Indexes) -> Categorical[str]:
    """Return the character of `grades` at each number, or the last for those beyond."""
    return Categorical(grades, np.minimum(numbers, len(grades) - 1))


def _flags(mask: Mask) -> Categorical[str]:
    return Categorical(("False", "True"), mask.astype(np.intp))
