"""Assign the columns of a list to the slots of a class, each column to the slot that it fits best."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from statistics import fmean

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.cells import LONGEST_LABEL, PROSE, Cell, cells_of
from ontocrawl.agents.listings.links import LINK_TEXT, link_options
from ontocrawl.agents.listings.options import Option, weigh_cues
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.agents.listings.texts import code_options, text_options
from ontocrawl.agents.listings.typed import UNLABELLED, typed_options
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.layout.records import Record, RecordList
from ontocrawl.page import Span
from ontocrawl.values import Found

#: The score from which a value stands.
LEAST = 1.0
#: What a column gains by having a value in every record, and a column of names loses by repeating one value.
FULL, REPETITIVE = 1.0, -3.0
#: Things that have dates recur, so it counts this much for them.
RECURRING = 0.2
#: A second column serves a slot only if the first has left this share of its records empty.
COMPLEMENTARY = 0.7
#: Words that fewer than this share of the records have are no column of names.
SPORADIC = 0.3
#: What a value adds to its row's worth at most, what a name or the link on it does, and what each row costs.
MOST_WORTH, NAME_WORTH, LINK_WORTH, ROW_COST = 3.0, 1.5, 0.5, 1.0
#: The score of a value that is found only by elimination.
LAST_TEXT = 0.2
#: From this fit on, a text is a slot's name.
NAMING_FIT = 0.6
#: A link's text of at most this many words may only say what the link is.
LINK_LABEL_WORDS = 3
#: From this gain on, words name a slot.
TELLING = 1.8

#: The types that are sure enough to be cut out of a line before its words are read.
_SURE_TYPES = ("date", "time", "money", "email", "phone", "postal_address")


@dataclass(slots=True, eq=False)
class ListingRow:
    """A record and the options that it has given to slots."""

    record: Record
    cells: list[Cell]
    values: dict[Target, Option] = field(default_factory=dict)
    #: The text that those have used up.
    taken: list[Span] = field(default_factory=list)
    #: The texts of links that only say what they are.
    link_labels: list[Span] = field(default_factory=list)
    #: The address of the thing's own page.
    link: str | None = None

    @property
    def core(self) -> set[Target]:
        """The filled slots that say what the thing is. Links and pictures come and go."""
        sure = (target for target, option in self.values.items() if option.score >= LEAST)
        return {target for target in sure if not target.is_link and target.slot.type != "image"}

    @property
    def worth(self) -> float:
        """How well the record fills the class's slots. It is 0 if that makes no thing."""
        worth = sum(map(_worth, self.values.values()))
        # A record that opens with a link such as "Download" has probably got the end of the one before it.
        worth -= ROW_COST * any(span[0] == self.record.start for span in self.link_labels)
        is_date = self.record.end - self.record.start < PROSE and any(t.slot.type == "date" for t in self.values)
        return (
            max(worth - ROW_COST, 0)
            if sum(option.score >= LEAST for option in self.values.values()) > 1 or is_date
            else 0.0
        )


def _worth(option: Option) -> float:
    if option.target.shape in (ValueShape.NAME, ValueShape.PROSE):
        return min(option.score, NAME_WORTH)
    if (option.target.is_link and option.gain < TELLING) or option.target.slot.type == "image":
        return LINK_WORTH
    return min(option.score, MOST_WORTH)


