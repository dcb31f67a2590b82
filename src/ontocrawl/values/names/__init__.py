"""Names of people: score one, find them in text, split a list of them, and match two spellings.

A name comes as a `Found`. Its span leaves out titles and degrees, its value is the clean name, with "Doe, Jane" turned
round, and its confidence is its score, from 0 to 1. Compare scores with `POSSIBLE`, `LIKELY` and `SURE`.
"""

from ontocrawl.values.names.finding import could_be_name, find_names, leading_name, name_score, read_name
from ontocrawl.values.names.matching import NameForm, name_form, name_key
from ontocrawl.values.names.scoring import LIKELY, LONGEST_NAME, POSSIBLE, SURE
from ontocrawl.values.names.splitting import split_names
from ontocrawl.values.names.vocabulary import (
    PARTICLES,
    TITLES,
    WordKind,
    follows_titles,
    is_capitalised,
    skip_titles,
    word_kind,
)

__all__ = [
    "LIKELY",
    "LONGEST_NAME",
    "PARTICLES",
    "POSSIBLE",
    "SURE",
    "TITLES",
    "NameForm",
    "WordKind",
    "could_be_name",
    "find_names",
    "follows_titles",
    "is_capitalised",
    "leading_name",
    "name_form",
    "name_key",
    "name_score",
    "read_name",
    "skip_titles",
    "split_names",
    "word_kind",
]
