"""What the shards of a host tell each other about their pages. It does no I/O, so it can run in any process.

Outlines, links and rows are announced from a shard's own pages alone. Contributions follow from settling it, and go
only to the shards above. So no note depends on itself, and the order of settling makes no difference.
"""

import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ontocrawl.agents.results import CLASS_SLOT, CONVINCING, Claim, Evidence, Hub, ModelScores, Reading, Role, Verdict
from ontocrawl.agents.slot_selection import far_relations
from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.of_rows import keyed_rows
from ontocrawl.settle.shards.positions import position_at, position_of
from ontocrawl.settle.site.entry_pages import linked_entries
from ontocrawl.settle.site.grouping import Context, Site
from ontocrawl.settle.site.list_owners import FEWEST_ENTRIES, entries_on
from ontocrawl.settle.site.relations import DOUBTFUL
from ontocrawl.settle.site.whole import Contribution, Whole, digest
from ontocrawl.store.access.notes import NoteKind, StoredNote
from ontocrawl.store.packed_readings import pack, unpack
from ontocrawl.store.structs import ReadPage

#: A page hears of this many lists in other shards that link to it, and a folder has at most as many outlines.
MOST_SENDERS = 4
#: A whole takes this many pages of other shards, those with claims first. The others are only its parts.
MOST_CONTRIBUTIONS = 2000
#: A note rounds a verdict's score down to one of those that rules ask for, and a model's log odds to for or against.
SCORE_STEPS, CLEAR_ODDS = (0.0, DOUBTFUL, CONVINCING, 2 * CONVINCING), 4.0


class _Note(msgspec.Struct, array_like=True, frozen=True):
    """A page, cut down to what another shard needs of it."""

    url_id: int
    url: str
    gone: bool
    #: 0 unless the reading has claims.
    version_id: int
    reading: bytes
    #: Of a link: its target's address, its text, and the heading over it unless it is in a menu.
    link: tuple[str, str, str | None] | None = None
    #: Of a contribution: the whole's key, the page's standing there, and whether it is a part.
    tie: tuple[str, float | None, bool] | None = None

    def page(self) -> ReadPage:
        return ReadPage(self.url_id, self.version_id, self.url, unpack(self.reading), gone=self.gone)


_DECODER = msgspec.msgpack.Decoder(_Note)


class Inbox(NamedTuple):
    """The packed notes that other shards have sent to one."""

    outlines: list[bytes]
    links: list[bytes]
    contributions: list[bytes]
    #: The keys of its rows' mentions that another shard makes, since it has the same rows on an earlier page.
    taken_rows: set[str]

    def context(self) -> Context:
        """Return the pages that the notes stand for."""
        outlines = {note.url_id: note for note in map(_DECODER.decode, self.outlines)}
        links: dict[int, list[_Note]] = defaultdict(list, {url_id: [] for url_id in outlines})
        for note in map(_DECODER.decode, self.links):
            links[note.url_id].append(note)
        pages = [_with_links(outlines.get(url_id) or own[0], own) for url_id, own in links.items()]
        parts = sorted(map(_DECODER.decode, self.contributions), key=lambda note: note.url)
        return Context(
            sorted(pages, key=lambda page: page.url),
            links.keys() - outlines.keys(),
            [Contribution(note.page(), *note.tie) for note in parts if note.tie],
        )


def _with_links(first: _Note, notes: Sequence[_Note]) -> ReadPage:
    """Return a page with the links, and the entries, of its notes."""
    page, links = first.page(), [note.link for note in notes if note.link]
    entries = (claim for note in notes if note.version_id for claim in unpack(note.reading).claims)
    claims = (*page.reading.claims, *(claim for claim in entries if claim not in page.reading.claims))
    headings = {target: heading for target, _, heading in links if heading is not None}
    hub = Hub(tuple(headings), tuple(headings.values()), ()) if headings else None
    anchors = {target: text for target, text, _ in links}
    return dataclasses.replace(
        page,
        version_id=max(note.version_id for note in (first, *notes)),
        reading=dataclasses.replace(page.reading, claims=claims, hub=hub),
        links=frozenset(anchors),
        anchors=anchors,
    )


def outlines_of(site: Site, indexes: Iterable[ReadPage], host: str) -> dict[ReadPage, list[StoredNote]]:
    """Return the outlines of some folders' index pages, and of the pages that head their wholes."""
    found = defaultdict(list)
    for index in indexes:
        whole, folder = site.whole_of.get(index), position_of(index.url, host)
        for page in dict.fromkeys([whole.head if whole else index, index]):
            if page in site.options and (outline := _outline(page, site.options[page], site.domain)):
                found[page].append(_stored(NoteKind.OUTLINE, folder, page.url, *_note_of(page, outline)))
    return found


def _outline(page: ReadPage, options: Sequence[Verdict], domain: Domain) -> Reading | None:
    """Return what decides which pages belong to a page's thing, or None if it has no thing that can have parts.

    It is coarse, so that few changes to an index page concern the shards below it.
    """
    classes = [v.cls for v in options if v.role is Role.CONTENT and v.cls and v.score >= CONVINCING]
    classes = [cls for cls in classes if not domain.inherited(cls, "single_page", False)]
    implying = (slot for slot in far_relations(domain) if slot.rules.implied)
    entries = [claim for slot in implying for claim in entries_on(slot, page)[:FEWEST_ENTRIES]]
    if not (options and (classes or entries)):
        return None
    best, *others = map(_coarse, options)
    rivals = tuple(v for v in others if v.role is Role.LIST or (v.role is Role.CONTENT and v.score >= DOUBTFUL))
    kept = (*_best_claims(page, classes, domain), *entries)
    claims = tuple(replace(c, weight=float(math.ceil(c.weight)), format=0, in_text=0, in_markup=0) for c in kept)
    return Reading(best, page.reading.title, claims, (), rivals, page.reading.front, model_scores=_coarse_odds(page))


