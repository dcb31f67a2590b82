"""The stored form of a reading. It imports no database code, since every reading process needs it."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import msgspec
import zstandard

from ontocrawl.agents.links.messages import Message, hint_message
from ontocrawl.agents.reasons import Reasons
from ontocrawl.agents.results import Claim, Evidence, Hub, ListedThing, ModelScores, Reading, Role, Support, Verdict
from ontocrawl.store.packing import Packing

#: The hot hints of one page that are kept as messages.
MOST_MESSAGES = 200

_PACKING = Packing[tuple[Any, ...]](tuple[Any, ...])


@dataclass(frozen=True, slots=True)
class PackedReading:
    """A reading without its hints, which the link graph holds, and the hot ones as messages."""

    packed: bytes
    messages: tuple[Message, ...]


def pack(reading: Reading) -> PackedReading:
    """Return a reading as it is stored. A change of this shape needs a migration."""
    verdicts = [(v.role, v.cls, v.case, v.score, v.reasons) for v in (reading.verdict, *reading.rivals)]
    claims = [_packed_claim(claim) for claim in reading.claims]
    hub = reading.hub and (
        reading.hub.addresses,
        reading.hub.headings,
        [list(map(hex, masks)) for masks in reading.hub.builders],
    )
    scores = reading.model_scores and (reading.model_scores.odds, reading.model_scores.lists)
    fields = verdicts, reading.title, claims, reading.front, hex(reading.fingerprint), reading.next_url, hub, scores
    rows = [(list(map(_packed_claim, row.claims)), row.link) for row in reading.rows]
    data = _PACKING.pack(
        (*fields, reading.translations, reading.limits, rows, list(map(_packed_claim, reading.also_rans)))
    )
    hot = (hint for hint in reading.hints if hint.source in ("list", "recommendation"))
    sent = tuple(hint_message(hint, reading.agent or "") for hint in islice(hot, MOST_MESSAGES))
    return PackedReading(zstandard.compress(data, 1), sent)


def unpack(packed: bytes) -> Reading:
    """Return a stored reading. It has no hints and no agent."""
    fields = _PACKING.unpack(zstandard.decompress(packed))
    stored, title, claims, front, fingerprint, next_url, hub, scores, *later = fields
    translations, limits, rows, also_rans = later or ((), (), (), ())  # format 0001 has none of them
    verdict, *rivals = (
        Verdict(Role(role), cls, case, score, unpack_reasons(why)) for role, cls, case, score, why in stored
    )
    return Reading(
        verdict,
        title,
        tuple(map(_claim, claims)),
        (),
        tuple(rivals),
        front,
        int(fingerprint, 16),
        next_url,
        None,
        hub and Hub(hub[0], hub[1], tuple(tuple(int(mask, 16) for mask in masks) for masks in hub[2])),
        scores and ModelScores(*scores),
        tuple(translations),
        tuple(limits),
        tuple(ListedThing(tuple(map(_claim, own)), link) for own, link in rows),
        tuple(map(_claim, also_rans)),
    )


def _packed_claim(c: Claim) -> tuple[Any, ...]:
    e, support = c.evidence, c.support and (c.support.gain, c.support.reason)
    evidence = e.quote, e.start, e.end, e.field
    return c.cls, c.slot, c.value, c.reasons, c.weight, evidence, c.record, c.format, support, c.in_text, c.in_markup


def _claim(stored: list[Any]) -> Claim:
    cls, slot, value, why, weight, evidence, record, form, support, *counts = stored  # format 0001 has no counts
    support = support and Support(*support)
    return Claim(cls, slot, value, unpack_reasons(why), weight, Evidence(*evidence), record, form, support, *counts)


def unpack_reasons(stored: list[Any]) -> Reasons:
    return msgspec.convert(stored, Reasons)
