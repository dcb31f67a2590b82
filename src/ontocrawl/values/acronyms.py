"""Short names such as "ICSE 2025", "LaReL" and "PMBS13". A value is the name without its year."""

import re
from functools import lru_cache
from itertools import pairwise

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.scripts import has_unspaced, without_unspaced
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word
from ontocrawl.values.months import MONTHS, WEEKDAYS
from ontocrawl.values.places import is_place

ROMAN_NUMERAL = r"(?=[IVXL])L?X{0,3}(?:IX|IV|V?I{0,3})(?:e|ème)?\b"
_PART = r"[A-Za-z][A-Za-zé&+]*(?:(?:\d{1,2}[A-Za-z][A-Za-z&+]*)+(?:\d(?!\d))?)?"
# Also what an apostrophe becomes when its encoding is lost.
_APOSTROPHE = r"(?:['’‘`´]|[?\ufffd]{1,3})"
_CANDIDATE = late_compile(
    # A plain word is none, unless a year follows its capital or a bracket holds it.
    r"(?<![\w.@/&-])(?=\w)(?![a-z]++[ ,.]|(?<!\()[A-Z][a-z]++(?:[,.:)]| [A-Za-z(]|$))"
    rf"(?P<name>(?:\d(?=[A-Z]))?{_PART}(?:[-/](?=[A-Z]|[a-z]+[A-Z]){_PART})*|[A-Z]\d(?=[\s)]))"
    rf"(?:(?:[ _-]?{_APOSTROPHE}? ?(?P<long>(?:19|20)\d\d)|(?: ?{_APOSTROPHE} ?|-?)(?P<short>\d\d))(?!\w)|"
    r"(?P<number>-?\d)?(?![\w@]|\.\w))"
)
_CAPITAL = late_compile(r"[A-Z]")
#: The number of an edition, as in "XXIV Congreso".
_EDITION = late_compile(rf"{ROMAN_NUMERAL} [^\W\d]")
_YEAR_AFTER_BRACKET = late_compile(r"\) (?:19|20)\d\d\b")
_WIDE_BRACKETS = str.maketrans("（）", "()")
LONGEST = 22
#: A common word in capitals on a line of its own is a heading if it is longer than this.
SHORTEST_HEADING = 5
#: The confidence of an ordinary word: "Summit 2027", "CALL FOR SUMMIT 2027", and "SUMMIT" among words in lower case.
DATED_WORD, DATED_AMONG_CAPITALS, WORD_IN_CAPITALS = 0.3, 0.4, 0.5
#: The confidence of an unknown word with one capital: "Agritel 2027" or "eSoil", and "(Agritel)".
ONE_CAPITAL, BRACKETED_WORD = 0.6, 0.2


@memoised
def find_acronyms(text: str) -> list[Found]:
    """Return the acronyms in a text. The trait `dated` marks one with a year, and `bracketed` one in brackets."""
    found = []
    if has_unspaced(text):  # an acronym ends where such a script begins: "はFIT2027の"
        text = without_unspaced(text).translate(_WIDE_BRACKETS)
    for match in _CANDIDATE.finditer(text):
        name, dated = match["name"], bool(match["long"] or match["short"])
        if name.islower() or not 2 <= len(name) <= LONGEST:
            continue
        start, end = match.span()
        bracketed = text[start - 1 : start] == "(" and text[end : end + 1] in (")", ",")
        capitals = len(_CAPITAL.findall(name))
        if capitals < 2 and not (dated or bracketed or name[0].islower()):
            continue
        words = key(name).split()
        if words[0] in MONTHS or words[0] in WEEKDAYS or (name.lower() in FUNCTION_WORDS and capitals < 2):
            continue
        if _EDITION.match(text, start):
            continue
        if confidence := _confidence(match, words, bracketed):
            dated = dated or (bracketed and bool(_YEAR_AFTER_BRACKET.match(text, end)))
            traits = frozenset(["dated"] * dated + ["bracketed"] * bracketed)
            found.append(Found(start, end, name, confidence, traits))
    return found + [pair for first, second in pairwise(found) if (pair := _two_words(text, first, second))]


def _confidence(match: re.Match[str], words: list[str], bracketed: bool) -> float:
    name, dated, text = match["name"], bool(match["long"] or match["short"]), match.string
    if name.istitle() and _ends_a_place(text, *match.span("name")):
        return 0.0
    if all(map(is_common_word, words)):
        if name.istitle():
            opens = not text[: match.start()].rstrip()[-1:].isalpha()
            return DATED_WORD if dated and len(words) == 1 and opens else 0.0
        if not bracketed and _is_shouted(text, *match.span()):
            return DATED_AMONG_CAPITALS if dated else 0.0
        if not (dated or bracketed):
            return WORD_IN_CAPITALS
    if len(_CAPITAL.findall(name)) > 1:
        return 1.0
    return ONE_CAPITAL if dated or name[0].islower() else BRACKETED_WORD


def _ends_a_place(text: str, start: int, end: int) -> bool:
    """Return whether a word is a place, or is one with the word before it, as in "San Diego 2027"."""
    words = text[max(start - LONGEST, 0) : end].split()
    return is_place(text[start:end]) or is_place(" ".join(words[-2:]))


def _two_words(text: str, first: Found, second: Found) -> Found | None:
    """Return two acronyms as one name, if they fill a line or a bracket, or stand before a colon."""
    if text[first.end : second.start] != " " or first.traits or not (first.value + second.value).isupper():
        return None
    opens, closes = text[: first.start][-1:], text[second.end : second.end + 2].strip()[:1]
    if opens not in ("", "(") or closes not in ("", ")", ":", "|"):
        return None
    traits = second.traits | ({"bracketed"} if opens else set())
    return Found(first.start, second.end, f"{first.value} {second.value}", 1.0, traits)


def _is_shouted(text: str, start: int, end: int) -> bool:
    """Return whether a word is in capitals only because the words beside it are, or its whole line."""
    beside = [*text[max(start - 30, 0) : start].split()[-1:], *text[end : end + 30].split()[:1]]
    if not beside:
        return end - start > SHORTEST_HEADING and not text[-1].isdigit()
    return any(word.isupper() and word.isalpha() and is_common_word(word.lower()) for word in beside)


@lru_cache(maxsize=5000)
def abbreviates(acronym: str, name: str, initials_share: float = 0.4) -> bool:
    """Return whether the acronym's letters stand in order in the name, a share of them at the starts of words."""
    letters = [char for char in key(acronym) if char.isalpha()]
    words = key(name).split()
    if len(letters) < 2 or "".join(letters) in words:
        return False
    remaining = iter("".join(words))
    if not all(letter in remaining for letter in letters):
        return False
    # best[n]: the most initials used by a way of spelling the first n letters from the words so far.
    best = {0: 0}
    for word in words:
        for done, initials in list(best.items()):
            if done < len(letters) and word[0] == letters[done]:
                at, used = 0, done
                while at >= 0:
                    used += 1
                    best[used] = max(best.get(used, 0), initials + 1)
                    at = word.find(letters[used], at + 1) if used < len(letters) else -1
    return best.get(len(letters), 0) >= max(2, initials_share * len(letters))
