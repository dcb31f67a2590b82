"""The stored form of a reading. It imports no database code, since every reading process needs it."""

from dataclasses import dataclass
from itertools import islice, starmap
from typing import Any

import msgspec
import zstandard

from ontocrawl.agents.links.messages import Message, hint_message
from ontocrawl.agents.reasons import Reasons
from ontocrawl.agents.results import Claim, Hub, ListedThing, ModelScores, Reading, Role, Verdict
from ontocrawl.store.packing import Packing

#: The hot hints of one page that are kept as messages.
MOST_MESSAGES = 200


class _Verdicts(msgspec.Struct, array_like=True, gc=False):
    verdicts: list[tuple[Role, str | None, str | None, float, Reasons]]


class _Stored(_Verdicts):
    """A reading as it is stored. Long numbers are in hex. A change of this shape needs a migration."""

    title: str
    claims: tuple[Claim, ...]
    front: bool
    fingerprint: str
    next_url: str | None
    hub: tuple[tuple[str, ...], tuple[str, ...], list[list[str]]] | None
    scores: tuple[tuple[float, ...], dict[str, list[str]]] | None
    # Format 0001 has none of the rest.
    translations: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    rows: tuple[tuple[tuple[Claim, ...], str | None], ...] = ()
    also_rans: tuple[Claim, ...] = ()
    text: str = ""


_PACKING, _VERDICTS = Packing[_Stored](_Stored), Packing[_Verdicts](_Verdicts)


@dataclass(frozen=True, slots=True)
class PackedReading:
    """A reading without its hints, which the link graph holds, and the hot ones as messages."""

    packed: bytes
    messages: tuple[Message, ...]


def pack(reading: Reading) -> PackedReading:
    """Return a reading as it is stored."""
    hub, scores = reading.hub, reading.model_scores
    stored = _Stored(
        [(v.role, v.cls, v.case, v.score, v.reasons) for v in (reading.verdict, *reading.rivals)],
        reading.title,
        reading.claims,
        reading.front,
        hex(reading.fingerprint),
        reading.next_url,
        (hub.addresses, hub.headings, [list(map(hex, masks)) for masks in hub.builders]) if hub else None,
        (scores.odds, scores.lists) if scores else None,
        reading.translations,
        reading.limits,
        tuple((row.claims, row.link) for row in reading.rows),
        reading.also_rans,
        reading.text,
    )
    hot = (hint for hint in reading.hints if hint.source in ("list", "recommendation"))
    sent = tuple(hint_message(hint, reading.agent or "") for hint in islice(hot, MOST_MESSAGES))
    return PackedReading(zstandard.compress(_PACKING.pack(stored), 1), sent)


def unpack(packed: bytes) -> Reading:
    """Return a stored reading. It has no hints and no agent."""
    stored = _PACKING.unpack(zstandard.decompress(packed))
    (verdict, *rivals), hub = starmap(Verdict, stored.verdicts), stored.hub
    return Reading(
        verdict=verdict,
        title=stored.title,
        claims=stored.claims,
        rivals=tuple(rivals),
        front=stored.front,
        fingerprint=int(stored.fingerprint, 16),
        next_url=stored.next_url,
        hub=Hub(*hub[:2], tuple(tuple(int(mask, 16) for mask in masks) for masks in hub[2])) if hub else None,
        model_scores=ModelScores(*stored.scores) if stored.scores else None,
        translations=stored.translations,
        limits=stored.limits,
        rows=tuple(starmap(ListedThing, stored.rows)),
        also_rans=stored.also_rans,
        text=stored.text,
    )


def unpack_verdict(packed: bytes) -> Verdict:
    """Return the verdict that a stored reading gives its page, at a fraction of the cost of unpacking it."""
    return Verdict(*_VERDICTS.unpack(zstandard.decompress(packed)).verdicts[0])


def unpack_reasons(stored: list[Any]) -> Reasons:
    return msgspec.convert(stored, Reasons)
