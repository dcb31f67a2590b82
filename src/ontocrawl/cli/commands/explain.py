"""`explain`: the evidence for a page's verdict and an entity's values."""

from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ontocrawl.mediator.queries.explanations import ExplainedValue, Explanation, PageVerdict

#: Values of one slot that are shown without --all.
WINNERS, LOSERS = 3, 2

Line = tuple[str, str]


def explain(
    subject: Annotated[str, typer.Argument(metavar="URL|ENTITY", help="A URL, or an entity's id, name or acronym.")],
    db: Db = DEFAULT_DB,
    slot: Annotated[str | None, typer.Option(metavar="SLOT", help="Only this slot, with all its candidates.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every value and every candidate that lost.")] = False,
) -> None:
    """Say why a page got its role, or an entity its values."""
    from ontocrawl.cli.output.terminal import console, safe
    from ontocrawl.mediator import KnowledgeBase
    from ontocrawl.mediator.queries.conditions import column_named

    with KnowledgeBase(db) as base:
        found = base.explain(subject)
    if slot and found.entity:
        name = column_named(slot, list(found.entity))
        lines = _slot_lines(name, found.slots.get(name, ()), everything=True)
    else:
        lines = _lines(found, everything)
    out = console()
    for text, style in lines:
        out.print(safe(text, style), soft_wrap=True)


def _lines(found: "Explanation", everything: bool) -> "Iterator[Line]":
    for at, line in enumerate(found.history):
        yield (f"  {line}", "dim") if at else (line, "bold")
    for at, verdict in enumerate(found.verdicts if found.history else ()):
        yield from _verdict_lines(verdict, "Lost: " if at else "Verdict: ")
    if not (entity := found.entity):
        return
    yield from [("", "")] * bool(found.history)
    yield f"{entity['class']} {entity['id']}, confidence {entity['confidence']}", "bold"
    for verdict in () if found.history else found.verdicts:
        yield from _verdict_lines(verdict, f"{verdict.url}: ")
    for name, candidates in found.slots.items():
        yield "", ""
        yield from _slot_lines(name, candidates, everything)


def _verdict_lines(verdict: "PageVerdict", lead: str) -> "Iterator[Line]":
    what = f"{verdict.role}, {verdict.cls}" if verdict.cls else verdict.role
    yield f"{lead}{what}" + (f" (score {verdict.score:g})" if verdict.score else ""), ""
    yield from ((f"    {reason}", "dim") for reason in verdict.reasons or ["no case was convincing"])


def _slot_lines(name: str, candidates: "Sequence[ExplainedValue]", everything: bool) -> "Iterator[Line]":
    winners, losers = [c for c in candidates if c.won], [c for c in candidates if not c.won]
    if not winners:
        yield f"{name}: unknown", "bold"
    for won in winners if everything else winners[:WINNERS]:
        yield f"{name}: {'unknown' if won.value is None else won.value}", "bold"
        if won.field == "user":
            yield f"    your {won.rule}", ""
            continue
        yield f'    "{won.quote}"' if won.field != "case" else f"    {won.quote}", ""
        yield f"    {won.url}" + (f" ({won.field})" if won.field not in (None, "case") else ""), "dim"
        yield f"    {_weighing(won)}", "dim"
    if not everything and len(winners) > WINNERS:
        yield f"    and {len(winners) - WINNERS} more; --slot {name} shows them", "dim"
    for lost in losers if everything else losers[:LOSERS]:
        yield f"    lost: {lost.value} ({_weighing(lost)})", "dim"
        yield from [(f'        "{lost.quote}" {lost.url}', "dim")] * everything


def _weighing(value: "ExplainedValue") -> str:
    return f"probability {value.probability:.2f}, weight {value.weight:.1f}: {value.rule}"
