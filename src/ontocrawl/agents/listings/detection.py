"""Tell a page that lists things from one that presents a single thing. `training/fields/listings.py` fits it."""

import json
import re
from functools import cache
from importlib.resources import files
from math import log, log1p
from operator import mul
from statistics import fmean
from typing import NamedTuple

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.cells import LONGEST_LABEL, PROSE
from ontocrawl.agents.listings.matching import TELLING, Row
from ontocrawl.agents.listings.selecting import TriedList
from ontocrawl.agents.listings.targets import Shape, Targets
from ontocrawl.agents.site import url_words
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.layout import PLAIN_RANK
from ontocrawl.layout.records import Cover, Record
from ontocrawl.page import OWN_REGIONS, Block
from ontocrawl.text.folding import key
from ontocrawl.urls import host_of, path_of

#: A label outside the lists is taken to name a slot from this fit on, and this many labels are looked at.
NAMING_FIT, MOST_LABELS = 0.6, 150
#: A list is short below this many records, and no more telling beyond that many.
FEW, LONG_LIST = 4, 30
#: What brings the finder's ranks to the size of the other features.
RANK_UNIT = 10
#: The share of a class's slots that the rows of a page that nobody vouches for must fill.
FILLED = 0.5

_SLUG_PART = re.compile(r"[^\W\d_]+|\d{1,2}")
#: The types that so many kinds of thing have that they tell nothing of a row's class.
_COMMON_TYPES = frozenset({"date", "year", "time", "person_name", "organization_name", "image", "url", "number"})


class ListingFeatures(NamedTuple):
    """Shares run from 0 to 1; counts and lengths are logarithms. None names a class or a slot."""

    bias: float
    #: The words of the page's title, those that the headline shares with it, and those of the address's last step.
    title_length: float
    headline_echo: float
    slug_length: float
    #: Whether the title or headline has the class's word for several things.
    called_plural: float
    #: Of the best list: its records, the finder's rank for it, and how far that is below the page's best.
    size: float
    few: float
    rank: float
    outranked: float
    #: Of its rows: what they are worth, and the share of the class's slots that they fill.
    worth: float
    filled: float
    #: The shares of rows that have any worth, that lack the typed values that the class has, and that link to a page
    #: whose address is like this one's, as a page's related items do.
    regularity: float
    untyped: float
    siblings: float
    #: The share of the page's own text that the list holds, and the running text that it doesn't.
    coverage: float
    other_prose: float
    #: The text between the headline and the list.
    text_before: float
    #: The slots that have a label outside the list, as the one thing of a page has.
    labels_outside: float


def listing_features(context: PageContext, targets: Targets, tried: list[TriedList]) -> ListingFeatures:
    """Return the features of a page whose `tried` lists are not empty."""
    page, best, cover = context.page, tried[0], Cover(len(context.page.text))
    records, rows = best.records.records, best.sample
    for record in records:
        cover.take(record)
    own = [line for line in page.blocks if line.region in OWN_REGIONS and not line.hidden]
    others = [line for line in own if cover.is_free(Record(line.start, line.end, line.node))]
    headline = min(context.regions["headline"], key=lambda line: line.level or PLAIN_RANK, default=None)
    before = [line for line in others if (headline.end if headline else 0) < line.start < records[0].start]
    called, title = (set(key(text).split()) for text in (headline.text if headline else "", page.title))
    typed = {target for target in targets.all if target.shape in (Shape.TYPED, Shape.CODE)}
    top = max([best.records.score, *(score for score, _ in context.layout.records.ranked[:1])])
    return ListingFeatures(
        bias=1.0,
        title_length=log1p(len(title)),
        headline_echo=log1p(len(called & title)),
        slug_length=log1p(len(_SLUG_PART.findall(path_of(page.url).partition("?")[0].rstrip("/").rpartition("/")[2]))),
        called_plural=not targets.plurals.isdisjoint(called | title),
        size=log(min(len(records), LONG_LIST)),
        few=len(records) < FEW,
        rank=best.records.score / RANK_UNIT,
        outranked=(top - best.records.score) / RANK_UNIT,
        worth=log1p(best.row_worth),
        filled=fmean(len(row.values) for row in rows) / len(targets.all),
        regularity=fmean(row.worth > 0 for row in rows),
        untyped=fmean(bool(typed) and typed.isdisjoint(row.core) for row in rows),
        siblings=fmean(bool(row.link) and _address_form(row.link or "") == _address_form(page.url) for row in rows),
        coverage=1 - _length(others) / max(_length(own), 1),
        other_prose=log1p(_length([line for line in others if len(line.text) > PROSE]) / PROSE),
        text_before=log1p(_length(before) / PROSE),
        labels_outside=log1p(_slots_labelled(context, targets, others)),
    )


def _address_form(url: str) -> tuple[str, int, bool]:
    """Return what the addresses of one template share: the host, the path's depth, and whether it has a number."""
    path = path_of(url).partition("?")[0].rstrip("/")
    return host_of(url), path.count("/"), any(map(str.isdigit, path))


def _length(lines: list[Block]) -> int:
    return sum(len(line.text) for line in lines)


def _slots_labelled(context: PageContext, targets: Targets, lines: list[Block]) -> int:
    """Return how many slots are named by a label with a colon, or by a heading."""
    openings = (line.text.partition(":")[0] for line in lines if ":" in line.text[:LONGEST_LABEL] or line.level)
    labels = list(dict.fromkeys(text for text in openings if len(text) <= LONGEST_LABEL))[:MOST_LABELS]
    fits = targets.vocabulary.fit(labels, context.scan.conventions.language)[:, :, Measure.NAMED]
    return sum(bool((fits[:, target.term] >= NAMING_FIT).any()) for target in targets.all if not target.is_link)


def listing_odds(features: ListingFeatures) -> float:
    """Return the log odds that a page is a listing."""
    return float(sum(map(mul, _weights(), features)))


@cache
def _weights() -> list[float]:
    model = json.loads(files(__package__).joinpath("detection.json").read_text(encoding="utf-8"))
    return [model[name] for name in ListingFeatures._fields]


def is_called_so(context: PageContext, targets: Targets, rows: list[Row]) -> bool:
    """Return whether the page's title or address, or the heading or header above its rows, has the class's word."""
    page, first = context.page, rows[0]
    headings = context.layout.sections.headings_above(page.block_at(first.record.start))
    texts = [page.title, url_words(page.url.partition("://")[2].partition("/")[2]), *(line.text for line in headings)]
    columns = [words for cell in first.cells for words in (cell.header, cell.element)]
    has_plural = not targets.plurals.isdisjoint(key(" ".join(texts)).split())
    return has_plural or any(key(words) in targets.singulars for words in columns)


def has_telling_slots(targets: Targets, rows: list[Row]) -> bool:
    """Return whether most rows fill many of the class's slots, some of which few other classes have."""

    def is_telling(row: Row) -> bool:
        own = [o for t, o in row.values.items() if t.slot.type not in _COMMON_TYPES and t.shape is not Shape.NAME]
        labelled = sum(option.gain >= TELLING for option in own)
        is_priced = any(option.target.slot.type == "money" for option in own)
        return len(row.values) >= FILLED * len(targets.all) and (labelled > 1 or is_priced)

    return 2 * sum(map(is_telling, rows)) > len(rows)
