"""F1 of tourism's contact slots on the Webstruct business pages, split by site.

The studied half is scored unless `--held-out` is given. `--mistakes` lists those of the studied half.
A slot's value is right if the page's labels have it. `every mention` scores the value types against all labels.
"""

import sys
import time

import corpus

from ontocrawl.agents import Reading
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.domain import Domain, load_domain
from ontocrawl.page import parse
from ontocrawl.settle.values.choosing import SourcePage, choose
from ontocrawl.store.structs import ReadPage

compare = corpus.tool("compare")

LABELS = {"phone": "tel", "email": "email", "street": "street", "city": "city", "postcode": "zipcode"}


def same_phone(found: str, label: str) -> bool:
    """A country code, a trunk prefix or an extension may differ."""
    return compare.squeezed(found)[-9:] in compare.squeezed(label) or compare.squeezed(found).endswith(
        compare.squeezed(label).zfill(7)
    )


SAME = {"phone": same_phone, "email": compare.same_email, "city": compare.same_city}


def slot_values(context: PageContext, domain: Domain) -> dict[str, object]:
    """The pages are of all trades, so each is read as a venue, whatever the cases would say."""
    extractor = Extractor(context)
    slots = [domain.slots("venue")[name] for name in ("location", "town", "phone", "email")]
    reading = Reading(claims=tuple(claim for slot in slots for claim in extractor.claims(slot)))
    chosen = choose(domain, "venue", [SourcePage(ReadPage(0, 0, context.page.url, reading), 0.0)])
    return {name: next((choice.value for choice in chosen.get(name, ()) if choice.won), None) for name in LABELS}


def mentions(context: PageContext, slot: str) -> list[str]:
    kind = slot if slot in ("phone", "email") else "postal_address"
    values = (found.value for block in context.page.blocks for found in context.values(kind, block))
    return [part for value in values if (part := value if kind == slot else value[slot])]


def main() -> None:
    half = "held-out" if "--held-out" in sys.argv else "studied"
    labels = {row["url"]: row for row in corpus.rows("contacts/records.jsonl") if corpus.half(row["site"]) == half}
    domain, sheet, started = load_domain("tourism"), compare.Sheet(), time.process_time()
    for url, content_type, body in corpus.responses("contacts/contacts.warc.gz"):
        if row := labels.get(url):
            context = PageContext(parse(body, url, content_type), domain)
            for slot, found in slot_values(context, domain).items():
                if slot == "email" and row["subset"] != "us_contact_pages":  # the others hardly label it
                    continue
                wanted, same = row["fields"].get(LABELS[slot], []), SAME.get(slot, compare.equal)
                sheet.one(f"slot.{slot}", url, found, wanted, same)
                if slot != "phone":  # the type finds fax numbers too
                    distinct = [
                        list({compare.squeezed(v): v for v in vs}.values()) for vs in (mentions(context, slot), wanted)
                    ]
                    pairs, extra, missed = compare.pair(*distinct, same)
                    sheet.count(f"every mention.{slot}", url, len(pairs), extra, missed)
    sheet.mean("slot.MEAN", [f"slot.{slot}" for slot in LABELS])
    if "--mistakes" in sys.argv and half == "studied":
        print(*sorted(sheet.mistakes), sep="\n")
    sites = len({row["site"] for row in labels.values()})
    print(f"{half}: {len(labels)} pages of {sites} sites, {time.process_time() - started:.0f} s of CPU")
    print(*(f"  {name:24} {figure:.3f}" for name, figure in sheet.figures().items()), sep="\n")


if __name__ == "__main__":
    main()
