from ontocrawl.page import parse
from ontocrawl.page.tables import SPANNED_COLUMNS, grid_of, table_of


def headers(rows: str, text: str) -> list[str | None]:
    """The row and the column header of the cell with this text."""
    page = parse(f"<table>{rows}</table>", "https://snails.example/")
    cell = next(block.item for block in page.blocks if block.text == text)
    grid = grid_of(table_of(cell))
    return [node and page.text_of(node) for node in (grid.row_header(cell), grid.column_header(cell))]


def test_a_cell_is_known_by_its_row_and_column():
    rows = "<thead><tr><th>Track<th>Due<th>Reply</thead><tr><td>Posters<td>1 May<td>9 May"
    assert headers(rows, "9 May") == ["Posters", "Reply"]
    assert headers(rows, "Track") == [None, None]


def test_spans_shift_the_cells_after_them():
    rows = "<tr><th colspan=2>What<th>When<tr><td rowspan=2>Papers<td>Long<td>1 May<tr><td>Short<td>9 May"
    assert headers(rows, "9 May") == ["Papers", "When"]


def test_absurd_spans_are_cut():
    page = parse("<table><tr><td colspan=99999 rowspan=99999>a<td colspan=x>b</table>", "https://snails.example/")
    assert [len(row) for row in grid_of(table_of(page.blocks[0].item)).rows] == [SPANNED_COLUMNS + 1]


def test_a_cell_of_a_very_wide_table_has_its_own_headers():
    columns = range(3 * SPANNED_COLUMNS)
    rows = (
        "<tr><th>Site" + "".join(f"<th>d{n}" for n in columns) + "<tr><td>Tarn" + "".join(f"<td>v{n}" for n in columns)
    )
    assert headers(rows, "v450") == ["Tarn", "d450"]
