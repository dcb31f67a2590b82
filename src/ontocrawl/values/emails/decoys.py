"""What is put into an address to mislead robots: words that a reader removes, and elements that a reader never sees."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Node, Page, Span
from ontocrawl.page.styles import HIDDEN, STRUCK, TAG_FLAGS, attribute_flags
from ontocrawl.text.word_lists import alternation, word_list, word_pattern

#: An instruction such as "(remove XYZ)" ends within this many characters after its address.
INSTRUCTION_REACH = 80
#: A hidden element with more characters than this is a part of the page that can be opened.
LARGEST_TRAP = 120
#: A decoy this long, such as "removethis", is part of no ordinary word.
SHORTEST_UNMISTAKABLE = 10
MOST_ELEMENTS = 400

#: Scripts from here on have no capitals, and do not run into an address.
_CASELESS = "\u05d0"
_PHRASES = alternation(word_list(__package__, "decoys"), lambda phrase: "[ ._-]?".join(phrase.split()))
_SHOUTED = word_pattern(__package__, "capital_decoys")
_DECOY = late_compile(rf"(?P<opens>[\[({{<*])?(?:(?i:{_PHRASES})|{_SHOUTED})(?(opens)[\])}}>*])")
_AT_WORD = late_compile(r" ?[\[({]?(?:@|(?i:at\b))")
_INSTRUCTION = late_compile(
    rf"\W{{1,4}}(?:\w+ )??(?i:{word_pattern(__package__, 'removal_verbs')}) (?:the )?(?:word |letters? )?"
    r"(?:[\"'“‘«„](?P<quoted>[\w.-]+)[\"'”’»“]|(?P<bare>[A-Z0-9][A-Z0-9_.-]*[A-Z0-9])\b)"
)
_HIDING_CLASS = late_compile(r"display-?none|^d-none$|(?:no|anti)-?spam", re.IGNORECASE)
_HIDING_STYLE = late_compile(r"display\s*:\s*none|visibility\s*:\s*hidden|(?:left|indent)\s*:\s*-\d{3}", re.IGNORECASE)
# Layouts and animations use these on elements that they do show.
_SHRINKING_STYLE = late_compile(r"(?:font-size|opacity)\s*:\s*0(?![.\d])", re.IGNORECASE)
_TURNING_STYLE = late_compile(r"(?is)^(?=.*bidi-override).*direction\s*:\s*rtl")
_MEDIA_RULE = late_compile(r"@media[^{}]*\{(?:[^{}]*\{[^{}]*\})*")


def decoy_spans(text: str) -> list[Span]:
    """Return the spans of words such as NOSPAM that are part of a longer token, each with a separator that it adds."""
    return [span for decoy in _DECOY.finditer(text) if (span := _with_separator(text, decoy))]


def instructed_decoy(text: str, end: int) -> str | None:
    """Return what the words after an address tell the reader to remove from it, as in "(remove XYZ)"."""
    told = _INSTRUCTION.match(text, end, end + INSTRUCTION_REACH)
    return (told["quoted"] or told["bare"]).lower() if told else None


def hidden_spans(page: Page, block: Block) -> list[Span]:
    """Return the spans of a line, as offsets into its own text, whose elements are not shown or are struck out."""
    spans = []
    for node in _inline_nodes(block):
        if _is_hidden(node) or _is_hidden_within_word(page, node):
            start, end = node.start - block.start, node.end - block.start
            # The parser puts a space before an element that opens like a new word.
            spans.append((start - (block.text[start - 1 : start] + block.text[end : end + 1] in (" @", " .")), end))
    return spans


def turned_spans(page: Page, block: Block) -> list[Span]:
    """Return the spans of a line, as offsets into its own text, that are written backwards and shown the right way."""
    nodes = (node for node in (block.node, *_inline_nodes(block)) if node.attrs and "@" in page.text_of(node))
    turned = (
        node
        for node in nodes
        if (node.tag, node.attrs.get("dir")) == ("bdo", "rtl")
        or _TURNING_STYLE.search(node.attrs.get("style") or "")
        or _sheets_style(page, node, _TURNING_STYLE)
    )
    return [(max(node.start - block.start, 0), node.end - block.start) for node in turned]


def is_trap(node: Node) -> bool:
    """Return whether an element lies in a hidden one that is too small to be a tab or a dialog."""
    small = takewhile(lambda outer: outer.end - outer.start <= LARGEST_TRAP, node.lineage())
    return any(map(_is_hidden, small))


def _is_hidden(node: Node) -> bool:
    """Return whether an element's own attributes hide it, and on every screen, unlike `class="hidden md:block"`."""
    if node.tag in ("html", "body") or ":" in (node.attrs.get("class") or ""):
        return False
    return bool(
        attribute_flags(node.tag, node.attrs, {}) & HIDDEN or _HIDING_STYLE.search(node.attrs.get("style") or "")
    )


