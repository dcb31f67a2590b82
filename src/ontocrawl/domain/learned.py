"""The part of the domain language that `discover` writes. docs/discovering.md says what each key means."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ontocrawl.domain.shorthand import Words
from ontocrawl.errors import suggestion
from ontocrawl.models.rules import EdgeRule
from ontocrawl.values.tokens import CLASSES

MOST_TOKENS = 50


def _checked(rules: dict[str, float]) -> dict[str, float]:
    for text in rules:
        try:
            rule = EdgeRule.parse(text)
        except ValueError as error:
            raise ValueError(f'"{text}" is no rule: {error}') from error
        for _, trait in rule.conditions:
            if len(trait) > 1 and not (trait in CLASSES or trait.isalpha() or trait.isdigit()):
                advice = (
                    suggestion(trait, CLASSES) if trait[0] == "<" else "put spaces between words, numbers and marks"
                )
                raise ValueError(f'"{text}" has the unknown token "{trait}"; {advice}')
    return rules


Precisions = dict[str, Annotated[float, Field(ge=0, le=1)]]


class Learned(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    list_with: Words = ()
    list_called: Words = ()
    cited: bool = False
    leading: Annotated[Precisions, AfterValidator(_checked)] = {}
    completing: Annotated[Precisions, AfterValidator(_checked)] = {}
    shapes: Precisions = {}
    longest: int = Field(default=6, ge=1, le=MOST_TOKENS)
    rejected: Words = ()
    forgotten: Words = ()
