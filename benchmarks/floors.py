"""Scores the tune split, and fails if a figure is below its floor in floors.json."""

import json
import subprocess
import sys
from pathlib import Path

from corpus import SHARED

#: `wide` stands for science's own suites, whose sites the rules have learned: floors there would reject simpler rules.
SUITES = ("wide", "wikicfp", "lists", "records", "wrappers", "harvest", "citations", "topics")
SUITES += ("described", "plain", "gathered", "listed")


def main() -> int:
    scorer = SHARED / "tools" / "score.py"
    if not scorer.exists():
        print(f"No corpus at {SHARED}, so no scores were checked. Set ONTOCRAWL_SHARED to its folder.")
        return 0
    floors = json.loads(Path(__file__).with_name("floors.json").read_text())
    # Its exit status is about its own targets.
    scored = subprocess.run([sys.executable, scorer, *SUITES], stdout=subprocess.PIPE, text=True, check=False)
    rows = (line.split() for line in scored.stdout.splitlines())
    figures = {row[0]: float(row[1]) for row in rows if row and row[0] in floors}
    low = [name for name, floor in floors.items() if figures.get(name, 0.0) < floor]
    for name, floor in floors.items():
        print(f"{name:22} {figures.get(name, 0.0):.3f}  floor {floor:.3f}{'  TOO LOW' * (name in low)}")
    return bool(low)


if __name__ == "__main__":
    sys.exit(main())
