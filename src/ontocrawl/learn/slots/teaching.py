"""From lessons to a slot model. A slot takes what cross-validation shows to do no harm, and else stays as it was."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ontocrawl.domain import Slot
from ontocrawl.domain.model import parsed_wrapper
from ontocrawl.learn.examples import site_of
from ontocrawl.learn.scores import Score, total
from ontocrawl.learn.slots.layer import contests_of, fit_layer, site_shares
from ontocrawl.learn.slots.regression import Contest, fit_weights
from ontocrawl.learn.slots.templates import Design, designs_of, template_of
from ontocrawl.learn.slots.trials import Lesson, Mark, Trial, folds_of, source_of
from ontocrawl.models.slot_model import LearnedSlot, SiteTemplate, SlotModel
from ontocrawl.settle.values.probability import log_odds

#: The folds in which the general layer is tried, and a template.
LAYER_FOLDS, TEMPLATE_FOLDS = 5, 3
#: Labels that only correct mistakes say little of the values that were right, unless they come from this many sites.
SITES_OF_CORRECTIONS = 3
#: How strongly the shifts of a calibration are drawn toward zero.
CALIBRATION_PENALTY = 1.0

Marks = dict[tuple[Lesson, Slot], Mark]


@dataclass(frozen=True, slots=True)
class Change:
    """A slot's score on the same labels before and after learning, each time from the other labels."""

    before: Score
    after: Score
    #: Whether anything that was learned is kept. If not, the slot stays as it was, and `after` is what was turned down.
    is_kept: bool


@dataclass(frozen=True, slots=True)
class SlotFigures:
    """How learning went for one slot. A change is None if there were too few labels to hold any out."""

    slot: str
    labels: int
    before: Score
    #: On sites that the general layer had not seen, and on further pages of the labelled sites.
    elsewhere: Change | None
    on_site: Change | None


@dataclass(frozen=True, slots=True)
class SlotTraining:
    """A slot model, and what it was learned from."""

    model: SlotModel
    labels: int
    sites: int
    figures: list[SlotFigures]


def teach(trial: Trial, lessons: Sequence[Lesson]) -> SlotTraining:
    """Learn what some lessons add to the trial's domain."""
    designs = designs_of(lessons)
    sites = {one: site_of(design.host) or str(at) for at, design in enumerate(designs) for one in design.lessons}
    teacher = _Teacher(trial, lessons)
    terms, elsewhere = teacher.general_layer(sites)
    templates, on_site = teacher.templates(designs)
    shifts = teacher.shifts(sites)
    slots = {
        slot.full_name: LearnedSlot(terms=terms.get(slot, {}), calibration=(1, shifts.get(slot, 0)))
        for slot in {**terms, **shifts}
    }
    by_slot = teacher.by_slot(teacher.before)
    figures = [
        SlotFigures(slot.full_name, len(own), _score(own.values()), elsewhere.get(slot), on_site.get(slot))
        for slot, own in by_slot.items()
    ]
    return SlotTraining(SlotModel(slots=slots, templates=templates), len(lessons), len(set(sites.values())), figures)


