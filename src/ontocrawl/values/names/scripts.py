"""Names in scripts without capitals: Chinese, Japanese, Korean, Arabic, Hebrew, Thai and those of India.

Nothing in running text shows where such a name ends. So a name is a whole phrase between marks, after its titles and a
credit such as "作者" are taken off, and it needs one of those or a known name among its words.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ontocrawl.text.word_lists import word_list, word_pattern, word_set
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import word_file
from ontocrawl.values.names.scoring import LIKELY, MOST_WORDS, POSSIBLE, SURE, TITLED

#: The scores of a name with a known part, and with two.
ONE_KNOWN, BOTH_KNOWN = SURE, 0.9
#: The score of words that only have a name's shape. They need a title or a credit to be found.
SHAPED = POSSIBLE
#: The score of two syllables of Chinese or Korean, or of a name with one known word: both are often ordinary words.
DOUBTFUL = LIKELY

_HAN, _KANA, _HANGUL = r"\u3400-\u9fff\uf900-\ufaff々", r"\u3041-\u3096\u30a1-\u30faー", r"\uac00-\ud7a3"
_SPACED = r"\u05d0-\u05f4\u0620-\u065f\u066e-\u06d3\u0900-\u0963\u0971-\u0dff\u0e01-\u0e4e\u200c"
_LETTER = f"[{_HAN}{_KANA}{_HANGUL}{_SPACED}]"
CASELESS = re.compile(_LETTER)

_PHRASE = re.compile(rf"{_LETTER}(?<![\d{_LETTER[1:-1]}].){_LETTER}*(?:(?:[ \u3000·・＝=\"'-]|['.] |\.){_LETTER}+)*")
_UNSPACED = re.compile(rf"[{_HAN}{_KANA}{_HANGUL}]")
_CHINESE = re.compile(rf"[{_HAN}]{{1,2}}[ \u3000]?[{_HAN}]{{1,2}}")
_KOREAN = re.compile(rf"[{_HANGUL}]{{1,2}} ?[{_HANGUL}]{{1,2}}")
_JAPANESE = re.compile(rf"[{_HAN}ヶノ]{{1,4}}[ \u3000]?(?:[{_HAN}]{{1,3}}|[{_KANA}]{{2,4}})")
_TRANSCRIBED = re.compile(
    rf"[{_HAN}]{{1,6}}(?:[·・][{_HAN}]{{1,6}}){{1,2}}|[{_KANA}]{{2,8}}(?:[·・＝= ][{_KANA}]{{2,9}}){{1,2}}"
)
_FIELD = re.compile(r"[^\s・]+")
# "Abd" and "Abu" make one name with the word after them.
_COMPOUND = re.compile(r"(?<=\b(?:عبد|أبو|ابو)) ")
_SPACED_WORD = re.compile(rf"[{_SPACED}'\"-]{{2,20}}|[{_SPACED}]{{1,3}}\.")


class _Affixes(NamedTuple):
    credit: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]


def find_caseless(text: str) -> list[Found]:
    """Return the names in scripts without capitals, as they are written."""
    return [name for phrase in _PHRASE.finditer(text) for name in _names_of_phrase(text, *phrase.span())]


def score_caseless(name: str) -> float:
    """Return the score of a bare name, which is 0 if it does not have the shape of one."""
    joined = "".join(name.split())
    if joined in word_file("name_like_words") or joined.endswith(word_list(__package__, "not_name_endings")):
        return 0.0
    if not _UNSPACED.match(name):
        return _score_spaced(_COMPOUND.sub("", name).split())
    scores = [SHAPED if _TRANSCRIBED.fullmatch(name) else 0.0]
    for language, shape in (("zh", _CHINESE), ("ko", _KOREAN), ("ja", _JAPANESE)):
        if shape.fullmatch(name):
            scores.append(_score_unspaced(name, language))
    return max(scores)


def unspaced_name(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Return the span of the Chinese, Japanese or Korean name that begins at `start`, if there is one."""
    phrase = _PHRASE.match(text, start, end) if _UNSPACED.match(text, start, end) else None
    name = next(_names_of_phrase(text, *phrase.span()), None) if phrase else None
    return (name.start, name.end) if name and name.start == start else None


