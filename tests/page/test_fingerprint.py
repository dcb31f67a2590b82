import pytest

from ontocrawl.page import duplicate_bucket, fingerprint, near_duplicates, parse

TOPICS = "".join(f"<li>{a} of {b}" for a in ("shells", "trails", "diets", "habits") for b in "abcdefghijklmnopqrst")
CALL = f"<h1>Snail Workshop</h1><p>Papers on all kinds of garden snails are due on 1 May 2027.</p><ul>{TOPICS}</ul>"


def mark(markup: str) -> int:
    return fingerprint(parse(markup, "https://snails.example/"))


@pytest.mark.parametrize(
    "addition", ["<p>Made at 10:42:07</p>", "<p>1234 visitors</p>", "<nav>Mirror</nav>", "<p>Kept by a mirror</p>"]
)
def test_a_copy_with_a_stray_line_is_known(addition):
    lowest, highest = duplicate_bucket(mark(CALL))
    assert near_duplicates(mark(CALL), mark(CALL + addition))
    assert lowest <= mark(CALL + addition) <= highest < 2**63


@pytest.mark.parametrize(("old", "new"), [("2027", "2028"), ("Snail Workshop", "Slug Workshop"), (" of ", " in ")])
def test_another_edition_is_no_copy(old, new):
    assert not near_duplicates(mark(CALL), mark(CALL.replace(old, new)))


def test_empty_pages_are_copies_of_nothing():
    assert not near_duplicates(mark(""), mark(""))
