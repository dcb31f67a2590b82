"""What right answers have taught about a domain's slots, as plain data."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from ontocrawl.models.classifier import Number, Plain

#: The version of the model files that this release writes.
FORMAT = 1


class LearnedSlot(Plain):
    """What was learned about one slot. It holds on any site."""

    #: What is added to the written weight of each template and adjustment, by `rule_name`.
    rules: dict[str, Number] = Field(default_factory=dict)
    #: What a value's log odds gain by each term that describes it, such as `label: publisher`.
    terms: dict[str, Number] = Field(default_factory=dict)
    #: What the log odds of a value's being right are multiplied by, and what is then added to them.
    calibration: tuple[Number, Number] = (1.0, 0.0)

    def upon(self, earlier: Self) -> Self:
        """Return what holds when this was learned by a domain that had learned `earlier` already."""
        (slope, shift), (first_slope, first_shift) = self.calibration, earlier.calibration
        return type(self)(
            rules=_summed(earlier.rules, self.rules),
            terms=_summed(earlier.terms, self.terms),
            calibration=(slope * first_slope, slope * first_shift + shift),
        )


class SiteTemplate(Plain):
    """Where the pages of one design, on one site, have the values of a class."""

    #: Empty if it was learned from files.
    host: str
    cls: str = Field(alias="class")
    #: How many labelled pages taught it.
    pages: int
    #: Hashes of the formats that all of those have. Other pages of the design are known by them.
    formats: tuple[int, ...]
    #: Hashes of the lines that all of those have, if they are several, and that hold no value.
    lines: tuple[int, ...] = ()
    #: For each slot, the tags and the kinds of text that its values have there.
    looks: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    #: The text of a wrapper whose fields are named after the slots.
    wrapper: str
    #: Whether its dates in figures have the day before the month; None if the labels don't show that.
    day_first: bool | None = None


class SlotModel(Plain):
    """What one folder has learned. `slots` are keyed by `CLASS.SLOT`."""

    format: int = FORMAT
    slots: dict[str, LearnedSlot] = Field(default_factory=dict)
    templates: tuple[SiteTemplate, ...] = ()

    def to_json(self) -> str:
        """Return the text of its file."""
        return self.model_copy(update={"format": FORMAT}).model_dump_json(by_alias=True, exclude_unset=True, indent=1)


def _summed(first: Mapping[str, float], second: Mapping[str, float]) -> dict[str, float]:
    return {name: first.get(name, 0) + second.get(name, 0) for name in {**first, **second}}
