"""The words of a line that could be an entry's title, and how they are set off."""

import re
from dataclasses import dataclass
from itertools import islice

from ontocrawl.agents.cards.model import CAPTION, DEEPEST_BOX, Head, fills_cell, inline_above, node_at
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.layout import after_bullet
from ontocrawl.lists.examples.heads import name_likeness, skip_titles
from ontocrawl.page import IMPLIED_HEADING, Block, Region, Span
from ontocrawl.values import key
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: How readily each way of setting words off makes them a title.
HEADING, BOLD, LINK, ELEMENT, CAPITALS, ITEM, LINE = 3.0, 2.4, 2.0, 1.6, 1.6, 1.3, 1.2
LONGEST_TITLE, LONGEST_BARE = 180, 120
#: A description has at least this many characters, and begins within this many lines of its title.
DESCRIPTION, DESCRIPTION_LINES = 50, 4
SURE_NAME = 0.85

_SEPARATOR = re.compile(r":\s| [-–—]+ |\. (?=[A-Z])| \[")
_TRAILER = re.compile(r"(?:[\s:.,;¶#→»›–—-]|\[[^\]]*\]|\([^)]*(?:19|20)\d\d[^)]*\))*$")
_SENTENCE = re.compile(r"\b(?:[Ww]e|I|[Oo]ur|[Yy]our?|[Pp]lease|[Cc]lick|here|[Tt]his|These)\b|@|https?:|www\.")
_QUOTED = re.compile(r"[“\"][^”\"]*[”\"]")
_CAPTION = re.compile(CAPTION)
_PARTICULARS = re.compile(r"[,.] (?=.{0,150}(?:[$€£]\d|(?:19|20)\d\d ?[-–]))")
_CITED = re.compile(r"\bet al\b|\b(?:In )?Proc(?:eedings|\.)|\barXiv\b|\bpp\. ?\d|\d+ ?\(\d+\)|\((?:19|20)\d\d\)\.? \w")


@dataclass(frozen=True, slots=True)
class Candidate:
    head: Head
    prominence: float
    is_plausible: bool
    is_linked: bool


def candidate_of(wording: Wording, line: Block) -> Candidate | None:
    context = wording.context
    text, start = context.page.text, after_bullet(line) if line.text[0] not in '“"' else line.start
    if caption := _CAPTION.match(text, start, line.end):
        return _judged(wording, line, (caption.end(), line.end), HEADING)
    marks = [node for node in inline_above(line, node_at(line, start, start + 1)) if node.end <= line.end]
    mark = next((node for node in marks if node.tag in ("b", "strong", "a") or "class" in node.attrs), None)
    is_item = line.item is not None and line.item.tag in ("li", "dt") and line.item.start == line.start
    end = line.end
    if 0 < line.level < IMPLIED_HEADING:
        prominence = HEADING
        end = line.node.end if line.node.start == line.start and line.node.tag[1:].isdigit() else end
        if line.node.start < line.start and line.node.tag[1:].isdigit():
            return None
    elif line.bold or mark:
        is_bold = line.bold or any(first <= start < last for first, last in context.page.bold)
        prominence = BOLD if is_bold else LINK if mark and mark.tag == "a" else ELEMENT
        end = mark.end if mark and not (line.bold and mark.tag != "a") else end
    else:
        is_item = is_item or start > line.start or (line.node.tag == "td" and fills_cell(line))
        prominence = ITEM if is_item else CAPITALS if line.text.isupper() and " " in line.text else LINE
        prominence = ELEMENT if prominence == LINE and _opens_box(line) else prominence
        start, end = _title_of_item(text, start, end) if prominence == ITEM else (start, end)
        if end - start > LONGEST_BARE or (prominence == LINE and line.text.endswith(".")):
            return None
    return _judged(wording, line, (start, end), prominence)


def _title_of_item(text: str, start: int, end: int) -> Span:
    """What is quoted, or what comes before its years and sums, or before its description."""
    if quoted := _QUOTED.search(text, start, end):
        return quoted.start() + 1, quoted.end() - 1
    if particulars := _PARTICULARS.search(text, start, end):
        return start, particulars.start()
    cut = _SEPARATOR.search(text, start, end)
    return start, cut.start() if cut and end - cut.end() > DESCRIPTION else end


def _judged(wording: Wording, line: Block, span: Span, prominence: float) -> Candidate | None:
    text, (start, end) = wording.context.page.text, span
    if end - start > LONGEST_TITLE:
        return None
    end = trailer.start() if (trailer := _TRAILER.search(text, start, end)) else end
    if end <= start:
        return None
    head = Head(start, end, text[start:end].replace("\n", " "), line, node_at(line, start, end))
    anchor = next(
        (node for node in islice(head.node.lineage(), DEEPEST_BOX) if node.tag == "a" and node.attrs.get("href")), None
    )
    is_linked = anchor is not None and not (line.level and (anchor.attrs["href"] or "").startswith((".#", "#")))
    return Candidate(head, prominence, _is_plausible(wording, head), is_linked)


def _opens_box(line: Block) -> bool:
    """Whether a line has a class of its own and is the first of its box, as the title of a tile is."""
    box = line.node.parent
    return "class" in line.node.attrs and box is not None and box.start == line.start and box.end > line.end


def _is_plausible(wording: Wording, head: Head) -> bool:
    """No sentence, citation, date, person, name of the site, or word that any page might use as a heading."""
    context, words = wording.context, head.value
    speaks = _SENTENCE.match(words) if head.line.level else _SENTENCE.search(_QUOTED.sub("", words))
    if sum(map(str.isalpha, words)) < 3 or (speaks and not words.endswith("?")):
        return False
    if head.line.region is Region.TOP and head.line.level == 1 and key(words) in key(context.page.title):
        return False
    cues = context.matches.within(wording.slot.rules.not_fields, head.start, head.end)
    covered = {at for first, last in cues for at in range(first, last)}
    dates = (range(date.start, date.end) for date in context.values("date", head.line))
    covered |= {at for date in dates for at in date}
    rest = "".join(" " if at in covered else context.folded[at] for at in range(head.start, head.end))
    if not any(len(word) > 1 and not word.isdigit() and word not in FUNCTION_WORDS for word in rest.split()):
        return False
    if name_likeness(words[skip_titles(words, 0) :]) >= SURE_NAME:
        return False
    if head.line.level:
        return True
    people = [name for name in context.values("person_name", head.line) if name.confidence >= SURE_NAME]
    return not _CITED.search(head.line.text) and not any(name.start < head.end for name in people)
