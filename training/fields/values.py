"""Fits the models that weigh a slot's lines and proposals, and scores them on contests."""

from collections import Counter, defaultdict
from statistics import fmean

import numpy as np
from boosting import boosted

from ontocrawl.agents.ranking import ranker
from ontocrawl.agents.ranking.features import FEATURES
from ontocrawl.agents.ranking.lines import LINE_FEATURES

ROUNDS = 250
#: The model of lines is small, since it must cost far less than it saves.
LINE_SETTINGS = {"rounds": 40, "hard": 6, "learning_rate": 0.3, "max_depth": 5, "feature_fraction": 0.5}
#: What the made-up slots of a family count together, and the invented pages, beside a family's labelled slots.
MADE_UP, INVENTED = 0.4, 0.8
#: Of a contest's wrong proposals, the most promising few are fitted on, and as many more by chance.
HARD_RIVALS = 14
#: A field with fewer labels is not scored.
LEAST_LABELS = 5

#: What makes a wrong proposal or line promising.
_PROMISE = {"promise": 1, "field_promise": 1, "template_weight": 0.2}
_RISING = ("_named", "_hinted", "_related", "promise", "template_weight", "recognised", "in_main_item")
_FALLING = (
    "_rivalled",
    "_behind",
    "promise_rank",
    "struck",
    "in_navigation",
    "part_aside",
    "part_comment",
    "in_side_item",
)


def family_of(name: str) -> str:
    """The sets that are left out together: SWDE's eight are one, and so are the two of articles."""
    return {"news": "articles"}.get(name, name.partition("-")[0])


def family(contest) -> str:
    return family_of(contest.set)


def _direction(name: str) -> int:
    if name.startswith(("value_", "best_")):
        return 0
    return 1 if name.endswith(_RISING) else -1 if name.endswith(_FALLING) else 0


def _weights(contests) -> list[float]:
    """Each family counts alike, and within it each field nearly so."""
    fields = Counter((c.set, c.kind == "made up", c.kind != "made up" and c.slot) for c in contests)
    raw = [fields[c.set, c.kind == "made up", c.kind != "made up" and c.slot] ** -0.5 for c in contests]
    totals = Counter()
    for contest, weight in zip(contests, raw, strict=True):
        totals[family(contest), contest.kind == "made up"] += weight
    shares = [
        weight
        / totals[family(c), c.kind == "made up"]
        * (INVENTED if c.set == "invented" else MADE_UP if c.kind == "made up" else 1)
        for c, weight in zip(contests, raw, strict=True)
    ]
    return [share * len(shares) / sum(shares) for share in shares]


def _is_overruled(contest) -> bool:
    """Whether the written adjustments speak against every right value. The model must not learn to undo them."""
    right = contest.offsets[contest.matches >= 0]
    return bool(len(right)) and right.max() < 0


def _sample(contest, promise, hard, chance) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows to fit on, and how many rows each stands for."""
    wrong = np.flatnonzero(contest.matches < 0)
    wrong, hard = wrong[np.argsort(-contest.rows[wrong] @ promise, kind="stable")], hard * (1 + 2 * contest.many)
    sure, rest = np.concatenate([np.flatnonzero(contest.matches >= 0), wrong[:hard]]), wrong[hard:]
    drawn = chance.choice(rest, min(hard, len(rest)), replace=False)
    return np.concatenate([sure, drawn]), np.concatenate(
        [np.ones(len(sure)), np.full(len(drawn), len(rest) / max(len(drawn), 1))]
    )


def fit(contests, features=FEATURES, rounds=ROUNDS, hard=HARD_RIVALS, **settings):
    """A slot of one value is fitted as a choice among its proposals and none; an entry of a list as right or wrong."""
    contests, chance = [c for c in contests if len(c.rows) and not _is_overruled(c)], np.random.default_rng(1)
    promise = [_PROMISE.get(name, 0) for name in features]
    picked, counts = zip(*(_sample(contest, promise, hard, chance) for contest in contests), strict=True)
    rows, offsets, right = (
        np.concatenate([column(c)[at] for c, at in zip(contests, picked, strict=True)])
        for column in (lambda c: c.rows, lambda c: c.offsets, lambda c: c.matches >= 0)
    )
    owner, counts = np.repeat(np.arange(len(contests)), list(map(len, picked))), np.concatenate(counts)
    many = np.array([c.many for c in contests])[owner]
    weight = np.array(
        [w / max(len(c.labels), 1) ** (0.7 * c.many) for c, w in zip(contests, _weights(contests), strict=True)]
    )[owner]

    def objective(scores):
        odds = np.exp(np.clip(scores + offsets / ranker.PER_ODDS, -30, 30))
        chances = np.where(many, odds / (1 + odds), counts * odds / (1 + np.bincount(owner, counts * odds))[owner])
        wanted = np.where(many, right, right * odds / np.maximum(np.bincount(owner, right * odds), 1e-30)[owner])
        scale = weight * np.where(many, counts, 1)
        return scale * (chances - wanted), scale * np.maximum(chances * (1 - chances), 1e-4)

    return boosted(rows, features, objective, rounds, list(map(_direction, features)), **settings)


def fit_lines(contests):
    """Fit the choice among a slot's promising lines, in the same way."""
    return fit([contest.lines for contest in contests if contest.lines], LINE_FEATURES, **LINE_SETTINGS)


