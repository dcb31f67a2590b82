"""Turn a listing's rows and markup items into claims."""

from bisect import bisect_right
from collections import defaultdict

from ontocrawl.agents.conditions.labels import split_entries
from ontocrawl.agents.context import QUOTED, PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.listings.calendar_grids import calendar_rows
from ontocrawl.agents.listings.detection import (
    NOTHING_ELSE_ODDS,
    form_odds,
    has_nothing_else,
    has_telling_slots,
    is_called_so,
    listing_odds,
    page_features,
    row_features,
)
from ontocrawl.agents.listings.inheriting import Surroundings
from ontocrawl.agents.listings.markup import item_claims, link_of, listed_items, marks_one_thing
from ontocrawl.agents.listings.matching import ListingRow
from ontocrawl.agents.listings.options import Option
from ontocrawl.agents.listings.selecting import TriedList, selected_rows, tried_lists
from ontocrawl.agents.listings.targets import Targets, ValueShape, targets_of
from ontocrawl.agents.reasons import ROW, Reason, ReasonKind, Reasons, adjustment
from ontocrawl.agents.results import Claim, Evidence, ListedThing
from ontocrawl.agents.taught.templates import presents_one, taught_rows
from ontocrawl.page.markup import Item
from ontocrawl.text.folding import key
from ontocrawl.values import Found

#: What the log odds of a listing gain by several items of the class in the markup, and lose by one main item.
MANY_ITEMS, ONE_ITEM = 3.0, -4.0
#: Below this first estimate of the log odds, no list is tried.
HOPELESS = -3.0
#: A page of at most this many characters is cheap, and is always tried.
SMALL_PAGE = 1500
#: The most that a value's score adds to its slot's least weight.
MOST_GAIN = 5.0
MOST_ROWS = 20_000


def listed_things(context: PageContext, extractor: Extractor, cls: str) -> list[list[Claim]]:
    """Return the claims about each thing of a class that a page lists, or nothing if it presents a single one.

    The caller vouches that the page is about things of the class.
    """
    return [list(thing.claims) for thing in read_listing(context, extractor, cls, is_vouched=True)]


def read_listing(context: PageContext, extractor: Extractor, cls: str, is_vouched: bool = False) -> list[ListedThing]:
    """Return the things of a class that a page lists, in its order.

    Unless the page `is_vouched` for, it must show their class: by its markup, its words, or the slots that they fill.
    A template that was taught for the page's design decides instead.
    """
    if taught := taught_rows(context, cls):
        return context.page.limited(_completed(context, cls, taught), MOST_ROWS, "rows of a listing")
    return [] if presents_one(context, cls) else _found_things(context, extractor, cls, is_vouched)


def _completed(context: PageContext, cls: str, taught: list[ListedThing]) -> list[ListedThing]:
    """Return a template's things, with what the rows that they stand in have for the slots that it left empty."""
    targets, filled = targets_of(context.domain, cls), [{claim.slot for claim in thing.claims} for thing in taught]
    if all(len(own) == len(targets.all) for own in filled) or not (tried := tried_lists(context, targets)):
        return taught
    rows = rows_in(context, targets, tried)
    starts, things = [row.record.start for row in rows], []
    for thing, known in zip(taught, filled, strict=True):
        place = thing.claims[0].evidence.start
        at = bisect_right(starts, place)
        own = [row for row in rows[max(at - 1, 0) : at] if place < row.record.end]
        further = (claim for row in own for claim in _thing(context, row).claims if claim.slot not in known)
        things.append(ListedThing((*thing.claims, *further), thing.link))
    return things


def _found_things(context: PageContext, extractor: Extractor, cls: str, is_vouched: bool) -> list[ListedThing]:
    targets, items = targets_of(context.domain, cls), listed_items(context, cls)
    is_single = marks_one_thing(context, cls)
    if is_single and not items:
        return []
    if rows := calendar_rows(context, targets):
        Surroundings(context, targets, rows).fill(rows)
    else:
        tried = _lists_of_listing(context, extractor, targets, is_single, items)
        rows = rows_in(context, targets, tried) if tried else []
        if tried is None or (len(rows) < 2 and not items):
            return []
    if not (is_vouched or items or is_called_so(context, targets, rows) or has_telling_slots(targets, rows)):
        return []
    things = [_thing(context, row) for row in rows]
    return context.page.limited(_with_items(context, targets, things, items), MOST_ROWS, "rows of a listing")


