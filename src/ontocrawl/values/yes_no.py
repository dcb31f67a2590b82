"""Answers to a question of yes or no, as words or as ticks and crosses."""

import re
from functools import partial

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.found import Found

_words = partial(word_pattern, __package__)

YES, NO = "yes", "no"
TICKS, CROSSES = "✓✔☑✅√", "✗✘✕✖❌☒🚫"
#: Patterns for what a page says of a thing that is there or may be done, and of one that isn't.
GRANTED, DENIED = _words("granted_words"), _words("denied_words")

# "No" may be short for a number, and "not stated" says nothing.
_NO = rf"no(?!\.? ?\d| {_words('unknown_words')})|{_words('no_words')}|not {GRANTED}|{DENIED}"
_YES = rf"{_words('yes_words')}|{GRANTED}"
_ANSWER = late_compile(
    rf"[\s:?]*(?:https?://schema\.org/)?"
    rf"(?:(?P<no>[{CROSSES}]|(?:{_NO})(?![\w-])|[n0]$)|(?P<yes>[{TICKS}]|(?:{_YES})(?![\w-])|[y1]$))",
    re.IGNORECASE,
)


def find_answer(text: str) -> list[Found]:
    """Return the answer that a text opens with, if any."""
    match = _ANSWER.match(text.rstrip())
    return [Found(*match.span(match.lastgroup), match.lastgroup)] if match and match.lastgroup else []
