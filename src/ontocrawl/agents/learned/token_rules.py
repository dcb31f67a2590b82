"""The names that token rules find in running text."""

from collections.abc import Iterable, Iterator

from ontocrawl.agents.learned.entries import ListedName, NameSet
from ontocrawl.agents.learned.kinds import could_name
from ontocrawl.late import late_compile
from ontocrawl.models.rules import UNRULED, EdgeRule, Tagged, Tagger, heaviest
from ontocrawl.page import MARGINS, Page, Span
from ontocrawl.values import fold
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.values.tokens import tokens_of

#: Rules see this many characters of a line to each side of a word that they ask for.
REACH = 200
NEIGHBOUR = 30

# A word that opens its sentence is capitalised anyway.
_WITHIN_SENTENCE = late_compile(r"[\w,] $|[(\"“]$")
_CAPITALISED_BEFORE, _CAPITALISED_AFTER = late_compile(r"[\w,] ([A-Z]\w*) $"), late_compile(r" ([A-Z]\w+)")


def own_text(page: Page) -> str:
    """Return the page's text with blanks for its title, menus and footer, so that offsets hold."""
    text = list(page.text)
    for line in page.blocks:
        if line.region in MARGINS:
            text[line.start : line.end] = " " * (line.end - line.start)
    return "".join(text)


def surroundings(text: str, places: Iterable[Span]) -> list[Span]:
    """Return the stretches of line around some places, which are in order. They end between words."""
    found: list[Span] = []
    for start, end in places:
        first, last = max(start - REACH, 0), min(end + REACH, len(text))
        first = text.rfind("\n", first, start) + 1 or (first and text.find(" ", first, start) + 1) or first
        breaks = (text.find("\n", end, last), last if last == len(text) else text.rfind(" ", end, last), last)
        last = next(at for at in breaks if at >= 0)
        if found and first < found[-1][1]:
            first = found.pop()[0]
        found.append((first, last))
    return found


class TokenRules:
    """Applies a tagger's rules around the words that they ask for."""

    def __init__(self, tagger: Tagger, kind: str) -> None:
        self._tagger, self._kind = tagger, kind
        words = [max(rule.words, key=len, default="") for rule in tagger.leading]
        self._words = NameSet(words) if all(words) else None

    def find(self, text: str) -> Iterator[tuple[ListedName, tuple[EdgeRule, ...]]]:
        """Yield each name, and the leading rules that found it."""
        stretches = surroundings(text, self._words.places(text)) if self._words else [(0, len(text))]
        for first, last in stretches:
            stretch, shapes = text[first:last], self._tagger.shapes
            whole = (
                found
                for found in self._tagger.candidates(tokens_of(stretch))
                if (not shapes or shapes.get(found.shape, 0) > UNRULED) and _is_whole(stretch, found)
            )
            for start, end, _, _, rules in heaviest(whole):
                if could_name(self._kind, name := stretch[start:end]):
                    yield ListedName(name, first + start, first + end), rules


def _is_whole(text: str, found: Tagged) -> bool:
    """Return whether it is on one line, and cuts neither a word, as in "Sea|-Watch", nor a name, as in "New| Delhi"."""
    name, asked = text[found.start : found.end], {word for rule in found.rules for word in rule.words}
    before, after = text[max(found.start - NEIGHBOUR, 0) : found.start], text[found.end : found.end + NEIGHBOUR]
    if "\n" in name or before.removesuffix("-")[-1:].isalnum() or after.removeprefix("-")[:1].isalnum():
        return False
    if is_common_word(fold(name)) and name.istitle() and not _WITHIN_SENTENCE.search(before):
        return False
    neighbours = (_CAPITALISED_BEFORE.search(before), _CAPITALISED_AFTER.match(after))
    return not (name[:1].isupper() and any(word and word[1].lower() not in asked for word in neighbours))
