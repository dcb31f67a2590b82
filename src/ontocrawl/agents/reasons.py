"""Why a page got its verdict, or a value its weight. Code reads the fields; only `str` makes words of them."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

#: The voter that speaks for the other pages of a site.
SITE = "site"
#: The source of what a value gains or loses by the values of its thing's other slots.
OTHER_SLOTS = "slots"
#: The name of a template that found a value in a row of a listing.
ROW = "row"


class ReasonKind(StrEnum):
    """What a reason stands for. The values are stored."""

    #: A written template found the value, or a template that `discover` learned. `gain` is its weight, if known.
    TEMPLATE = "template"
    DISCOVERY = "discovery"
    #: The value stands where right answers on other pages of its site stood.
    TAUGHT = "taught"
    #: The value's weight changed by `gain`: for any cause, or by the sure values of its site's other pages.
    ADJUSTMENT = "adjust"
    EXAMPLE = "example"
    #: The case `name`, of weight `gain`, fired; or it took back another case's verdict.
    CASE = "case"
    RETRACTION = "retraction"
    #: The voter `name` changed the score by `gain`: by a trained model's odds, or by a fixed bonus.
    VOTE = "vote"
    BONUS = "bonus"
    #: The page is a copy of the page at the URL `name`.
    COPY = "copy"
    #: Anything else. It is only shown.
    NOTE = "note"


class Reason(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One step towards a verdict or a weight. `text` says what was seen."""

    kind: ReasonKind
    text: str = ""
    gain: float = 0.0
    name: str = ""

    def __str__(self) -> str:
        match self.kind:
            case ReasonKind.ADJUSTMENT | ReasonKind.EXAMPLE:
                return f"{self.gain:+g} {self.text}"
            case ReasonKind.CASE | ReasonKind.BONUS:
                return f"{self.name} {self.gain:+g}" + (f": {self.text}" if self.text else "")
            case ReasonKind.VOTE:
                return f"{self.name} {self.gain:+.1f}: {self.text}"
            case ReasonKind.RETRACTION:
                return f"{self.name} retracts {self.text}"
            case ReasonKind.COPY:
                return f"is a copy of {self.name}"
        return self.text


Reasons = tuple[Reason, ...]


def note(text: str) -> Reason:
    """Return a reason that is only shown."""
    return Reason(ReasonKind.NOTE, text)


def adjustment(gain: float, text: str, source: str = "") -> Reason:
    """Return the reason for a change in a value's weight. `source` is `SITE` or `OTHER_SLOTS` if it comes from them."""
    return Reason(ReasonKind.ADJUSTMENT, text, gain, source)


def rule_name(reason: Reason) -> str:
    """Return the name under which a slot model knows the template or adjustment that gives a reason."""
    return f"{'weigh' if reason.kind is ReasonKind.ADJUSTMENT else 'find'}: {reason.text}"


def worded(reasons: Iterable[Reason]) -> str:
    """Return the reasons as one line."""
    return "; ".join(map(str, reasons))
