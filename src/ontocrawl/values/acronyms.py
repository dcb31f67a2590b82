"""Short names such as "ICSE 2025", "LaReL" and "PMBS13". A value is the name without its year."""

import re

from ontocrawl.values.folding import key
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word
from ontocrawl.values.months import MONTHS, WEEKDAYS

_PART = r"[A-Za-z][A-Za-z&+]*(?:\d{1,2}[A-Za-z][A-Za-z&+]*)*"
_CANDIDATE = re.compile(
    rf"(?<![\w.@/&-])(?P<name>(?:\d(?=[A-Z]))?{_PART}(?:[-/](?=[A-Z]|[a-z]+[A-Z]){_PART})*|[A-Z]\d(?=[\s)]))"
    r"(?:(?:[ _-]?['’‘`´]? ?(?P<long>(?:19|20)\d\d)|(?: ?['’‘`´] ?|-?)(?P<short>\d\d))(?!\w)|(?P<number>-?\d)?(?![\w@]|\.\w))"
)
_CAPITAL = re.compile(r"[A-Z]")
LONGEST = 22


def find_acronyms(text: str) -> list[Found]:
    """The trait `dated` marks one that a year or number follows, and `bracketed` one that stands in brackets."""
    found = []
    shouted = text.isupper() and text.count(" ") > 2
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
        plain = all(map(is_common_word, words))
        if plain and name.istitle():
            confidence = 0.3 if dated and len(words) == 1 and not text[:start].rstrip()[-1:].isalpha() else 0.0
        elif plain and not (dated or bracketed):
            confidence = 0.0 if shouted else 0.5
        else:
            confidence = 1.0 if capitals > 1 else 0.6
        if confidence:
            traits = frozenset(["dated"] * dated + ["bracketed"] * bracketed)
            found.append(Found(start, end, name, confidence, traits))
    return found


def abbreviates(acronym: str, name: str) -> bool:
    """Whether the acronym's letters can be picked in order from the name, most of them from the starts of words."""
    letters = [char for char in key(acronym) if char.isalpha()]
    words = key(name).split()
    if len(letters) < 2 or "".join(letters) in words:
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
    return best.get(len(letters), 0) >= max(2, len(letters) / 2.5)
