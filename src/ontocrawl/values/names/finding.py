"""Find the names of people in text, and judge whether a whole text is one."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import alternation, word_pattern, word_set
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import is_family_name, is_foreign_word, is_given_name, is_ordinary_word
from ontocrawl.values.names.inverted import find_cited, find_inverted
from ontocrawl.values.names.scoring import LONGEST_NAME, MOST_WORDS, POSSIBLE, TITLED, score_words, spell
from ontocrawl.values.names.scripts import CASELESS, find_caseless, score_caseless
from ontocrawl.values.names.vocabulary import (
    CAPITAL,
    DEGREE,
    DEGREES,
    HONORIFICS,
    JOINING_PARTICLES,
    PARTICLE_WORDS,
    PARTICLES,
    PREFIX,
    TITLE_OPENERS,
    WORD,
    WordKind,
    is_capitalised,
    skip_titles,
    with_small_particles,
    word_kind,
)
from ontocrawl.values.organizations import has_institution, names_organization

#: What a name loses if ordinary capitalised words adjoin it: "Anna Berg Prize".
TRIMMED = 0.25
#: What a given name adds to the least score, which words have that fill their text or hold a particle.
OPENS_WITH_GIVEN = 0.1
#: The score above which two words in lower case are a name that is styled so.
LOWER_CASE = 0.8
#: Titles take up at most this many characters.
TITLE_REACH = 50

_PHRASAL_PARTICLE = alternation(particle for particle in PARTICLES if not particle.isalpha())
_TOKEN = late_compile(
    r"(?P<degree>\b(?:Ph\.?\s?D|[MB]\.(?:Sc?|Eng)|D\.Phil)\b\.?(?=\s*(?:$|[,;(]|[a-z])))"
    rf"|\b{CAPITAL}(?:\.-?|-(?=\w\.))|\b[A-Z]\b(?![-'’])|(?=[a-z'’]){_PHRASAL_PARTICLE}(?= )"
    rf"|(?P<word>{WORD})(?P<stop>\.)?"
)
# Names lie in stretches from a capital on, up to the next lower-case word. Prose between them is skipped at once.
_INNER_WORDS = alternation(word for word in sorted(PARTICLE_WORDS) if word.isalpha() and word != "in")
_PLAIN_WORD = rf" (?=[a-z]+\b(?!['’]))(?!{_INNER_WORDS}\b|{PREFIX}{CAPITAL}|in ['’]t|v\.d|(?<=\. )\w{{1,7}}\.)"
_SMALL_TITLES = r"(?:\b(?:prof|dr)\.? (?:dr |\w{1,7}\. ){0,3}?)"
_STRETCH = late_compile(rf"(?=[pd{CAPITAL[1:-1]}]){_SMALL_TITLES}?{CAPITAL}[^ ]*(?:(?!{_PLAIN_WORD}) [^ ]*)*")
_BYLINE_WORDS = word_set(__package__, "byline_words")
_POSSESSIVE = ("'s", "’s")
_NICKNAME = late_compile(r" [(\"“][A-Z][a-z]+[)\"”] ")
_BULLET = late_compile(r"(?:\d+[.)\]]|[\W_])*")
_AFTER_NAME = late_compile(rf"(?:,? {DEGREE}\b\.?|\s?{word_pattern(__package__, 'trailing_honorifics')})*\W{{0,2}}")


Tokens = list[re.Match[str]]
_start = attrgetter("start")


@memoised
def find_names(text: str) -> list[Found]:
    """Return the names in a line of text that score at least `POSSIBLE`, in order.

    A name has the trait `titled` if a title stands by it, and `inverted` if its family name was put last.
    """
    if text.islower() and text.count(" ") == 1 and is_given_name(key(text).partition(" ")[0]):
        keeps_offsets = (titled := text.title()) != text and len(titled) == len(text)  # "ß" would become "Ss"
        return [found for found in find_names(titled) if found.confidence > LOWER_CASE] if keeps_offsets else []
    if cited := find_cited(text):
        return cited
    names = [
        found
        for stretch in _STRETCH.finditer(text)
        if not stretch[0].rstrip(",:;.)").isalpha()  # one word is no name
        for run in _runs(text, *stretch.span())
        for part, titled in _conjuncts(*run)
        if len(part) > 1 and (found := _name(part, titled, text))
    ]
    others = find_inverted(text) if ", " in text else []
    if not text.isascii() and CASELESS.search(text):
        others += find_caseless(text)
    return merge_names(sorted(others, key=_start), names)


def merge_names(names: list[Found], others: list[Found]) -> list[Found]:
    """Return the names, which are in order, together with those of the others that overlap none of them."""
    if not (names and others):
        return names or others
    before = ((other, bisect_left(names, other.end, key=_start)) for other in others)
    return sorted([*names, *(other for other, at in before if not at or names[at - 1].end <= other.start)], key=_start)


@memoised
def read_name(text: str) -> Found | None:
    """Return the name that is all of a text, but for a bullet, titles and degrees. An institution's name is none."""
    name = leading_name(text) if len(text) <= LONGEST_NAME + TITLE_REACH else None
    if name is None or name.end - name.start > LONGEST_NAME or not _AFTER_NAME.fullmatch(text, name.end):
        return None
    return None if has_institution(text[name.start : name.end]) else name


