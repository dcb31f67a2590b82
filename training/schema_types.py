"""schema_types.py TYPES.csv: rebuild the table of schema.org's types from its `schemaorg-current-https-types.csv`."""

import csv
import sys
from pathlib import Path

TABLE = Path(__file__).parent.parent / "src/ontocrawl/page/markup/words/mul/types.txt"
HEADER = """\
# A type = its parents. Made by training/schema_types.py from release 12.0 of the schema.org vocabulary
# (https://schema.org, CC BY-SA 3.0), without its data types and the members of its enumerations.
"""


def main() -> None:
    with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not row["enumerationtype"]]
    parents = {row["label"]: [url.rpartition("/")[2] for url in row["subTypeOf"].split(", ") if url] for row in rows}

    def is_thing(name: str) -> bool:
        return name == "Thing" or any(map(is_thing, parents.get(name, ())))

    kept = {name: list(filter(is_thing, above)) for name, above in sorted(parents.items())}
    TABLE.write_text(HEADER + "".join(f"{n} = {' '.join(above)}\n" for n, above in kept.items() if above), "utf-8")


if __name__ == "__main__":
    main()
