"""Tell a page that lists things from one that presents a single thing. `training/fields` fits it."""

import json
from functools import cache
from importlib.resources import files
from itertools import chain, islice
from math import log, log1p
from statistics import fmean, median
from typing import NamedTuple

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.listings.cells import LONGEST_LABEL, PROSE
from ontocrawl.agents.listings.matching import NAMING_FIT, TELLING, ListingRow
from ontocrawl.agents.listings.selecting import TriedList
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.agents.site import url_words
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.late import late_compile
from ontocrawl.layout import PLAIN_RANK
from ontocrawl.layout.records import Cover, Record
from ontocrawl.page import OWN_REGIONS, Block
from ontocrawl.text.folding import key
from ontocrawl.text.inflection import is_plural, singulars
from ontocrawl.urls import host_of, path_of
from ontocrawl.values.lexicon import is_common_word

#: This many labels outside the list are looked at.
MOST_LABELS = 150
#: A list is short below this many records, and no more telling beyond that many.
FEW, LONG_LIST = 4, 30
#: What brings the finder's ranks to the size of the other features.
RANK_UNIT = 10
#: A series is near the best within this much of its rank, and a name is prominent from this score on.
NEAR_RANK, PROMINENT = 3.0, 2.5
#: The most words of a headline that may name a kind of thing.
SHORT_PHRASE = 5
#: The lines below a headline in which a thing's own date or price is looked for.
TOP_LINES = 4
#: A schedule is announced by the headline, or by one of this many headings above it.
NEAR_HEADINGS = 2
#: The model is fitted on full pages with one long list, so a page of nothing but a list and a schedule gain these.
WHOLE_PAGE_ODDS, SCHEDULE_ODDS = 6.0, 4.0
#: What the odds gain where the page, read as one thing, has no sure name, and a date or a sum only in its rows.
NOTHING_ELSE_ODDS, SURE_NAME = 2.5, 3.8
#: A list that holds this share of a page's own text is what the page is for.
WHOLE_PAGE = 0.5
#: Its longest record is at most this many times its shortest, and has at most this many characters.
UNEVEN, LONGEST_CARD = 2.5, 400
#: The share of a class's slots that the rows of a page that nobody vouches for must fill.
FILLED = 0.5

_PHRASE_END = late_compile(r" [|–—-] |[:(]| (?:for|in|of|by|from) ")
_SLUG_PART = late_compile(r"[^\W\d_]+|\d{1,2}")
#: The shapes that any list of links offers.
_ANYWHERE = (ValueShape.NAME, ValueShape.PROSE, ValueShape.LINK, ValueShape.OWN_LINK)
#: The types that so many kinds of thing have that they tell nothing of a row's class.
_COMMON_TYPES = frozenset({"date", "year", "time", "person_name", "organization_name", "image", "url", "number"})


class PageFeatures(NamedTuple):
    """What is known before any list is matched to slots. Shares run from 0 to 1; counts and lengths are logarithms."""

    #: The words that the headline shares with the page's title, and those of the address's last step.
    headline_echo: float
    slug_length: float
    #: Whether the title or headline has the class's word for several things.
    called_plural: float
    #: Whether the headline, or else the title, opens with a short phrase that ends in any plural.
    plural: float
    #: The finder's best rank, and the most records that a series near that rank has.
    top_rank: float
    top_size: float
    #: The page's running text, as a share of its own text.
    prose: float


class RowFeatures(NamedTuple):
    """What is known of the list that fills the slots best. No feature names a class or a slot."""

    #: Its records, and the finder's rank for it.
    size: float
    few: float
    rank: float
    #: What its rows are worth.
    worth: float
    #: Whether they lack all of the class's slots that a mere list of links would lack, and otherwise their number.
    bare: float
    filled_size: float
    #: The shares of rows that have any worth; that have a prominent name with a link; and whose link is like this
    #: page's address, as those of a page's related items are.
    regularity: float
    headed: float
    siblings: float
    #: The share of the page's own text that it holds, and the running text that it doesn't.
    coverage: float
    other_prose: float
    #: The text between the headline and the list.
    text_before: float
    #: The slots that have a label outside the list, as the one thing of a page has.
    labels_outside: float
    #: Whether a date, price or the like stands just below the headline and outside the list, as that thing's does.
    value_at_top: float


