"""Judge by a caption, and by its page's place in the site, whether a list is of the wanted things."""

from ontocrawl.agents import site
from ontocrawl.agents.learned.captions import Caption, head_nouns, parts_of
from ontocrawl.agents.learned.kinds import is_a
from ontocrawl.late import late_compile
from ontocrawl.page import MARGINS, Page
from ontocrawl.text.word_lists import word_set
from ontocrawl.urls import address, host_of, path_of
from ontocrawl.values import key
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: A page is given over to a list that has this share of its text.
FILLING = 0.8

_TITLE_PARTS = late_compile(r"[|:·•»–—]| - ")


def stands_alone(page: Page, caption: Caption) -> bool:
    """Return whether the list needs no other evidence: it is its site's main one, or the page knows of none."""
    if not word_set(__package__, "hedges").isdisjoint(modifiers := _modifiers(caption.text, caption.word)):
        return False
    if site.is_front(page):
        return not _links_to_the_list(page, caption.word)
    names = site.names_of(page)
    # A word that is a whole entry of the site's menu is the site's subject, and narrows nothing.
    neutral = word_set(__package__, "neutral_modifiers") | {
        key(text) for text in (*names, *(link.text for link in page.links))
    }
    is_plain = modifiers <= neutral
    fills_page = caption.scope[1] - caption.scope[0] >= FILLING * _own_length(page)
    if named := [name for name in names if {caption.word, caption.word[:-1]} & set(head_nouns(name))]:
        is_named_plainly = any(_modifiers(name, caption.word) <= neutral for name in named)
        return is_plain or (fills_page and is_named_plainly) or not _links_to_the_list(page, caption.word)
    if caption.word in map(key, path_of(page.url).split("/")[1:-1]) or _is_about_a_person(page):
        return False  # the page of one thing
    return (is_plain or fills_page) and not _links_to_the_list(page, caption.word)


def _links_to_the_list(page: Page, word: str) -> bool:
    """Return whether the site has another page that is called just so."""
    own, host = address(page.url), host_of(page.url)
    called = (link for link in page.links if key(link.text) in (word, f"our {word}", f"all {word}"))
    return any(host_of(link.url) == host and address(link.url) != own for link in called)


def _own_length(page: Page) -> int:
    return sum(len(line.text) for line in page.blocks if line.region not in MARGINS)


def _modifiers(text: str, head: str) -> set[str]:
    """Return the words before the head word, as far back as its phrase goes."""
    words = next((own for part in parts_of(text) if head in (own := part.split())), [head])
    found = set()
    for word in reversed(words[: words.index(head)]):
        if word in FUNCTION_WORDS:
            break
        found.add(word)
    return {word for word in found if not word.isdecimal()}


def _is_about_a_person(page: Page) -> bool:
    headline = [line.text for line in page.blocks if line.level == 1][-1:]
    return any(is_a("person_name", text.strip()) for text in (_TITLE_PARTS.split(page.title)[0], *headline))
