"""A domain's words by language, and the choice of the languages in which a text is read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product

from ontocrawl.domain.concepts import EXCEPTION, Matcher, Matches
from ontocrawl.late import LazyDict, late_compile
from ontocrawl.text.folding import fold
from ontocrawl.text.scripts import script_languages
from ontocrawl.values.lexicon import is_common_word, known_names, uncommon_words

#: The words of each concept.
Synonyms = Mapping[str, Sequence[str]]

#: The words of this many characters tell a text's languages.
SAMPLE = 8000
#: Words are compared by their first letters, so that endings don't count. Shorter words say nothing.
STEM, SHORTEST = 6, 3
#: A language is in a text if it has over this share of the text's different words, English ones aside.
LEAST_SHARE = 0.02
#: Related languages share words, so each must also have this share of the words of the best.
NEAR_BEST = 0.7
#: A text is mainly English if more than this share of its different words are.
ENGLISH_SHARE = 0.6

_GROUP = late_compile(r"(\([^()\[\]]*\)|\[[^()\[\]]*\])")


def alternatives(synonym: str) -> list[list[str]]:
    """Return the choices for each piece of a synonym. `[a|b]` is either, and `(a|b)` is either or nothing."""
    pieces = enumerate(_GROUP.split(synonym))
    return [[""] * (piece[0] == "(") + piece[1:-1].split("|") if at % 2 else [piece] for at, piece in pieces]


def spellings(synonym: str) -> list[str]:
    """Return all that a synonym of a word file stands for: `profesor(a)` is "profesor" and "profesora"."""
    if "(" not in synonym and "[" not in synonym:
        return [synonym]
    return [" ".join("".join(choice).split()) for choice in product(*alternatives(synonym))]


class Languages:
    """Gives each text a matcher of the domain's own synonyms and of those in the text's languages.

    A language's words are compiled when the first text in it is met.
    """

    def __init__(self, concepts: Synonyms, words: Mapping[str, Synonyms]) -> None:
        self._concepts, self._words = concepts, words
        self._compiled: dict[str, tuple[Matcher, Matcher]] = LazyDict(self._compile)
        self._joined: dict[tuple[frozenset[str], bool], Matcher] = {}

    def match(self, text: str) -> Matches:
        """Return the concepts in a text that comes without its page."""
        folded = fold(text)
        return self.matcher_for(folded).match_folded(folded)

    def matcher_for(self, folded: str, language_tag: str = "") -> Matcher:
        """Return the matcher for a folded text. Texts in the same languages get the same object.

        The language that a page declares counts beside those that its text shows. In a text that is mainly English, a
        foreign word that is also an English one, such as the French "stage", keeps its English meaning.
        """
        if not self._words:
            return self._own
        words = {word for word in set(folded[:SAMPLE].split()) if len(word) >= SHORTEST and word.isalpha()}
        uncommon = uncommon_words(words)
        names = known_names(uncommon)  # which say nothing of a text's language
        words, unknown = words - names, uncommon - names - self._own_words
        tagged = language_tag.replace("_", "-").partition("-")[0]
        shown = {tagged, *script_languages(folded), *self._languages_among(unknown, LEAST_SHARE * len(words))}
        if not (languages := frozenset(code for code in self._words if code in shown and code != "en")):
            return self._own
        is_english = len(unknown) < (1 - ENGLISH_SHARE) * len(words)
        if (languages, is_english) not in self._joined:
            foreign, ambiguous = zip(*(self._compiled[language] for language in sorted(languages)), strict=True)
            self._joined[languages, is_english] = self._own.joined(foreign if is_english else foreign + ambiguous)
        return self._joined[languages, is_english]

    def translations(self, concept: str) -> dict[str, list[str]]:
        """Return a concept's synonyms in each language that has some, without the exceptions."""
        found = {language: _spelled(words.get(concept, ())) for language, words in self._words.items()}
        return {language: [word for word in own if word[0] != EXCEPTION] for language, own in found.items() if own}

    @cached_property
    def _own(self) -> Matcher:
        english = self._words.get("en", {})
        return Matcher({name: [*own, *_spelled(english.get(name, ()))] for name, own in self._concepts.items()})

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return frozenset(fold(" ".join(map(" ".join, self._concepts.values()))).split())

    @cached_property
    def _stems(self) -> dict[str, set[str]]:
        texts = {code: " ".join(map(" ".join, words.values())) for code, words in self._words.items() if code != "en"}
        return {code: {word[:STEM] for word in fold(text).split()} for code, text in texts.items()}

    def _languages_among(self, words: set[str], least: float) -> list[str]:
        """Return the languages that have more than `least` of some words, and nearly as many as any other."""
        if len(foreign := {word[:STEM] for word in words}) <= least:
            return []
        counts = {language: len(foreign & stems) for language, stems in self._stems.items()}
        least = max(least, NEAR_BEST * max(counts.values(), default=0))
        return [language for language, count in counts.items() if count > least]

    def _compile(self, language: str) -> tuple[Matcher, Matcher]:
        """Return a matcher of a language's words that can't be English, and one of those that can."""
        foreign: dict[str, list[str]] = defaultdict(list)
        ambiguous: dict[str, list[str]] = defaultdict(list)
        for concept, synonyms in self._words[language].items():
            for word in _spelled(synonyms):
                (ambiguous if _is_english(word) else foreign)[concept].append(word)
        return Matcher(foreign), Matcher(ambiguous)


def _spelled(synonyms: Iterable[str]) -> list[str]:
    return [spelling for synonym in synonyms for spelling in spellings(synonym)]


def _is_english(synonym: str) -> bool:
    """Return whether a synonym could be English, as any single word of one or two Latin letters could."""
    words = fold(synonym).split()
    is_short = len(words) == 1 and len(words[0]) < SHORTEST and words[0].isascii() and words[0].isalpha()
    return is_short or all(map(is_common_word, words))
