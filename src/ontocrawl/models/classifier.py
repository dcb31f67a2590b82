"""A trained page classifier: linear layers whose weights add to each outcome's log odds against "none of them"."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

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

    model_config = ConfigDict(extra="forbid", frozen=True)


class ModelOutcome(Plain):
    role: Literal["content", "part", "list", "message"] = "content"
    cls: str | None = Field(default=None, alias="class")


class Layer(Plain):
    """Every row has a weight for each outcome."""

    bias: Row
    terms: dict[str, dict[str, Row]] = {}
    signals: dict[str, Row] = {}

    def gains(self, terms: Terms, signals: Signals) -> list[float]:
        parts: list[Sequence[float]] = [self.bias]
        for group, found in terms.items():
            if (known := self.terms.get(group)) and (rows := list(filter(None, map(known.get, found)))):
                share = share_of(found)
                parts.append([share * sum(column) for column in zip(*rows, strict=True)])
        parts += ([w * v for w, v in zip(row, signals[name], strict=True)] for name, row in self.signals.items())
        return [sum(column) for column in zip(*parts, strict=True)]

    def weighed(self, terms: Terms, outcome: int) -> list[tuple[float, str, str]]:
        """Return what each known term adds to an outcome, with its group."""
        return [
            (share * known[term][outcome], group, term)
            for group, found in terms.items()
            if (known := self.terms.get(group)) and (share := share_of(found))
            for term in found
            if term in known
        ]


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

    def page_gains(self, terms: Terms) -> list[float]:
        least, most = self.limits or (-math.inf, math.inf)
        return [min(max(gain, least), most) for gain in self.page.gains(terms, {})]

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


def strongest(weighed: Sequence[tuple[float, str, str]], in_favour: bool) -> str:
    """Return the terms that count most, as in `title has "syllabus"`."""
    sign = 1 if in_favour else -1
    best = sorted((entry for entry in weighed if sign * entry[0] > 0), key=lambda entry: -sign * entry[0])[:REASONS]
    groups: dict[str, list[str]] = {}
    for _, group, term in best:
        groups.setdefault(group, []).append(term if term.endswith(")") else f'"{term}"')
    return "; ".join(f"{group} has {', '.join(found)}" for group, found in groups.items())