def _names_of_phrase(text: str, start: int, end: int) -> Iterator[Found]:
    if name := _name(text, start, end):
        yield name
    elif _UNSPACED.match(text, start) and not _JAPANESE.fullmatch(text, start, end):
        yield from _names_of_fields(text, list(_FIELD.finditer(text, start, end)))


def _names_of_fields(text: str, fields: list[re.Match[str]]) -> Iterator[Found]:
    """Yield the names among the parts of a phrase that spaces divide. A name with its title has up to three."""
    at = 0
    while at < len(fields) > 1:
        lasts = reversed(range(at, min(at + 3, len(fields))))
        names = ((last, name) for last in lasts if (name := _name(text, fields[at].start(), fields[last].end())))
        last, name = next(names, (at, None))
        # Korean has spaces in its sentences too, and many of its words open like a family name.
        if name and (name.traits or name.confidence >= (BOTH_KNOWN if _KOREAN.match(name.value) else ONE_KNOWN)):
            yield name
        at = last + 1


def _name(text: str, start: int, end: int) -> Found | None:
    """Return the name that, with its titles, fills a span."""
    affixes = _affixes()
    first = before.end() if (before := affixes.before.match(text, start, end)) else start
    last = after.start() if (after := affixes.after.search(text, first + 1, end)) else end
    if not (score := score_caseless(text[first:last])):
        return None
    titled = bool(before or after or affixes.credit.search(text, max(start - 20, 0), start))
    if not titled and score <= SHAPED:
        return None
    traits = frozenset({"titled"} if titled else ())
    return Found(first, last, " ".join(text[first:last].split()), min(score + TITLED * titled, 1.0), traits)


def _score_unspaced(name: str, language: str) -> float:
    families = word_set(__package__, "family_names", language)
    parts = name.split()
    cuts = [len(parts[0])] if len(parts) > 1 else range(min(len(name) - 1, 4), 0, -1)
    cut = next((cut for cut in cuts if name[:cut] in families), 0)
    given = name[cut:].strip()
    if not cut and language == "ja":
        return _score_japanese_shape(*(parts if len(parts) > 1 else (name[:2], name[2:])))
    if not cut or len(given) > (4 if language == "ja" else 2):
        return SHAPED
    if given in word_file("native_given_names"):
        return BOTH_KNOWN
    if language == "ja" and cut == 1 and len(parts) == 1:
        return SHAPED
    return DOUBTFUL if cut + len(given) == 2 else ONE_KNOWN


def _score_japanese_shape(family: str, given: str) -> float:
    """Score a name whose family name is not listed, by the characters that end its two parts."""
    signs = (
        len(family) > 1 and family[-1] in word_set(__package__, "family_last_characters"),
        len(given) > 1 and given[-1] in word_set(__package__, "given_last_characters"),
        len(given) > 1 and given in word_file("native_given_names"),
    )
    return ONE_KNOWN if sum(signs) > 1 else SHAPED


def _score_spaced(words: list[str]) -> float:
    if not 1 < len(words) <= MOST_WORDS or not all(map(_SPACED_WORD.fullmatch, words)):
        return 0.0
    given, family = word_file("native_given_names"), word_file("native_family_names")
    opens = words[0] in given
    known = sum(word in given or word in family for word in words[1:])
    if opens and known == len(words) - 1:
        return BOTH_KNOWN
    return DOUBTFUL if (opens or words[-1] in family) and len(words) - known - opens == 1 else SHAPED


@cache
def _affixes() -> _Affixes:
    credit, leading, trailing = (
        word_pattern(__package__, name) for name in ("credits", "caseless_honorifics", "trailing_honorifics")
    )
    return _Affixes(
        re.compile(rf"(?<!\w)(?i:{credit})[\s:：/／|｜]*$"),
        re.compile(rf"(?:(?:{credit}|{leading}|{trailing})(?:\s|(?<=[.・＝\u0e01-\u0e4e{_HAN}])))+"),
        re.compile(rf"(?:\s?{trailing})+$"),
    )