class _Teacher:
    def __init__(self, trial: Trial, lessons: Sequence[Lesson]) -> None:
        self._trial, self._lessons = trial, lessons
        self.before = _marks(trial, lessons)
        #: Each label's mark under all that is kept, from a model that had not seen it.
        self._held_out = dict(self.before)

    def general_layer(self, sites: Mapping[Lesson, str]) -> tuple[dict[Slot, dict[str, float]], dict[Slot, Change]]:
        """Return the weights that are kept, and each slot's change on held-out sites."""
        contests = {lesson: (sites[lesson], contests_of(self._trial, lesson)) for lesson in self._lessons}
        count, groups = len(set(sites.values())), defaultdict[object, list[Lesson]](list)
        for lesson in self._lessons:
            groups[sites[lesson] if count > 1 else lesson.page].append(lesson)
        after: Marks = {}
        for fold in folds_of(list(groups.values()), LAYER_FOLDS):
            layer = fit_layer([own for lesson, own in contests.items() if lesson not in fold])
            slots = {slot.full_name: LearnedSlot(terms=terms) for slot, terms in layer.items()}
            after |= self._tried(SlotModel(slots=slots), fold)
        # The value model gains by the layer even where few labels can't show it. Rules and rows may as well lose.
        fitted = {source for one, slot in after if (source := self._source(slot)).rules.fitted and not one.is_row}
        kept = (fitted | self._helped(after)) - self._harmed(after)
        kept -= self._only_corrected() if count < SITES_OF_CORRECTIONS else set()
        self._held_out |= {at: mark for at, mark in after.items() if self._source(at[1]) in kept}
        layer = {slot: terms for slot, terms in fit_layer(list(contests.values())).items() if terms and slot in kept}
        return layer, self._changes(after, kept) if count > 1 else {}

    def templates(self, designs: Sequence[Design]) -> tuple[tuple[SiteTemplate, ...], dict[Slot, Change]]:
        """Return the templates that are kept, and each slot's change on held-out pages or rows of their sites."""
        tried: Marks = {}
        templates, taken = [], set[Slot]()
        for design in designs:
            if not (slots := self._needing_template(design)):
                continue
            after = self._cross_validated(design, slots)
            slots -= self._harmed(after)
            if template := self._sound_template(design, slots):
                templates.append(template)
                slots = {slot for slot in slots if slot.name in parsed_wrapper(template.wrapper).fields}
                taken |= slots
                self._held_out |= {at: mark for at, mark in after.items() if self._source(at[1]) in slots}
            tried |= after
        final = {at: self._held_out[at] if self._source(at[1]) in taken else mark for at, mark in tried.items()}
        return tuple(templates), self._changes(final, taken)

    def shifts(self, sites: Mapping[Lesson, str]) -> dict[Slot, float]:
        """Return what each slot's log odds must gain for its probabilities to match the held-out marks."""
        biased, shares = self._only_corrected(), site_shares(sites.values())
        marks = ((self._source(slot), mark, shares[sites[lesson]]) for (lesson, slot), mark in self._held_out.items())
        contests = [
            (slot, Contest([log_odds(chance)], [("", slot.full_name)], [is_right], share / len(mark.outcomes)))
            for slot, mark, share in marks
            for chance, is_right in (mark.outcomes if slot not in biased else ())
        ]
        weights = fit_weights([contest for _, contest in contests], CALIBRATION_PENALTY)
        return {slot: round(weights[""] + weights[slot.full_name], 2) for slot, _ in contests}

    def by_slot(self, marks: Marks) -> dict[Slot, Marks]:
        """Group some marks by their labelled slot."""
        grouped: dict[Slot, Marks] = defaultdict(dict)
        for at, mark in marks.items():
            grouped[at[1]][at] = mark
        return grouped

    def _cross_validated(self, design: Design, slots: Collection[Slot]) -> Marks:
        """Return the marks of each lesson under a template of the others, for the slots that those have labels of."""
        after: Marks = {}
        for fold in folds_of([[lesson] for lesson in design.lessons], TEMPLATE_FOLDS):
            others = [one for one in design.lessons if one not in fold]
            template, labelled = template_of(self._trial, design, others, slots), {s for o in others for s in o.answers}
            marks = self._tried(SlotModel(templates=(template,) if template else ()), fold)
            after |= {at: mark for at, mark in marks.items() if at[1] in labelled}
        return after

    def _sound_template(self, design: Design, slots: Collection[Slot]) -> SiteTemplate | None:
        """Return the template for those of some slots that it makes no worse on its own lessons."""
        if not (template := slots and template_of(self._trial, design, design.lessons, slots)):
            return None
        sound = set(slots) - self._harmed(self._tried(SlotModel(templates=(template,)), design.lessons))
        return template if len(sound) == len(slots) else self._sound_template(design, sound)

    def _tried(self, model: SlotModel, lessons: Sequence[Lesson]) -> Marks:
        return _marks(Trial(self._trial.domain.with_slot_model(model)), lessons)

    def _source(self, slot: Slot) -> Slot:
        return source_of(self._trial.domain, slot)

    def _harmed(self, after: Marks) -> set[Slot]:
        """Return the taught slots that some marks show to leave a labelled slot worse than before."""
        changes = self._changes(after, ())
        return {self._source(slot) for slot, one in changes.items() if _quality(one.after) < _quality(one.before)}

    def _helped(self, after: Marks) -> set[Slot]:
        """Return the taught slots that some marks show to leave a labelled slot better than before."""
        changes = self._changes(after, ())
        return {self._source(slot) for slot, one in changes.items() if _quality(one.after) > _quality(one.before)}

    def _needing_template(self, design: Design) -> set[Slot]:
        """Return the slots that a design's template should have.

        One page, or a few rows, can't show that a template does as well as what is right already. So they teach only
        the slots that were wrong, and the values that each row has, by which records are found.
        """
        marks = [(slot, self.before[lesson, slot]) for lesson in design.lessons for slot in lesson.answers]
        slots = {slot for slot, mark in marks if mark.score.mistakes or (design.lessons[1:] and not design.is_listing)}
        if slots and design.is_listing:
            slots |= {slot for slot, _ in marks if all(lesson.answers.get(slot) for lesson in design.lessons)}
        return set(map(self._source, slots))

    def _only_corrected(self) -> set[Slot]:
        """Return the slots whose lessons have nothing but mistakes, as if a user had left out all that was right."""
        confirming = {lesson for (lesson, _), mark in self.before.items() if not mark.score.mistakes}
        confirmed = {self._source(slot) for lesson in confirming for slot in lesson.answers}
        return {self._source(slot) for _, slot in self.before} - confirmed

    def _changes(self, after: Marks, kept: Collection[Slot]) -> dict[Slot, Change]:
        return {
            slot: Change(_score(self.before[at] for at in own), _score(own.values()), self._source(slot) in kept)
            for slot, own in self.by_slot(after).items()
        }


def _marks(trial: Trial, lessons: Iterable[Lesson]) -> Marks:
    return {(lesson, slot): mark for lesson in lessons for slot, mark in trial.marks(lesson).items()}


def _score(marks: Iterable[Mark]) -> Score:
    return total(mark.score for mark in marks)


def _quality(score: Score) -> tuple[float, int]:
    """Return what scores are compared by. Without a right value, fewer mistakes are better."""
    return (1.0 if score.f1 is None else score.f1), -score.mistakes
