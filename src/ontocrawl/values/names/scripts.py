"""Names in scripts without capitals: Chinese, Japanese, Korean, Arabic, Hebrew, Thai, those of India, and more.

Nothing in running text shows where such a name ends. So a name is a whole phrase between marks, after its titles and a
credit such as "作者" are taken off, and it needs one of those or a known name among its words.
"""

import re
from collections.abc import Iterator
from functools import cache

from ontocrawl.late import late_compile
from ontocrawl.text.scripts import HAN, HANGUL, HIRAGANA, KATAKANA
from ontocrawl.text.word_lists import word_list, word_pattern, word_set
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import word_file
from ontocrawl.values.names.scoring import LIKELY, LONGEST_NAME, MOST_WORDS, POSSIBLE, SURE, TITLED

#: The scores of a name with a known part, and with two.
ONE_KNOWN, BOTH_KNOWN = SURE, 0.9
#: The score of words that only have a name's shape. They need a title or a credit to be found.
SHAPED = POSSIBLE
#: The score of two syllables of Chinese or Korean, or of a name with one known word: both are often ordinary words.
DOUBTFUL = LIKELY
#: So many doubtful names in a row, with nothing else, bear each other out.
ROW = 3
#: A credit ends within this many characters before its name.
CREDIT_REACH = 30

_KANA = HIRAGANA + KATAKANA
_SPACED = (
    r"\u05d0-\u05f4\u0620-\u065f\u066e-\u06d3\u0900-\u0963\u0971-\u0dff\u0e01-\u0e4e\u10d0-\u10fa\u1200-\u135a\u200c"
)
_LETTERS = HAN + _KANA + HANGUL + _SPACED
#: Matches a letter of such a script. It names the other scripts, since a large range takes long to compile.
CASELESS = late_compile(r"[^\W\0-\u05cf\u1d00-\u2dff\ufb00-\ufb06\uff00-\uff65\U0001d400-\U0001d7ff]")
#: What joins the names of a list, and seldom a name to anything else.
_ENUMERATORS = ("、", "·")


class _Patterns:
    """Compiled on first use, since most crawls never meet these scripts."""

    def __init__(self) -> None:
        self.phrase = re.compile(
            rf"(?<![\d{_LETTERS}])[{_LETTERS}]+(?:(?:[ \u3000・＝=\"'-]|(?<![{HANGUL}])·|['.] |\.)[{_LETTERS}]+)*"
        )
        self.field = re.compile(r"[^\s・]+")
        self.unspaced = re.compile(rf"[{HAN}{_KANA}{HANGUL}]")
        #: The shape of a name, by language.
        self.shapes = {
            "zh": re.compile(rf"[{HAN}]{{1,2}}[ \u3000]?[{HAN}]{{1,2}}"),
            "ko": re.compile(rf"[{HANGUL}]{{1,2}} ?[{HANGUL}]{{1,2}}"),
            "ja": re.compile(rf"[{HAN}ヶノ]{{1,4}}[ \u3000]?(?:[{HAN}]{{1,3}}|[{_KANA}]{{2,4}}[子実美]?)"),
        }
        self.hiragana = re.compile(rf"[{HIRAGANA}]{{2}}")
        #: A name whose characters are spaced out to fill a column.
        self.spaced_out = re.compile(rf"[{HAN}{HANGUL}](?:[ \u3000]+[{HAN}{HANGUL}]){{1,2}}")
        #: A university in brackets, in full or in short.
        self.affiliation = re.compile(r"\s?[(（][^()（）]{1,20}?(?:大[学學]|대학교|[大대][)）])")
        #: A foreign name in Chinese or Japanese.
        self.transcribed = re.compile(
            rf"[{HAN}]{{1,6}}(?:[·・][{HAN}]{{1,6}}){{1,2}}|[{_KANA}]{{2,8}}(?:[·・＝= ][{_KANA}]{{2,9}}){{1,2}}"
        )
        self.spaced_word = re.compile(rf"[{_SPACED}'\"-]{{2,20}}|[{_SPACED}]{{1,3}}\.")
        #: The space after "Abd" or "Abu", which make one name with the next word.
        self.compound = re.compile(r"(?<=\b(?:عبد|أبو|ابو)) ")
        self.arabic_and = re.compile(r" و(\w+)(?= \w)")
        credit, leading, trailing = (
            word_pattern(__package__, name) for name in ("credits", "caseless_honorifics", "trailing_honorifics")
        )
        self.credit = re.compile(rf"(?<![a-z])(?i:{credit})[\s:：/／|｜]*$")
        self.before = re.compile(
            rf"(?:(?:{credit}|{leading}|{trailing})(?:\s|(?<=[.・＝{HAN}]))|{leading}(?<=[\u0e01-\u0e4e])){{1,4}}"
        )
        self.after = re.compile(rf"(?:\s?{trailing}){{1,3}}$")


