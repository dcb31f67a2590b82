"""The conditions on where else a page has a value: in its URL, its title or its text, or as an acronym."""

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.site import url_words
from ontocrawl.late import late_compile
from ontocrawl.page import Block, Region
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import key
from ontocrawl.values.acronyms import abbreviates

#: `in_url` finds a value of at most this many letters only as a word of its own.
SHORT_WORD = 3
#: An acronym's words are looked for in this many characters for each of its letters, and this many more.
LETTERS_PER_INITIAL, SPARE_LETTERS = 14, 40
#: The share of an acronym's letters that must be the initials of such words.
SPELLED_SHARE = 0.6
#: Capitals count as an acronym without any further sign on a line shorter than this.
SHORT_LINE = 30

_EXTENSION = late_compile(r"\.(?:html?|php|aspx?)$|\.github\.io")
_CAPITALISED = late_compile(rf"\b(?:[A-Z][^\W\d]+|{word_pattern('ontocrawl.agents', 'name_joints')})\b")


def is_in_url(context: PageContext, candidate: Candidate, _: bool) -> bool:
    """Return whether the URL spells the value, or a word of a person's name."""
    (url, spelled), words = _url_keys(context), key(words_at(context, candidate)).split()
    if len(joined := "".join(words)) <= SHORT_WORD:
        return joined in spelled
    return joined in url or (candidate.type == "person_name" and any(len(w) > 2 and w in url for w in words))


@once_per_page
def _url_keys(context: PageContext) -> tuple[str, list[str]]:
    """Return the letters and digits of the page's URL in a row, and its words."""
    address = _EXTENSION.sub("", context.page.url.partition("://")[2])
    return key(address).replace(" ", ""), key(url_words(address)).split()


def is_in_title(context: PageContext, candidate: Candidate, _: bool) -> bool:
    """Return whether the title has the value's words in a row."""
    return f" {key(words_at(context, candidate))} " in _title_words(context)


@once_per_page
def _title_words(context: PageContext) -> str:
    return f" {key(url_words(context.page.title))} {key(context.page.title)} "


def is_abbreviated(context: PageContext, candidate: Candidate, _: bool) -> bool:
    """Return whether a name has its acronym beside it or in the title, or an acronym has its words beside it."""
    if candidate.type == "acronym":
        start, end, acronym = candidate.found.start, candidate.found.end, candidate.found.value
        reach = LETTERS_PER_INITIAL * len(acronym) + SPARE_LETTERS
        sides = (context.page.text[max(start - reach, 0) : start], context.page.text[end : end + reach])
        return any(abbreviates(acronym, " ".join(_CAPITALISED.findall(side)), SPELLED_SHARE) for side in sides)
    words = words_at(context, candidate)
    return any(abbreviates(acronym, words) for acronym in _acronyms_around(context, candidate.block))


@once_per_page
def _acronyms_around(context: PageContext, line: Block) -> set[str]:
    blocks = {*context.page.blocks[max(line.index - 1, 0) : line.index + 3], *context.regions[Region.TITLE]}
    found = ((block, value) for block in blocks for value in context.values("acronym", block) if len(value.value) > 2)
    return {v.value for block, v in found if v.traits or len(block.text) < SHORT_LINE or block.region is Region.TITLE}


def is_repeated(context: PageContext, candidate: Candidate, times: int) -> bool:
    """Return whether the page has the value's words at least so many times."""
    return context.folded.count(key(words_at(context, candidate))) >= times


def words_at(context: PageContext, candidate: Candidate) -> str:
    """Return a value as text: itself if it is one, and else the words that state it."""
    value = candidate.found.value
    return (
        value
        if isinstance(value, str) and candidate.type not in ("choice", "yes_no")
        else context.page.text[candidate.found.start : candidate.found.end]
    )
