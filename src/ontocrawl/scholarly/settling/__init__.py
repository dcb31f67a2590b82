"""What settling does for lists of citations: it rereads them with known titles, and adds the libraries' records."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import Connection

from ontocrawl.agents.results import Verdict
from ontocrawl.domain import Domain, Slot
from ontocrawl.scholarly.libraries.matching import mentions_confirming
from ontocrawl.scholarly.libraries.records import has_records
from ontocrawl.scholarly.settling.batch import RereadBatch
from ontocrawl.scholarly.settling.known_titles import title_index
from ontocrawl.scholarly.settling.reread_citations import is_worth_rereading
from ontocrawl.settle.entities.replacing import rows_of
from ontocrawl.settle.executor import Executor
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.site.grouping import Site
from ontocrawl.store.access.mentions import MentionRow, NameIndex
from ontocrawl.store.structs import Choice, Mention, ReadPage
from ontocrawl.values import key


@dataclass(frozen=True, slots=True)
class CitationSettler:
    """The `ListSettler` of the value type `citation`."""

    domain: Domain
    slot: Slot
    place: int

    def entry_cleaner(self, site: Site) -> Callable[[Choice], Choice]:
        # A list's "J.D." would stand beside the "Jane Doe" of the work's own page, as a further author.
        works = (whole for whole in site.wholes if self.domain.is_a(whole.cls, self.slot.owner))
        signed = (work for work in works if any(claim.slot == "authors" for claim in work.head.reading.claims))
        titles = {key(str(c.value)) for work in signed for c in work.own_values.get("name", ()) if c.won}
        return lambda entry: _without_monograms(entry) if key(entry.value["title"]) in titles else entry

    def name_index(self, mention: Mention) -> NameIndex:
        if not isinstance(title := mention.value("name"), str):
            return NameIndex()
        quoted = (choice.url for choices in mention.choices.values() for choice in choices)
        return title_index(title, {*mention.pages[:1], *quoted} - {""})

    def with_added_mentions(self, connection: Connection, rows: list[MentionRow]) -> list[MentionRow]:
        if not has_records(connection):
            return rows
        found = [row.mention() for row in rows]
        recorded = list(mentions_confirming(connection, found, self.slot, self.domain))
        identify(recorded, self.domain)
        return rows_of([*found, *recorded], self.domain) if recorded else rows

    def wants_to_reread(self, page: ReadPage, verdict: Verdict) -> bool:
        return is_worth_rereading(page.reading, verdict, self.slot, self.domain)

    def reread(self, connection: Connection, url_ids: list[int], executor: Executor) -> set[int]:
        return RereadBatch(connection, self.domain, self.place, url_ids).reread(executor)


def _without_monograms(entry: Choice) -> Choice:
    authors = [name for name in entry.value["authors"] if any(len(word) > 1 for word in key(name).split())]
    return replace(entry, value=entry.value | {"authors": authors})
