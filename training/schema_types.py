"""schema_types.py TYPES.csv: rebuild the tables of schema.org's types and properties.

TYPES.csv is its `schemaorg-current-https-types.csv`, and the file of the properties lies beside that.
"""

import csv
import re
import sys
from pathlib import Path

from ontocrawl.text.word_lists import word_set

TABLE = Path(__file__).parent.parent / "src/ontocrawl/page/markup/words/mul/types.txt"
HEADER = """\
# A type = its parents. Made by training/schema_types.py from release 12.0 of the schema.org vocabulary
# (https://schema.org, CC BY-SA 3.0), without its data types and the members of its enumerations.
"""
GLOSSES = TABLE.parent.parent / "en/property_glosses.txt"
GLOSS_HEADER = """\
# A property = the first telling words of its definition. Made by training/schema_types.py from release 12.0 of the
# schema.org vocabulary (https://schema.org, CC BY-SA 3.0).
"""
GLOSS_WORDS = 6


def write_glosses(properties: Path) -> None:
    with properties.open(encoding="utf-8", newline="") as file:
        comments = {row["label"].lower(): row["comment"] for row in csv.DictReader(file)}
    idle, lines = word_set("ontocrawl.domain", "idle_words"), []
    for name, comment in sorted(comments.items()):
        sentence = re.split(r"(?<!e\.g)\.\s", re.sub(r"<[^>]*>", "", comment))[0].lower()
        words = dict.fromkeys(word for word in re.findall("[a-z]{2,}", sentence) if word not in idle)
        lines += [f"{name} = {' '.join(list(words)[:GLOSS_WORDS])}\n"] * bool(words)
    GLOSSES.write_text(GLOSS_HEADER + "".join(lines), "utf-8")


def main() -> None:
    write_glosses(Path(sys.argv[1].replace("-types.csv", "-properties.csv")))
    with Path(sys.argv[1]).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if not row["enumerationtype"]]
    parents = {row["label"]: [url.rpartition("/")[2] for url in row["subTypeOf"].split(", ") if url] for row in rows}

    def is_thing(name: str) -> bool:
        return name == "Thing" or any(map(is_thing, parents.get(name, ())))

    kept = {name: list(filter(is_thing, above)) for name, above in sorted(parents.items())}
    TABLE.write_text(HEADER + "".join(f"{n} = {' '.join(above)}\n" for n, above in kept.items() if above), "utf-8")


if __name__ == "__main__":
    main()
