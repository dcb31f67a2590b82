"""Lines of real pages that cite nothing: prose, headings, and the entries of a CV."""

import re
from collections.abc import Iterator

from fastwarc.warc import ArchiveIterator, WarcRecordType
from sources import CORPUS, rows

from examples import Example, examples_of
from ontocrawl.layout import layout_of
from ontocrawl.page import Block, Page, Region, parse
from ontocrawl.scholarly.citations.tagging.tagger import PROSE
from ontocrawl.scholarly.citations.tagging.tokens import tokens_in

#: The lines taken from a page, and from a site.
PER_PAGE, PER_SITE = 10, 20
LONGEST_LINE = 700

_PROSE = re.compile(r"^(?:\S+ ){0,12}(?:I|[Ww]e|[Mm]y|[Oo]ur|[Hh]e|[Ss]he|is an?|was|has|will|Congrat\w+|Copyright|©) ")
_CITING = re.compile(r"[“\"]|^\W*(?:[A-Z][\w.*-]* ){1,3}[A-Z][\w*-]+(?:,| and) [A-Z]|^\w+, [A-Z]|\?")
_VENUE = re.compile(r"(?i:confer|sympos|workshop|journal|trans|proc)|[A-Z]{2}\w*,? ?['’(]?\d\d")
_CV_HEADING = re.compile(
    r"(?i)\W*(?:\w+ )?(?:teaching|education|experience|employment|services?|awards|honors)\b.{0,16}"
)


class Distractors:
    def __init__(self, left_out: tuple[str, ...]) -> None:
        sentences, headings = set(), set()
        #: Lines with their markup and their features, each word labelled as prose.
        self.lines: list[Example] = []
        taken: dict[str, int] = {}
        for label, page in _pages(left_out):
            body = [block for block in page.blocks[:300] if block.region not in (Region.TITLE, Region.NAVIGATION)]
            headings.update(block.text for block in body if block.level and block.text.count(" ") < 2)
            prose = [block for block in body if _is_prose(block)]
            if label["class"] not in ("person", "organization"):
                sentences.update(s for b in prose for s in re.findall(r"(?:^|(?<=\. ))[A-Z][^.]{30,220}\.", b.text))
            if label["class"] != "event" and taken.get(label["site"], 0) < PER_SITE:
                own = [b for b in body if b in prose or (label["class"] == "person" and _is_in_cv(page, b))]
                own = own[:: len(own) // PER_PAGE + 1]
                taken[label["site"]] = taken.get(label["site"], 0) + len(own)
                self.lines += (line for b in own if len(b.text) < LONGEST_LINE for line in _in_context(page, b))
        self.sentences, self.headings = sorted(sentences), sorted(headings)


def _is_prose(block: Block) -> bool:
    return (
        len(block.text) > 50
        and not block.level
        and bool(_PROSE.match(block.text))
        and not _CITING.search(block.text[:90])
    )


def _is_in_cv(page: Page, block: Block) -> bool:
    """A line that names a meeting or journal reads just as a citation's does, so it would only mislead."""
    heading = layout_of(page).sections.heading_above(block)
    is_entry = heading is not None and not block.level and bool(_CV_HEADING.fullmatch(heading.text))
    return is_entry and not _VENUE.search(block.text)


def _in_context(page: Page, block: Block) -> list[Example]:
    tokens = tokens_in(page, [page.blocks[max(block.index - 2, 0) : block.index + 3]])
    examples = zip(tokens.lines, examples_of(tokens, lambda _: PROSE), strict=True)
    return [example for line, example in examples if line.block is block]


def _pages(left_out: tuple[str, ...]) -> Iterator[tuple[dict, Page]]:
    labels = {row["url"]: row for row in rows("science/tune/pages.jsonl") if row["site"] not in left_out}
    with (CORPUS / "science/tune/web.warc.gz").open("rb") as archive:
        for record in ArchiveIterator(archive, record_types=WarcRecordType.response, auto_decode="all"):
            label = labels.get(record.headers["WARC-Target-URI"])
            if label and label["role"] != "list" and record.http_content_type == "text/html":
                yield label, parse(record.reader.read(), label["url"])
