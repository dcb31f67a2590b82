"""Names that are written family name first: "Doe, Jane" and "Doe, J."."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import is_family_name, is_given_name
from ontocrawl.values.names.scoring import POSSIBLE, TITLED, score_words, spell
from ontocrawl.values.names.vocabulary import (
    CAPITAL,
    PARTICLE,
    PARTICLE_WORDS,
    PREFIX,
    TITLES,
    WORD,
    WordKind,
    skip_titles,
    word_kind,
)
from ontocrawl.values.places import gazetteer

#: What a name loses for being turned round, and the score of one in a citation's list.
TURNED, CITED = 0.1, 0.8
#: What is left of the score if the given name is unknown: the two words are as often a firm and its town.
UNFAMILIAR = 0.5

_NAME_WORD = rf"(?:{PREFIX}|[dl]['’])?(?={CAPITAL}){WORD}"
_INITIALS = rf"{CAPITAL}\.(?:[ -]?{CAPITAL}\.)*"
_INVERTED = late_compile(
    rf"(?P<family>(?:(?i:{PARTICLE}) ){{0,3}}{_NAME_WORD}(?: (?:{PARTICLE} )?{_NAME_WORD})?), (?P<titles>{TITLES})?"
    rf"(?P<given>(?:{_INITIALS}|{_NAME_WORD})(?: (?:{_INITIALS}|{_NAME_WORD})){{0,2}})"
    rf"(?P<particles>(?: {PARTICLE}){{0,2}})"
    r"(?=\.?$|[,;:*†)}]| ?[(\[|/·•–—<&]| - | (?:and|und|et)\b)"
)
# An entry opens a line, or follows a label or the entry before it.
_ENTRY = late_compile(r"(?:[:;|·•&]|[Bb]y(?<!\w..)|and(?<= and)) (?=(?:[^\s,]+ ){0,4}[^\s,]+, )")
_BULLET = late_compile(r"[\W\d]*")
_NEXT_ENTRY = late_compile(r"(?: ?\([^()]*\))?(?:[,;]? (?:and|und|et|&)|[,;]| [/–]) ")
_ROW_GOES_ON = late_compile(rf"(?:, {_NAME_WORD})*,? (?:and|&) {_NAME_WORD}(?: [a-z]|\.?$)")
_CITED = late_compile(rf"\b((?:(?:{PARTICLE}|De) )*{_NAME_WORD}), ({_INITIALS})(?=,| &| and| \(| et)")


def find_inverted(text: str) -> list[Found]:
    """Return the inverted names that open a text or its entries. Each has the trait `inverted`."""
    found: list[Found] = []
    reached = 0
    for entry in (_BULLET.match(text), *_ENTRY.finditer(text)):
        if entry and entry.end() >= reached and (series := list(_series(text, skip_titles(text, entry.end())))):
            reached = series[-1].end()
            found += _judge_series(series)
    return found


def find_cited(text: str) -> list[Found]:
    """Return the names of a citation's list, "Doe, J., & van Roe, R. A.", or none if the text has no such list."""
    matches = list(_CITED.finditer(text)) if "., " in text or ". (" in text else []
    if not matches or (len(matches) == 1 and not text.startswith(" (", matches[0].end())):
        return []
    if text[: matches[0].start()].rstrip()[-1:].isalpha():
        return []
    return [Found(*match.span(), f"{match[2]} {match[1]}", CITED, frozenset({"inverted"})) for match in matches]


def _series(text: str, start: int) -> Iterator[re.Match[str]]:
    """Yield the stretches in a row that have the shape of an inverted name."""
    while (match := _INVERTED.match(text, start)) and _is_shaped(match):
        yield match
        if not (joint := _NEXT_ENTRY.match(text, match.end())):
            return
        start = joint.end()


def _judge_series(series: list[re.Match[str]]) -> list[Found]:
    """Return the names of a series. Where semicolons or "and" divide it, familiar names vouch for the rest."""
    text, familiar = series[0].string, list(map(_is_familiar, series))
    is_list = any(text[one.end() : other.start()] != ", " for one, other in pairwise(series))
    if _ROW_GOES_ON.match(text, series[-1].end()) and not series[-1]["given"].endswith("."):
        return []  # "Ann, Max and Tom wrote"
    if is_list and any(familiar):
        return [_turn(match, 1.0) for match in series]
    names = [_turn(match, 1.0 if known else _credit(match)) for match, known in zip(series, familiar, strict=True)]
    return [name for name in names if name.confidence >= POSSIBLE]


def _is_shaped(match: re.Match[str]) -> bool:
    """Return False if the words are better read as a place, as two names, or as a name and something else."""
    family, given = _own_kinds(match["family"]), _own_kinds(match["given"])
    if WordKind.PLAIN in given or (WordKind.PLAIN in family and not match["titles"]):
        return False
    if len(family) > 1 and (family[0] is not WordKind.FAMILY or not _are_given(given)):
        return False
    return not _is_place(match["family"], match["given"])


def _is_familiar(match: re.Match[str]) -> bool:
    """Return whether the words prove by themselves to be one name."""
    family, given = key(match["family"]).rpartition(" ")[2], _own_kinds(match["given"])
    has_particle = match["family"][0].islower() or match["particles"]
    if match["titles"] or has_particle or (is_family_name(family) and "-" in match["given"]):
        return True
    if match[0] == match.string:
        return _are_given(given[:1])
    return _are_given(given) and (is_family_name(family) or not is_given_name(family) or match["given"].endswith("."))


def _credit(match: re.Match[str]) -> float:
    """Return the share of its score that an unfamiliar name keeps."""
    is_entry = not match.start() and match.string[match.end() : match.end() + 2] in ("", " (")
    return UNFAMILIAR if is_entry and not gazetteer.cities(key(match["family"])) else 0.0


def _turn(match: re.Match[str], share: float) -> Found:
    words = f"{match['given']}{match['particles']} {match['family']}".split()
    score = share * (score_words(*words) - TURNED + TITLED * bool(match["titles"]))
    return Found(*match.span(), spell(words), min(max(score, POSSIBLE * share), 1.0), frozenset({"inverted"}))


def _own_kinds(part: str) -> list[WordKind]:
    """Return the kinds of a part's words, without the particles before its last."""
    *others, last = part.split()
    return [word_kind(word) for word in (*(word for word in others if word.lower() not in PARTICLE_WORDS), last)]


def _are_given(kinds: list[WordKind]) -> bool:
    return all(kind in (WordKind.GIVEN, WordKind.INITIAL) for kind in kinds)


def _is_place(town: str, area: str) -> bool:
    """Return whether the two are a town and its region or country, as in "Atlanta, Georgia"."""
    countries = {gazetteer.country(key(area)), *(region.country for region in gazetteer.regions(key(area)))} - {None}
    if countries and word_kind(area) is not WordKind.GIVEN:
        return True
    return bool(countries) and any(city.country in countries for city in gazetteer.cities(key(town)))
