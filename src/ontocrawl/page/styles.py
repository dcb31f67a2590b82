"""What an element's tag, class and style say about its text, as bit flags."""

from itertools import product

from ontocrawl.late import late_compile
from ontocrawl.page.model import Node
from ontocrawl.text.memo import memoised

BOLD, STRUCK, HIDDEN, NAVIGATION, FOOTER, PREFORMATTED, TITLE, RAISED = (1 << bit for bit in range(8))

TAG_FLAGS = {
    **dict.fromkeys(("b", "strong", "th"), BOLD),
    **dict.fromkeys(("s", "del", "strike"), STRUCK),
    **dict.fromkeys(("nav", "select", "menu"), NAVIGATION),
    "footer": FOOTER,
    "sup": RAISED,
    "pre": PREFORMATTED,
    "title": TITLE,
}
_ROLE_FLAGS = {"navigation": NAVIGATION, "menu": NAVIGATION, "menubar": NAVIGATION, "contentinfo": FOOTER}
_MENUS = product(
    ("", "site", "main", "top", "side", "left", "dropdown"),
    ("", "-", "_"),
    ("nav", "navbar", "navigation", "menu", "menubar", "breadcrumb", "breadcrumbs"),
)
_FOOTERS = product(("", "site", "page", "main"), ("", "-", "_", "--", "__"), ("footer",))
#: What a whole class name or id says.
_NAME_FLAGS = {
    **dict.fromkeys(("del", "deleted"), STRUCK),
    **dict.fromkeys(("hidden", "hide", "invisible", "visually-hidden", "visuallyhidden"), HIDDEN),
    **dict.fromkeys(("sr-only", "screen-reader-text"), HIDDEN),
    **dict.fromkeys(("bold", "font-bold", "font-weight-bold", "fw-bold", "text-bold", "has-text-weight-bold"), BOLD),
    **{owner + joint + name: NAVIGATION for owner, joint, name in _MENUS if owner or not joint},
    **{owner + joint + name: FOOTER for owner, joint, name in _FOOTERS if owner or not joint},
}
#: These count anywhere in a name, and between its hyphens.
_STRUCK_PART = late_compile(r"strike|line-through|crossed")
_RAISED_PARTS = frozenset(
    {"sup", "super", "superscript", "cent", "cents", "fraction", "decimal", "decimals"}
    | {"note", "footnote", "fn", "fnref", "ref"}
)
_DECLARATION_FLAGS = (
    (late_compile(r"line-through"), STRUCK),
    (late_compile(r"display\s*:\s*none|visibility\s*:\s*hidden"), HIDDEN),
    (late_compile(r"font-weight\s*:\s*(bold|[6-9]00)"), BOLD),
    (late_compile(r"vertical-align\s*:\s*(super|text-top|top)"), RAISED),
)
_CLASS_SELECTOR = late_compile(r"\s*[a-z]*\.([\w-]+)\s*")


def attribute_flags(tag: str, attrs: dict[str, str | None], class_flags: dict[str, int]) -> int:
    if tag in ("html", "body"):  # scripts reveal a hidden body, and its classes describe the layout
        return 0
    flags = 0
    if names := attrs.get("class"):
        flags = _name_flags(names)
        if class_flags:
            for name in names.split():
                flags |= class_flags.get(name, 0)
        if len(attrs) == 1:  # as with most elements
            return flags
    if identifier := attrs.get("id"):
        flags |= _name_flags(identifier)
    if style := attrs.get("style"):
        flags |= _declaration_flags(style)
    if tag == "a" and (attrs.get("href") or "").startswith("#"):  # as a footnote's mark is
        flags |= RAISED
    if "role" in attrs:
        flags |= _ROLE_FLAGS.get(attrs["role"] or "", 0)
    return flags | HIDDEN if "hidden" in attrs else flags


def is_margin(node: Node) -> bool:
    """Return whether an element is marked as a menu or a footer."""
    return bool((TAG_FLAGS.get(node.tag, 0) | attribute_flags(node.tag, node.attrs, {})) & (NAVIGATION | FOOTER))


def struck_classes(sheet: str) -> dict[str, int]:
    """Return the classes that a style sheet strikes through."""
    if "line-through" not in sheet:
        return {}
    rules = (rule.rpartition("{") for rule in sheet.split("}") if "line-through" in rule)
    selectors = (selector for head, _, _ in rules for selector in head.rpartition("{")[2].split(","))
    return {match[1]: STRUCK for selector in selectors if (match := _CLASS_SELECTOR.fullmatch(selector))}


@memoised
def _name_flags(names: str) -> int:
    names = names.lower()
    flags = STRUCK if _STRUCK_PART.search(names) else 0
    for name in names.split():
        flags |= _NAME_FLAGS.get(name, 0)
    return flags if _RAISED_PARTS.isdisjoint(names.replace("-", " ").replace("_", " ").split()) else flags | RAISED


@memoised
def _declaration_flags(style: str) -> int:
    return sum(flag for pattern, flag in _DECLARATION_FLAGS if pattern.search(style.lower()))
