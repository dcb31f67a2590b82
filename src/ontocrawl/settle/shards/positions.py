"""A page's position: a key that sorts a host's pages as the tree of their URLs does, with siblings in hashed order."""

import re
from functools import lru_cache
from zlib import crc32

from ontocrawl.settle.site.whole import is_folder_index
from ontocrawl.urls import address

#: The hexadecimal digits that each step of a URL adds to its position.
STEP_DIGITS = 8
#: The steps beyond this many count as one.
MOST_STEPS = 12

_PAGE_NUMBER = re.compile(r"[-_.]?(?<!\d)\d\d?$")


def position_of(url: str, host: str) -> str:
    """Return the position of a page on its host. Those of the pages below it begin with it."""
    fragment = url.partition("#")[2]  # the messages of a mailbox may differ in nothing else
    return position_at(address(url), host) + (_digits(fragment) if fragment else "")


def position_at(target: str, host: str) -> str:
    """Return the position of an address. An index page has that of its folder, and a query's fields are steps."""
    path, _, query = target.removeprefix(host).partition("?")
    steps = [step for step in path.split("/") if step]
    if steps and not steps[-1].startswith("~") and is_folder_index(f"http://host/{steps[-1]}"):
        steps.pop()
    steps += query.split("&") if query else ()
    if len(steps) > MOST_STEPS:
        steps[MOST_STEPS:] = ["/".join(steps[MOST_STEPS:])]
    return "".join(map(_digits, steps))


def positions_above(position: str) -> list[str]:
    """Return the positions of the folders above a position, from the root on."""
    return [position[:length] for length in range(0, len(position), STEP_DIGITS)]


@lru_cache(maxsize=1024)
def _digits(step: str) -> str:
    """Hash a step so that `story` and `story-2`, which may be one document, come to lie side by side."""
    stem, whole = (crc32(text.encode(errors="replace")) for text in (_PAGE_NUMBER.sub("", step), step))
    return f"{stem >> 16:04x}{whole & 0xFFFF:04x}"
