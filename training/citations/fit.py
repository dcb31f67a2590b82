"""Refit src/ontocrawl/scholarly/citations/tagging/model.npz.

    python training/citations/fit.py [--leave-out SITE ...]

It learns from AnyStyle's references, and from made-up works in printed and web styles. Only ordinary words and the
words of venues are spelled out in the model: a name is known to it by its kind alone.
"""

import argparse
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

from phrases import ACRONYMS
from pycrfsuite import Tagger, Trainer
from stock import Stock
from styles import Piece, Style, markup, web_list

from examples import Example, examples_of
from ontocrawl.models.chain import Chain
from ontocrawl.page import parse
from ontocrawl.scholarly.citations import tagging
from ontocrawl.scholarly.citations.tagging.features import CONTEXT, SPELLED
from ontocrawl.scholarly.citations.tagging.tagger import HINT, MODEL, OPENED, OPENS, coarse, labels_like
from ontocrawl.scholarly.citations.tagging.tokens import tokens_in, tokens_of
from ontocrawl.scholarly.citations.tagging.words import WordShape, word_of
from ontocrawl.values.lexicon import FUNCTION_WORDS

WEB_LISTS, LIST_LENGTH, PRINTED = 2600, 2, 1000
SETTINGS = {"c1": 0.25, "c2": 0.6, "max_iterations": 70, "feature.minfreq": 3, "feature.possible_transitions": True}
#: A word is spelled out if it stands in this many of the corpus's references, or this often outside made-up titles.
LEAST_REFERENCES, LEAST_MADE_UP = 4, 6
#: The share of web lines that are shown without their neighbours, so that the model leans on a line itself.
ALONE = 0.35
#: Each hint is shown alone so often for each of its labels. That gives it a weight of about 5, and on those only.
HINT_LESSONS = 100

_LABELS = {"container-title": "booktitle", "collection-title": "booktitle", "edition": "note", "medium": "note"}
_LABELS |= dict.fromkeys(("translator", "director", "producer"), "editor")
_LABELS |= dict.fromkeys(("citation-number", "url", "doi", "isbn", "source"), "other")
_NAME_KINDS = ("given", "family", "Rare", "rare", "either", "acronym", "code", "address", "dated", "capitals")


def references(stock: Stock) -> Iterator[Example]:
    for row in stock.references:
        yield from examples_of(tokens_of(row["text"]), partial(_label_at, row["spans"]))


def _label_at(spans: list[tuple[int, int, str]], offset: int) -> str:
    label = next((label for start, end, label in spans if start <= offset < end), "other")
    return _LABELS.get(label, label)


def made_up(stock: Stock, random: Random) -> Iterator[Example]:
    for _ in range(PRINTED):
        yield from _labelled(Style(stock, random, printed=True).entry(stock.work()))
    for _ in range(WEB_LISTS):
        yield from _labelled(web_list(stock, random, LIST_LENGTH))


def _labelled(pieces: list[Piece]) -> list[Example]:
    pieces = [(unicodedata.normalize("NFC", "".join(filter(str.isprintable, text))), label) for text, label in pieces]
    page = parse(markup(pieces), "https://example.org/")
    labels = iter([label for text, label in pieces if label for char in text if not char.isspace()])
    by_offset = ["" if char.isspace() else next(labels) for char in page.text]
    return examples_of(tokens_in(page, [page.blocks]), by_offset.__getitem__)


def _words_in(lines: list[Example], *labels: str) -> Iterator[WordShape]:
    return (word for line in lines for word, label in zip(line.words, line.labels, strict=True) if label in labels)


def vocabulary(real: list[Example], invented: list[Example]) -> set[str]:
    printed = Counter(word for line in real for word in set(line.words))
    others = Counter(_words_in(invented, "journal", "booktitle", "note", "genre"))
    common = [word for word, count in printed.items() if count >= LEAST_REFERENCES]
    common += [word for word, count in others.items() if count >= LEAST_MADE_UP]
    named = Counter(word.folded for word in _words_in(real, "author", "editor"))
    overall = Counter(word.folded for line in real for word in line.words)
    plain = {word.folded for word in common if not any(map(str.isdigit, word.folded))}
    plain = {
        word for word in plain if word_of(word.title()).kind not in _NAME_KINDS and 4 * named[word] <= overall[word]
    }
    joints = {"", "et", "al", "&", "ed", "eds", "editor", "editors", "edited", "authors", "science", "systems"}
    return plain | joints | FUNCTION_WORDS | {word_of(acronym).folded for acronym in ACRONYMS}


def labels_of(line: Example) -> list[str]:
    return [OPENS * (label in OPENED and label != before) + label for before, label in pairwise(["", *line.labels])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leave-out", nargs="*", default=(), metavar="SITE")
    random = Random(0)
    stock = Stock(random, tuple(parser.parse_args().leave_out))
    real, invented = list(references(stock)), list(made_up(stock, random))
    words = vocabulary(real + stock.others.lines, invented)
    trainer = Trainer(params=SETTINGS, verbose=False)
    for at, line in enumerate((*real, *invented, *stock.others.lines)):
        rows = [[f for f in row if not f.startswith(SPELLED) or f.partition("=")[2] in words] for row in line.features]
        if at >= len(real) and random.random() < ALONE:
            rows = [[feature for feature in row if not feature.startswith(CONTEXT)] for row in rows]
        trainer.append(rows, labels_of(line))
    for label in [one for field in ("title", "author", "journal") for one in labels_like(field)] * HINT_LESSONS:
        trainer.append([[HINT + coarse(label.removeprefix(OPENS))]], [label])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        with (tagger := Tagger()).open(f"{folder}/model"):
            fitted = tagger.info()
    with (path := Path(tagging.__file__).parent / MODEL).open("wb") as file:
        Chain.of(fitted.state_features, fitted.transitions).save(file)
    print(f"{path.stat().st_size // 1024} KB; {len(words)} words; {len(fitted.state_features)} weights")


if __name__ == "__main__":
    main()