def name_score(text: str) -> float:
    """Return how likely a whole text is to be a person's name, from 0 to 1."""
    return name.confidence if (name := read_name(text)) else 0.0


def leading_name(text: str, start: int = 0, end: int | None = None) -> Found | None:
    """Return the name that opens `text[start:end]` after any bullet, number and titles, with offsets into `text`."""
    opening = text[start : min(len(text) if end is None else end, start + 2 * LONGEST_NAME + TITLE_REACH)]
    if not (names := find_names(opening)):
        return None
    bullet = _BULLET.match(opening)
    bare = bullet.end() if bullet else 0
    is_titled = (
        "titled" in names[0].traits and CASELESS.match(opening, bare) and names[0].start - bare < TITLE_REACH / 2
    )
    return names[0].moved(start) if is_titled or names[0].start <= skip_titles(opening, bare) else None


def could_be_name(text: str) -> bool:
    """Return whether nothing speaks against a text as a name: a test for words that stand where names are expected.

    It fails for an institution, for digits, and for words that are mostly ordinary ones.
    """
    if CASELESS.match(text):
        return bool(score_caseless(text) or read_name(text))
    words = key(text).split()
    if not 0 < len(words) <= MOST_WORDS + 2 or len(text) > LONGEST_NAME or any(map(str.isdigit, text)):
        return False
    plain = [w for w in words if len(w) > 3 and is_ordinary_word(w) and not is_given_name(w) and not is_family_name(w)]
    is_shaped = 2 * len(plain) < len(words) or (len(plain) == 1 and is_given_name(words[0]))
    return is_shaped and not has_institution(text)


def _runs(text: str, start: int, end: int) -> list[tuple[Tokens, bool]]:
    """Return the longer runs of capitalised words, initials and particles, and whether a title stands before each."""
    run: Tokens = []
    runs = []
    titled, after_titles = False, start
    for token in _TOKEN.finditer(text, start, end):
        if token.start() < after_titles:
            continue
        word = token["word"] or token[0]
        gap = text[run[-1].end() : token.start()] if run else " "
        if gap not in (" ", ""):
            if gap in (" (", ' "', " “") and _NICKNAME.match(text, run[-1].end()):
                continue
            if not _NICKNAME.fullmatch(gap):
                runs.append((run, titled))
                run, titled = [], False
        is_honorific = (lower := word.lower()) in HONORIFICS
        if is_honorific or (not run and lower in TITLE_OPENERS):
            after_titles = skip_titles(text, token.start())
        is_title = is_honorific or after_titles > token.start()
        if is_title or token["degree"] or word in DEGREES or not (is_capitalised(word) or (run and word in PARTICLES)):
            runs.append((run, titled))
            run, titled = [], is_title
            continue
        run.append(token)
        if (token["stop"] and len(word) > 2) or word.endswith(_POSSESSIVE):
            runs.append((run, titled))
            run, titled = [], False
    return [(run, titled) for run, titled in (*runs, (run, titled)) if len(run) > 1]


