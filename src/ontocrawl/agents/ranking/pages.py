"""Weighs whether a page presents a thing of a class that has no written cases, with a second fitted model."""

from itertools import islice
from math import log1p

import numpy as np

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.ranking.cues import fits_of, names_the_thing, texts_of
from ontocrawl.agents.ranking.ranker import LEAST_WEIGHT
from ontocrawl.agents.ranking.survey import survey_of
from ontocrawl.agents.site import url_words
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.models.trees import Floats, Trees, shipped_trees
from ontocrawl.page import OWN_REGIONS
from ontocrawl.page.markup import markup_of
from ontocrawl.text.folding import key
from ontocrawl.urls import path_of

#: The slots whose values are looked at, and the weight from which one is sure.
MOST_SLOTS, SURE = 12, 3.5
#: A line of this many characters is running text.
PROSE = 200

#: The features, by what the explanation calls them.
_SIGNS = {
    "its structured data": ("type_named", "type_related", "has_other_type"),
    "the class's words": ("title_named", "title_related", "elements_named", "lines_named", "lines_related"),
    "the values that it has": ("name_weight", "share_filled", "share_sure", "filled", "mean_weight", "least_weight"),
    "the slots' words": ("share_labelled", "labelled"),
    "its shape": ("slots", "name_in_url", "name_words", "share_of_prose", "share_linked", "dated_lines", "is_front"),
}
PAGE_FEATURES = tuple(name for names in _SIGNS.values() for name in names)


def page_model() -> Trees:
    return shipped_trees(__package__, "pages.npz", PAGE_FEATURES)


def fitted_gain(context: PageContext, extractor: Extractor, cls: str) -> tuple[float, str]:
    """Return what the model adds to the score of the cases for a class, if anything, and what counted most."""
    row = page_features(context, extractor, cls)[None]
    gains = iter(page_model().contributions(row)[0].tolist())
    signs = {words: sum(islice(gains, len(names))) for words, names in _SIGNS.items()}
    telling = sorted(signs, key=lambda words: -abs(signs[words]))[:3]
    return max(float(page_model().scores(row)[0]), 0.0), ", ".join(f"{words} {signs[words]:+.1f}" for words in telling)


def page_features(context: PageContext, extractor: Extractor, cls: str) -> Floats:
    """Return the numbers that `PAGE_FEATURES` names."""
    slots = [slot for slot in context.domain.slots(cls).values() if slot.rules.find][:MOST_SLOTS]
    best = {slot: max(extractor.claims(slot), key=lambda claim: claim.weight, default=None) for slot in slots}
    name = next((best[slot] for slot in slots if names_the_thing(context, slot)), None)
    others = [slot for slot in slots if not names_the_thing(context, slot)]
    weights = np.array([claim.weight if (claim := best[slot]) else -2.0 for slot in others] or [0.0]).clip(-2, 8)
    filled = weights >= LEAST_WEIGHT
    values = [name.weight if name else -2, filled.mean(), (weights >= SURE).mean(), filled.sum(), weights.mean()]
    lines = survey_of(context).line_cues[:, 0]
    fits = (fits_of(context, cls).of(slot)[lines, Measure.NAMED] for slot in others)
    labelled = np.array([(fit > 0.6).any() for fit in fits] or [False])
    words = key(str(name.value)).split() if name else []
    in_url = sum(word in key(context.page.url) for word in words) / max(len(words), 1)
    of_words = [*_class_words(context, cls), *values, weights.min(), labelled.mean(), labelled.sum()]
    return np.array([*of_words, len(others), in_url, len(words), *_shape(context)], np.float32)


def _class_words(context: PageContext, cls: str) -> list[float]:
    survey, page, main = survey_of(context), context.page, markup_of(context.page).main
    types = "\n".join(map(url_words, main.types)) if main else ""
    texts = [types, f"{page.title}\n" + url_words(path_of(page.url)).replace("/", "\n")]
    numbers, cues = [texts_of(context)[text] for text in texts], survey.line_cues
    fits = fits_of(context, cls).of(None)
    of_type, of_title = fits[numbers][:, [Measure.NAMED, Measure.RELATED]].tolist()
    is_other = bool(main and markup_of(page).describes_a_thing and not of_type[0])
    lines, elements = fits[cues[:, 0]], fits[cues[:, 2], Measure.NAMED] > 0
    related = np.sort(lines[:, Measure.RELATED])[-10:].sum() / 10
    return [*of_type, is_other, *of_title, log1p(elements.sum()), log1p((lines[:, Measure.NAMED] > 0).sum()), related]


def _shape(context: PageContext) -> list[float]:
    lines = [line for line in survey_of(context).lines if line.region in OWN_REGIONS]
    length = max(sum(len(line.text) for line in lines), 1)
    prose = sum(len(line.text) for line in lines if len(line.text) >= PROSE)
    linked = sum(link.end - link.start for line in lines for link in context.scan.links_in(line.start, line.end))
    dated = sum(bool(context.values("date", line)) for line in lines if len(line.text) < PROSE)
    return [prose / length, linked / length, log1p(dated), context.is_front]