_patterns = cache(_Patterns)


def find_caseless(text: str) -> list[Found]:
    """Return the names in scripts without capitals, as they are written."""
    phrases = list(_patterns().phrase.finditer(text))
    found = [list(_names_of_phrase(text, *phrase.span())) for phrase in phrases]
    for at, phrase in enumerate(phrases):
        if found[at] or not score_caseless(phrase[0]):
            continue
        follows_name = at and found[at - 1] and text[found[at - 1][-1].end : phrase.start()] in _ENUMERATORS
        precedes_name = any(
            text[phrase.end() : name.start] in _ENUMERATORS for names in found[at + 1 : at + 2] for name in names
        )
        if _patterns().affiliation.match(text, phrase.end()) and not text.endswith(("(", "（"), 0, phrase.start()):
            found[at] = [Found(*phrase.span(), _spelled(phrase[0]), ONE_KNOWN)]
        elif follows_name or precedes_name:
            found[at] = [Found(*phrase.span(), _spelled(phrase[0]), DOUBTFUL)]
    return [name for names in found for name in names]


def score_caseless(name: str) -> float:
    """Return the score of a bare name, which is 0 if it does not have the shape of one."""
    name, joined = _spelled(name), "".join(name.split())
    if joined in word_file("name_like_words") or joined.endswith(word_list(__package__, "not_name_endings")):
        return 0.0
    if joined in word_set(__package__, "not_names"):
        return 0.0
    if not _patterns().unspaced.match(name):
        return _score_spaced(_patterns().compound.sub("", name).split())
    scores = [SHAPED if _patterns().transcribed.fullmatch(name) else 0.0]
    for language, shape in _patterns().shapes.items():
        if shape.fullmatch(name):
            scores.append(_score_unspaced(name, language))
    return max(scores)


def _spelled(name: str) -> str:
    """Return a name with single spaces, and a Chinese or Korean one that is spaced out without any."""
    parts = name.split()
    may_be_japanese = len(parts) == 2 and parts[0] in word_set(__package__, "family_names", "ja")
    return ("" if _patterns().spaced_out.fullmatch(name) and not may_be_japanese else " ").join(parts)


def _names_of_phrase(text: str, start: int, end: int) -> Iterator[Found]:
    if not _patterns().unspaced.match(text, start):
        yield from filter(None, (_name(text, *span) for span in _arabic_conjuncts(text, start, end)))
        return
    whole, fields = _name(text, start, end), list(_patterns().field.finditer(text, start, end))
    # The halves of an unknown Japanese name may each look like a Chinese one.
    may_be_one = _patterns().shapes["ja"].fullmatch(text, start, end)
    if whole and (len(fields) == 1 or score_caseless(whole.value) > SHAPED or score_caseless(fields[0][0]) < ONE_KNOWN):
        yield whole
    elif whole or not may_be_one or _patterns().credit.search(fields[0][0]):
        yield from _names_of_fields(text, fields)