def _conjuncts(run: Tokens, titled: bool) -> Iterator[tuple[Tokens, bool]]:
    """Yield a run's parts between words for "and". Before a last family name, as in "Ortega y Gasset", it is none."""
    start = 0
    for at, token in enumerate(run):
        if (
            token[0] in JOINING_PARTICLES
            and (at + 2 != len(run) or _is_plain(run[-1]))
            and not _follows_particle(run, at)
        ):
            yield run[start:at], titled and not start
            start = at + 1
    yield run[start:], titled and not start


def _follows_particle(run: Tokens, at: int) -> bool:
    """Return whether a word for "and" stands within a chain of family names: "Ana da Costa e Silva Rocha"."""
    return at > 2 and run[at - 2][0] in PARTICLES and at + 1 < len(run) and word_kind(run[at + 1][0]) is WordKind.FAMILY


def _name(run: Tokens, titled: bool, text: str) -> Found | None:
    run = run[1:] if _opens_with_credit(run) else run
    if len(tokens := _trim(run)) < 2:
        return None
    if tokens[0] is not run[0] and is_foreign_word(key(run[0][0])) and names_organization(run[0][0]):
        return None  # the rest of "Universidad Complutense de Madrid"
    words = with_small_particles([token["word"] or token[0] for token in tokens])
    if sum(word not in PARTICLES for word in words) > MOST_WORDS:
        return None
    end = tokens[-1].start() + len(words[-1])
    if words[-1].endswith(_POSSESSIVE):
        words[-1], end = words[-1][:-2], end - 2
    score = min(score_words(*words) + TITLED * titled - TRIMMED * (len(tokens) < len(run)), 1.0)
    if not PARTICLES.isdisjoint(words[1:-1]) or (tokens[0].start() == 0 and tokens[-1].end() == len(text)):
        score = max(score, POSSIBLE + OPENS_WITH_GIVEN * (word_kind(words[0]) is WordKind.GIVEN))
    traits = frozenset({"titled"} if titled else ())
    words = [*words[1:], words[0]] if _opens_with_family_name(words) else words
    return Found(tokens[0].start(), end, spell(words), score, traits) if score >= POSSIBLE else None


def _opens_with_family_name(words: list[str]) -> bool:
    """Return whether capitals mark the first word as the family name, as in "BRANDT Ida"."""
    first, *rest = words
    is_marked = first.isupper() and first.isalpha() and len(first) > len("JFK")
    return is_marked and all(word.istitle() and word_kind(word) is WordKind.GIVEN for word in rest)


def _opens_with_credit(run: Tokens) -> bool:
    """Return whether a run is like "Von Ute Kessel", as opposed to "Von Neumann"."""
    first = run[0][0]
    if len(run) < 3 or first.lower() not in _BYLINE_WORDS:
        return False
    return word_kind(run[1][0]) is WordKind.GIVEN or first.lower() not in PARTICLES


def _trim(tokens: Tokens) -> Tokens:
    """Return a run without the ordinary words before the name, and the role, acronym or degree after it."""
    while tokens and _is_plain(tokens[0]):
        tokens = tokens[1:]
    if len(tokens) > 3 and "".join(token[0] for token in tokens[-2:]).replace(".", "") in DEGREES:  # "Jane Doe M.D."
        tokens = tokens[:-2]
    while tokens and (tokens[-1][0] in PARTICLES or (len(tokens) > 2 and _is_trailer(tokens[-1], tokens[-2][0]))):
        tokens = tokens[:-1]
    return tokens


def _is_trailer(last: re.Match[str], before: str) -> bool:
    word = last[0]
    is_acronym = word.isupper() and len(word) > 2 and word_kind(word) in (WordKind.CODE, WordKind.UNKNOWN)
    return before not in PARTICLES and ((is_acronym and before.istitle()) or _is_plain(last))


def _is_plain(token: re.Match[str]) -> bool:
    return bool(token["word"]) and word_kind(token["word"]) is WordKind.PLAIN
