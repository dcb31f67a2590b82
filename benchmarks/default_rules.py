"""What a domain of bare slots, without one template, case or concept, finds on SWDE's pages.

Each slot has the name of the set's field, and the type that the name suggests. A value is right if it has the words of
a label, or is most of one: labels are whole text nodes, such as "MSRP: $21,000".

    python benchmarks/default_rules.py [tune|check] [--mistakes]
"""

import json
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import corpus

from ontocrawl.agents import read
from ontocrawl.authoring.agreement import agrees
from ontocrawl.authoring.trial import try_page
from ontocrawl.domain import Domain, Slot, load_domain
from ontocrawl.page import parse
from ontocrawl.values import key
from ontocrawl.values.dates import find_dates

CLASSES = {"auto": "car", "nbaplayer": "player"}
TYPES = {
    "auto": {"model": "name", "price": "money", "engine": "text", "fuel_economy": "text"},
    "book": {
        "title": "name",
        "author": "person_name",
        "isbn_13": "text",
        "publisher": "name",
        "publication_date": "date",
    },
    "camera": {"model": "name", "price": "money", "manufacturer": "name"},
    "movie": {"title": "name", "director": "person_name", "genre": "text", "mpaa_rating": "text"},
    "job": {"title": "name", "company": "name", "location": "place", "date_posted": "date"},
    "nbaplayer": {"name": "name", "team": "name", "height": "text", "weight": "text"},
    "restaurant": {"name": "name", "address": "postal_address", "phone": "phone", "cuisine": "text"},
    "university": {"name": "name", "phone": "phone", "website": "url", "type": "text"},
}
#: The first field of each vertical names the thing.
NAME = "name"
MOST_OF = 0.6


def slot_names(vertical: str) -> dict[str, str]:
    return {field: field if at else NAME for at, field in enumerate(TYPES[vertical])}


def bare_domain(vertical: str, folder: Path) -> Domain:
    cls = CLASSES.get(vertical, vertical)
    slots = {f"{cls}.{name}": {"type": TYPES[vertical][field]} for field, name in slot_names(vertical).items()}
    (folder / "domain.yaml").write_text(json.dumps({"classes": {cls: {}}, "slots": slots}))
    return load_domain(folder)


def is_right(domain: Domain, slot: Slot, value: object, labels: list[str]) -> bool:
    if slot.type == "date":
        dates = (found for label in labels for found in find_dates(label, False) or slot.kind.in_text(label))
        return any(found.value["end"] == value for found in dates)
    own = key(str(value))
    pairs = [sorted((own, key(label)), key=len) for label in (*labels, " ".join(labels))]
    is_most = any(short and short in long and len(short) >= MOST_OF * len(long) for short, long in pairs)
    return is_most or any(agrees(domain, slot, label, value) for label in labels)


def main(split: str, show_mistakes: bool) -> None:
    labels = {row["url"]: row["fields"] for row in corpus.rows("swde/records.jsonl")}
    figures, pages, strangers = {}, Counter[bool](), Counter[bool]()
    parsed = {
        vertical: [parse(body, url, kind) for url, kind, body in corpus.responses(f"swde/{vertical}.warc.gz")]
        for vertical in json.loads(corpus.path(f"swde/{split}.json").read_text())
    }
    for vertical, own in parsed.items():
        with TemporaryDirectory() as folder:
            domain = bare_domain(vertical, Path(folder))
        counts = Counter[tuple[str, str]]()
        others = (page for other, theirs in parsed.items() if other != vertical for page in theirs)
        strangers.update(read(page, domain).verdict.role == "content" for page in others)
        for page in own:
            url, trial = page.url, try_page(page, domain)
            pages[trial.verdict.role == "content"] += 1
            for field, tried in zip(TYPES[vertical], trial.slots, strict=True):
                wanted = labels[url].get(field, [])
                won = next((choice for choice in tried.choices if choice.won), None)
                right = bool(won) and is_right(domain, tried.slot, won.value, wanted)
                counts.update({(field, "right"): right, (field, "found"): bool(won), (field, "wanted"): bool(wanted)})
                if show_mistakes and not right and (won or wanted):
                    print(url[:40], field, wanted[:2], won and (won.value, won.rule), file=sys.stderr)
        for field in TYPES[vertical]:
            f1 = 2 * counts[field, "right"] / max(counts[field, "found"] + counts[field, "wanted"], 1)
            figures[f"{vertical}.{field}"] = f1
    print(*(f"{name:24} {f1:.2f}" for name, f1 in figures.items()), sep="\n")
    print(f"{'mean F1':24} {fmean(figures.values()):.2f}\n{'pages recognised':24} {pages[True]} of {pages.total()}")
    print(f"{'taken for another class':24} {strangers[True]} of {strangers.total()}")


if __name__ == "__main__":
    main("check" if "check" in sys.argv else "tune", "--mistakes" in sys.argv)