def _arabic_conjuncts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield the spans that "and" divides, which Arabic joins on to the next word."""
    for joint in _patterns().arabic_and.finditer(text, start, end):
        if " " in text[start : joint.start()] and f"و{joint[1]}" not in word_file("native_given_names"):
            yield start, joint.start()
            start = joint.start(1)
    yield start, end


def _names_of_fields(text: str, fields: list[re.Match[str]]) -> Iterator[Found]:
    """Yield the names among the parts of a phrase that spaces divide. A name with its title has up to three."""
    row = [name for field in fields if (name := _name(text, *field.span())) and name.confidence >= DOUBTFUL]
    if len(row) == len(fields) >= ROW:
        yield from row
        return
    at = 0
    while at < len(fields) > 1:
        lasts = reversed(range(at, min(at + 3, len(fields))))
        names = ((last, name) for last in lasts if (name := _name(text, fields[at].start(), fields[last].end())))
        last, name = max(names, key=lambda pair: pair[1].confidence, default=(at, None))
        # Korean has spaces in its sentences too, and many of its words open like a family name.
        least = BOTH_KNOWN if _patterns().shapes["ko"].match(text, fields[at].start()) else ONE_KNOWN
        if name and (name.traits or name.confidence >= least):
            yield name
        at = last + 1


def _name(text: str, start: int, end: int) -> Found | None:
    """Return the name that, with its titles, fills a span."""
    if end - start > 2 * LONGEST_NAME:
        return None
    patterns = _patterns()
    first = before.end() if (before := patterns.before.match(text, start, end)) else start
    last = after.start() if (after := patterns.after.search(text, first + 1, end)) else end
    if not (score := score_caseless(text[first:last])):
        return None
    is_credited = bool(patterns.credit.search(text, max(start - CREDIT_REACH, 0), first))
    titled = bool(before or after or is_credited)
    if score <= SHAPED and not (titled and _is_parted(text, first, last, is_credited)):
        return None
    traits = frozenset({"titled"} if titled else ())
    return Found(first, last, _spelled(text[first:last]), min(score + TITLED * titled, 1.0), traits)


def _is_parted(text: str, start: int, end: int, is_credited: bool) -> bool:
    """Return whether unknown words by a title are more than a part of it, as "visiting" is of "visiting professor"."""
    unspaced = _patterns().unspaced
    if not unspaced.match(text, start):
        return True
    is_glued = (start and unspaced.match(text[start - 1].strip("・"))) or unspaced.match(text, end)
    return not is_glued and (is_credited or end - start > 2)


def _score_unspaced(name: str, language: str) -> float:
    families = word_set(__package__, "family_names", language)
    parts = name.split()
    cuts = [len(parts[0])] if len(parts) > 1 else range(min(len(name) - 1, 4), 0, -1)
    cut = next((cut for cut in cuts if name[:cut] in families), 0)
    given = name[cut:].strip()
    if not cut and language == "ja":
        family, rest = (parts[0], parts[1]) if len(parts) > 1 else (name[:2], name[2:])
        return _score_japanese_shape(family, rest, is_spaced=len(parts) > 1)
    if not cut or len(given) > (4 if language == "ja" else 2):
        return SHAPED
    if given in word_file("native_given_names"):
        return BOTH_KNOWN
    if language == "ko" and not word_set(__package__, "given_syllables").issuperset(given):
        return SHAPED
    if language == "ja" and cut == 1 and len(parts) == 1:
        return SHAPED
    return DOUBTFUL if cut + len(given) == 2 else ONE_KNOWN


def _score_japanese_shape(family: str, given: str, is_spaced: bool) -> float:
    """Score a name whose family name is not listed, by the characters that end its two parts."""
    signs = (
        len(family) > 1 and is_spaced,
        len(family) > 1 and family[-1] in word_set(__package__, "family_last_characters"),
        is_spaced and (len(given) == 1 or bool(_patterns().hiragana.match(given))),
        len(given) > 1 and given[-1] in word_set(__package__, "given_last_characters"),
        len(given) > 1 and given in word_file("native_given_names"),
    )
    return ONE_KNOWN if sum(signs) > 1 else SHAPED


def _score_spaced(words: list[str]) -> float:
    if not 1 < len(words) <= MOST_WORDS or not all(map(_patterns().spaced_word.fullmatch, words)):
        return 0.0
    given, family = word_file("native_given_names"), word_file("native_family_names")
    opens = words[0] in given
    known = sum(word in given or word in family for word in words[1:])
    if opens and known == len(words) - 1:
        return BOTH_KNOWN
    return DOUBTFUL if (opens or words[-1] in family) and len(words) - known - opens == 1 else SHAPED
