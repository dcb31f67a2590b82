"""The citation parser on Cora's 500 references, which it was not trained on.

    python benchmarks/citation_fields.py [--mistakes]

A field is right if it has exactly the labelled words. The training data doesn't tell an institution from a publisher,
so they count as one field here. Mistakes are listed for the studied half only.
"""

import sys
from collections import Counter
from itertools import groupby
from statistics import fmean

import corpus
from rapidfuzz import fuzz, process

from ontocrawl.scholarly.citations.tagging.tagger import tagged
from ontocrawl.values import key

SAME = {"tech": "genre", "institution": "publisher"}
#: What the product keeps of a citation.
KEPT = ("author", "title", "date", "journal", "booktitle")
#: A title this much like one of the training data's is taken for the same work.
OVERLAP = 90


def unseen(references: list[dict]) -> list[dict]:
    trained = [
        key(title) for row in corpus.rows("citations/anystyle.jsonl") for title in row["fields"].get("title", ())
    ]
    trained += [key(row["name"]) for row in corpus.rows("science/tune/citations.jsonl")]
    titles = (key(" ".join(row["fields"].get("title", ()))) for row in references)
    seen = (process.extractOne(title, trained, scorer=fuzz.ratio, score_cutoff=OVERLAP) for title in titles)
    return [row for row, match in zip(references, seen, strict=True) if not match]


def labels(reference: dict) -> tuple[list[str], list[str], list[str]]:
    """The words, their labels, and the parser's."""
    tokens = tagged(reference["text"])
    kept = [at for at, word in enumerate(tokens.words) if word.kind != "mark"]
    given = (next((name for a, b, name in reference["spans"] if a <= tokens.starts[at] < b), "other") for at in kept)
    words, found = [tokens.text[tokens.starts[at] : tokens.ends[at]] for at in kept], tokens.label.tolist()
    return words, [SAME.get(name, name) for name in given], [found[at] for at in kept]


def fields(names: list[str]) -> set[tuple[str, tuple[int, ...]]]:
    runs = groupby(range(len(names)), names.__getitem__)
    return {(name, tuple(places)) for name, places in runs if name != "other"}


def f1(counts: Counter, names: list[str] | tuple[str, ...]) -> float:
    right, found, wanted = (sum(counts[name, kind] for name in names) for kind in ("right", "found", "wanted"))
    return 2 * right / (found + wanted)


def report(name: str, references: list[dict]) -> None:
    whole, by_word = Counter(), Counter()
    for reference in references:
        words, given, found = labels(reference)
        for counts, wanted, got in (
            (whole, fields(given), fields(found)),
            (by_word, {*zip(given, range(len(words)), strict=True)}, {*zip(found, range(len(words)), strict=True)}),
        ):
            for kind, held in (("right", wanted & got), ("found", got), ("wanted", wanted)):
                counts.update((label, kind) for label, _ in held)
        if name == "studied" and "--mistakes" in sys.argv and given != found:
            runs = groupby(zip(words, given, found, strict=True), lambda row: row[1:])
            print(*(f"<{a if a == b else f'{b}, not {a}'}> {' '.join(r[0] for r in run)}" for (a, b), run in runs))
    names = sorted({label for label, kind in whole if kind == "wanted"})
    print(f"{name}: {len(references)} references")
    print(f"  whole fields: F1 {f1(whole, names):.3f}; mean over kinds {fmean(f1(whole, [n]) for n in names):.3f}")
    print(f"  whole fields that the product keeps: F1 {f1(whole, KEPT):.3f};  words: F1 {f1(by_word, names):.3f}")
    print("  " + ", ".join(f"{label} {f1(whole, [label]):.2f}" for label in names))


if __name__ == "__main__":
    cora = unseen(corpus.rows("citations/cora.jsonl"))
    for half in ("studied", "held-out"):
        report(half, [reference for reference in cora if corpus.half(str(reference["id"])) == half])
    report("all", cora)
