"""What right answers have taught about a domain's slots, as plain data."""

from typing import Self

from pydantic import Field

from ontocrawl.models.classifier import Number, Plain

#: The version of the model files that this release writes.
FORMAT = 1


class LearnedSlot(Plain):
    """What was learned about one slot."""

    #: What is added to the written weight of each template and adjustment, by `rule_name`.
    rules: dict[str, Number] = Field(default_factory=dict)
    #: What the log odds of a value's being right are multiplied by, and what is then added to them.
    calibration: tuple[Number, Number] = (1.0, 0.0)

    def upon(self, earlier: Self) -> Self:
        """Return what holds when this was learned by a domain that had learned `earlier` already."""
        rules = {name: earlier.rules.get(name, 0) + self.rules.get(name, 0) for name in earlier.rules | self.rules}
        return self.model_copy(update={"rules": rules})


class SlotModel(Plain):
    """What one folder has learned, by `CLASS.SLOT`."""

    format: int = FORMAT
    slots: dict[str, LearnedSlot] = Field(default_factory=dict)
