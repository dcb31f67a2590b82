"""Names of organisations: capitalised phrases around a word such as "University" or "Inc".

In Chinese, Japanese and Korean, a name is what leads up to such a word.

The trait `institution` marks one that stands by itself; `unit` marks a part of one, such as a department.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.scripts import HAN, HANGUL, KATAKANA, has_unspaced, simplified
from ontocrawl.text.word_lists import languages_of, word_list, word_pattern, word_set, word_table
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_ordinary_word

_words = partial(word_pattern, __package__)

_INSTITUTION = late_compile(
    rf"\b(?:{_words('institution_words')}|{_words('institute_openings')} (?:\w+ ){{0,2}}{_words('institute_subjects')}"
    rf"|{_words('institution_endings')}$|^{_words('independent_schools')}|^{_words('institution_openings')} \w+)\b"
)
_UNIT = late_compile(rf"\b{_words('unit_words')}\b")
_BODY = late_compile(rf"\b(?:{_words('body_words')}|{_words('body_endings')}$)\b")
_ELISION = _words("elisions")
_WORD = (
    rf"(?:(?:[A-Z]\.){{2,}}|(?:{_words('organization_abbreviations')}|[A-Z])\."
    rf"|{_ELISION}?[^\W\d_a-zß-ÿ][\w&]*(?:['’‐–-]\w+)*)"
)
_JOINT = rf"(?: (?:{_words('organization_joints')}|[-–](?= [A-Z]\w+(?:$|[,.)])))(?= ))?"
_PHRASE = late_compile(
    rf"(?<![^\W\d])(?=[^\W\d_a-z]|\w['’])(?<![@./-])"
    rf"{_WORD}(?:{_JOINT} (?:{_WORD}|{_words('organization_adjectives')}\b))*"
)
_PARENT = rf"(?:{_ELISION}|[\w-]+-)?{_words('parent_words')}"
_SEAM = late_compile(
    rf" (?:{_words('organization_seams')}|(?P<conjunction>{_words('conjunctions')})|[-–]) "
    rf"| {_words('owner_joints')} (?=(?:\w+ )?{_words('parent_words')})"
    rf"| {_words('organization_joints')} (?={_PARENT})| (?={_words('capital_pronouns')}(?:$| ))"
    # As in "Oak University's Law School" and "Faculdade de Direito da UFX".
    rf"|(?P<before_unit>{_words('possessives')} | (?={_words('inner_units')} ))"
    rf"|(?P<before_acronym> {_words('organization_joints')} (?=[A-Z]{{3,}}$))"
)
_ELIDED_ARTICLE = late_compile(rf"{_ELISION}|(?i:{_ELISION})(?={_words('after_capital_elisions')})")
_NUMBERED = late_compile(rf"{_words('numbered_institutions')} \D+ 1?\d(?![\w.,:/-]?\d|\w)")
#: With ordinary words only, these are headings: "Recent Research", "University Activities".
_HEADING = late_compile(
    rf"{_words('university_headings')} (?!{_words('institution_words')})\w+"
    rf"|(?:\w+ {_words('owner_joints')}|{_words('heading_openings')}) {_words('heading_endings')}"
)
#: A post or an honour is no organisation: "University Distinguished Professor".
_HOLDER = late_compile(rf"(?!.* {_words('subject_joints', 'en')} ).* {_words('holder_words')}")
_PRONOUNS = tuple(f"{word.lower()} " for word in word_list(__package__, "capital_pronouns"))
_LEGAL_FORM = late_compile(rf", {_words('legal_forms')}\b")
_CAMPUS = late_compile(rf"(?:, | {_words('campus_joints')} | [-–] )[A-Z][a-z]+(?:[ -][A-Z][a-z]+)?")
_SYSTEM = late_compile(rf"{_words('campus_systems')}$")


class _OrganizationKind(NamedTuple):
    traits: frozenset[str]
    confidence: float


_NAMED_INSTITUTION = _OrganizationKind(frozenset({"institution"}), 1.0)
_NAMED_BODY = _OrganizationKind(frozenset({"institution"}), 0.8)
_NAMED_UNIT = _OrganizationKind(frozenset({"unit"}), 0.7)
_PROPER_NAME = _OrganizationKind(frozenset({"proper_name"}), 0.5)
_ORDINARY_WORDS = _OrganizationKind(frozenset({"proper_name"}), 0.25)
_KINDS = {"institution": _NAMED_INSTITUTION, "body": _NAMED_BODY, "unit": _NAMED_UNIT}

#: In a script without spaces, a name has between so many characters before the word that ends it.
SHORTEST_OWN, LONGEST_OWN = 2, 16


@memoised
def find_organizations(text: str) -> list[Found]:
    """Return named organisations, and with less confidence any other proper name, which its context may prove one."""
    if not has_unspaced(text):
        return _find_capitalised(text)
    named, rest = list(_find_unspaced(text)), list(text)
    for found in named:
        rest[found.start : found.end] = "\n" * (found.end - found.start)
    # What is left of a line that names an organisation is a role or a sentence.
    others = (found for found in _find_capitalised("".join(rest)) if not (named and has_unspaced(found.value)))
    return sorted([*named, *others], key=lambda found: found.start)


def _find_capitalised(text: str) -> list[Found]:
    found: list[Found] = []
    for phrase in _PHRASE.finditer(text):
        for start, end in _parts(phrase):
            if (not found or start >= found[-1].end) and (organization := _organization(text, start, end)):
                found.append(organization)
    return found


def has_institution(text: str) -> bool:
    """Return whether a text names an institution, as opposed to a part of one or nothing."""
    return any("institution" in found.traits for found in find_organizations(text))


def names_organization(text: str) -> bool:
    """Return whether a text has a word for an institution or a part of one, such as "University" or "Lab"."""
    return _is_named(key(text)) or (has_unspaced(text) and any(_find_unspaced(text)))


def _parts(phrase: re.Match[str]) -> list[tuple[int, int]]:
    """Return the spans of a phrase's names: "X University and Y Lab" has two, and "Food and Drug Agency" one."""
    text, parts, start = phrase[0], [], 0
    if " " not in text or not (seams := [*_SEAM.finditer(text)]):
        return [phrase.span()]
    for seam, following in zip(seams, [*seams[1:], None], strict=False):
        left, right = key(text[start : seam.start()]), key(text[seam.end() : following.start() if following else None])
        if _divides(seam, left, right):
            parts.append((start, seam.start()))
            start = seam.end()
    return [(phrase.start() + first, phrase.start() + last) for first, last in [*parts, (start, len(text))]]


