"""Sets a library's record beside each mention of a work that it confirms. The record lasts as long as the mention."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from ontocrawl.agents.reasons import note
from ontocrawl.agents.slot_selection import extended_listings
from ontocrawl.domain import Domain, Slot
from ontocrawl.scholarly.libraries.records import LibraryRecord, erase_author, erase_works, records_titled, squeezed
from ontocrawl.settle.mentions.identifiers import is_named_as_a_person
from ontocrawl.settle.mentions.of_lists import mentions_of_entry
from ontocrawl.settle.site.whole import digest
from ontocrawl.settle.values.probability import MOST_PROBABLE
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values import key
from ontocrawl.values.names import name_form

#: A record weighs this much less than the mention. It fills gaps, and where the two differ it is the losing rival.
DEFERENCE = 0.05
#: A work without authors is confirmed by a title of so many words, and a year this near.
TELLING_WORDS, NEAR_YEARS = 5, 1
#: The slot, if the class has it, that names the libraries.
CONFIRMED_BY = "confirmed_by"

Citation = Mapping[str, Any]


def mentions_confirming(
    connection: Connection, mentions: Sequence[Mention], listing: Slot, domain: Domain
) -> Iterator[Mention]:
    """Yield the mentions that the records of confirmed works give. Each pair is given an identifier of its own."""
    works = [m for m in mentions if domain.is_a(m.cls, listing.owner) and m.value(listing.rules.named_by)]
    records = records_titled(connection, (str(mention.value(listing.rules.named_by)) for mention in works))
    by_key = {mention.key: mention for mention in mentions} if records else {}
    for mention in works if records else ():
        cited = citation_of(mention, listing)
        for record in best_records(cited, records.get(squeezed(cited["title"]), ())):
            yield from _mentions_of(record, mention, listing, by_key, domain)


def citation_listings(domain: Domain) -> list[Slot]:
    """Return the slots that list citations, without their fallbacks."""
    return [slot for slot in extended_listings(domain) if slot.type == "citation"]


def erase_records(connection: Connection, domain: Domain, cls: str, names: Collection[str]) -> None:
    """Remove what the libraries said of a forgotten work or person."""
    if is_named_as_a_person(domain, cls):
        forms = [name_form(name) for name in names]
        # Jane Doe's "J. Doe" must not take John Doe's name too.
        fullest = [form for form in forms if form.is_full] or forms
        erase_author(connection, lambda name: any(name_form(name).fits(form) for form in fullest))
    elif any(domain.is_a(cls, listing.owner) for listing in citation_listings(domain)):
        erase_works(connection, names)


def citation_of(mention: Mention, listing: Slot) -> Citation:
    """Return the parts of a mention by which records are compared with it."""
    authors = [str(choice.value) for choice in mention.choices.get("authors", ()) if choice.won]
    parts = {part: mention.value(part) for part in ("year", "doi")}
    return {"title": str(mention.value(listing.rules.named_by)), "authors": authors, **parts}


def best_records(cited: Citation, records: Sequence[LibraryRecord]) -> list[LibraryRecord]:
    """Return each library's best record among those with the cited title. It may also have a preprint's."""
    fitting = sorted((record for record in records if agrees(cited, record.work)), key=lambda r: _rank(cited, r))
    return list({record.library: record for record in fitting}.values())


def agrees(cited: Citation, work: Citation) -> bool:
    """Return whether more than its title says that a work is the cited one."""
    if cited["doi"] and cited["doi"] == work["doi"]:
        return True
    if cited["authors"] and work["authors"]:
        ours, theirs = ({family_name(name) for name in one["authors"]} for one in (cited, work))
        return 2 * len(ours & theirs) >= min(len(ours), len(theirs)) + (len(ours) == 1)
    return len(cited["title"].split()) >= TELLING_WORDS and _years_apart(cited, work) <= NEAR_YEARS


def family_name(name: str) -> str:
    return key(name).rpartition(" ")[2]


def _years_apart(cited: Citation, work: Citation) -> int:
    return abs(cited["year"] - work["year"]) if isinstance(cited["year"], int) and work["year"] else 0


def _rank(cited: Citation, record: LibraryRecord) -> tuple[Any, ...]:
    work = record.work
    is_preprint = (work["venue"] or "CoRR") == "CoRR"
    return bool(cited["doi"]) and cited["doi"] == work["doi"], -_years_apart(cited, work), not is_preprint, record.url


def _mentions_of(
    record: LibraryRecord, confirmed: Mention, listing: Slot, by_key: Mapping[str, Mention], domain: Domain
) -> Iterator[Mention]:
    work = record.work
    parts = (", ".join(work["authors"]), work["title"], work["venue"], work["year"])
    quote = ". ".join(str(part).rstrip(".") for part in parts if part)
    rule = f"is in {record.library}'s record of {record.fetched_at:%Y-%m-%d}, which agrees with the page"
    weight = min((c.weight for c in confirmed.choices[listing.rules.named_by] if c.won), default=0) - DEFERENCE
    said = Choice(work, round(weight, 3), (note(rule),), quote, record.url, 0, field=f"{record.library} record")
    said = replace(said, record={CONFIRMED_BY: record.library}, probability=MOST_PROBABLE)
    *named, own = mentions_of_entry(digest(confirmed.key, record.library), said, listing, confirmed.host, domain)
    _join(confirmed, own)
    cited = {_initial_and_family(c.value): by_key.get(c.target or "") for c in confirmed.choices.get("authors", ())}
    spelled = [_initial_and_family(name) for name in work["authors"]]
    for author, (choices,) in ((author, author.choices.values()) for author in named):
        short = _initial_and_family(choices[0].value)
        if spelled.count(short) == 1 and (same := cited.get(short)):
            _join(same, author)
            if len(choices[0].value) > max((len(str(c.value)) for c in same.choices.get("name", ())), default=0):
                choices[0] = replace(choices[0], weight=round(weight + 2 * DEFERENCE, 3))  # the fuller name wins
    yield from (*named, own)


def _join(mention: Mention, recorded: Mention) -> None:
    for one in (mention, recorded):
        one.identifiers.add(digest("record", mention.key))


def _initial_and_family(name: str) -> tuple[str, str]:
    return key(name)[:1], family_name(name)
