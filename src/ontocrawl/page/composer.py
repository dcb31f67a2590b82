"""Turns a stream of start, text and end events into a Page. Every format speaks to it in HTML's tags."""

from functools import cache
from unicodedata import normalize

from ontocrawl.late import late_compile
from ontocrawl.page import styles
from ontocrawl.page.model import Block, Link, Node, Page, Region, Span
from ontocrawl.page.outline import outline
from ontocrawl.page.styles import BOLD, FOOTER, HIDDEN, NAVIGATION, PREFORMATTED, RAISED, STRUCK, TITLE
from ontocrawl.urls import resolve

#: An unclosed link may hold the rest of the page, and so may each link within it.
LONGEST_LABEL = 2000
#: Longer raised text is small print, not a mark on the word before it.
LONGEST_RAISED = 6

BLOCK_TAGS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "dialog"}
    | {"div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6"}
    | {"header", "hgroup", "hr", "legend", "li", "main", "menu", "nav", "ol", "option", "p", "pre", "section"}
    | {"select", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "title", "tr", "ul"}
)
_ITEM_TAGS = frozenset({"li", "td", "th", "dt", "dd"})
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_LINK_ATTRIBUTES = {"a": "href", "area": "href", "frame": "src", "iframe": "src", "link": "href"}
_LINK_KINDS = {"a": "anchor", "area": "anchor", "frame": "frame", "iframe": "frame", "link": "head"}
FOLLOWED_RELS = frozenset({"next", "prev", "canonical", "alternate", "sitemap"})
_UNPRINTED = late_compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
# Two words that only a style sheet keeps apart: <b>Jane Doe</b><i>University of X</i>.
_WORD_END = late_compile(r"[^\W\d_][a-zß-ÿ]{2}$")
_WORD_START = late_compile(r"[A-ZÀ-Þ][^\W\d_]{2}")

# The flags, block element, heading level and item in force before an element opened.
_Context = tuple[int, Node, int, Node | None]


