"""What `eval --labels` prints."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from ontocrawl.authoring.scores import Mark, mean_f1, scores_of
from ontocrawl.authoring.wording import quoted
from ontocrawl.cli.output.terminal import console, safe, table
from ontocrawl.errors import counted
from ontocrawl.learn.scores import Score

#: The values that a mistake names, of those missed and of those found.
NAMED = 5

Marks = Sequence[Mark]


def print_scores(marks: Marks, earlier: Marks | None, labels: Path, as_json: bool) -> None:
    """Print the scores and the mistakes. `earlier` are the same cells as another version of the domain filled them."""
    lists = {"mistakes": [mark for mark in marks if mark.is_mistake]}
    if earlier is not None:
        pairs = list(zip(marks, earlier, strict=True))
        lists["fixed"] = [old for new, old in pairs if _faults(new) < _faults(old)]
        lists["broken"] = [new for new, old in pairs if _faults(new) > _faults(old)]
    pages = len({mark.answer.url for mark in marks})
    if as_json:
        report = {"pages": pages, **_figures(marks)} | ({} if earlier is None else {"against": _figures(earlier)})
        print(json.dumps(report | {name: list(map(_mistake, listed)) for name, listed in lists.items()}))
        return
    out = console()
    titles = {"mistakes": "Mistakes", "fixed": "Fixed; the earlier version had", "broken": "Broken"}
    for name, listed in lists.items():
        if listed:
            out.print(safe(titles[name], "bold"))
            for line in _lines(listed, labels):
                out.print(safe(line), soft_wrap=True)
            out.print()
    header = ("slot", "right", "missed", "extra", "precision", "recall", "F1")
    out.print(table(header if earlier is None else (*header, "F1 before", "change"), _rows(marks, earlier)))
    counts = [
        counted(len(listed), "mistake") if n == "mistakes" else f"{len(listed)} {n}" for n, listed in lists.items()
    ]
    out.print(f"\n{counted(pages, 'page')}: {', '.join(counts)}.")


def _faults(mark: Mark) -> int:
    return len(mark.missed) + len(mark.extra)


def _figures(marks: Marks) -> dict[str, Any]:
    names, scores = ("right", "missed", "extra", "precision", "recall", "f1"), scores_of(marks)
    slots = {slot: {name: getattr(score, name) for name in names} for slot, score in scores.items()}
    return {"mean_f1": mean_f1(scores), "slots": slots}


def _mistake(mark: Mark) -> dict[str, Any]:
    where = {"line": mark.answer.line, "page": mark.answer.page, "slot": mark.slot}
    return where | {"missed": mark.missed, "extra": mark.extra}


def _rows(marks: Marks, earlier: Marks | None) -> Iterator[list[object]]:
    scores, before = scores_of(marks), scores_of(earlier or ())
    for slot, s in scores.items():
        row: list[object] = [slot, s.right, s.missed, s.extra, *map(_rate, (s.precision, s.recall, s.f1))]
        yield row if earlier is None else [*row, *_compared(s.f1, before.get(slot, Score()).f1)]
    mean: list[object] = ["mean", "", "", "", "", "", _rate(mean_f1(scores))]
    yield mean if earlier is None else [*mean, *_compared(mean_f1(scores), mean_f1(before))]


def _compared(now: float | None, before: float | None) -> tuple[str, str]:
    return _rate(before), "" if now is None or before is None or now == before else f"{now - before:+.2f}"


def _rate(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.2f}"


def _lines(mistakes: Marks, labels: Path) -> Iterator[str]:
    for answer, grouped in groupby(mistakes, lambda mark: mark.answer):
        marks = list(grouped)
        yield f"  {answer.page} ({labels.name}:{answer.line})"
        if not marks[0].recognised:
            yield "      no thing was found on the page; `ontocrawl domain try` shows why"
            continue
        for mark in marks:
            if mark.right:
                sides = (("missed", mark.missed), ("extra", mark.extra))
                yield f"      {mark.slot}: " + "; ".join(f"{word} {_named(values)}" for word, values in sides if values)
            else:
                yield f"      {mark.slot}: expected {_named(mark.missed)}, found {_named(mark.extra)}"


def _named(values: Sequence[str]) -> str:
    more = f" and {len(values) - NAMED} more" if len(values) > NAMED else ""
    return ", ".join(map(quoted, values[:NAMED])) + more or "nothing"