def chosen(model, contest) -> list[int]:
    """Return the proposals that the product would give for a page by itself."""
    if not len(contest.rows):
        return []
    scores = model.scores(contest.rows)
    weights = (
        ranker.entry_weights(scores, contest.groups, contest.rows) if contest.many else ranker.value_weights(scores)
    )
    weights = ranker.decided(weights + contest.offsets, contest.rows, contest.offsets, contest.many)
    ranked = [at for at in np.argsort(-weights, kind="stable").tolist() if weights[at] >= ranker.LEAST_WEIGHT]
    ranked = ranker.distinct_entries(ranked, contest.extents) if contest.many else ranked
    return [at for at in ranked if contest.values[at] is not None][: None if contest.many else 1]


def field_figures(contests, picks) -> dict[tuple[str, str, str], float]:
    """Return the F1 by kind, set and field, as the corpus's scorer works it out."""
    tallies, labelled = defaultdict(lambda: defaultdict(lambda: [0, 0])), Counter()
    for contest, picked in zip(contests, picks, strict=True):
        name = contest.kind, contest.set, contest.slot
        wanted, right = (
            len(contest.labels) if contest.many else bool(contest.labels),
            set(contest.matches[picked]) - {-1},
        )
        labelled[name] += bool(contest.labels)
        if wanted or picked:
            tally = tallies[name][contest.url if contest.many else ""]
            tally[0] += 2 * len(right)
            tally[1] += wanted + len(picked)
    scored = {name: groups for name, groups in tallies.items() if labelled[name] >= LEAST_LABELS}
    return {name: fmean(right / total for right, total in groups.values()) for name, groups in scored.items()}


def best_possible(contest) -> list[int]:
    """Return right proposals: what a perfect model would choose."""
    return list({match: at for at, match in enumerate(contest.matches.tolist()) if match >= 0}.values())[
        : None if contest.many else 1
    ]


def summary(figures, kind) -> str:
    sets, groups = defaultdict(list), defaultdict(list)
    for (own_kind, name, _), figure in figures.items():
        sets[name] += [figure] * (own_kind == kind)
    for name, own in sets.items():
        groups[name.partition("-")[0]] += [fmean(own)] if own else []
    means = {name: fmean(own) for name, own in groups.items() if own}
    return f"{fmean(means.values()):.3f}  " + "  ".join(f"{name} {mean:.3f}" for name, mean in sorted(means.items()))


def left_out_summary(contests) -> str:
    """Return the figures of a perfect choice among the proposals, and of models that never saw the family scored."""
    labelled = [contest for contest in contests if contest.kind != "made up" and not contest.is_thorough]
    models = {name: fit([c for c in contests if family(c) != name]) for name in set(map(family, labelled))}
    runs = {
        "proposed": field_figures(labelled, list(map(best_possible, labelled))),
        "left out": field_figures(labelled, [chosen(models[family(c)], c) for c in labelled]),
    }
    return "\n".join(
        f"{run}, {kind}: {summary(own, kind)}" for run, own in runs.items() for kind in ("described", "plain")
    )