def page_features(context: PageContext, targets: Targets) -> PageFeatures:
    """Return the features that cost little more than the finder's ranking."""
    page, ranked, headline = context.page, context.layout.records.ranked, _headline(context)
    called, title = (set(key(text).split()) for text in (headline.text if headline else "", page.title))
    top, own = ranked[0][0] if ranked else 0.0, _own_lines(context)
    size = max((len(series.records) for score, series in ranked if score >= top - NEAR_RANK), default=1)
    return PageFeatures(
        headline_echo=log1p(len(called & title)),
        slug_length=log1p(len(_SLUG_PART.findall(_path(page.url).rpartition("/")[2]))),
        called_plural=not targets.plurals.isdisjoint(called | title),
        plural=_is_plural_phrase(headline.text if headline and headline.level else page.title),
        top_rank=top / RANK_UNIT,
        top_size=log(min(size, LONG_LIST)),
        prose=_length([line for line in own if len(line.text) > 2 * PROSE]) / max(_length(own), 1),
    )


def row_features(context: PageContext, targets: Targets, best: TriedList) -> RowFeatures:
    """Return the features of a page's best list."""
    records, rows, cover = best.records.records, best.sample, Cover(len(context.page.text))
    for record in records:
        cover.take(record)
    own, headline = _own_lines(context), _headline(context)
    others = [line for line in own if cover.is_free(Record(line.start, line.end, line.node))]
    before = [line for line in others if (headline.end if headline else 0) < line.start < records[0].start]
    size, regularity = log(min(len(records), LONG_LIST)), fmean(row.worth > 0 for row in rows)
    wanted = _substantial(targets)
    is_bare = bool(wanted) and wanted.isdisjoint(best.usual)
    top = [line for line in others if headline and 0 < line.index - headline.index <= TOP_LINES]
    kinds = {target.slot.type for target in wanted if target.slot.type in ("date", "money", "postal_address", "phone")}
    names = [row.values.get(targets.name) if targets.name and row.link else None for row in rows]
    return RowFeatures(
        size=size,
        few=len(records) < FEW,
        rank=best.records.score / RANK_UNIT,
        worth=log1p(best.row_worth),
        regularity=regularity,
        bare=is_bare,
        filled_size=size * regularity * (not is_bare),
        headed=fmean(name is not None and name.score >= PROMINENT for name in names),
        siblings=fmean(_address_form(row.link or "") == _address_form(context.page.url) for row in rows),
        coverage=1 - _length(others) / max(_length(own), 1),
        other_prose=log1p(_length([line for line in others if len(line.text) > PROSE]) / PROSE),
        text_before=log1p(_length(before) / PROSE),
        labels_outside=log1p(_slots_labelled(context, targets, others)),
        value_at_top=any(context.values(kind, line) for line in top if len(line.text) < PROSE for kind in kinds),
    )


def form_odds(context: PageContext, targets: Targets, best: TriedList, features: RowFeatures) -> float:
    """Return what is added to the fitted log odds for the forms of listing that the model underrates."""
    if _is_whole_page(targets, best, features):
        return WHOLE_PAGE_ODDS
    return SCHEDULE_ODDS * _is_schedule(context, targets, best, features)


def has_nothing_else(extractor: Extractor, targets: Targets, best: TriedList) -> bool:
    """Return whether a page, read as one thing, has no sure name, and a date or a sum only in its rows."""

    def weight(target: Target) -> float:
        claim = max(extractor.claims(target.slot), key=lambda claim: claim.weight, default=None)
        if claim is None or any(start <= claim.evidence.start < end for start, end, _ in best.records.records):
            return 0.0
        return claim.weight

    typed = (target for target in best.usual if target.slot.type in ("date", "money"))
    lacks_value = any(weight(target) < target.slot.rules.least for target in typed)
    return lacks_value and not (targets.name and weight(targets.name) >= SURE_NAME)


def _is_whole_page(targets: Targets, best: TriedList, features: RowFeatures) -> bool:
    """Return whether a page has little but one list, whose records are things of much the same size."""
    lengths = [end - start for start, end, _ in best.records.records]
    is_even = max(lengths) <= min(UNEVEN * min(lengths), LONGEST_CARD)
    has_things = features.regularity == 1 and not features.bare and bool(_substantial(targets) or features.headed == 1)
    has_own_values = features.value_at_top or features.labels_outside > log1p(1)
    return is_even and has_things and features.coverage >= WHOLE_PAGE and not has_own_values