class Composer:
    """Call `start_element`, `characters` and `end_element` in document order, then `finish` once."""

    def __init__(self, url: str, format: str) -> None:
        self.url = url
        self.base = url
        self.format = format
        self.language = ""
        self.meta: dict[str, list[str]] = {}
        self.json_ld: list[str] = []
        self.data_scripts: list[str] = []
        self.style_sheets: list[str] = []
        self.scripts = 0
        #: Links that no element carries.
        self.links: list[Link] = []
        #: Flags that the page's own style sheets give to class names.
        self.class_flags: dict[str, int] = {}
        #: The font size of the text that comes next.
        self.size = 0.0
        self._root = self._node = self._holder = Node("document", {}, None, 0, 0)
        self._contexts: list[_Context] = []
        self._flags = self._level = 0
        self._item: Node | None = None
        self._blocks: list[Block] = []
        self._line: list[str] = []
        self._line_start = self._offset = 0
        self._line_flags = -1
        self._line_size = 0.0
        self._space = False
        self._unplaced: list[Node] = []
        self._linking: list[Node] = []
        self._item_scopes: list[Node] = []
        self._struck: list[Span] = []
        self._bold: list[Span] = []
        self._raised: list[Span] = []
        self._kept: dict[str, list[Node]] = {"time": [], "img": []}

    def start_element(self, tag: str, attrs: tuple[tuple[str, str | None], ...] = ()) -> None:
        is_block = tag in BLOCK_TAGS
        if is_block and self._line:
            self._end_line()
        parent, named = self._node, dict(attrs) if attrs else {}
        self._node = node = Node(tag, named, parent, self._offset, self._offset)
        parent.children.append(node)
        self._unplaced.append(node)
        self._contexts.append((self._flags, self._holder, self._level, self._item))
        flags = styles.TAG_FLAGS.get(tag, 0)
        if attrs:
            flags |= styles.attribute_flags(tag, named, self.class_flags)
            if tag in _LINK_ATTRIBUTES:
                self._linking.append(node)
            elif tag in self._kept:
                self._kept[tag].append(node)
            if "itemscope" in named or "typeof" in named:
                self._item_scopes.append(node)
        if flags:
            self._flags |= flags & ~RAISED if is_block else flags
        if is_block:
            self._holder = node
            if tag in _ITEM_TAGS:
                self._item = node
            elif tag in _LEVELS:
                self._level = _LEVELS[tag]

    def end_element(self, tag: str) -> None:
        node, flags = self._node, self._flags
        if self._unplaced:
            self._unplaced.pop()
        else:
            node.end = self._offset if self._line else self._offset - 1
        if self._line and tag in BLOCK_TAGS:
            self._end_line()
        self._flags, self._holder, self._level, self._item = self._contexts.pop()
        if flags != self._flags and node.end > node.start:
            ended = flags & ~self._flags
            if ended & STRUCK:
                self._struck.append((node.start, node.end))
            if ended & BOLD:
                self._bold.append((node.start, node.end))
            if ended & RAISED and node.end - node.start <= LONGEST_RAISED:
                self._raised.append((node.start, node.end))
        self._node = node.parent or node

    def characters(self, data: str) -> None:
        if self._flags & PREFORMATTED and "\n" in data:
            *lines, last = data.split("\n")
            for line in lines:
                self._write(line)
                if self._line:
                    self._end_line()
            self._write(last)
        elif data.isspace():
            self._space = True
        else:
            self._write(data)

    def element(self, tag: str, text: str, attrs: tuple[tuple[str, str | None], ...] = ()) -> None:
        """Add a whole element that holds only text."""
        self.start_element(tag, attrs)
        self.characters(text)
        self.end_element(tag)

    def finish(self) -> Page:
        if self._line:
            self._end_line()
        text = "\n".join([block.text for block in self._blocks])
        self._root.end = len(text)
        title = next((block.text for block in self._blocks[:1] if block.region is Region.TITLE), "")
        page = Page(self.url, self.format, text, self._root, self._blocks, title, self.language)
        page.meta, page.json_ld, page.struck, page.bold = self.meta, self.json_ld, self._struck, self._bold
        page.links = [link for node in self._linking if (link := self._link(node, text))] + self.links
        page.scripts, page.data_scripts, page.item_scopes = self.scripts, self.data_scripts, self._item_scopes
        page.style_sheets = self.style_sheets
        page.raised, page.times, page.images = self._raised, self._kept["time"], self._kept["img"]
        page.base = self.base
        outline(page)
        return page

    def _write(self, data: str) -> None:
        words = printed(data.strip())
        if not words:
            self._space = self._space or any(map(str.isspace, data))
            return
        if not words.isascii():
            words = normalize("NFC", words)
        line = self._line
        if not line:
            self._line_start, self._line_size = self._offset, self.size
        elif self._space or data[0].isspace() or (_WORD_START.match(words) and _WORD_END.search(line[-1][-3:])):
            line.append(" ")
            self._offset += 1
        if self._unplaced:
            for node in self._unplaced:
                node.start = self._offset
            self._unplaced.clear()
        line.append(words)
        self._offset += len(words)
        self._space = data[-1].isspace()
        if len(words) > 1 or words.isalnum():
            self._line_flags &= self._flags

    def _end_line(self) -> None:
        flags = self._flags if self._line_flags == -1 else self._line_flags
        index, text = len(self._blocks), "".join(self._line)
        region, hidden, bold = _line_style(flags, index == 0)
        start, end, level = self._line_start, self._offset, self._level
        self._blocks.append(
            Block(index, start, end, text, self._holder, region, hidden, bold, level, self._item, self._line_size)
        )
        self._line = []
        self._line_flags = -1
        self._offset += 1

    def _link(self, node: Node, text: str) -> Link | None:
        href = node.attrs.get(_LINK_ATTRIBUTES[node.tag])
        rel = (node.attrs.get("rel") or "").lower()
        if href is None or (node.tag == "link" and FOLLOWED_RELS.isdisjoint(rel.split())):
            return None
        url = resolve(self.base, href)
        if url is None:
            return None
        label = text[node.start : min(node.end, node.start + LONGEST_LABEL)].replace("\n", " ") or _described(node)
        return Link(url, label, node.start, node.end, _LINK_KINDS[node.tag], rel, node)


@cache
def _line_style(flags: int, is_first: bool) -> tuple[Region, bool, bool]:
    """Return the region of a line with some flags, whether it is hidden, and whether it is bold."""
    if flags & TITLE:
        return Region.TITLE if is_first else Region.BODY, not is_first, bool(flags & BOLD)
    region = Region.FOOTER if flags & FOOTER else Region.NAVIGATION if flags & NAVIGATION else Region.BODY
    return region, bool(flags & HIDDEN), bool(flags & BOLD)


def _described(anchor: Node) -> str:
    """Return what stands in for the text of a link that wraps only a picture."""
    for node in anchor.walk():
        if label := node.attrs.get("alt") or node.attrs.get("aria-label") or node.attrs.get("title"):
            return printed(label)
    return ""


def printed(text: str) -> str:
    """Return a text on one line, and without the characters that a browser does not show."""
    if not text.isprintable():
        text = " ".join(text.split())
        text = text if text.isprintable() else _UNPRINTED.sub("", text)
    # The space is the only blank that counts as printable.
    return " ".join(text.split()) if "  " in text else text.strip()
