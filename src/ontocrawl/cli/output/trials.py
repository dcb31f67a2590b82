"""What `domain try` prints."""

from collections import Counter
from collections.abc import Iterator

from ontocrawl.agents.results import CONVINCING
from ontocrawl.authoring.case_trials import CaseTrial
from ontocrawl.authoring.trial import SlotTrial, Trial
from ontocrawl.authoring.wording import flow, quoted
from ontocrawl.domain.loading.compiling import WrittenDomain
from ontocrawl.domain.problems import Path
from ontocrawl.mediator.row_values import plain

#: What is shown without --all: cases that did not fire, and of each slot its values, losers and idle templates.
CASES, WINNERS, LOSERS, MISSES = 8, 5, 2, 3
#: More slots than this without any candidate are only named.
EMPTY_SLOTS = 12

Line = tuple[str, str]


def trial_lines(trial: Trial, written: WrittenDomain, everything: bool, only_slots: bool) -> Iterator[Line]:
    """Yield the lines of a trial's report, each with its style."""
    yield _verdict(trial), "bold"
    if written.models:  # their votes are among the reasons
        yield from ((f"      {reason}", "dim") for reason in trial.verdict.reasons)
    if trial.chances and not trial.verdict.case:
        likeliest = (f"{_outcome(*kind)} {chance:.0%}" for kind, chance in list(trial.chances.items())[:MISSES])
        yield f"      the trained model finds: {'; '.join(likeliest)}", "dim"
    if not only_slots:
        yield from _document(trial, written, everything)
    if not only_slots and (everything or not trial.structure.kind):
        yield from _cases(trial, written, everything)
        yield from _other_documents(trial, written)
    if trial.slots:
        presents = trial.verdict.cls and trial.verdict.role != "list"
        yield "", ""
        yield f"Slots of {trial.cls}" + ("" if presents else ", if the page presented one"), "bold"
    in_full = everything or only_slots
    shown = [slot for slot in trial.slots if in_full or not slot.slot.rules.internal]
    empty = [slot.slot.name for slot in shown if not slot.choices]
    folded = empty if len(empty) > EMPTY_SLOTS and not in_full else []
    for slot in shown:
        if slot.slot.name not in folded:
            yield from _slot(slot, written, in_full)
    if folded:
        yield f"  Nothing for {', '.join(folded)}. --slot SLOT says why.", "yellow"
    for listing in trial.listings:
        yield from [("", ""), (f"Things of the class {listing.slot.owner} that the page lists", "bold")]
        yield from _slot(listing, written, in_full)


def _outcome(role: str | None, cls: str | None) -> str:
    return ", ".join(filter(None, (role, cls)))


def _verdict(trial: Trial) -> str:
    verdict = trial.verdict
    if verdict.case:
        return f"Verdict: {_outcome(verdict.role, verdict.cls)} (score {verdict.score:g})"
    best = next(iter(trial.scores.items()), None)
    nearest = "no case speaks for a class" if any(case.fired for case in trial.cases) else "no case fired"
    if best and not trial.chances:
        nearest = f"{_outcome(*best[0])} has {best[1]:g} of the {CONVINCING:g} that it needs"
    elif trial.chances:
        nearest = "the model and the cases find no class likely enough"
    return f"Verdict: garbage; {nearest}"


def _origin(written: WrittenDomain, path: Path) -> str:
    """Return where an entry is written, unless it is a default."""
    default = written.defaults.get(str(path[0]), {}).get(str(path[1]))
    if default and (path[0] != "slots" or "find" in default):
        return "default"
    file, line = written.files.place(path)
    return f"{file.name}:{line}"


def _document(trial: Trial, written: WrittenDomain, everything: bool) -> Iterator[Line]:
    structure = trial.structure
    if structure.kind or structure.problems:
        yield from [("", ""), (f"Document: {structure.kind or 'refused'}", "bold")]
    found = Counter(part.name for part in structure.parts)
    for name in written.spec.documents[structure.kind].parts if structure.kind else ():
        yield f"  {name}: {found[name] or 'none'} found", "green" if found[name] else "yellow"
    yield from ((f"  {problem}", "yellow") for problem in structure.problems[: None if everything else MISSES])


def _cases(trial: Trial, written: WrittenDomain, everything: bool) -> Iterator[Line]:
    def heading(case: CaseTrial) -> str:
        gives = _outcome(case.case.gives.role, case.case.gives.class_)
        effect = f"retracts to {gives}" if case.case.retracts else f"{case.gain:+g} {gives}"
        return f"  {case.name}: {effect} ({_origin(written, ('cases', case.name))})"

    fired, idle = [c for c in trial.cases if c.fired], [c for c in trial.cases if not c.fired]
    yield from [("", ""), ("Cases that fired", "bold")] * bool(fired)
    yield from ((heading(case), "green") for case in fired)
    shown = idle if everything else [case for case in idle if case.case.weight > 0][:CASES]
    yield from [("", ""), ("Cases that did not, nearest first", "bold")] * bool(shown)
    for case in shown:
        yield heading(case), "yellow" if case.held else ""
        yield from ((f"      {failure}", "dim") for failure in case.failed)
    if shown and len(idle) > len(shown):
        yield f"  and {len(idle) - len(shown)} more; --all shows them", "dim"


def _other_documents(trial: Trial, written: WrittenDomain) -> Iterator[Line]:
    yield from [("", ""), ("Kinds of document that it is not", "bold")] * bool(trial.documents)
    for kind, failures in trial.documents.items():
        yield f"  {kind} ({_origin(written, ('documents', kind))})", ""
        yield from ((f"      {failure}", "dim") for failure in failures)


def _slot(trial: SlotTrial, written: WrittenDomain, everything: bool) -> Iterator[Line]:
    slot = trial.slot
    winners, losers = [c for c in trial.choices if c.won], [c for c in trial.choices if not c.won]
    if not winners:
        yield f"  {slot.name}: nothing" + (f", as {slot.rules.from_} has none" if slot.rules.from_ else ""), "yellow"
    for won in winners if everything else winners[:WINNERS]:
        yield f"  {slot.name}: {plain({'value': won.value} | (won.record or {}))}", "green"
        yield f"      {quoted(won.quote)}, weight {won.weight:.1f}: {won.rule}", "dim"
    if not everything and len(winners) > WINNERS:
        yield f"      and {len(winners) - WINNERS} more; --slot {slot.name} shows them", "dim"
    for lost in losers if everything else losers[:LOSERS]:
        outcome = "lost" if winners else f"lighter than {slot.rules.least:g}"
        yield f"      {outcome}: {quoted(plain(lost.value))}, weight {lost.weight:.1f}: {lost.rule}", "dim"
    # Templates that fail for one reason are one line, and missing metadata is the least news.
    misses = list({miss.reason: miss for miss in reversed(trial.misses)}.values())[::-1]
    for miss in misses if everything else sorted(misses, key=lambda miss: bool(miss.template.metadata))[:MISSES]:
        rule = miss.template.says or flow(miss.template.model_dump(by_alias=True, exclude_unset=True))
        origin = _origin(written, ("slots", f"{slot.owner}.{slot.name}", "find", miss.place))
        yield f"      {rule} ({origin}): {miss.reason}", "dim"