def match_rows(context: PageContext, targets: Targets, records: RecordList) -> list[ListingRow]:
    """Return a row for each record. Values of a sure type are read first, then identifiers, words and links."""
    cells = cells_of(context, records)
    if _is_header(context, targets, cells[0]):
        cells[0] = []
    rows = [ListingRow(record, own) for record, own in zip(records.records, cells, strict=True)]

    def assign(options: Iterable[Option]) -> None:
        weigh_cues(context, targets, offered := list(options))
        _assign(rows, offered)

    typed = [target for target in targets.all if target.shape is ValueShape.TYPED and target.slot.type != "image"]
    sure = [target for target in typed if target.slot.type in _SURE_TYPES]
    assign(option for target in sure for row in rows for option in typed_options(context, target, row.cells))
    for row in rows:
        _take_repeats(context, row, sure)
    coded = [target for target in targets.all if target.shape in (ValueShape.CODE, ValueShape.REFERENCE)]
    assign(option for target in coded for row in rows for option in code_options(context, target, row.cells, row.taken))
    links = [target for target in targets.all if target.is_link]
    called = [option for target in links for option in link_options(context, target, records, cells, {})]
    weigh_cues(context, targets, called)
    for option in called:
        _take_link_label(context, rows[option.record], option)
    worded = [
        t for t in targets.all if t.shape in (ValueShape.NAME, ValueShape.PROSE, ValueShape.PREMISES, ValueShape.WORDS)
    ]
    assign(
        [
            *(
                o
                for target in worded
                for row in rows
                for o in text_options(context, targets, target, row.cells, row.taken)
            ),
            *(o for t in typed if t not in sure for row in rows for o in typed_options(context, t, row.cells)),
        ]
    )
    _assign_last_text(context, targets, rows)
    names = {at: _span(o) for at, row in enumerate(rows) for t, o in row.values.items() if t.shape is ValueShape.NAME}
    linked = [option for target in links for option in link_options(context, target, records, cells, names)]
    weigh_cues(context, targets, linked)
    _assign(rows, _without_companions(context, linked))
    for target in (target for target in targets.all if target.slot.type == "image"):
        assign(option for at, row in enumerate(rows) for option in _pictures(context, target, at, row))
    for at, (start, end) in names.items():
        link = context.scan.link_over(Found(start, end, None))
        own = next(
            (option.found.value for t, option in rows[at].values.items() if t.shape is ValueShape.OWN_LINK), None
        )
        rows[at].link = own or (link.url if link else None)
    return rows


def _is_header(context: PageContext, targets: Targets, cells: list[Cell]) -> bool:
    """Return whether a record is a table's row of headers that is set like any other."""
    texts = [context.page.text[cell.start : cell.end] for cell in cells]
    is_top_row = all(cell.line.node.tag == "td" and not cell.header for cell in cells)
    if not is_top_row or any(map(str.isdigit, "".join(texts))):
        return False
    fits = targets.vocabulary.fit(texts, context.scan.conventions.language)[:, :, Measure.NAMED]
    return int((fits.max(1, initial=0) >= NAMING_FIT).sum()) > 1


def _assign_last_text(context: PageContext, targets: Targets, rows: list[ListingRow]) -> None:
    """Give a class's one slot for any words the one short text that named records have left, unlabelled as it is."""
    open_slots = [target for target in targets.all if target.shape is ValueShape.WORDS and not _is_filled(rows, target)]
    if len(open_slots) != 1 or not (targets.name and _is_filled(rows, targets.name)):
        return
    columns: dict[Hashable, list[Option]] = defaultdict(list)
    for row in rows:
        cells = [cell for cell in row.cells if not (cell.header or cell.label or cell.line.hidden)]
        for option in text_options(context, targets, open_slots[0], cells, row.taken):
            if len(option.found.value) <= LONGEST_LABEL and not any(map(str.isdigit, option.found.value)):
                columns[option.column].append(option)
    full = [column for column in columns.values() if len(column) >= COMPLEMENTARY * len(rows)]
    varied = [column for column in full if 2 * len({option.found.value for option in column}) > len(column)]
    for option in varied[0] if len(varied) == 1 else ():
        option.score, option.why = LAST_TEXT, "the only text that no other slot takes"
        rows[option.record].values[option.target] = option


def _span(option: Option) -> Span:
    return option.found.start, max(found.end for found in (option.found, *option.more))


def _take_repeats(context: PageContext, row: ListingRow, sure: list[Target]) -> None:
    """Keep a record's further dates, times and sums out of its words, unless they stand within a phrase."""
    text = context.page.text
    row.taken += [span for span in map(_span, row.values.values()) if "\n" in text[slice(*span)]]
    for cell in row.cells:
        for kind in {target.slot.type for target in sure} if cell.end - cell.start <= PROSE else ():
            for found in context.values(kind, cell.line):
                is_within = text[max(found.start - 2, cell.start) : found.start].strip().isalpha()
                if not (is_within and text[found.end : min(found.end + 2, cell.end)].strip().islower()):
                    row.taken.append((found.start, found.end))


def _take_link_label(context: PageContext, row: ListingRow, option: Option) -> None:
    """Keep a link's text out of its record's words if it only says what the link is."""
    start, end = _span(option)
    is_short = context.page.text.count(" ", start, end) < LINK_LABEL_WORDS
    if is_short and option.gain >= TELLING and option.source == LINK_TEXT:
        row.taken.append((start, end))
        row.link_labels.append((start, end))


