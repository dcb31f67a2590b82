"""What a page's URL and links show of its place in its site."""

import re
from collections import Counter
from functools import partial
from urllib.parse import unquote

from ontocrawl.late import late_compile
from ontocrawl.page import Page
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.urls import address, host_of, path_of

#: A page whose folder holds this share of the pages that it links to on its host, and all but a few, is a front.
OWN_LINKS, FEW = 0.6, 3
MOST_TRANSLATIONS = 200
#: The most anchors that name a page, and the most characters of each.
MOST_NAMES, LONGEST_NAME = 2, 40

#: A year in a path, and its last two digits.
EDITION = late_compile(r"(?<!\d)(?:19|20)?(\d\d)(?!\d)")

_words = partial(word_pattern, "ontocrawl.agents")
# With any language, as in "index-j.html" and "index.de.html".
_HOME_FILE = late_compile(rf"{_words('home_files')}[\W\d_]*(?:en|(?<=[._-])[a-z]{{1,2}})?(?:\.\w+)?", re.IGNORECASE)
_PAGE_NUMBER = late_compile(
    rf"(?:[/_,?&-]?{_words('page_counters')}[/_=-]?\d+|[/_,.-]?(?<!\d)\d\d?(?=$|\.\w+$))",
    re.IGNORECASE,
)
_EXTENSION = late_compile(r"\.\w{2,5}$")
_WORD_SEAM = late_compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|(?<=[A-Z])(?=\d)")


@memoised
def url_words(url: str) -> str:
    """Return a URL with `callForPapers2024` spelled as words."""
    return _WORD_SEAM.sub(" ", unquote(url))


def is_index(url: str) -> bool:
    """Return whether a page stands for its folder."""
    last = path_of(url).rpartition("/")[2]
    return not last or last.startswith("~") or bool(_HOME_FILE.fullmatch(last))


def has_edition(url: str) -> bool:
    """Return whether a file's own name is numbered, as `index21.html` is."""
    return any(map(str.isdigit, _EXTENSION.sub("", path_of(url).rpartition("/")[2]))) and "~" not in url


def folder_of(url: str) -> str:
    """Return the path of the folder that a page is in, or that it stands for."""
    folder, _, last = path_of(url).rpartition("/")
    return f"{folder}/{last}/" if last.startswith("~") else f"{folder}/"


def continues(url: str, later: str) -> bool:
    """Return whether `later` could be a later page of the same document, and not the next post or paper."""
    first, second = (_PAGE_NUMBER.sub("", address(one)).rstrip("/") for one in (url, later))
    return first == second


def site_folder(url: str) -> str:
    """Return the folder of a page's siblings: for `/2024/cfp/` as for `/2024/cfp.html`, it is `/2024/`."""
    folder = folder_of(url)
    parent, _, last = folder.rstrip("/").rpartition("/")
    stands_alone = last.startswith("~") or any(map(str.isdigit, last))
    return f"{parent}/" if is_index(url) and not stands_alone else folder


def file_name(url: str) -> str:
    """Return the last step of the path that says something, without its extension, and the query."""
    path = folder_of(url) if is_index(url) else path_of(url)
    return _EXTENSION.sub("", path.rstrip("/").rpartition("/")[2]) + " " + url.partition("?")[2][:100]


def names_of(page: Page) -> list[str]:
    """Return what the site calls a page: its file name, and the page's own entry in the menu."""
    return [url_words(file_name(page.url)), *_own_anchors(page)]


def _own_anchors(page: Page) -> list[str]:
    own, stem = address(page.url), file_name(page.url).partition(" ")[0]
    links = (link for link in page.links if stem in link.url and "#" not in link.url and link.kind == "anchor")
    return [link.text for link in links if address(link.url) == own and len(link.text) <= LONGEST_NAME][:MOST_NAMES]


def translations_of(page: Page) -> tuple[str, ...]:
    """Return the addresses that the page names as its versions in other languages, with `hreflang`."""
    alternates = (link for link in page.links if "alternate" in link.rel and link.node)
    named = {address(link.url) for link in alternates if link.node and link.node.attrs.get("hreflang")}
    return tuple(sorted(named - {address(page.url)})[:MOST_TRANSLATIONS])


def _is_in_other_edition(path: str, folder: str) -> bool:
    """Return whether a path is in a folder that is named as the given one, but for its year."""
    series = EDITION.sub("#", folder)
    return series != folder and not path.startswith(folder) and EDITION.sub("#", f"{path}/").startswith(series)


def is_front(page: Page) -> bool:
    """Return whether a page is the front of a host, or of a folder that its links keep within, other editions aside."""
    if not is_index(page.url) or "?" in page.url:
        return False
    folder = folder_of(page.url)
    if folder == "/":
        return True
    host, own = host_of(page.url), address(page.url)
    local = {link.url.partition("#")[0] for link in page.links if link.kind != "head" and host_of(link.url) == host}
    paths = [path_of(url) for url in local if address(url) != own]
    if any(path.startswith(folder) for path in paths):
        paths = [path for path in paths if not _is_in_other_edition(path, folder)]
    inside = Counter(path.startswith(folder) for path in paths)
    return inside[False] <= 1 or (inside[False] <= FEW and inside[True] >= OWN_LINKS * inside.total())
