"""Whether two spellings could name one person: initials, accents, middle names and name order aside."""

from dataclasses import dataclass
from functools import lru_cache

from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_set, word_table
from ontocrawl.values.lexicon import is_family_name, is_given_name

_LEADING = word_set(__package__, "leading_family_names")
_CROWDED = _LEADING | word_set(__package__, "crowded_family_names")
_LONG_FORMS = word_table(__package__, "short_forms")
_SUFFIXES = word_set(__package__, "ignored_suffixes")
_ASIDE = late_compile(r"\([^)]*\)|[\"“][^\"”]*[\"”]|['’]")
_VOWEL_MARKS = late_compile(r"[\u0900-\u0e4e]")
_SPACED_JAPANESE = late_compile(r"[^\W\0-\u2fff]{2,4} [^\W\0-\u2fff]{1,5}")
_UMLAUT = late_compile(r"(?<=[^aeiouqgyx][aou])e(?=[^aeiou])")


@dataclass(frozen=True, slots=True)
class NameForm:
    """A name in folded words. `given` are all the words before the family name, and may be initials."""

    family: str
    given: tuple[str, ...]
    #: All of a name whose vowels are marks, as in Thai and the scripts of India. Folding drops those.
    unfolded: str = ""

    @property
    def block(self) -> str:
        """The key that all spellings of the name share."""
        return f"{self.family} {self.given[0][0]}" if self.given else self.family

    @property
    def is_full(self) -> bool:
        """Whether its first given name is more than an initial."""
        return bool(self.given) and len(self.given[0]) > 1

    @property
    def is_crowded(self) -> bool:
        """Whether many people are likely to bear the name."""
        return self.family in _CROWDED or not self.given

    @property
    def words(self) -> str:
        """Its first and last word, in no order."""
        return " ".join(sorted([self.family, *self.given[:1]]))

    def fits(self, other: "NameForm") -> bool:
        """Return whether the two could name one person."""
        if self.unfolded or other.unfolded:
            return self.unfolded == other.unfolded
        if self.family != other.family:
            return self.words == other.words
        if "".join(self.given) == "".join(other.given):
            return True
        if not (self.given and other.given and _abridges(self.given[0], other.given[0], not self.is_crowded)):
            return False
        fewer, more = sorted((self.given[1:], other.given[1:]), key=len)
        if self.family in _LEADING and self.is_full and other.is_full and not fewer:
            return all(len(word) == 1 for word in more)  # a further syllable makes another name
        return all(any(_abridges(word, longer, True) for longer in more) for word in fewer)


@lru_cache(maxsize=100_000)
def name_form(name: str) -> NameForm:
    """Return the family name and the given names, in whichever order they are written."""
    written = [word for word in _ASIDE.sub("", name.replace("ß", "ss")).split() if key(word) not in _SUFFIXES]
    if len(written) > 1 and _has_family_name_first(written):
        written = [*written[1:], written[0]]
    # "JE" among words in lower case is two initials.
    pieces = (
        " ".join(word) if word.isupper() and len(word) <= 2 and not name.isupper() else word for word in written[:-1]
    )
    *given, family = key(" ".join([*pieces, *written[-1:]])).split() or [""]
    unfolded = name_key(name) if _VOWEL_MARKS.search(name) else ""
    return NameForm(family if family in _LEADING else _UMLAUT.sub("", family), tuple(given), unfolded)


def _has_family_name_first(written: list[str]) -> bool:
    first, last = key(written[0]), key(written[-1])
    if len(first.replace(" ", "")) < 2 or "." in written[0]:
        return False
    if written[0].endswith(",") or max(map(len, last.split()), default=0) == 1:
        return True
    if written[0].isupper() != written[-1].isupper():  # as in "DOE Jane" and "Doe JE", but not "JE Doe" or "Jane DOE"
        return len(first) > 2 or first in _LEADING if written[0].isupper() else len(last) <= 2 and last not in _LEADING
    if len(written) > 2 or is_family_name(last) or last in _LEADING:
        return False
    return (first in _LEADING and not is_given_name(first)) or (
        is_family_name(first) and not is_given_name(first) and is_given_name(last)
    )


def _abridges(a: str, b: str, has_short_forms: bool) -> bool:
    short, long = sorted((a, b), key=len)
    if len(short) == 1 or not has_short_forms:
        return short == (long[0] if len(short) == 1 else long)
    # "Daniel" is not short for "Daniela".
    return (
        a == b
        or long.startswith(_LONG_FORMS.get(short, "-"))
        or (long.startswith(short) and len(long) > len(short) + 1)
    )


@memoised
def name_key(name: str) -> str:
    """Return what spellings of a name share: its longer words, in any order. Databases store it, so it is fixed."""
    if _VOWEL_MARKS.search(name):
        return " ".join(sorted(name.split()))
    words = key(name.replace(" ", "") if _SPACED_JAPANESE.fullmatch(name) else name).split()
    return " ".join(sorted([word for word in words if len(word) > 1] if len(words) > 2 else words))
