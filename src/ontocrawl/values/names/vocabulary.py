"""The parts of a written name: titles, degrees, particles, and the kind of each word."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_list, word_pattern, word_set
from ontocrawl.values.lexicon import (
    FUNCTION_WORDS,
    is_common_word,
    is_family_name,
    is_foreign_word,
    is_given_name,
    word_file,
)
from ontocrawl.values.months import WEEKDAYS

#: A given name that is an ordinary word too ("Mark", "Grace") counts as a name up to this length.
LONGEST_WORDLIKE_GIVEN = 6
#: The last title that is no mere subject, as "med." is, begins within this many characters before a name.
TITLES_REACH = 30

PARTICLES = word_set(__package__, "particles")
PARTICLE_WORDS = frozenset(word for particle in PARTICLES for word in particle.split())
#: The particles that also join two names, as "y" does.
JOINING_PARTICLES = PARTICLES & word_set(__package__, "joining_words")
DEGREES = word_set(__package__, "degrees")
#: In lower case and without stops.
HONORIFICS = frozenset(word.lower() for word in word_list(__package__, "honorifics") if "." not in word)

#: The first words of all titles, in lower case.
TITLE_OPENERS = frozenset(
    title.lower().partition(".")[0]
    for title in (*word_list(__package__, "honorifics"), *word_list(__package__, "leading_honorifics"))
)

#: Patterns without capturing groups: one particle, and one joined prefix such as "al-".
PARTICLE = word_pattern(__package__, "particles")
PREFIX = word_pattern(__package__, "prefixes")
#: A pattern for one degree, with or without stops between its letters.
DEGREE = "(?:" + "|".join(r"\.?".join(degree) for degree in sorted(DEGREES)) + ")"
#: Patterns for a letter that may be a capital, and for a word, in the Latin, Greek, Cyrillic and Armenian scripts.
CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ɏΆΈ-ΫЀ-ЯѠ-ՖḀ-ῼＡ-Ｚ]"
_LETTERS = "[A-Za-zªºÀ-ÖØ-öø-ˁ\u0300-\u036fΆΈ-Ֆա-ևḀ-ῼﬀ-ﬆＡ-Ｚａ-ｚ]+"
WORD = rf"{_LETTERS}(?:[-‐'’]{_LETTERS})*"

_HONORIFIC, _LEADING = (word_pattern(__package__, name) for name in ("honorifics", "leading_honorifics"))
_TITLE = rf"(?:(?i:{_HONORIFIC})|{_LEADING})(?:(?<=\.)|\b\.?)"
_RANK = r"(?:(?:Assist|Assoc|Adj|Jun|Hon)\w*\.?[ -]|A/)(?=Prof|Dr)"
_DEGREE_FIRST = r"[MB]\.? ?(?:Sc|Eng)\."
# What a title is in: "Dr. rer. nat.", "Dr. h. c.", "Dipl.-Inf. (FH)".
_SUBJECT = r"(?:-[^\W\d_]{2,12}\.| ?(?:[a-zß-ž]{1,7}|Med|Phil|Rer|Nat|Sc|Sci|Jur|Techn?)\.| \((?:FH|em\.|in)\))"
#: A pattern for all the titles before a name, and the space after them.
TITLES = rf"(?>(?:{_RANK}|(?:{_TITLE}|{_DEGREE_FIRST}){_SUBJECT}{{0,5}}[ -]?)){{1,6}}(?<![^\W\d_])"

_TITLES = late_compile(rf"{TITLES}(?=[^\W\d_])")
_TITLES_AT_END = late_compile(rf"(?<!\w){TITLES}$")
_PREFIXED = late_compile(rf"{PREFIX}{CAPITAL}")
_FAMILY_ENDINGS = word_list(__package__, "family_endings")
_NAME_LIKE = word_set(__package__, "name_like_function_words")
# Two syllables of Mandarin, as most given names in it have.
_PINYIN = late_compile(
    r"(?=.*(?:[xqyj]|zh|ng\B|ao|ui|ei))(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[iu]?(?:a[io]?|an|ang|ong)|e[in]?"
    r"|eng|i[enu]?|ing|ou?|u[eino]?)){2}"
)


class WordKind(StrEnum):
    INITIAL = auto()
    PARTICLE = auto()
    GIVEN = auto()
    FAMILY = auto()
    #: Both a name and an ordinary word.
    EITHER = auto()
    #: An ordinary word.
    PLAIN = auto()
    #: An acronym, or a word in mixed case.
    CODE = auto()
    UNKNOWN = auto()


def with_small_particles(words: Sequence[str]) -> list[str]:
    """Return the words with the inner particles of a name in capitals, as in "ANA DA CRUZ", in lower case."""
    if len(words) < 3 or not all(map(str.isupper, words)):
        return list(words)
    return [words[0], *(w.lower() if len(w) > 1 and w.lower() in PARTICLES else w for w in words[1:-1]), words[-1]]


def skip_titles(text: str, at: int = 0) -> int:
    """Return the offset after the titles that begin at `at`, such as "Prof. Dr. med. ", or `at` if there are none."""
    titles = _TITLES.match(text, at)
    return titles.end() if titles else at


def follows_titles(text: str, at: int) -> bool:
    """Return whether titles such as "Dr. " or "Dr. med. " end at an offset, so that their stop ends no sentence."""
    lead = text[max(at - TITLES_REACH, 0) : at]
    return not TITLE_OPENERS.isdisjoint(lead.lower().replace(".", " ").split()) and bool(_TITLES_AT_END.search(lead))


def is_capitalised(word: str) -> bool:
    """Return whether a word opens with a capital, after any joined prefix as in "al-Mansour" and "d'Alembert"."""
    return word[0].isupper() or (word[1:2] in ("'", "’") and word[2:3].isupper()) or bool(_PREFIXED.match(word))


@lru_cache(maxsize=50_000)
def word_kind(word: str) -> WordKind:
    """Return what a word, as written, can be in a name."""
    if word in PARTICLES:
        return WordKind.PARTICLE
    if _PREFIXED.match(word):
        return WordKind.FAMILY
    parts = key(word).split()
    if all(len(part) == 1 for part in parts):
        return WordKind.INITIAL if word.isupper() else WordKind.PLAIN
    first, is_single = parts[0], len(parts) == 1
    if (is_single and first in FUNCTION_WORDS and first not in _NAME_LIKE) or (first in WEEKDAYS and len(word) > 4):
        return WordKind.PLAIN
    given, family = is_given_name(first), any(map(is_family_name, parts))
    if not (given or family or first.isascii()):
        given, family = first in word_file("native_given_names"), parts[-1] in word_file("native_family_names")
    if not given and is_single and _PINYIN.fullmatch(first):
        return WordKind.EITHER if is_common_word(first) else WordKind.GIVEN
    if all(map(is_common_word, parts)) and (is_single or max(map(len, parts)) > 4):
        if given and len(word) <= LONGEST_WORDLIKE_GIVEN:
            return WordKind.GIVEN
        return WordKind.EITHER if given or family or len(word) <= 3 else WordKind.PLAIN
    if given:
        return WordKind.GIVEN
    if family or (len(word) > 4 and parts[-1].endswith(_FAMILY_ENDINGS)):
        return WordKind.FAMILY
    if all(map(is_foreign_word, parts)):
        return WordKind.PLAIN
    is_mixed = sum(map(str.isupper, word)) > 2 * len(parts) and not word.isupper()
    return WordKind.CODE if is_mixed or (word.isupper() and len(word) <= 4) else WordKind.UNKNOWN
