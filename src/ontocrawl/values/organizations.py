"""Names of organisations: capitalised phrases around a word such as "University" or "Inc".

The trait `institution` marks one that stands by itself; `unit` marks a part of one, such as a department.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ontocrawl.text.folding import key
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word

_INSTITUTION = re.compile(
    r"\b(?:univ(?:ersi\w+|erz\w+)?|uniwersytet|institute? of (?:\w+ ){0,2}(?:technology|science)|polytechni\w+"
    r"|politecnico"
    r"|hochschule|college|academy|ecole|inc|ltd|llc|gmbh|corp(?:oration)?|company|hospital|national lab\w*|tech$"
    r"|^(?:london|paris|stockholm|copenhagen|barcelona|toulouse|colorado) school of|^(?:uc|tu|ku|ut|eth|iit"
    r"|iiit|rwth|ens|nyu|suny|csu|insa|inria) \w+)\b"
)
_UNIT = re.compile(
    r"\b(?:department|dept|school|faculty|division|group|labs?|laborator\w+|cent(?:er|re|ro)|chair|team|program)\b"
)
_OTHER = re.compile(
    r"\b(?:i[n]?stitut\w*|foundation|society|association|agency|council|ministry|museum|bank|research$)\b"
)
_WORD = r"(?:(?:[A-Z]\.){2,}|(?:St|Univ|Dept|Inst|[A-Z])\.|(?:[dl]['’])?[^\W\d_a-zß-ÿ][\w&]*(?:['’‐–-]\w+)*)"
_JOINT = (
    r"(?: (?:of the|of|for|and|&|de la|de|del|di|do|da|der|degli|des|du|für|zu|in|at|[-–](?= [A-Z]\w+(?:$"
    r"|[,.)])))(?= ))?"
)
_PHRASE = re.compile(rf"(?<![^\W\d])(?<![@./-]){_WORD}(?:{_JOINT} {_WORD})*")
_SEAM = re.compile(r" (?:at|in|and|of the|[-–]) | of (?=Universi|\w+ Universi|\w+ College)| (?=I$|I )")
_LEGAL_FORM = re.compile(r", (?:Inc|Ltd|LLC)\b")
_CAMPUS = re.compile(r"(?:, | at | [-–] )[A-Z][a-z]+(?:[ -][A-Z][a-z]+)?")
# Universities whose name is nothing without the campus.
_SYSTEM = re.compile(
    r"university of (?:california|illinois|texas|wisconsin|north carolina|colorado)$|state university of new york$"
)


class _Kind(NamedTuple):
    traits: frozenset[str]
    confidence: float
    has_campuses: bool = False


def find_organizations(text: str) -> list[Found]:
    """Named organisations, and with less confidence any other proper name, which the context may show to be one."""
    found: list[Found] = []
    for phrase in _PHRASE.finditer(text):
        for start, end in _parts(phrase):
            if (not found or start >= found[-1].end) and (organization := _organization(text, start, end)):
                found.append(organization)
    return found


def has_institution(text: str) -> bool:
    return any("institution" in found.traits for found in find_organizations(text))


def names_organization(text: str) -> bool:
    """Return whether a text has a word for an institution or a part of one, such as "University" or "Lab"."""
    return _is_named(key(text))


def _parts(phrase: re.Match[str]) -> list[tuple[int, int]]:
    """Cut "Professor at X University and Y Lab" where one name ends, but not "Science and Technology"."""
    text, parts, start = phrase[0], [], 0
    if not (seams := [*_SEAM.finditer(text)]):
        return [phrase.span()]
    for seam, following in zip(seams, [*seams[1:], None], strict=False):
        left, right = key(text[start : seam.start()]), key(text[seam.end() : following.start() if following else None])
        continues = " of " in f" {left} " or " for " in left or not _is_named(left)
        if seam[0] != " and " or not continues or (_is_named(right) and (_is_named(left) or " " in left)):
            parts.append((start, seam.start()))
            start = seam.end()
    return [(phrase.start() + first, phrase.start() + last) for first, last in [*parts, (start, len(text))]]


@lru_cache(maxsize=4096)
def _is_named(words: str) -> bool:
    return bool(_INSTITUTION.search(words) or _UNIT.search(words) or _OTHER.search(words))


def _organization(text: str, start: int, end: int) -> Found | None:
    while (first := text[start:end].partition(" ")[0]).lower() in FUNCTION_WORDS and not first[1:].isupper():
        start += len(first) + 1
    if not (kind := _kind(text[start:end])):
        return None
    if legal := _LEGAL_FORM.match(text, end):
        return Found(start, legal.end(), text[start:end], 1.0, frozenset({"institution"}))
    if kind.has_campuses and (campus := _CAMPUS.match(text, end)):
        end = campus.end()
    return Found(start, end, text[start:end], kind.confidence, kind.traits)


@lru_cache(maxsize=4096)
def _kind(name: str) -> _Kind | None:
    words = key(name)
    if len(words) < 2 or words.startswith("i "):
        return None
    several = " " in words
    if several and _INSTITUTION.search(words) and not words.startswith("college of"):
        return _Kind(frozenset({"institution"}), 1.0, bool(_SYSTEM.search(words)))
    if several and (_UNIT.search(words) or words.startswith("college of")):
        return _Kind(frozenset({"unit"}), 0.7)
    if several and _OTHER.search(words):
        return _Kind(frozenset({"institution"}), 0.8)
    plain = all(map(is_common_word, words.split())) and not name.isupper()
    return _Kind(frozenset({"proper_name"}), 0.25 if plain else 0.5)
