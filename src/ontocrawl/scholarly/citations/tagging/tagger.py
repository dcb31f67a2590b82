"""Labels each word of a line with its field. `training/citations/fit.py` fits the model."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

import numpy as np

from ontocrawl.models.categorical import Categorical, Indexes, Mask
from ontocrawl.models.chain import Chain, Table
from ontocrawl.scholarly.citations.tagging.features import features_of
from ontocrawl.scholarly.citations.tagging.table import HINTED, TaggedField, TaggedLine, TokenTable
from ontocrawl.scholarly.citations.tagging.tokens import tokens_of

MODEL = "model.npz"
#: The labels that say where a work appeared.
VENUES = ("journal", "booktitle")

#: The model's label for running text. It is kept from buttons and numbers there, and is `other` like them here.
PROSE = "prose"
#: The model has a label of its own for the first word of these fields, so that it learns where they begin.
OPENS, OPENED = "^", ("author", "title", *VENUES, "location", "publisher")
#: Begins the features that raise or lower the odds of one of the `HINTED` fields.
HINT = "hint="


class _ModelLabels(NamedTuple):
    """What the model's labels stand for."""

    names: list[str]
    #: Their fields, in which both kinds of venue are one.
    fields: Categorical[str]
    opens_venue: Mask
    #: For each label, 1 for those that stand for the same field.
    alike: Table
    #: For each of the `HINTED` fields, what a hint adds to each label.
    hints: Table


def coarse(label: str) -> str:
    """Return a label, with `venue` for both kinds of venue."""
    return "venue" if label in VENUES else label


def tagged(text: str) -> TokenTable:
    """Return the tokens of one reference, with their labels."""
    tokens = tokens_of(text)
    tag(tokens, tokens.lines)
    return tokens


def tag(tokens: TokenTable, lines: Iterable[TaggedLine]) -> None:
    """Set the fields of some lines, and their tokens' labels and probabilities, by the hints that they now have.

    Many lines in one call cost little more than one.
    """
    if not (lines := list(dict.fromkeys(lines))):
        return
    model, labels = load_model(), _model_labels()
    if tokens.scores is None:
        tokens.scores = model.scores(features_of(tokens), len(tokens))
    firsts, sizes = np.array([(line.first, line.stop - line.first) for line in lines]).T
    places = np.arange(sizes.sum()) + np.repeat(firsts - (sizes.cumsum() - sizes), sizes)
    best, chances = model.decode(tokens.scores[places] + tokens.hints[places] @ labels.hints, sizes)
    tokens.label.values, tokens.label.codes[places] = labels.names, best
    tokens.probability[places] = np.einsum("ij,ij->i", chances, labels.alike[best])
    for line in lines:
        line.fields = []
    _add_fields(tokens, places, best)


def _add_fields(tokens: TokenTable, places: Indexes, best: Indexes) -> None:
    """Add the fields of some whole lines' tokens to those lines."""
    labels = _model_labels()
    fields = labels.fields[best]
    opens = (tokens.place[places] == 0) | (labels.opens_venue[best] & ~tokens.kind[places - 1].among({"function"}))
    opens[1:] |= fields.codes[1:] != fields.codes[:-1]
    cuts = np.flatnonzero(opens)
    firsts, sizes = places[cuts], np.diff(cuts, append=len(places))
    probabilities = np.add.reduceat(tokens.probability[places], cuts) / sizes
    columns = Categorical(tokens.lines, tokens.line_of[firsts]), fields[cuts], firsts, firsts + sizes, probabilities
    for line, label, first, stop, probability in zip(*(column.tolist() for column in columns), strict=True):
        line.fields.append(TaggedField(tokens, line, label, first, stop, probability))


@cache
def _model_labels() -> _ModelLabels:
    model = load_model()
    names = ["other" if label == PROSE else label.removeprefix(OPENS) for label in model.labels]
    return _ModelLabels(
        names,
        Categorical.of(map(coarse, names)),
        np.isin(model.labels, [OPENS + venue for venue in VENUES]),
        np.array([[float(other in labels_like(label)) for other in model.labels] for label in model.labels]),
        np.array([model.weights(HINT + label) for label in HINTED]),
    )


def labels_like(label: str) -> tuple[str, ...]:
    """Return the model's labels that stand for the same field as one."""
    plain = label.removeprefix(OPENS)
    alike = VENUES if plain in VENUES else (plain,)
    return (*alike, *(OPENS + one for one in alike if one in OPENED))


@cache
def load_model() -> Chain:
    """Return the shipped model."""
    return Chain.load(BytesIO(files(__package__).joinpath(MODEL).read_bytes()))
