"""Labels each word of a line with its field. `training/citations/fit.py` fits the model."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from ontocrawl.scholarly.citations.tagging.features import layers_of
from ontocrawl.scholarly.citations.tagging.tokens import TaggedField, TaggedLine, TaggedToken

if TYPE_CHECKING:
    from ontocrawl.models.chain import Chain, Table

MODEL = "model.npz"
#: The labels that say where a work appeared.
VENUES = ("journal", "booktitle")

#: The model's label for running text. It is kept from buttons and numbers there, and is `other` like them here.
PROSE = "prose"
#: The model has a label of its own for the first word of these fields, so that it learns where they begin.
OPENS, OPENED = "^", ("author", "title", *VENUES, "location", "publisher")
#: Begins the features that raise or lower the odds of one of these fields.
HINT, HINTED = "hint=", ("title", "author", "venue")


def coarse(label: str) -> str:
    """Return a label, with `venue` for both kinds of venue."""
    return "venue" if label in VENUES else label


def tag(lines: Iterable[TaggedLine]) -> None:
    """Set each token's label and probability in place. Call `describe` first.

    Many lines in one call cost little more than one.
    """
    if not (worded := [line for line in lines if line.tokens]):
        return
    import numpy as np  # late, since many a process never sees a citation

    tokens, model = [token for line in worded for token in line.tokens], load_model()
    _score([line for line in worded if line.scores is None])
    scores = np.concatenate([line.scores for line in worded if line.scores is not None])
    if any(hints := [token.hints for token in tokens]):
        for label in HINTED:
            scores += np.outer([hint.get(label, 0.0) for hint in hints], model.weights(HINT + label))
    best, chances = model.decode(scores, [len(line.tokens) for line in worded])
    meanings, alike = _meanings()
    probabilities = (chances * alike[best]).sum(axis=1).tolist()
    for token, label, probability in zip(tokens, best.tolist(), probabilities, strict=True):
        (token.label, token.opens), token.probability = meanings[label], probability
    for line in worded:
        line.fields = None


def _score(lines: list[TaggedLine]) -> None:
    edges = [0, *accumulate(len(line.tokens) for line in lines)]
    scores = load_model().scores(layers_of(lines), edges[-1])
    for line, (first, end) in zip(lines, pairwise(edges), strict=True):
        line.scores = scores[first:end]


@cache
def _meanings() -> tuple[list[tuple[str, bool]], "Table"]:
    """Return each model label's field and whether it opens that, and a matrix of the labels that are alike."""
    import numpy as np

    labels = load_model().labels
    fields = [("other" if label == PROSE else label.removeprefix(OPENS), label.startswith(OPENS)) for label in labels]
    return fields, np.array([[float(other in labels_like(label)) for other in labels] for label in labels])


def labels_like(label: str) -> tuple[str, ...]:
    """Return the model's labels that stand for the same field as one."""
    plain = label.removeprefix(OPENS)
    alike = VENUES if plain in VENUES else (plain,)
    return (*alike, *(OPENS + one for one in alike if one in OPENED))


def fields_of(line: TaggedLine) -> list[TaggedField]:
    """Return a tagged line's fields. They are cached until it is tagged again."""
    if line.fields is None:
        runs: list[tuple[str, list[TaggedToken]]] = []
        for token in line.tokens:
            label = coarse(token.label)
            is_next_venue = token.opens and label == "venue" and runs and runs[-1][1][-1].word.kind != "function"
            if runs and runs[-1][0] == label and not is_next_venue:
                runs[-1][1].append(token)
            else:
                runs.append((label, [token]))
        line.fields = [TaggedField(label, tokens, line) for label, tokens in runs]
    return line.fields


@cache
def load_model() -> "Chain":
    """Return the shipped model."""
    from ontocrawl.models.chain import Chain

    return Chain.load(BytesIO(files(__package__).joinpath(MODEL).read_bytes()))