def _is_schedule(context: PageContext, targets: Targets, best: TriedList, features: RowFeatures) -> bool:
    """Return whether a list is of bare dates, under a heading that names the class. It often lies amid much prose."""
    records, page = best.records.records, context.page
    is_dated = any(target.slot.type == "date" for target in best.usual)
    is_bare = features.headed < 1 / 2 and median(end - start for start, end, _ in records) < PROSE
    if not (is_dated and is_bare and len(records) >= FEW):
        return False
    above = islice(context.layout.sections.at(page.block_at(records[0].start)).lineage(), NEAR_HEADINGS)
    lines = filter(None, [_headline(context), *(section.heading for section in above)])
    return any(not (targets.singulars | targets.plurals).isdisjoint(key(line.text).split()) for line in lines)


def _substantial(targets: Targets) -> set[Target]:
    return {target for target in targets.all if target.shape not in _ANYWHERE and target.slot.type != "image"}


def _is_plural_phrase(text: str) -> bool:
    words = key(_PHRASE_END.split(text)[0]).split()
    return 0 < len(words) <= SHORT_PHRASE and is_plural(words[-1]) and is_common_word(singulars(words[-1])[0])


def _headline(context: PageContext) -> Block | None:
    return min(context.regions["headline"], key=lambda line: line.level or PLAIN_RANK, default=None)


def _own_lines(context: PageContext) -> list[Block]:
    return [line for line in context.page.blocks if line.region in OWN_REGIONS and not line.hidden]


def _path(url: str) -> str:
    return path_of(url).partition("?")[0].rstrip("/")


def _address_form(url: str) -> tuple[str, int, bool]:
    """Return what the addresses of one template share: the host, the path's depth, and whether it has a number."""
    return host_of(url), _path(url).count("/"), any(map(str.isdigit, _path(url)))


def _length(lines: list[Block]) -> int:
    return sum(len(line.text) for line in lines)


def _slots_labelled(context: PageContext, targets: Targets, lines: list[Block]) -> int:
    """Return how many slots are named by a label or a heading among some lines."""
    text, pairs = context.page.text, (pair for line in lines for pair in context.layout.labels.in_line(line))
    openings = chain((line.text for line in lines if line.level), (text[slice(*pair.label)] for pair in pairs))
    labels = list(dict.fromkeys(islice((one for one in openings if len(one) <= LONGEST_LABEL), MOST_LABELS)))
    fits = targets.vocabulary.fit(labels, context.scan.conventions.language)[:, :, Measure.NAMED]
    return sum(bool((fits[:, target.term] >= NAMING_FIT).any()) for target in targets.all if not target.is_link)


def listing_odds(page: PageFeatures, rows: RowFeatures | None = None) -> float:
    """Return the log odds that a page is a listing. Without `rows`, a smaller model gives a first estimate."""
    weights = _models()["rows" if rows else "page"]
    features = page._asdict() | (rows._asdict() if rows else {})
    return weights["bias"] + sum(weights[name] * float(value) for name, value in features.items())


@cache
def _models() -> dict[str, dict[str, float]]:
    models: dict[str, dict[str, float]] = json.loads(files(__package__).joinpath("detection.json").read_bytes())
    return models


def is_called_so(context: PageContext, targets: Targets, rows: list[ListingRow]) -> bool:
    """Return whether the page's title or address, or the heading or header above its rows, has the class's word."""
    page, first = context.page, rows[0]
    headings = context.layout.sections.headings_above(page.block_at(first.record.start))
    texts = [page.title, url_words(page.url.partition("://")[2].partition("/")[2]), *(line.text for line in headings)]
    columns = [words for cell in first.cells for words in (cell.header, cell.element)]
    has_plural = not targets.plurals.isdisjoint(key(" ".join(texts)).split())
    return has_plural or any(key(words) in targets.singulars for words in columns)


def has_telling_slots(targets: Targets, rows: list[ListingRow]) -> bool:
    """Return whether most rows fill many of the class's slots, some of which few other classes have."""

    def is_telling(row: ListingRow) -> bool:
        own = [o for t, o in row.values.items() if t.slot.type not in _COMMON_TYPES and t.shape is not ValueShape.NAME]
        labelled = sum(option.gain >= TELLING for option in own)
        is_priced = any(option.target.slot.type == "money" for option in own)
        return len(row.values) >= FILLED * len(targets.all) and (labelled > 1 or is_priced)

    return 2 * sum(map(is_telling, rows)) > len(rows)
