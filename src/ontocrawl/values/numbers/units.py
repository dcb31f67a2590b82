"""Units of measurement: the words for them, and the symbol that stands for each."""

import re
from functools import cache

from ontocrawl.text.word_lists import word_table
from ontocrawl.values.locales import WORDS, language_words


def unit_after(text: str, at: int, language: str) -> tuple[str, int] | None:
    """Return the symbol of the unit at an offset, and where its words end."""
    if not (match := _pattern(language).match(text, at)):
        return None
    symbols = _symbols(language)
    symbol = symbols.get(match[1]) or symbols.get(match[1].lower())
    return (symbol, match.end()) if symbol else None


@cache
def _pattern(language: str) -> re.Pattern[str]:
    """Return a pattern for a unit after a number. Case counts in short symbols: mW is not MW."""
    words = sorted(_symbols(language), key=len, reverse=True)
    either_case = (f"(?i:{re.escape(word)})" if len(word) > 2 and word.islower() else re.escape(word) for word in words)
    # "in" is a unit only where no noun can follow it: "3 in stock".
    inches = r"(?<!\bin)|(?= ?(?:$|[^\w\s]|x |(?:long|wide|tall|high|deep)\b))"
    return re.compile(
        rf"[ -]?({'|'.join(either_case)})(?:(?<![A-Za-zÀ-ӿ])|(?![A-Za-zÀ-ӿ²³]|-[a-z0-9]{{1,2}}\b))(?:{inches})"
    )


@cache
def _symbols(language: str) -> dict[str, str]:
    named = language_words("en", "units") | language_words(language, "units")
    symbols = {word: symbol for word, symbol in named.items() if len(word) > 1 or not word.isascii()}
    symbols |= {word.lower(): symbol for word, symbol in symbols.items() if len(word) > 3}
    for symbol, spellings in word_table(WORDS, "units").items():
        symbols |= dict.fromkeys([symbol, *filter(None, spellings.split(", "))], symbol)
    return symbols
