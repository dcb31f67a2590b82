"""Tries each condition of each case by itself, to say which ones kept the case from firing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ontocrawl.agents.classify.cases import NamedCase, fired_case, fires
from ontocrawl.agents.classify.regions import regions_of
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.authoring.wording import flow, quoted, synonyms_of
from ontocrawl.domain.schema import AREAS, Case

#: The keys of a case that say what follows from it.
EFFECTS = frozenset({"description", "gives", "weight", "retracts", "restates"})
#: The tests whose every member must hold.
ALL_OF = frozenset({"concepts", "none", "slots", "lacks", "count", "entries"})
#: The tests that hold of most pages, and so don't bring a case near to firing.
WEAK = frozenset({"none", "lacks", "page"})
#: The stretches that are short enough to quote.
SHORT = frozenset({"url", "name", "title", "headline"})

Keys = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CaseTrial:
    """Whether a case fired on a page, and which of its conditions held and failed."""

    name: str
    case: Case
    fired: bool
    #: What it added to the page's score, or else the most that it could have.
    gain: float
    #: How many telling conditions held.
    held: int = 0
    #: Each condition that failed, in words.
    failed: tuple[str, ...] = ()


def try_cases(context: PageContext, extractor: Extractor) -> list[CaseTrial]:
    """Try every case on a page. Those that fired come first, then the others, nearest first."""
    trials = [_trial(context, extractor, name, case) for name, case in context.domain.spec.cases.items()]
    return sorted(trials, key=lambda t: (not t.fired, not t.held, len(t.failed), -t.gain))


def _trial(context: PageContext, extractor: Extractor, name: str, case: Case) -> CaseTrial:
    if seen := fired_case(context, extractor, NamedCase(name, case, case.areas())):
        return CaseTrial(name, case, True, seen.gain, 1)
    written = case.model_dump(by_alias=True, exclude_unset=True)
    held, failed = 0, []
    for keys, value in _conditions({key: part for key, part in written.items() if key not in EFFECTS}):
        if fires(context, extractor, Case.model_validate({"gives": written["gives"], **_nested(keys, value)})):
            held += WEAK.isdisjoint(keys)
        else:
            failed.append(_failure(context, keys, value))
    return CaseTrial(name, case, False, case.weight, held, tuple(failed))


def _conditions(written: dict[str, Any], above: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for key, value in written.items():
        is_test = len(above) == (2 if above[:1] == ("slot",) else 1)
        if is_test and key in ALL_OF:
            members = [{name: n} for name, n in value.items()] if isinstance(value, dict) else [[v] for v in value]
            yield from (((*above, key), member) for member in members)
        elif isinstance(value, dict) and value and not is_test:
            yield from _conditions(value, (*above, key))
        else:
            yield (*above, key), value


def _nested(keys: Keys, value: Any) -> Any:
    return {keys[0]: _nested(keys[1:], value)} if keys else value


def _failure(context: PageContext, keys: Keys, value: Any) -> str:
    if keys == ("fitted",):
        return "the model takes this for another kind of page"
    if keys == ("page", "metadata"):
        return f"the page's metadata has no {value[0]}" + " or the like" * (len(value) > 1)
    if keys[0] not in (*AREAS, "slot") or len(keys) < 2 + (keys[0] == "slot"):
        return f"{keys[0]}: {flow(_nested(keys[1:], value))} does not hold"
    place = f"the value of {keys[1]}" if keys[0] == "slot" else f"the {keys[0]}"
    if keys[0] in SHORT:
        place += f" {quoted(regions_of(context)[keys[0]].words)}"
    return f"{place} {_lack(context, keys[-1], value)}"


def _lack(context: PageContext, test: str, value: Any) -> str:
    match test:
        case "concepts" | "any":
            return f"has none of {synonyms_of(context.domain, value)}"
        case "none":
            return f"has the forbidden concept {value[0]}"
        case "slots":
            return f"has no value for {value[0]}"
        case "lacks":
            return f"has a value for {value[0]}"
        case "count" | "entries":
            [(name, least)] = value.items()
            return f"has fewer than {least} {'of' if test == 'count' else 'lines that open with a'} {name}"
        case "pattern":
            return f"does not match {value}"
    return f"fails {test}: {flow(value)}"
