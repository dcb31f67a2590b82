"""What a memoised function keeps."""

from ontocrawl.text.memo import LONGEST_TEXT, MOST_TEXTS, memoised


def test_a_short_text_is_worked_out_once_and_a_long_one_each_time():
    words, long = memoised(str.split), "a " * LONGEST_TEXT
    assert words("a b") is words("a b") == ["a", "b"]
    assert words(long) is not words(long) == ["a"] * LONGEST_TEXT


def test_old_texts_make_room():
    words = memoised(str.split)
    first = words("a b")
    for number in range(MOST_TEXTS):
        words(str(number))
    assert words("a b") is not first
