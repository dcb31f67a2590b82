"""What one page alone says of the thing that it presents, without a database."""

from gathering import reading_of

from ontocrawl.domain import Domain
from ontocrawl.settle.site.whole import HEAD
from ontocrawl.settle.values.choosing import SourcePage, choose, part_of
from ontocrawl.store.structs import ReadPage


def thing_on(html: str, domain: Domain, url: str = "https://site.example/page") -> dict:
    reading = reading_of(html, domain, url)
    assert reading.verdict.role == "content", reading.verdict
    cls = reading.verdict.cls
    chosen = choose(domain, cls, [SourcePage(ReadPage(0, 0, url, reading), HEAD)])
    row = {"class": cls}
    for name, slot in domain.slots(cls).items():
        values = [choice.value for choice in chosen.get(name, ()) if choice.won]
        if slot.kind.parts and not slot.rules.from_:
            values = [part_of(value, slot.rules.take or slot.kind.parts[0]) for value in values]
        row[name] = values if slot.rules.many else next(iter(values), None)
    return row