def _with_separator(text: str, decoy: re.Match[str]) -> Span | None:
    """Return None for what is a mailbox or a host by itself, or part of an ordinary word."""
    start, end = decoy.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    before, after = (char if char < _CASELESS else "" for char in (before, after))
    is_set_off = bool(decoy["opens"]) or decoy[0].isupper()
    if decoy[0].isupper() and not decoy["opens"] and (before.isupper() or after.isupper()):
        return None
    is_unmistakable = decoy[0].isalpha() and len(decoy[0]) >= SHORTEST_UNMISTAKABLE
    if not (is_set_off or is_unmistakable) and (after.isalnum() or (before.isalnum() and not decoy[0].isalpha())):
        return None
    if before == " " and is_set_off and text[start - 2 : start - 1].isalnum() and _AT_WORD.match(text, end):
        return (start - 1, end) if after == " " else None
    if before in ("-", "_") and after == before:
        return start - 1, end + 1
    if before in (".", "-", "_", "+"):
        return start - (not after.isalnum()), end
    if before.isalnum() or after.isalnum():
        return start, end
    return (start, end + 1) if after in ("-", "_", " ", ".") and _leaves_a_part(text, before, end) else None


def _leaves_a_part(text: str, before: str, end: int) -> bool:
    """Return whether a mailbox, or a host of two labels, follows a decoy that opens one."""
    rest = text[end + 1 : end + INSTRUCTION_REACH].partition(" ")[0].rstrip(".")
    return "." in rest or text[end] in "-_" if before == "@" else text[end] != " " and rest[:1].isalnum()


def _inline_nodes(block: Block) -> Iterator[Node]:
    for child in block.node.children[:MOST_ELEMENTS]:
        if child.start < block.end and child.end > block.start:
            yield from (node for node in child.walk() if block.start <= node.start < node.end <= block.end)


def _is_hidden_within_word(page: Page, node: Node) -> bool:
    """Return whether weaker signs hide an element that is glued into a word and holds no address of its own."""
    is_glued = (page.text[node.start - 1 : node.start] + page.text[node.end : node.end + 1]).strip()
    if not is_glued or "@" in page.text_of(node):
        return False
    if (TAG_FLAGS.get(node.tag, 0) | attribute_flags(node.tag, node.attrs, {})) & STRUCK:
        return True
    if _SHRINKING_STYLE.search(node.attrs.get("style") or ""):
        return True
    names = (node.attrs.get("class") or "").split()
    return any(map(_HIDING_CLASS.search, names)) or _sheets_style(page, node, _HIDING_STYLE)


def _sheets_style(page: Page, node: Node, style: re.Pattern[str]) -> bool:
    """Return whether one of the page's own style sheets gives an element a style on every screen."""
    names = (node.attrs.get("class") or "").split()
    selectors = [*(f".{name}" for name in names), *(f"#{name}" for name in [node.attrs.get("id")] if name)]
    return any(style.search(declarations) for selector in selectors for declarations in _rules_for(page, selector))


def _rules_for(page: Page, selector: str) -> Iterator[str]:
    rule = rf"{re.escape(selector)}\s*(?:,[^{{}}]{{0,500}})?\{{([^{{}}]*)"
    for sheet in page.style_sheets:
        if selector in sheet:
            yield from re.findall(rule, _MEDIA_RULE.sub("", sheet))
