"""Pairwise precision and recall of entity resolution, on model-labelled pairs of people's mentions in the tune split.

A pair was drawn by taking a surname and initial at random, then two of its mentions. resolution_pairs.txt knows each
mention by a hash of its page, its name and its place there, and says whether the two are one person.
"""

import hashlib
import sys
import tempfile
from collections import Counter
from pathlib import Path

from corpus import SHARED
from sqlalchemy import select

import ontocrawl
from ontocrawl.store import Database
from ontocrawl.store.access.mentions import mentions_on
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.store.structs import Mention
from ontocrawl.values import key


def people_in(db: Path) -> dict[str, Mention]:
    with Database(db) as database, database.connect() as connection:
        hosts = connection.scalars(select(mentions.c.host).distinct()).all()
        everyone = sorted(mentions_on(connection, hosts), key=lambda mention: mention.key)
    found = {}
    for mention in sorted(everyone, key=lambda mention: mention.key):
        if mention.cls == "person" and mention.value("name"):
            name = mention.choices["name"][0]
            found[hashlib.sha256(f"{name.url} {key(name.value)} {name.start}".encode()).hexdigest()[:10]] = mention
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(folder) / "tune.db"
        if not db.exists():
            ontocrawl.gather(SHARED / "corpus" / "science" / "tune" / "web.warc.gz", db=db)
        people = people_in(db)
    pairs = [line.split() for line in Path(__file__).with_name("resolution_pairs.txt").read_text().splitlines()]
    found = [(people[a], people[b], label) for a, b, label in pairs if a in people and b in people]
    counts = Counter((label, a.entity == b.entity) for a, b, label in found)
    right, wrong, missed = counts["same", True], counts["other", True], counts["same", False]
    print(f"{len(found)} of {len(pairs)} pairs are still extracted; {right + missed} are one person")
    print(f"precision {right / (right + wrong):.3f}   recall {right / (right + missed):.3f}")


if __name__ == "__main__":
    main()
