"""CPU time and memory to resolve many mentions: python benchmarks/resolution_scale.py [MENTIONS]

Made-up groups each list their papers on a host of their own. Family names follow Zipf's law, so the largest blocks
hold thousands of namesakes, and a fifth of the papers have an author from another group.
"""

import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import accumulate, islice

from sqlalchemy import func, select

from ontocrawl.agents.reasons import note
from ontocrawl.domain import load_domain
from ontocrawl.settle import settle
from ontocrawl.settle.entities.replacing import replace_mentions, rows_of
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.site.whole import digest
from ontocrawl.store import Database
from ontocrawl.store.schema.knowledge import entities
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values.lexicon import lines

PAPERS, AUTHORS, GROUP = 40, 4, 12
COMMON = ["wang", "li", "zhang", "chen", "liu", "kim", "smith", "garcia"]


def hosts(chance: random.Random) -> Iterator[list[Mention]]:
    given, family = ([word for word in lines(name) if word.isalpha()] for name in ("given_names", "family_names"))
    family = COMMON + chance.sample(family, len(family))
    weights = list(accumulate(1 / (rank + 10) for rank in range(len(family))))
    everyone: list[str] = []
    while True:
        group = [
            f"{chance.choice(given)} {name}".title() for name in chance.choices(family, cum_weights=weights, k=GROUP)
        ]
        everyone += group
        host, abridges = f"lab{len(everyone)}.example", chance.random() < 0.3
        found = []
        for number in range(PAPERS):
            names = [group[0], *chance.sample(group[1:], AUTHORS - 1)]
            names[1] = chance.choice(everyone) if chance.random() < 0.2 else names[1]
            found += paper(host, number, [f"{name[0]}. {name.split()[-1]}" if abridges else name for name in names])
        yield found


def paper(host: str, number: int, names: list[str]) -> list[Mention]:
    def said(value: object, target: str | None = None) -> Choice:
        return Choice(
            value, 2.0, (note("is a citation with authors"),), ", ".join(names), f"https://{host}/", 1, target=target
        )

    keys = [digest(host, str(number), str(at)) for at in range(len(names))]
    people = [
        Mention(k, host, "person", False, 2.0, choices={"name": [said(n)]}) for k, n in zip(keys, names, strict=True)
    ]
    choices = {"name": [said(f"On the matter number {number} of {host}")], "authors": list(map(said, names, keys))}
    return [*people, Mention(digest(host, str(number)), host, "generic_article", False, 2.0, choices=choices)]


def measure(count: int) -> tuple[float, float, int]:
    """CPU seconds to store the mentions and to resolve them, and the entities."""
    domain, made, storing = load_domain(), hosts(random.Random(1)), 0.0
    with tempfile.TemporaryDirectory() as folder, Database(f"{folder}/big.db", "create") as database:
        for _ in range(count // (PAPERS * (AUTHORS + 1) * 25)):
            batch = list(islice(made, 25))
            start = time.process_time()
            for mentions in batch:
                identify(mentions, domain)
            with database.begin() as connection:
                rows = rows_of((mention for own in batch for mention in own), domain)
                replace_mentions(connection, [own[0].host for own in batch], rows, domain, {}, ())
            storing += time.process_time() - start
        start = time.process_time()
        settle(database, domain)
        with database.connect() as connection:
            return storing, time.process_time() - start, connection.scalar(select(func.count()).select_from(entities))


def main() -> None:
    largest, costs = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000, []
    for count in (max(largest // 20, 5000), largest):
        storing, resolving, made = measure(count)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{count:>9,} mentions: stored in {storing:.0f} s, {made:,} entities in {resolving:.0f} s, {peak:.0f} MB")
        costs.append((storing + resolving) / count)
    print(f"A mention costs {costs[1] / costs[0]:.2f} times as much in the larger run.")


if __name__ == "__main__":
    main()
