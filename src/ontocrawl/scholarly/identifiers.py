"""The value types `doi` and `orcid`."""

from collections.abc import Sequence
from urllib.parse import unquote

from ontocrawl.late import late_compile
from ontocrawl.page import Block
from ontocrawl.values import Found, Scan, ValueType
from ontocrawl.values.scan import LONGEST_BLOCK

_DOI = late_compile(r"\b10\.\d{4,9}/[^\s\"<>{}]*[^\s\"<>{}.,;:)\]]")
_ORCID = late_compile(r"(?<![\w-])000[09](?:-\d{4}){2}-\d{3}[\dX](?![\w-])")


def find_dois(text: str) -> list[Found]:
    """Return the DOIs in a text or URL, unquoted and in lower case."""
    return [Found(*match.span(), unquote(match[0]).lower()) for match in _DOI.finditer(text)]


def find_orcids(text: str) -> list[Found]:
    """Return the ORCID iDs in a text or URL."""
    return [Found(*match.span(), match[0]) for match in _ORCID.finditer(text)] if "000" in text else []


def _dois_in_block(scan: Scan, block: Block) -> list[Found]:
    written = [found.moved(block.start) for found in find_dois(block.text[:LONGEST_BLOCK])]
    links = (link for link in scan.links_in(block.start, block.end) if "doi" in link.url)
    return written or [Found(link.start, link.end, found.value) for link in links for found in find_dois(link.url)]


def _orcids_on_page(scan: Scan, _: Sequence[Block] | None) -> list[Found]:
    # The link to an ORCID record is often only an icon, which is in no block.
    links = (link for link in scan.page.links if "orcid.org/" in link.url)
    linked = [Found(link.start, link.end, found.value) for link in links for found in find_orcids(link.url)]
    return sorted([*linked, *find_orcids(scan.page.text)], key=lambda found: found.start)


DOI = ValueType(find_dois, _dois_in_block)
ORCID = ValueType(find_orcids, on_page=_orcids_on_page)
