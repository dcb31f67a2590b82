import tempfile

import pytest

from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries import filters

ROWS = [{"id": at, "year": year} for at, year in enumerate([2027, None, 2025, 2027, None, 2026])]


@pytest.mark.parametrize("in_memory", [1, 10_000])
@pytest.mark.parametrize(("sort", "order"), [("year", [2, 5, 0, 3, 1, 4]), ("-year", [0, 3, 5, 2, 1, 4])])
def test_rows_keep_their_order_within_a_value_whether_or_not_they_wait_in_a_file(monkeypatch, in_memory, sort, order):
    monkeypatch.setattr(filters, "SORTED_IN_MEMORY", in_memory)
    assert list(filters.in_order(ROWS, sort, ["year"], {})) == [ROWS[at] for at in order]


def test_a_sort_without_room_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr(filters, "SORTED_IN_MEMORY", 1)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(OntocrawlError, match="set TMPDIR"):
        list(filters.in_order(ROWS, "year", ["year"], {}))
