"""Recognises a page that is empty until a script fills it."""

import re
from collections.abc import Iterable

from ontocrawl.late import late_compile
from ontocrawl.page.model import OWN_REGIONS, Page

#: A page with more text than this, menus and notices aside, has content of its own.
MOST_SHELL_TEXT = 200
#: With no other sign than a script, the page must be all but blank.
MOST_BLANK_TEXT = 20

_MOUNT_NAMES = ("root", "app", "application", "next", "nuxt", "gatsby", "svelte", "react", "mount")
#: An element such as `fb-root` or `modal-root` is empty on pages that are served whole, too.
_WIDGETS = "fb|modal|portal|dialog|overlay|toast|tooltip|cookie|consent"
_MOUNT_POINT = late_compile(rf"(?!(?:{_WIDGETS})[-_])(?:.*[-_])?(?:{'|'.join(_MOUNT_NAMES)})", re.IGNORECASE)
_NOTICE = late_compile(r"javascript|^loading\b|please wait", re.IGNORECASE)


def is_shell(page: Page) -> bool:
    """Return whether the page has scripts, and next to no text or links without them."""
    if not (page.scripts or page.data_scripts):
        return False
    shown, apologises = 0, False
    for block in page.blocks:
        if block.region not in OWN_REGIONS or block.hidden:
            continue
        if _is_notice(block.text):
            apologises = True
        elif (shown := shown + len(block.text)) > MOST_SHELL_TEXT:
            return False
    if any(link.kind == "refresh" for link in page.links):
        return False
    if apologises or _has_empty_mount_point(page):
        return True
    return shown <= MOST_BLANK_TEXT and all(link.kind == "head" for link in page.links)


def hides_text(page: Page) -> bool:
    """Return whether a page hides any text but notices, which any script may reveal."""
    return any(block.hidden and block.region in OWN_REGIONS and not _is_notice(block.text) for block in page.blocks)


def shows_signs(texts: Iterable[str], names: Iterable[str]) -> bool:
    """Return whether a page with these texts, and these ids and tags, apologises or may have a mount point."""
    return any(map(_NOTICE.search, texts)) or any(name.lower().endswith(_MOUNT_NAMES) for name in names)


def _is_notice(text: str) -> bool:
    return len(text) <= MOST_SHELL_TEXT and _NOTICE.search(text) is not None


def _has_empty_mount_point(page: Page) -> bool:
    return any(
        node.start >= node.end and _MOUNT_POINT.fullmatch((node.attrs.get("id") or node.tag)[-40:])
        for node in page.root.walk()
    )
