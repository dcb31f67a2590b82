"""How much a few capitalised words look like the name of an author.

Word lists know few of the world's names and take many for English words, so the shape counts first, and a list only
speaks against words that are all ordinary.
"""

import re
from enum import IntEnum

from ontocrawl.text.folding import key
from ontocrawl.values import lexicon
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word, is_family_name, is_given_name
from ontocrawl.values.places import gazetteer

MOST_NAME_WORDS = 6
#: A shorter word is too often a name by chance to speak against one.
SHORTEST_TELLING_WORD = 8

PARTICLES = lexicon.PARTICLES | {"y"}
INITIALS = re.compile(r"(?:[^\W\d_](?:\.-?|-|$))+")

_NAME_WORD = re.compile(r"(?:[dl]['’]|al-|el-|de[ls]?(?=[A-Z]))?[^\W\d_a-z](?:[^\W\d_]|[-‐.'’\u0300-\u036f])*")
_NO_NAME = re.compile(
    r"\b(?:univ(?:ersi\w+)?|i[n]?stitut\w*|d[ei]part\w+|dept|fa[ck]ult\w+|fachbereich|school|college|scuola|ecole|labs?"
    r"|laborator\w+|cent(?:er|re|ro)|research|group|team|inc|ltd|corp\w*|gmbh|sciences?|systems?|technolog\w+|tech|ai"
    r"|informati\w+|comput\w+|engineering|mathemati\w+|physics|street|road|avenue|ave|drive|box|campus|building|usa"
    r"|thesis|dissertation|report|paper|abstract|submitted|version|draft|anonymous|ieee|acm|support|of|for|with|from)\b"
)
_STATE_CODE = re.compile(r"[a-z] [A-Z]{2}$")


class Likeness(IntEnum):
    NONE = 0
    #: Ordinary words, as in "Summer Frost": a name only among other names.
    PHRASE = 1
    POSSIBLE = 2
    SURE = 3


def likeness(words: list[str]) -> Likeness:
    name = " ".join(words)
    if (
        not 1 < len(words) <= MOST_NAME_WORDS
        or not has_name_shape(words)
        or words[0].islower()
        or words[0].lower() == "the"
    ):
        return Likeness.NONE
    if _NO_NAME.search(key(name).removeprefix("ai ")) or _STATE_CODE.search(name) or is_place(name):
        return Likeness.NONE
    full = [key(word) for word in words if word not in PARTICLES and not INITIALS.fullmatch(word)]
    if not full:
        return Likeness.NONE
    if _opens_with_acronym(words):
        return Likeness.NONE
    plain = [word for word in full if _is_plain(word)]
    if any(INITIALS.fullmatch(word) and word != "A" for word in words[:-1]) and len(plain) < 2 + (len(full) == 2):
        return Likeness.SURE
    telling = [word for word in plain if len(word) >= SHORTEST_TELLING_WORD or word in FUNCTION_WORDS]
    known_start = is_given(full[0]) and not is_common_word(full[0])
    if len(plain) == len(full) or len(plain) > 1 or (telling and not known_start):
        return Likeness.NONE if len(telling) > 1 or len(plain) > 2 else Likeness.PHRASE
    if known_start or (not plain and (is_given(full[0]) or is_family_name(full[-1]))):
        return Likeness.SURE
    return Likeness.POSSIBLE


def has_name_shape(words: list[str]) -> bool:
    return all(word.lower() in PARTICLES or _NAME_WORD.fullmatch(word) for word in words)


def is_given(word: str) -> bool:
    return is_given_name(key(word).partition(" ")[0])


def is_place(text: str) -> bool:
    return gazetteer.knows(key(text))


def _opens_with_acronym(words: list[str]) -> bool:
    """True of "ACME Berlin", but of neither "JK Doe" nor "DOE Jane"."""
    first = words[0]
    if not (first.isalpha() and first.isupper() and len(first) > 1) or words[-1].isupper():
        return False
    return is_place(" ".join(words[1:])) if len(first) == 2 else not (is_family_name(key(first)) or is_given(words[1]))


def _is_plain(word: str) -> bool:
    parts = word.split()
    return all(is_common_word(part) and not is_given_name(part) and not is_family_name(part) for part in parts)