def _divides(seam: re.Match[str], left: str, right: str) -> bool:
    """Return whether a seam stands between two names, given the folded words on each side."""
    if seam["before_unit"]:
        return " " in left and bool(_INSTITUTION.search(left)) and _is_named(right)
    if seam["before_acronym"]:
        return " " in left and bool(_UNIT.search(left))
    if not seam["conjunction"] or (_is_named(left) and _subject_joints(seam["conjunction"]).isdisjoint(left.split())):
        return True
    return _is_named(right) and (_is_named(left) or " " in left)


@cache
def _subject_joints(conjunction: str) -> frozenset[str]:
    """Return the words after which a name may go on past a conjunction: "Institute of Food and Health"."""
    languages = (
        code for code in languages_of(__package__) if conjunction in word_set(__package__, "conjunctions", code)
    )
    return frozenset(word for code in languages for word in word_list(__package__, "subject_joints", code))


@memoised
def _is_named(words: str) -> bool:
    return bool(_INSTITUTION.search(words) or _UNIT.search(words) or _BODY.search(words))


def _organization(text: str, start: int, end: int) -> Found | None:
    while (first := text[start:end].partition(" ")[0]).lower() in FUNCTION_WORDS and not first[1:].isupper():
        start += len(first) + 1
    if article := _ELIDED_ARTICLE.match(text, start, end):
        start = article.end()
    if not (kind := _kind(text[start:end])):
        return None
    if (numbered := _NUMBERED.match(text, start, end + len(" 13 "))) and numbered.end() > end:
        end = numbered.end()
    if legal := _LEGAL_FORM.match(text, end):
        return Found(start, legal.end(), text[start:end], _NAMED_INSTITUTION.confidence, _NAMED_INSTITUTION.traits)
    if kind is _NAMED_INSTITUTION and (campus := _CAMPUS.match(text, end)) and _SYSTEM.search(key(text[start:end])):
        end = campus.end()
    return Found(start, end, text[start:end], kind.confidence, kind.traits)


@memoised
def _kind(name: str) -> _OrganizationKind | None:
    words = key(name)
    if len(words) < 2 or words.startswith(_PRONOUNS):
        return None
    is_heading = _HEADING.fullmatch(words) and all(map(is_ordinary_word, words.split()))
    if " " in words and not (is_heading or _HOLDER.fullmatch(words)):
        opens_unit = words.startswith(word_list(__package__, "unit_openings"))
        if _INSTITUTION.search(words) and not opens_unit:
            return _NAMED_INSTITUTION
        if _UNIT.search(words) or opens_unit:
            return _NAMED_UNIT
        if _BODY.search(words):
            return _NAMED_BODY
    return _ORDINARY_WORDS if all(map(is_ordinary_word, words.split())) and not name.isupper() else _PROPER_NAME


class _UnspacedPatterns:
    """Compiled on first use, since most crawls never meet these scripts."""

    def __init__(self) -> None:
        self.kinds = {
            simplified(end): _KINDS[kind] for end, kind in word_table(__package__, "unspaced_institutions").items()
        }
        ending = simplified(_words("unspaced_institutions"))
        # "関西学院大学" ends at its last word, and "大学院" and "大学生" are no universities.
        self.ending = re.compile(rf"{ending}(?!大学(?!院)|(?<=大学)(?:院大学|城|生(?![命物态产活医])))")
        self.lead = re.compile(
            rf"(?s:.*)(?:{simplified(_words('before_institutions'))}|[^A-Za-z{HAN}{KATAKANA}{HANGUL}])"
        )
        self.company = re.compile(rf"{_words('company_openings')} ?[A-Za-z{HAN}{KATAKANA}{HANGUL}]{{2,{LONGEST_OWN}}}")


_unspaced = cache(_UnspacedPatterns)


def _find_unspaced(text: str) -> Iterator[Found]:
    """Yield the names that end in a word such as "大学". One that directly follows another is a unit of it."""
    patterns, plain, last = _unspaced(), simplified(text), 0
    for ending in patterns.ending.finditer(plain):
        if ending.start() < last:
            continue
        first = max(last, ending.start() - LONGEST_OWN - 1)
        start = lead.end() if (lead := patterns.lead.match(plain, first, ending.start())) else first
        start += 0 < last == start and plain[start] == "和"  # "and" between two names, but a part of some
        kind, end = patterns.kinds[ending[0]], ending.end()
        if start == ending.start() and (company := patterns.company.match(plain, start)):
            end = company.end()
        elif not SHORTEST_OWN <= ending.start() - start <= LONGEST_OWN:
            continue
        kind = _NAMED_UNIT if 0 < last == start and kind is _NAMED_BODY else kind
        yield Found(start, end, text[start:end], kind.confidence, kind.traits)
        last = end
