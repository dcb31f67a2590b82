"""Text as tokens, each with the classes to which a rule can widen it."""

from functools import lru_cache

from ontocrawl.late import late_compile
from ontocrawl.models.rules import Token
from ontocrawl.text.folding import fold
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word, is_family_name, is_given_name
from ontocrawl.values.names import find_names

BREAK, GAP, PERSON, PERSON_FIRST, PERSON_LAST = "<break>", "<gap>", "<person>", "<person-first>", "<person-last>"
CLASSES = (
    *("<word>", "<capitalised>", "<capitals>", "<lower>", "<mixed>", "<initial>", "<rare>", "<function>"),
    *("<given-name>", "<family-name>", PERSON, PERSON_FIRST, PERSON_LAST),
    *("<number>", "<1-digit>", "<2-digit>", "<3-digit>", "<4-digit>", "<mark>", "<stop>", BREAK, GAP),
)
#: A person's name of less confidence gives its tokens no class.
LIKELY_NAME = 0.6

_SHAPES = (GAP, BREAK, "<number>", "<initial>", "<capitalised>", "<word>")
_TOKEN = late_compile(r"[^\W\d_]+|\d+|\n(?:[ \t\r]*\n)*|\S")


def tokens_of(text: str) -> list[Token]:
    """Return the text's tokens, between two empty ones that stand for its ends."""
    names, at = [], 0
    for line in text.split("\n"):
        names += [found.moved(at) for found in find_names(line) if found.confidence >= LIKELY_NAME]
        at += len(line) + 1
    inside = {offset for name in names for offset in range(name.start, name.end)}
    firsts, lasts = {name.start for name in names}, {name.end for name in names}
    tokens = [Token(0, 0, _traits("\n\n"), GAP)]
    for match in _TOKEN.finditer(text):
        (start, end), traits = match.span(), _traits(match[0])
        if start in inside:
            traits = (*traits, PERSON, *[PERSON_FIRST] * (start in firsts), *[PERSON_LAST] * (end in lasts))
        tokens.append(Token(start, end, traits, next((shape for shape in _SHAPES if shape in traits), traits[0])))
    return [*tokens, Token(len(text), len(text), _traits("\n\n"), GAP)]


@lru_cache(maxsize=50_000)
def _traits(text: str) -> tuple[str, ...]:
    if text[0] == "\n":
        return (BREAK, "<stop>", GAP) if len(text) > 1 else (BREAK, "<stop>")
    if text.isdigit():
        return (text, "<number>", f"<{len(text)}-digit>") if len(text) <= 4 else (text, "<number>")
    if not text.isalpha():
        return (text, "<mark>", "<stop>")
    word, is_capitalised = fold(text), text[0].isupper()
    classes = {
        "<word>": True,
        "<capitalised>": is_capitalised,
        "<capitals>": len(text) > 1 and text.isupper(),
        "<lower>": text.islower(),
        "<mixed>": not (text.isupper() or text[1:] == text[1:].lower()),
        "<initial>": is_capitalised and len(text) == 1,
        "<rare>": is_capitalised and not is_common_word(word),
        "<function>": word in FUNCTION_WORDS,
        "<given-name>": is_capitalised and is_given_name(word),
        "<family-name>": is_capitalised and is_family_name(word),
    }
    return (text.lower(), *(name for name, holds in classes.items() if holds))