def _best_claims(page: ReadPage, classes: Sequence[str], domain: Domain) -> list[Claim]:
    """Return a page's heaviest claim that can win, for some classes' subclass and each of their slots of one value."""
    single = (slot for cls in classes for slot in domain.slots(cls).values() if not slot.rules.many)
    least = {(slot.owner, slot.name): slot.rules.least for slot in single} | {(cls, CLASS_SLOT): 0.0 for cls in classes}
    standing = (claim for claim in page.reading.claims if claim.weight >= least.get((claim.cls, claim.slot), math.inf))
    best = {(claim.cls, claim.slot): claim for claim in sorted(standing, key=lambda claim: claim.weight)}
    return [best[slot] for slot in sorted(best)]


def link_notes(
    pages: Iterable[ReadPage], outlined: Container[ReadPage], own: Container[str], host: str, domain: Domain
) -> Iterator[StoredNote]:
    """Yield a note for each link of some pages that leads to none of the `own` positions."""
    found: dict[str, list[tuple[str, _Note, str]]] = defaultdict(list)
    for page in pages:
        verdict, hub = page.reading.verdict, page.reading.hub
        listing = Reading(_coarse(verdict) if verdict.role is Role.LIST else Verdict(), model_scores=_coarse_odds(page))
        plain, entries = _note_of(page, listing), linked_entries(page, domain)
        written = zip(hub.addresses, hub.headings, strict=True) if hub else ()
        headings = {page.redirects.get(target, target): heading for target, heading in written}
        for target, text in page.anchors.items():
            claims = tuple(entries.get(target, ()))
            note, gist = _note_of(page, dataclasses.replace(listing, claims=claims)) if claims else plain
            link = target, text, headings.get(target)
            rank = f"{page not in outlined:d}{not claims:d}{target not in headings:d}{page.url} {digest(target)}"
            found[target].append((rank, replace(note, link=link), digest(gist, ascii(link))))
    for target, notes in found.items():
        if (position := position_at(target, host)) not in own:
            first = sorted(notes, key=lambda note: note[0])[:MOST_SENDERS]
            yield from (_stored(NoteKind.LINK, position, *note) for note in first)


def row_notes(pages: Iterable[ReadPage], host: str, domain: Domain) -> Collection[StoredNote]:
    """Return a note for each thing in the rows of some listings, from the first page that has it."""
    found: dict[str, StoredNote] = {}
    for page in sorted(pages, key=lambda page: (page.gone, page.url)):
        for key, *_ in keyed_rows(page, host, domain):
            found.setdefault(key, StoredNote(NoteKind.ROW.value, key, f"{page.gone:d}{page.url}", page.url_id))
    return found.values()


def contribution_notes(site: Site, host: str) -> Iterator[StoredNote]:
    """Yield what a shard's pages add to the wholes of other shards."""
    sent, own = Counter[str](), {page.url_id for page in site.verdicts}
    for whole in site.foreign_wholes:
        position = position_of(whole.head.url, host)
        for page, key, standing, is_part in (one for one in whole.contributions() if one.page.url_id in own):
            claims = tuple(claim for claim in page.reading.claims if standing is not None and _is_about(claim, whole))
            note, gist = _note_of(page, Reading(claims=claims))
            sent[page.url] += 1
            tie, rank = (key, standing, is_part), f"{not claims:d}{page.url} {sent[page.url]:03}"
            # The whole's evidence is to be of the pages' current versions.
            gist = digest(gist, ascii(tie), str(note.version_id))
            yield _stored(NoteKind.CONTRIBUTION, position, rank, replace(note, tie=tie), gist)


def _is_about(claim: Claim, whole: Whole) -> bool:
    return whole.domain.is_a(whole.cls, claim.cls) or whole.domain.is_a(claim.cls, whole.cls)


def _coarse(verdict: Verdict) -> Verdict:
    score = max((step for step in SCORE_STEPS if step <= verdict.score), default=0.0)
    return Verdict(verdict.role, verdict.cls, verdict.case, score)


def _coarse_odds(page: ReadPage) -> ModelScores | None:
    if not (scores := page.reading.model_scores):
        return None
    best = max([0.0, *scores.odds])
    return ModelScores(tuple(CLEAR_ODDS if odds == best else -CLEAR_ODDS for odds in scores.odds), {})


def _note_of(page: ReadPage, reading: Reading) -> tuple[_Note, str]:
    """Return the note of a page with another reading, and its gist, which leaves out the claims' evidence."""
    note = _Note(page.url_id, page.url, page.gone, page.version_id if reading.claims else 0, pack(reading).packed)
    bare = [replace(claim, reasons=(), evidence=Evidence("", field=claim.evidence.field)) for claim in reading.claims]
    packed = pack(dataclasses.replace(reading, claims=tuple(bare))).packed if bare else note.reading
    return note, digest(str(page.gone), packed.hex())


def _stored(kind: NoteKind, target: str, rank: str, note: _Note, gist: str) -> StoredNote:
    return StoredNote(kind.value, target, f"{rank} {note.url_id}", note.url_id, gist, msgspec.msgpack.encode(note))
