from pathlib import Path

import pytest

from ontocrawl.page import parse
from ontocrawl.values import TYPES, Scan
from ontocrawl.values.hours import find_hours

LINES = (Path(__file__).parent / "hours.txt").read_text(encoding="utf-8").splitlines()
EXAMPLES = [tuple(line.split(" =>")) for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize(("text", "hours"), EXAMPLES)
def test_opening_hours(text, hours):
    assert " ## ".join(found.value for found in find_hours(text.replace("\\n", "\n"))) == hours.strip()


def test_the_span_has_the_exception_and_no_more():
    text = "Visit us! Daily 11am-10pm except Tuesdays. Dogs are welcome."
    (found,) = find_hours(text)
    assert text[found.start : found.end] == "Daily 11am-10pm except Tuesdays"


def table(*rows):
    cells = ("".join(cell if cell.startswith("<td") else f"<td>{cell}" for cell in row.split("|")) for row in rows)
    return f"<table>{''.join(f'<tr>{row}' for row in cells)}</table>"


@pytest.mark.parametrize(
    ("html", "hours"),
    [
        (table("Mon|Tue|Wed|Thu", "|9:00-17:00|9:00-17:00|9:00-12:00"), "Tu-We 09:00-17:00; Th 09:00-12:00"),
        (table("Mon|Tue|Wed|Sat", "<td colspan=3>9:00-17:00|Closed"), "Mo-We 09:00-17:00; Sa off"),
        (
            table("|Mon|Tue|Wed", "Opens|9:00|Closed|11:00", "Closes|17:00||19:00"),
            "Mo 09:00-17:00; Tu off; We 11:00-19:00",
        ),
        (table("Mon|Tue", "12-14<br>18-22|18-23"), "Mo 12:00-14:00,18:00-22:00; Tu 18:00-23:00"),
        (table("Mon|<td rowspan=2>9:00-17:00", "Tue", "Wed|Closed"), "Mo-Tu 09:00-17:00; We off"),
        (table("<td rowspan=2>Mon|9-12", "14-18", "Tue|9-12"), "Mo 09:00-12:00,14:00-18:00; Tu 09:00-12:00"),
        (table("Mon|9-17|Thu|9-20", "Tue|closed|Fri|9-15"), "Mo 09:00-17:00; Tu off; Th 09:00-20:00; Fr 09:00-15:00"),
        (table("Mon|9:00|-|17:00", "Tue|9:00|to|12:00"), "Mo 09:00-17:00; Tu 09:00-12:00"),
        (
            table("|Lunch|Dinner", "Mon|-|18:00-22:00", "Tue||18:00-22:00", "Wed|12:00-14:00|"),
            "Mo-Tu 18:00-22:00; We 12:00-14:00",
        ),
        (
            table("|Apr-Okt|Nov-März", "Mo-Fr|9-18 Uhr|10-16 Uhr", "Sa|9-14 Uhr|"),
            "Apr-Oct Mo-Fr 09:00-18:00; Apr-Oct Sa 09:00-14:00; Nov-Mar Mo-Fr 10:00-16:00",
        ),
        (table("|Mon|Tue", "Kitchen|12-21|12-21", "Bar|16-23|16-24"), "Mo 16:00-23:00; Tu 16:00-24:00"),
        (table("Mon|9-18", "Tue|9-18") + "<p>Closed for lunch 1pm-2pm", "Mo-Tu 09:00-13:00,14:00-18:00"),
        (
            "<li><b>Monday</b><i>Closed</i><li><b>Tuesday</b><i>09:00</i><i>17:00</i><li><b>Wednesday</b>10:00–18:00",
            "Mo off; Tu 09:00-17:00; We 10:00-18:00",
        ),
        ("<p>Mon-Fri <s>9am-5pm</s> 10am-6pm", "Mo-Fr 10:00-18:00"),
        ("<p>Mo-Fr 9<sup>30</sup>-18<sup>00</sup> Uhr", "Mo-Fr 09:30-18:00"),
    ],
)
def test_hours_on_a_page(html, hours):
    page = parse(f"<title>Shop</title><h2>When</h2>{html}<p>See you!", "https://shop.example/")
    scan = Scan(page)
    (found,) = (found for block in page.blocks for found in TYPES["opening_hours"].find(scan, block))
    assert found.value == hours
    assert page.text.index("When") + 4 < found.start < found.end < page.text.index("See you")