def _without_companions(context: PageContext, links: list[Option]) -> list[Option]:
    """Drop the links whose text elsewhere stands beside one that names the slot: "Minutes" beside "Agenda"."""

    def wording(option: Option) -> tuple[Target, str]:
        return option.target, context.folded[slice(*_span(option))]

    naming = [option for option in links if option.gain >= TELLING and option.source == LINK_TEXT]
    served = {(option.target, option.record) for option in naming}
    beside = {wording(o) for o in links if (o.target, o.record) in served and o.gain < TELLING and wording(o)[1]}
    return [o for o in links if o.target.shape is ValueShape.OWN_LINK or o.gain >= TELLING or wording(o) not in beside]


def _pictures(context: PageContext, target: Target, number: int, row: ListingRow) -> Iterable[Option]:
    """Yield a record's first picture. It has no text, so one that opens the record may lie just before it."""
    start, end, node = row.record
    start = min([start, *(inner.start for inner in node.walk() if inner.tag == "img")] if node.end <= end else [start])
    pictures = target.slot.kind.find_in_span(context.scan, start, end)
    for found in [found for found in pictures if "decorative" not in found.traits][: int(target.is_sole)]:
        yield Option(target, number, None, found, UNLABELLED["image"], "a picture")


def _assign(rows: list[ListingRow], options: list[Option]) -> None:
    """Give the options to their rows, the best column first."""
    columns: dict[tuple[Target, Hashable], list[Option]] = defaultdict(list)
    for option in options:
        # What a link says of itself counts for more than where it stands.
        columns[option.target, (option.column, (option.source, option.cue) if option.target.is_link else None)].append(
            option
        )
    rated = [(_column_score(rows, column), column) for column in columns.values()]
    share = {id(column): FULL * len(column) / len(rows) * (not column[0].target.is_link) for _, column in rated}
    for score, column in sorted(rated, key=lambda pair: -pair[0] - share[id(pair[1])]):
        target = column[0].target
        empty = [option for option in column if target not in rows[option.record].values]
        has_own_evidence = target.is_link or (target.slot.type in _SURE_TYPES and not column[0].is_labelled)
        is_sporadic = (
            target.shape is ValueShape.NAME and len(column) < SPORADIC * len(rows) and not _is_filled(rows, target)
        )
        if is_sporadic and column[0].gain < TELLING:
            continue
        if len(empty) < COMPLEMENTARY * len(column) and not has_own_evidence:
            continue
        free = [option for option in empty if _is_free(rows[option.record], option)]
        for option in free if has_own_evidence or 2 * len(free) >= len(empty) else ():
            option.score = (option.score + 2 * score) / 3
            if option.score >= LEAST and target not in (row := rows[option.record]).values:
                row.values[target] = option
                if not target.is_link and target.slot.type not in ("date", "time"):  # see `_take_repeats`
                    row.taken.append(_span(option))


def _is_filled(rows: list[ListingRow], target: Target) -> bool:
    return any(target in row.values for row in rows)


def _column_score(rows: list[ListingRow], column: list[Option]) -> float:
    score = fmean(option.score for option in column)
    if column[0].target.shape in (ValueShape.NAME, ValueShape.CODE, ValueShape.REFERENCE, ValueShape.PROSE):
        is_dated = any(target.slot.type == "date" for target in rows[column[0].record].values)
        repeated = 1 - len({option.found.value for option in column}) / len(column)
        score += REPETITIVE * repeated * (RECURRING if is_dated or column[0].is_labelled else 1)
    return score


def _is_free(row: ListingRow, option: Option) -> bool:
    """Return whether no other slot of a row has the option's link or words."""
    return not any(_clashes(option, held) for held in row.values.values())


def _clashes(option: Option, held: Option) -> bool:
    """Return whether two options are one value. A typed value may stand within words, and a time within a date."""
    shapes, types = (option.target.shape, held.target.shape), {option.target.slot.type, held.target.slot.type}
    if (
        shapes in ((ValueShape.PROSE, ValueShape.NAME), (ValueShape.LINK, ValueShape.LINK))
        and option.found.value == held.found.value
    ):
        return True
    (start, end), (first, last) = _span(option), _span(held)
    if option.target.is_link or held.target.is_link or not (start < last and first < end and first < last):
        return False
    is_within = ValueShape.TYPED in shapes and ValueShape.PREMISES not in shapes and (start, end) != (first, last)
    return len(types) == 1 or not (is_within or types == {"date", "time"})
