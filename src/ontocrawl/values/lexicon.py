"""The shipped word lists, each loaded on first use. Their sources are in data/NOTICE.md."""

import gzip
from functools import cache, lru_cache
from importlib.resources import files

FUNCTION_WORDS = frozenset(
    """a about after all also am an and any are as at be been before between both but by can during each for from
    had has have he her here his how i if in into is it its me more my no not of on or other our she since some than
    that the their there these they this those through to toward towards under until us via was we were what when
    where which while who why will with within without you your""".split()  # noqa: SIM905
)
#: What may stand before a family name, in lower case.
PARTICLES = frozenset("al bin da das de del della den der di do dos du el la le ten ter van von zu".split())  # noqa: SIM905
# Words of the web that are younger than WordNet.
_WEB_WORDS = frozenset(
    """bibtex blog cv dataset email faq github homepage linkedin login multimodal online pdf podcast postdoc scholar
    twitter url webinar webpage website workflow youtube""".split()  # noqa: SIM905
)
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ers", ""))


def lines(name: str) -> list[str]:
    return gzip.decompress(files(__package__).joinpath(f"data/{name}.txt.gz").read_bytes()).decode().split("\n")


@cache
def word_file(name: str) -> frozenset[str]:
    """Return the words of one of the lists in `data/`."""
    return frozenset(lines(name))


def is_given_name(word: str) -> bool:
    return word in word_file("given_names")


def is_family_name(word: str) -> bool:
    return word in word_file("family_names")


@lru_cache(maxsize=50_000)
def is_common_word(word: str) -> bool:
    """Whether a folded word is ordinary English, inflected or not."""
    words = word_file("words")
    if word in words or word in FUNCTION_WORDS or word in _WEB_WORDS:
        return True
    return len(word) > 4 and any(word.endswith(end) and word[: -len(end)] + stem in words for end, stem in _ENDINGS)
