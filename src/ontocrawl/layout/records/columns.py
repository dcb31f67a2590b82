"""Align the pieces of records into named columns."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, combinations, count, islice

from ontocrawl.late import late_compile
from ontocrawl.layout.records.elements import ElementIndex, Record, classes_of
from ontocrawl.layout.records.pieces import PROFILED, Piece, cut_records
from ontocrawl.layout.records.series import is_header_row
from ontocrawl.layout.records.shapes import kind_of, shape_of
from ontocrawl.page import Node
from ontocrawl.page.tables import Grid, grid_of, table_of
from ontocrawl.sheets import column_name

#: Further pieces of one key join the last.
MOST_REPEATS = 8
#: A column is named by the type that this share of its values have.
TYPED_SHARE = 0.7
_STYLE_WORDS = late_compile(r"\d|^(col|row|text|font|is|has|d|align|float|pull|btn|fa|[mp][tblrxy]?|clearfix|small)\b")

ColumnNames = dict[Hashable, str]


@dataclass(slots=True)
class FieldColumn:
    """One field of a list. `cells` has a piece for each record, by its number, that has the field."""

    name: str = ""
    cells: dict[int, Piece] = field(default_factory=dict)
    #: The name that a table's header gives it, if any.
    header: str = ""


def align_columns(elements: ElementIndex, records: Sequence[Record], known: ColumnNames) -> list[FieldColumn]:
    """Return the records' columns in the page's order.

    A name comes from `known`, a header, a label, the values' type or a class. New names are added to `known`.
    """
    rows = [number for number, record in enumerate(records) if _is_data_row(elements, record)]
    others = sorted(set(range(len(records))) - set(rows))
    columns = _of_table(elements, records, rows)
    for column in _aligned(elements.page.text, cut_records(elements, [records[number] for number in others])):
        column.cells = {others[at]: piece for at, piece in column.cells.items()}
        columns.append(column)
    columns, repeats = _joined_by_name(elements.page.text, columns), Counter[Hashable]()
    for place, column in enumerate(columns, 1):
        stem = column.name
        kind = stem or next(iter(column.cells.values())).key
        repeats[kind] += 1
        if (kind, repeats[kind]) not in known:
            taken = set(known.values())
            names = chain([stem] if stem else [], (f"{stem or 'field'}_{n}" for n in count(2 if stem else place)))
            known[kind, repeats[kind]] = next(name for name in names if name not in taken)
        column.name = known[kind, repeats[kind]]
    return columns


def _joined_by_name(text: str, columns: list[FieldColumn]) -> list[FieldColumn]:
    """Name the columns, and join those of one name that no record has both of, as when a list has several layouts."""
    kept, named = [], defaultdict[str, list[FieldColumn]](list)
    for column in columns:
        column.name = column.name or _name(text, column)
        twins = named[column.name][:MOST_REPEATS] if column.name not in ("", "number") else []
        if twin := next((one for one in twins if one.cells.keys().isdisjoint(column.cells)), None):
            twin.cells = dict(sorted((twin.cells | column.cells).items()))
        else:
            kept.append(column)
            named[column.name].append(column)
    return kept


def _is_data_row(elements: ElementIndex, record: Record) -> bool:
    """Return whether a record is one table row, and more than a frame for a picture beside several lines."""
    row = record.node
    if row.tag != "tr" or record.end != row.end:
        return False
    return len(elements.children[row]) > 1 or "\n" not in elements.page.text[record.start : record.end]


def _of_table(elements: ElementIndex, records: Sequence[Record], rows: list[int]) -> list[FieldColumn]:
    """Return the columns of table rows. A cell that spans rows is in each, and tables join by their headers."""
    tables: dict[Node, tuple[Grid, list[str], list[int]]] = {}
    columns: dict[tuple[int, str], FieldColumn] = {}
    for number in rows:
        row = records[number].node
        table = table_of(row)
        if table is None or not elements.children[row]:
            continue
        if table not in tables:
            grid = grid_of(table)
            headers, seen = _headers(elements, grid), defaultdict[str, Iterator[int]](count)
            tables[table] = grid, headers, [next(seen[name]) for name in headers]
        grid, headers, ranks = tables[table]
        before = None
        for place, cell in enumerate(grid.rows[grid.places.get(elements.children[row][0], (0, 0))[0]]):
            if cell is not None and cell is not before and cell.end > cell.start:
                name = headers[place] if place < len(headers) else ""
                key = (ranks[place] if name else place, name)
                column = columns.get(key) or columns.setdefault(key, FieldColumn(name, header=name))
                column.cells[number] = Piece(place, cell.start, cell.end, cell)
            before = cell
    return sorted(columns.values(), key=lambda column: str(next(iter(column.cells.values())).key).zfill(6))


def _headers(elements: ElementIndex, grid: Grid) -> list[str]:
    stacks: dict[int, dict[Node, None]] = defaultdict(dict)
    for cells in grid.rows:
        row = next((cell.parent for cell in reversed(cells) if cell and cell in elements.children), None)
        if row is not None and not is_header_row(elements, row):
            break
        for place, cell in enumerate(cells if len(set(cells)) > 1 else ()):  # one cell across is a title
            if cell is not None:
                stacks[place][cell] = None
    places = range(max(stacks, default=-1) + 1)
    return [column_name(" ".join(map(elements.page.text_of, stacks[place]))) for place in places]


def _aligned(text: str, records: list[list[Piece]]) -> list[FieldColumn]:
    by_key: dict[Hashable, dict[int, list[Piece]]] = defaultdict(lambda: defaultdict(list))
    for number, pieces in enumerate(records):
        for piece in pieces:
            by_key[piece.key][number].append(piece)
    columns = [column for repeats in by_key.values() for column in _told_apart(text, repeats)]
    # The fullest records set the order; a column that they lack goes after the one that it follows elsewhere.
    home = {cell.start: place for place, column in enumerate(columns) for cell in column.cells.values()}
    order: list[int] = []
    for pieces in sorted(records, key=len, reverse=True):
        at = 0
        for place in (home[piece.start] for piece in pieces if piece.start in home):
            if place not in order:
                order.insert(at, place)
            at = order.index(place) + 1
        if len(order) == len(columns):
            break
    return [columns[place] for place in order]


def _told_apart(text: str, repeats: dict[int, list[Piece]]) -> list[FieldColumn]:
    """Return the columns of the pieces with one key: by their order, or by shape where a record has fewer."""
    width = min(max(map(len, repeats.values())), MOST_REPEATS)
    columns = [FieldColumn() for _ in range(width)]
    full = list(islice((pieces for pieces in repeats.values() if len(pieces) >= width), PROFILED))
    profiles = [
        Counter(mark for pieces in full for mark in shape_of(text[pieces[place].start : pieces[place].end]))
        for place in range(width if len(full) < len(repeats) and width > 1 else 0)
    ]
    for number, pieces in repeats.items():
        places: Sequence[int] = range(width)
        if len(pieces) > width:
            pieces = [*pieces[: width - 1], pieces[width - 1]._replace(end=pieces[-1].end)]
        elif len(pieces) < width:
            fits = [[_fit(text[p.start : p.end], profile, len(full)) for profile in profiles] for p in pieces]
            places = max(
                combinations(places, len(pieces)),
                key=lambda chosen: sum(
                    fit[at] + (at == n) / 2 for n, (fit, at) in enumerate(zip(fits, chosen, strict=True))
                ),
            )
        for place, piece in zip(places, pieces, strict=True):
            columns[place].cells[number] = piece
    return columns


def _fit(value: str, profile: Counter[str], records: int) -> float:
    kind, *marks = shape_of(value)
    return (2 * profile[kind] + sum(profile[mark] for mark in marks)) / records


def _name(text: str, column: FieldColumn) -> str:
    cells = list(islice(column.cells.values(), PROFILED))
    if cells[0].label:
        return column_name(cells[0].label)
    kind, typed = Counter(kind_of(text[cell.start : cell.end]) for cell in cells).most_common(1)[0]
    kind = kind if typed >= TYPED_SHARE * len(cells) else None
    if kind not in (None, "number"):
        return kind or ""
    cell = cells[0]
    for node in islice(cell.node.lineage(), 3):
        if node.start < cell.start - 2 or node.end > cell.end + 2:
            break
        for name in [node.attrs.get("itemprop") or "", *classes_of(node)]:
            if len(name) > 2 and not _STYLE_WORDS.search(name):
                return column_name(name)
    return kind or ""
