"""A trained page classifier: linear layers whose weights add to each outcome's log odds against "none of them"."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Weights = NDArray[np.float64]

#: The version of the model files that this release writes.
FORMAT = 1
#: A group's terms share its weight, as if it had this many more.
PADDING = 2
#: A verdict is explained by this many terms.
REASONS = 4

Number = Annotated[float, Field(allow_inf_nan=False, ge=-1e6, le=1e6)]
Row = tuple[Number, ...]
#: By group, such as `title`, the terms that a page has there.
Terms = Mapping[str, Sequence[str]]
#: By name, a number for each outcome.
Signals = Mapping[str, Sequence[float]]


class Plain(BaseModel):
    """A part of a model file."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ModelOutcome(Plain):
    role: Literal["content", "part", "list", "message"] = "content"
    cls: str | None = Field(default=None, alias="class")


class Layer(Plain):
    """Every row has a weight for each outcome."""

    bias: Row
    terms: dict[str, dict[str, Row]] = {}
    signals: dict[str, Row] = {}

    def weigh(self, terms: Terms) -> "WeighedTerms":
        """Return what each known term adds to each outcome."""
        rows, names, weights = self._table
        found: list[int] = []
        shares: list[float] = []
        for group, own in terms.items():
            known = [row for row in map(rows[group].get, own) if row is not None] if group in rows else []
            found += known
            shares += [share_of(own)] * len(known)
        return WeighedTerms(found, names, weights[found].T * shares)

    def gains(self, weighed: "WeighedTerms", signals: Signals) -> list[float]:
        """Return what the layer adds to each outcome."""
        parts = ([w * v for w, v in zip(row, signals[name], strict=True)] for name, row in self.signals.items())
        return [sum(column) for column in zip(self.bias, weighed.weights.sum(1).tolist(), *parts, strict=True)]

    @cached_property
    def _table(self) -> tuple[dict[str, dict[str, int]], list[tuple[str, str]], "Weights"]:
        """The row of each group's terms, the group and term of each row, and the rows."""
        import numpy as np  # late, since every command imports this module

        numbers = count()
        rows = {group: {term: next(numbers) for term in known} for group, known in self.terms.items()}
        names = [(group, term) for group, known in self.terms.items() for term in known]
        weights = np.array([self.terms[group][term] for group, term in names])
        return rows, names, weights.reshape(len(names), len(self.bias))


class WeighedTerms(NamedTuple):
    """The terms of a page that a layer knows, as indexes into `names`, and for each outcome what each adds."""

    found: list[int]
    names: list[tuple[str, str]]
    weights: "Weights"

    def strongest(self, outcome: int, in_favour: bool) -> str:
        """Return the terms that count most for or against an outcome, as in `title has "syllabus"`."""
        against = -self.weights[outcome] if in_favour else self.weights[outcome]
        groups: dict[str, list[str]] = {}
        for at in against.argsort(kind="stable")[:REASONS].tolist():
            if against[at] < 0:
                group, term = self.names[self.found[at]]
                groups.setdefault(group, []).append(term if term.endswith(")") else f'"{term}"')
        return "; ".join(f"{group} has {', '.join(found)}" for group, found in groups.items())


class PageModel(Plain):
    """`page` corrects the cases from what the page holds. Then `site` corrects both from the rest of the site, or
    without site learning, `anchors` does from the links to the page."""

    format: int = FORMAT
    outcomes: tuple[ModelOutcome, ...]
    page: Layer
    anchors: Layer | None = None
    site: Layer | None = None
    #: The least and the most that `page` may add.
    limits: tuple[Number, Number] | None = None

    def page_gains(self, weighed: WeighedTerms) -> list[float]:
        least, most = self.limits or (-math.inf, math.inf)
        return [min(max(gain, least), most) for gain in self.page.gains(weighed, {})]

    @model_validator(mode="after")
    def _has_a_weight_for_each_outcome(self) -> Self:
        for layer in filter(None, (self.page, self.anchors, self.site)):
            rows = (layer.bias, *layer.signals.values(), *(r for group in layer.terms.values() for r in group.values()))
            if any(len(row) != len(self.outcomes) for row in rows):
                raise ValueError("a row of weights doesn't fit the outcomes")
        return self


def share_of(found: Sequence[str]) -> float:
    return 1 / math.sqrt(len(found) + PADDING)


def probabilities(odds: Sequence[float]) -> list[float]:
    """Return each outcome's probability. What they lack of 1 is the probability of none."""
    top = max([0.0, *odds])
    shares = [math.exp(one - top) for one in odds]
    total = sum(shares) + math.exp(-top)
    return [share / total for share in shares]
