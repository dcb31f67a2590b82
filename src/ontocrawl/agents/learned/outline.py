"""A second reading of a list, by the page's outline: which lines head an entry, and what is said under each."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from ontocrawl.agents.learned.captions import Caption, heads_of
from ontocrawl.agents.learned.entries import ListedName, entry_at
from ontocrawl.layout import layout_of
from ontocrawl.page import IMPLIED_HEADING, MARGINS, Block, Page, Span
from ontocrawl.values import TYPES, key
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: A description has this many words in lower case, and begins within this many lines of its name.
PROSE_WORDS, PROSE_LINES = 9, 3
#: A reference is at most this long.
LONGEST_REFERENCE = 500

#: The headings of the lists that any site has beside its things,
_OTHER_LISTS = frozenset(
    """acknowledgements acknowledgments categories contents links news papers partners people posts publications
    references sponsors tags""".split()  # noqa: SIM905
)
#: and with them the parts of any document, which name no thing.
_FURNITURE = _OTHER_LISTS | frozenset(
    """about abstract acknowledgement acknowledgment aim aims all approach archive back
    background category code conclusion conclusions contact contacts description details download
    downloads faq funding gallery get goal goals home info information interested introduction involved join learn link
    menu method methodology methods misc miscellaneous more motivation next objective objectives
    opportunities other others overview page presentation previous read
    related report requirements resources results see slides summary support team top touch us video view
    website""".split()  # noqa: SIM905
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PERIOD = re.compile(r"(?:19|20)\d\d ?(?:[-–—~]|to)")
_SOURCE = re.compile(r"\bet al\b|\bProc(?:eedings|\.)|\barXiv\b|\bpp\. ?\d|\bdoi\b", re.IGNORECASE)


def is_furniture(name: str, caption_word: str) -> bool:
    words = set(key(name).split()) - FUNCTION_WORDS
    return words <= _FURNITURE | {caption_word, caption_word.removesuffix("s")}


def is_in_another_list(page: Page, entry: ListedName, caption: Caption) -> bool:
    """Whether a heading such as "Sponsors" stands between the caption and the entry."""
    heading = layout_of(page).sections.heading_above(page.block_at(entry.start))
    if heading is None or heading.start < caption.scope[0] or heading.level >= IMPLIED_HEADING:
        return False
    words = heads_of(heading.text)
    return caption.word not in words and not _OTHER_LISTS.isdisjoint(words)


def is_description(text: str) -> bool:
    return sum(word.islower() for word in text.split()) >= PROSE_WORDS and not is_reference(text)


def is_reference(text: str) -> bool:
    """A year, with the marks of a source or with several people."""
    if len(text) > LONGEST_REFERENCE or not _YEAR.search(text) or _PERIOD.search(text):
        return False
    return bool(_SOURCE.search(text)) or len(TYPES["person_name"].in_text(text)) > 1


def is_cited(page: Page, span: Span) -> bool:
    """Whether a record is a reference and no more."""
    text = page.text[span[0] : span[1]]
    return is_reference(text.replace("\n", ". ")) and not any(map(is_description, text.split("\n")[1:]))


def described_heads(page: Page, scope: Span) -> list[list[ListedName]]:
    """The groups of like headings that are mostly followed by prose of their own, the earliest group first."""
    lines = [line for line in page.blocks_in(*scope) if line.region not in MARGINS]
    groups: dict[Hashable, list[tuple[Block, bool]]] = defaultdict(list)
    for at, line in enumerate(lines):
        if _is_head(line):
            groups[line.level, line.node.tag_path].append(
                (line, _opens_with_prose(lines[at + 1 : at + 1 + PROSE_LINES]))
            )
    return [
        [entry_at(page, (line.start, line.end), _link_on(page, line)) for line, _ in group]
        for group in groups.values()
        if len(group) > 1 and 2 * sum(described for _, described in group) > len(group)
    ]


def _is_head(line: Block) -> bool:
    return bool(line.level or line.bold or line.node.tag in ("summary", "dt")) and not line.text.endswith(":")


def _opens_with_prose(lines: Sequence[Block]) -> bool:
    for line in lines:
        if _is_head(line):
            return False
        if is_description(line.text) and not (line.item and line.item.tag == "li"):
            return True
    return False


def _link_on(page: Page, line: Block) -> str | None:
    own = (link for link in page.links if link.start < line.end and line.start < link.end)
    return next((link.url for link in own if link.url.startswith("http") and "#" not in link.url), None)
