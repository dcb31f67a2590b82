"""Split a list of people, such as a byline or a citation's authors, into names."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import is_family_name
from ontocrawl.values.names.matching import name_form
from ontocrawl.values.names.scoring import LIKELY, LONGEST_NAME, POSSIBLE, SURE, score_words
from ontocrawl.values.names.scripts import CASELESS, find_caseless, score_caseless
from ontocrawl.values.names.vocabulary import (
    CAPITAL,
    DEGREE,
    PARTICLE_WORDS,
    PARTICLES,
    TITLES,
    WordKind,
    with_small_particles,
    word_kind,
)
from ontocrawl.values.organizations import names_organization

#: A listed name has at most this many words, initials and particles aside, or one more if it has a particle.
MOST_FULL_WORDS = 4

_BRACKETED_LIST = late_compile(r"[(\[][^()\[\]]*([)\]])\W*")
_LEADS = "|".join(word_pattern(__package__, name) for name in ("credits", "list_leads"))
_CREDIT = late_compile(rf"^\W*(?i:{_LEADS})(?:(?<![a-zA-Z])|\b)")
_NOISE = late_compile(
    r"(?!\B\w)(?:"  # none begins within a word
    r"\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）|\bet\.? al\b\.?|\b(?:and )?(?:\d+ (?:more|other)s?\b(?: authors?)?|others\b)"
    rf"|(?<!\S)\S{{1,64}}@\S+"
    rf"|(?<![\w.-])(?<![^\W\d_]{{2}} ){TITLES}(?={CAPITAL})|\b(?:Prof|Dr)\b\.?"
    rf"|(?:^|,? )(?=[A-Z]\.?[a-z]|[A-Z]{{3}}|II){DEGREE}\b\.?)"
)
_MARK = late_compile(r"[^\w\s.,;&·•|…'’‐，、；\u0300-\u036f\u060c\u0900-\u0e4e-]|[\d_¹²³⁴α]")
_JOINT = late_compile(r"(?!\B\w)(?:[;&•|…\n，、；\u060c]|(?<![^\0-\u2fff])·|\.{3}|\b(?:and|AND|und)\b(?!-))")
_WEAK_JOINT = late_compile(rf"(?<= ){word_pattern(__package__, 'joining_words')}(?= )")
_WORD = late_compile(rf"(?:{CAPITAL}\.-?)+(?={CAPITAL}[a-z])|\S+")
_INITIALS = late_compile(r"(?:[^\W\d_a-z]\.?[ ‐-]*){1,4}")
_ENDS_IN_INITIAL = late_compile(r"\b[^\W\d_]\.$")


class _NamePart(NamedTuple):
    """Words between two commas or joints, or a name that is made of such parts."""

    start: int
    end: int
    text: str


def split_names(text: str, *, run_on: bool = False) -> list[Found]:
    """Return the names in a text that is known to list people, in order, with their spans, clean forms and scores.

    Commas, semicolons, line feeds and "and" part names. "Doe, J.", "Doe, Jane" and "Doe JA" are turned round. Asides,
    footnote marks, titles, degrees, addresses and "et al." are left out, and so are parts that cannot be names. A name
    is kept however low it scores. With `run_on`, names that only spaces divide are parted too.
    """
    blanked = _blank_noise(text)
    groups = [parts for span in _group_spans(blanked) if (parts := _parts(blanked, *span))]
    if all(len(group) == 2 for group in groups) and any(_is_family(group[0].text) for group in groups):
        names = [name for group in groups for name in _pair(*group)]
    else:
        names = [name for group in groups for name in _names(group)]
    if run_on:
        names = [piece for name in names for piece in _cut_at_spaces(blanked, name)]
    return [found for name in names if (found := _judge(name))]


def _blank_noise(text: str) -> str:
    """Return the text, at the same length, with spaces for all that is neither a name nor a separator."""
    if bracketed := _BRACKETED_LIST.fullmatch(text):
        text = f" {text[1 : bracketed.start(1)]}".ljust(len(text))
    for pattern in (_CREDIT, _NOISE, _MARK):
        text = pattern.sub(lambda noise: " " * len(noise[0]), text)
    return text


def _group_spans(text: str) -> Iterator[tuple[int, int]]:
    cuts = [joint.span() for joint in _JOINT.finditer(text)]
    # "Ortega y Gasset" is one name, so such a word needs a whole name on each side.
    for joint in _WEAK_JOINT.finditer(text):
        before = text[max(joint.start() - LONGEST_NAME, 0) : joint.start()].rpartition(",")[2]
        after = _WEAK_JOINT.split(text[joint.end() : joint.end() + LONGEST_NAME])[0].partition(",")[0]
        if len(before.split()) > 1 and len(after.split()) > 1:
            cuts.append(joint.span())
    start = 0
    for end, following in sorted({*cuts, (len(text), len(text))}):
        yield start, end
        start = following


def _parts(text: str, start: int, end: int) -> list[_NamePart]:
    parts = []
    for piece in text[start:end].split(","):
        bare = piece.lstrip(".-‐'’ \t").rstrip("-‐ \t")
        bare = bare if _ENDS_IN_INITIAL.match(bare, max(len(bare) - 2, 0)) else bare.rstrip(". ")
        if words := _WORD.findall(bare):
            first = start + piece.index(bare)
            parts.append(_NamePart(first, first + len(bare), " ".join(words)))
        start += len(piece) + 1
    return parts


def _pair(family: _NamePart, given: _NamePart) -> list[_NamePart]:
    if CASELESS.match(family.text) and score_caseless(family.text) and score_caseless(given.text):
        return [family, given]
    return [_NamePart(family.start, given.end, f"{given.text} {family.text}")]


def _names(parts: list[_NamePart]) -> Iterator[_NamePart]:
    """Yield the names among parts that commas divide, where a comma may also stand within a name."""
    at = 0
    while at < len(parts):
        part, following = parts[at], parts[at + 1 : at + 3]
        if following and _is_inverted(part.text, following[0].text):
            yield from _pair(part, following[0])
            at += 2
        elif following and _has_stray_comma(part.text, [other.text for other in following]):
            yield _NamePart(part.start, following[0].end, f"{part.text} {following[0].text}")
            at += 2
        else:
            yield _NamePart(part.start, part.end, _with_initials_first(part.text))
            at += 1


def _is_inverted(family: str, given: str) -> bool:
    if _is_initials(given) and not any(map(_is_initials, family.split())):
        return True
    first, *rest = given.split()
    return _is_family(family) and (not _is_initials(first) or not rest or (len(first) == 2 and _is_initials(rest[-1])))


def _has_stray_comma(first: str, rest: list[str]) -> bool:
    """Return whether the parts are like "J.-A., Doe", where no initials follow the family name."""
    return "." in first and _is_initials(first) and _is_family(rest[0]) and not any(map(_is_initials, rest))


@memoised
def _is_initials(part: str) -> bool:
    return bool(_INITIALS.fullmatch(part)) and part.isupper() and (len(part) < 4 or not part.isalpha())


def _is_family(part: str) -> bool:
    """Return whether a part is one word, with any particles."""
    *particles, last = part.split()
    return PARTICLE_WORDS.issuperset(particles) and not _is_initials(last)


@memoised
def _with_initials_first(name: str) -> str:
    """Return "J. A. Doe" for "Doe JA", and any other name as it is."""
    words = name.split()
    family = next((at for at in range(len(words), 0, -1) if not _is_initials(words[at - 1])), 0)
    if not family or family == len(words) or _is_initials(words[0]):
        return name
    if name.isupper() and len(words[-1]) > 1 and is_family_name(words[-1].lower()):
        return name
    initials = (" ".join(f"{letter}." for letter in word) if word.isalpha() else word for word in words[family:])
    return " ".join([*initials, *words[:family]])


def _cut_at_spaces(text: str, name: _NamePart) -> list[_NamePart]:
    """Return the names that run on in one part, "Jane Doe Richard Roe", or the part itself if it is one name."""
    if has_unspaced(name.text) and len(names := find_caseless(text[name.start : name.end])) > 1:
        return [_NamePart(name.start + found.start, name.start + found.end, found.value) for found in names]
    matches = list(_WORD.finditer(text, name.start, name.end))
    words = [match[0] for match in matches]
    if " ".join(words) != name.text:
        return [name]
    pieces, first = [], 0
    for at in range(len(words)):
        if at == len(words) - 1 or (at > first and _ends_name(words[first], words[at], words[at + 1 : at + 4])):
            pieces.append(_NamePart(matches[first].start(), matches[at].end(), " ".join(words[first : at + 1])))
            first = at + 1
    scores = [_score(piece.text) for piece in pieces]
    least = POSSIBLE if len(words) > MOST_FULL_WORDS else SURE
    return pieces if len(pieces) > 1 and min(scores) >= least and max(scores) >= LIKELY else [name]


def _ends_name(first: str, word: str, rest: list[str]) -> bool:
    if word in PARTICLES or word_kind(word) is WordKind.INITIAL or len(rest) < 2 or rest[0] in PARTICLES:
        return False
    if word_kind(rest[0]) is WordKind.INITIAL:
        return len(rest) > 2 or word_kind(first) is WordKind.INITIAL  # else a middle initial after two given names
    return len(rest) > 2 or word_kind(rest[0]) is WordKind.GIVEN


def _judge(part: _NamePart) -> Found | None:
    if CASELESS.match(part.text) and len(names := find_caseless(part.text)) == 1:
        name = names[0].moved(part.start)
        return name if part.end - part.start == len(part.text) else replace(name, start=part.start, end=part.end)
    clean = _clean(part.text)
    return Found(part.start, part.end, clean, _score(clean)) if clean else None


@memoised
def _clean(name: str) -> str | None:
    """Return a listed name in title case, or None if it cannot be one. One of its words may be an ordinary one."""
    written = with_small_particles(name.split())
    words = [word.title() if word.isupper() and not _is_initials(word) else word for word in written]
    full = [word for word in words if word.lower() not in PARTICLE_WORDS and not _is_initials(word)]
    if len(full) > MOST_FULL_WORDS + (not PARTICLES.isdisjoint(words)):
        return None
    ordinary = [word for word in full if word_kind(word) is WordKind.PLAIN and "-" not in word and len(word) > 2]
    is_phrase = len(ordinary) > 1 or (any(map(str.islower, ordinary)) and not name.islower())
    has_parts = len(words) > 1 or not name.isascii() or name.count(".") > 1
    if is_phrase or not has_parts or len(key(name)) < 2 or not name_form(name).family:
        return None
    return None if len(full) > 1 and names_organization(name) else " ".join(words)


@memoised
def _score(name: str) -> float:
    if CASELESS.match(name):
        return score_caseless(name)
    return max(score_words(*words), 0.0) if len(words := name.split()) > 1 else 0.0
