"""Lines that are set alike hold the same kind of thing: an unfamiliar name counts among names, and a stray does not."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from ontocrawl.agents.context import Candidate
from ontocrawl.agents.results import Support
from ontocrawl.models.scoped import fit_formats

#: A recogniser's confidence gives even odds at EVEN, and its log odds rise by STEEPNESS from 0 to 1.
EVEN, STEEPNESS = 0.55, 7.0
#: The confidence of a line in which nothing was found, and the least of a value that stands.
NOTHING, STANDING = 0.2, 0.75
#: The weight between a value that stands and one that doesn't.
DECISIVE = 3.0


def scoped(lines: Sequence[tuple[Hashable, Sequence[Candidate]]]) -> Iterator[Candidate]:
    """Each line is its format and its candidates. Gives those that stand by themselves, or with their format's help."""
    evidence = [(_odds(candidates[0].found.confidence if candidates else NOTHING), form) for form, candidates in lines]
    for (_, candidates), fit in zip(lines, fit_formats(evidence), strict=True):
        for candidate in candidates:
            odds = _odds(candidate.found.confidence)
            alone, in_scope = odds >= 0, odds + fit.gain >= 0
            if not (alone or in_scope):
                continue
            reason = f"{fit.right} of {fit.others} other lines that are set like it are such entries"
            support = Support(DECISIVE * (in_scope - alone), reason) if alone != in_scope else None
            found = replace(candidate.found, confidence=max(candidate.found.confidence, STANDING))
            yield replace(candidate, found=found, doubt=DECISIVE * (not alone), support=support)


def _odds(confidence: float) -> float:
    return STEEPNESS * (confidence - EVEN)
