"""Tables as people save them."""

import io
import zipfile
from datetime import date, datetime
from xml.sax.saxutils import escape

import openpyxl
import pytest

from ontocrawl import OntocrawlError
from ontocrawl.crawl.inputs.sources import sort_sources
from ontocrawl.learn.labels import read_labels
from ontocrawl.sheets import read_sheet, read_text, write_csv


@pytest.mark.parametrize(
    "data",
    [
        "page,Unit Price\na.html,5 €\n".encode(),
        "\ufeffsep=;\r\nURL;unit-price\r\na.html;5 €\r\n".encode(),
        "Prices\n\npage\tUNIT_PRICE\n a.html \t5 €\n\t\n".encode("utf-16"),
        'page,unit price\r"a.html","5 €"\r'.encode("cp1252"),
    ],
)
def test_spellings_of_one_table(tmp_path, data):
    (tmp_path / "t.csv").write_bytes(data)
    (row,) = read_sheet(tmp_path / "t.csv", ("page", "url")).rows
    assert (row["page"], row["unit_price"]) == ("a.html", "5 €")


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "is empty"), (b"a,b\n", 'no header row names "page"'), (b"page,b\nx,1,5\n", "t.csv:2: 3 cells under 2")],
)
def test_faults_are_named(tmp_path, data, message):
    (tmp_path / "t.csv").write_bytes(data)
    with pytest.raises(OntocrawlError, match=message):
        read_sheet(tmp_path / "t.csv", ("page",))


def test_no_cell_becomes_a_formula():
    out = io.StringIO()
    write_csv(out, ["a", "b", "c"], [["=1+1", "-2.5", None]])
    assert out.getvalue() == "a,b,c\n'=1+1,-2.5,\n"


def test_a_column_that_has_another_of_the_names_is_not_mixed_in(tmp_path):
    (tmp_path / "l.csv").write_text("page,url,type,class\nHome,https://a.example/,html,\n")
    (row,) = read_sheet(tmp_path / "l.csv", ("url", "page"), ("class", "type")).rows
    assert (row["url"], row["class"], row["type"]) == ("https://a.example/", "", "html")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "plain", "a,£5", "a,naïve", "Müller;São Paulo;5 €"])
def test_text_as_excel_saves_it(tmp_path, encoding, text):
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "t.csv") == text


def test_utf_16_without_a_mark_is_refused(tmp_path):
    (tmp_path / "t.csv").write_bytes("url,class".encode("utf-16-le"))
    with pytest.raises(OntocrawlError, match="save it as UTF-8"):
        read_text(tmp_path / "t.csv")


def xlsx(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def ods(path, *sheets):
    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{escape(text or "")}</text:p></table:table-cell>'

    def table(number, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows)
        return f'<table:table table:name="S{number}">{"".join(lines)}</table:table>'

    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f"<office:spreadsheet>{''.join(table(*sheet) for sheet in enumerate(sheets))}</office:spreadsheet>"
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {' '.join(spaces)}><office:body>{body}</office:body></office:document-content>",
        )
    return path


WORKBOOKS = pytest.mark.parametrize(("save", "name"), [(xlsx, "t.XLSX"), (ods, "t.ods")])
NOTES = [["Read me"], ["These are our fairs."]]
FAIRS = [[], [None, "Fairs"], [None, "URL", "Class"], [None, "a.example", "Fair"], [], [None, "https://b.example/"]]


@WORKBOOKS
def test_labels_in_a_workbook(tmp_path, save, name):
    labels = read_labels(path := save(tmp_path / name, NOTES, FAIRS))
    assert [(label.url, label.cls, label.place) for label in labels] == [
        ("https://a.example/", "fair", f"{path}:4"),
        ("https://b.example/", None, f"{path}:6"),
    ]


@WORKBOOKS
def test_seeds_come_from_every_sheet_that_has_some(tmp_path, save, name):
    path = save(tmp_path / name, NOTES, FAIRS, [["Mill", "https://c.example/"]])
    assert sort_sources([path], pytest.fail).seeds == tuple(f"https://{host}.example/" for host in "abc")


def test_typed_cells_read_as_they_were_typed(tmp_path):
    cells = [2027, 19.99, 0.1 + 0.2, 9780306406157, date(2027, 4, 3), datetime(2027, 4, 3, 9, 30), True]
    (row,) = read_sheet(xlsx(tmp_path / "t.xlsx", [[*"abcdefg"], cells]), ("a",)).rows
    assert [row[name] for name in "abcdefg"] == [
        *("2027", "19.99", "0.3", "9780306406157", "2027-04-03", "2027-04-03 09:30", "true")
    ]


@WORKBOOKS
def test_a_workbook_without_the_columns_is_named(tmp_path, save, name):
    with pytest.raises(OntocrawlError, match='no header row names "url"'):
        read_labels(save(tmp_path / name, NOTES))
