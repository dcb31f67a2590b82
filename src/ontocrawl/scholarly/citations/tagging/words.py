"""What kind of word a citation's token is. The tagger sees kinds where it must not, or need not, know the word."""

from functools import cache, lru_cache
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import LONGEST_TEXT, memoised
from ontocrawl.text.word_lists import word_table
from ontocrawl.values.lexicon import FUNCTION_WORDS, PARTICLES, is_common_word, is_family_name, is_given_name, lines
from ontocrawl.values.months import MONTHS

#: Of a longer word, only its start is kept.
LONGEST_WORD = 60
#: The shapes of so many words are cached.
MOST_WORDS = 50_000

_CUE_OF = word_table("ontocrawl.scholarly", "citation_cues")
_CORE = late_compile(r"[^\W_](?:.*[^\W_])?")
_INITIALS = late_compile(r"[^\W\d_](?:(?:\.-?|[-‐])[^\W\d_]){0,3}")
_SHAPES = {
    "year": r"(?:1[6-9]|20)\d\d[a-z]?",
    "digits": r"\d{1,2}",
    "number": r"\d+",
    "day": r"(?:19|20)\d\d[-/.]\d\d?(?:[-/.]\d\d?)?|(?:\d\d?[-/.]){1,2}(?:19|20)\d\d",
    "range": r"(?:pp?\.)?[A-Za-z]?\d+ ?[-–—‐]+[A-Za-z]?\d+",
    "ordinal": r"\d+(?:st|nd|rd|th)",
    "address": r"(?i:https?:|www\.|doi:|10\.\d{4}).*",
    "archive": r"(?i:arxiv)\W.*|(?:abs/)?\d{4}\.\d{4,5}(?:v\d)?",
    "issue": r"\d+[(:;,.][\d():;,.–-]+",
    "dated": r"[A-Z][\w&+/-]*[A-Za-z](?:['’‘-]\d\d|['’-]?(?:19|20)\d\d)",
}
_SHAPE = late_compile("|".join(f"(?P<{name}>{form})" for name, form in _SHAPES.items()))
_MARKS = str.maketrans("“”„«»‘’`[]{}–—•|†‡§，、；。：（）", '"""""\'\'\'()()--··***,,;.:()')


class WordShape(NamedTuple):
    """A token without the marks before and after it. `case` is one of `A`, `Aa`, `aA`, `a` and `-`."""

    folded: str
    kind: str
    case: str
    before: str
    after: str


@memoised
def word_of(token: str) -> WordShape:
    """Return the kind, case and punctuation of a token."""
    if not (found := _CORE.search(token)):
        mark = token.translate(_MARKS)[:2]
        return WordShape(mark, "and" if mark == "&" else "mark", "-", "", "" if mark == "&" else mark)
    first, last = found.span()
    before, after = token[:first], token[last:]
    return WordShape(*_of_core(found[0][:LONGEST_TEXT]), before and _marks(before)[:1], after and _marks(after)[-2:])


@lru_cache(maxsize=MOST_WORDS)
def _of_core(core: str) -> tuple[str, str, str]:
    """Return the folded form, the kind and the case of a word without marks."""
    case = "A" if core.isupper() else "Aa" if core.istitle() else "a" if core.islower() else "aA"
    folded = key(core)
    kind = _kind(core.rstrip("0123456789*,") if case != "A" and core[:3].isalpha() else core, core, folded)
    return folded[:LONGEST_WORD], kind, "-" if core.isdigit() else case


@memoised
def _marks(marks: str) -> str:
    return marks.translate(_MARKS).replace("''", '"').replace("*", "")


def _kind(letters: str, core: str, folded: str) -> str:
    if not core.isalpha() and (shape := _SHAPE.fullmatch(core)) and shape.lastgroup:
        return shape.lastgroup
    if core.isupper() and _INITIALS.fullmatch(core):
        return "initial"
    if folded in ("and", "und", "et", "in", "with"):
        return "and" if folded in ("und", "et") else folded
    if cue := _CUE_OF.get(folded) or _CUE_OF.get(folded.replace(" ", "")):
        return cue
    if core[0].isupper() and folded in MONTHS:
        return "month"
    if folded in PARTICLES:
        return "particle"
    if folded in FUNCTION_WORDS:
        return "function"
    if any(map(str.isdigit, letters)):
        return "code"
    return _lexical(letters, (folded if letters == core else key(letters)).split() or [""])


def _lexical(letters: str, parts: list[str]) -> str:
    is_common = all(map(is_common_word, parts))
    if letters[0].islower():
        return "word" if is_common else "rare" if letters.islower() else "acronym"
    if letters.isupper() and len(letters) <= 3:
        return "capitals"
    is_name = is_given_name(parts[0]) or any(map(is_family_name, parts))
    if not (is_common or is_name) and sum(map(str.isupper, letters)) > len(parts) + letters.startswith(("Mc", "De")):
        return "society" if _CUE_OF.get(parts[0]) == "society" else "acronym"
    if " ".join(parts) in _countries():
        return "country"
    if is_common:
        return "either" if is_name and len(parts) == 1 else "Word"
    return "given" if is_given_name(parts[0]) else "family" if is_name else "Rare"


@cache
def _countries() -> frozenset[str]:
    return frozenset(key(line.partition("\t")[0]) for line in lines("countries"))