def _lists_of_listing(
    context: PageContext, extractor: Extractor, targets: Targets, is_single: bool, items: list[Item]
) -> list[TriedList] | None:
    """Return the lists of a page that is likely to be a listing, and None for any other page."""
    page, marked = page_features(context, targets), markup_odds(is_single, items)
    if marked <= 0 and listing_odds(page) + marked < HOPELESS and context.length > SMALL_PAGE:
        return None
    tried = tried_lists(context, targets)
    odds = -MANY_ITEMS
    if tried:
        features = row_features(context, targets, tried[0])
        odds = listing_odds(page, features) + form_odds(context, targets, tried[0], features)
        if -NOTHING_ELSE_ODDS <= odds + marked < 0 and has_nothing_else(extractor, targets, tried[0]):
            odds += NOTHING_ELSE_ODDS
    return tried if odds + marked >= 0 else None


def markup_odds(is_single: bool, items: list[Item]) -> float:
    """Return what the markup adds to the log odds of a listing."""
    return ONE_ITEM if is_single else MANY_ITEMS * bool(items)


def rows_in(context: PageContext, targets: Targets, tried: list[TriedList]) -> list[ListingRow]:
    """Return the rows of the best lists in the page's order, with the values that they inherit."""
    lists = selected_rows(context, targets, tried)
    rows = sorted((row for own in lists for row in own), key=lambda row: row.record.start)
    surroundings = Surroundings(context, targets, rows)
    for own in lists:
        surroundings.fill(own)
    return _joined([row for row in rows if row.values])


def _joined(rows: list[ListingRow]) -> list[ListingRow]:
    """Join the rows that tell of one thing: they share a date or an identifier, and no slot tells them apart."""
    kept, alike = [], defaultdict[object, list[ListingRow]](list)
    for row in rows:
        keys = {t: t.slot.kind.key(option.found.value) for t, option in row.values.items()}
        marks = frozenset((t, keys[t]) for t in row.core if t.slot.type == "date" or t.shape is ValueShape.CODE)
        fellows = alike[marks or frozenset(keys.items())]
        for other in fellows[-2:]:
            if all(t.slot.kind.key(option.found.value) == keys[t] for t, option in other.values.items() if t in keys):
                other.values = row.values | other.values
                break
        else:
            fellows.append(row)
            kept.append(row)
    return kept


def _thing(context: PageContext, row: ListingRow) -> ListedThing:
    return ListedThing(tuple(claim for option in row.values.values() for claim in _claims(context, option)), row.link)


def _claims(context: PageContext, option: Option) -> list[Claim]:
    page, slot, claims = context.page, option.target.slot, []
    weight = round(slot.rules.least + min(option.score, MOST_GAIN), 2)
    gain = round(min(option.gain, option.score, MOST_GAIN), 2)
    source = Reason(ReasonKind.TEMPLATE, f"in a list's record: {option.why}", round(weight - gain, 2), ROW)
    reasons: Reasons = (source, adjustment(gain, f'its {option.source} "{option.cue}"')) if option.cue else (source,)
    reasons += (option.learned,) if option.learned else ()
    values = [option.found, *option.more]
    if slot.rules.many and option.target.shape is ValueShape.WORDS:
        spans = split_entries(context, [(option.found.start, option.found.end)])
        values = [Found(start, end, page.text[start:end]) for start, end in spans]
    for found in values:
        line = page.block_at(found.start)
        first, last = max(line.start, found.start - QUOTED), max(min(line.end, found.end + QUOTED), found.end)
        evidence = Evidence(page.text[first:last].replace("\n", " "), found.start, found.end)
        claims.append(Claim(slot.owner, slot.name, found.value, reasons, weight, evidence))
    return claims


def _with_items(
    context: PageContext, targets: Targets, things: list[ListedThing], items: list[Item]
) -> list[ListedThing]:
    """Add each item's claims to the row of its name. If most items have no row, they are the listing themselves."""
    marked = [ListedThing(tuple(item_claims(context, targets, item)), link_of(context, item)) for item in items]
    waiting = defaultdict[str, list[ListedThing]](list)
    for item, thing in zip(items, marked, strict=True):
        waiting[key(item.name)].append(thing)
    joined, naming = [], targets.name.slot.name if targets.name else None
    for thing in things:
        name = next((key(claim.value) for claim in thing.claims if claim.slot == naming), "")
        twin = waiting[name].pop(0) if waiting[name] else None
        joined.append(ListedThing(twin.claims + thing.claims, thing.link or twin.link) if twin else thing)
    unmatched = sum(map(len, waiting.values()))
    return marked if 2 * unmatched > len(marked) and 2 * len(marked) >= len(things) else joined
