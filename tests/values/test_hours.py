from pathlib import Path

import pytest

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
