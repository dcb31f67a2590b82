"""Induced token rules on Freitag's seminar announcements: F1 for each field, on documents that taught nothing.

python benchmarks/seminars.py             # learns from 200 training documents, and scores the other 100
python benchmarks/seminars.py --held-out  # learns from all 300, and scores the 185 test documents
"""

import sys
import time
from collections import Counter
from statistics import fmean

import corpus

from ontocrawl.learn.discovery.induction import Marked, RuleTerms, induce
from ontocrawl.values.tokens import tokens_of

FIELDS = ("speaker", "location", "stime", "etime")
#: A value of less weight is not offered.
LEAST = 5.5


def spans(document: dict, field: str) -> set[tuple[int, int]]:
    """Without the white space that some tags enclose."""
    marked = ((start, document["text"][start:end]) for start, end, name in document["spans"] if name == field)
    return {(start + len(text) - len(text.lstrip()), start + len(text.rstrip())) for start, text in marked}


def f1(counts: Counter) -> float:
    return 2 * counts["right"] / max(counts["offered"] + counts["wanted"], 1)


def main() -> None:
    documents = corpus.rows("seminars/seminars.jsonl")
    taught = [document for document in documents if document["split"] == "train"]
    if "--held-out" in sys.argv:
        scored = [document for document in documents if document["split"] == "test"]
    else:
        taught, scored = [d for n, d in enumerate(taught) if n % 3], taught[::3]
    started = time.process_time()
    tokens = {document["id"]: tokens_of(document["text"]) for document in (*taught, *scored)}
    figures = []
    print(f"{'field':10} {'rules':>6} {'every occurrence':>17} {'one a document':>15}")
    for field in FIELDS:
        tagger = induce([Marked(tokens[d["id"]], sorted(spans(d, field))) for d in taught], RuleTerms())
        every, one = Counter(), Counter()
        for document in scored:
            text, wanted = document["text"], spans(document, field)
            found = [tagged for tagged in tagger.tag(tokens[document["id"]]) if tagged.weight >= LEAST]
            every.update(offered=len(found), wanted=len(wanted), right=sum(t[:2] in wanted for t in found))
            best = max(found, key=lambda tagged: tagged.weight, default=None)
            right = bool(best) and text[best.start : best.end].split() in [text[a:b].split() for a, b in wanted]
            one.update(offered=bool(found), wanted=bool(wanted), right=right)
        figures.append((f1(every), f1(one)))
        print(f"{field:10} {len(tagger.leading) + len(tagger.completing):6} {f1(every):17.3f} {f1(one):15.3f}")
    every_mean, one_mean = map(fmean, zip(*figures, strict=True))
    print(f"{'mean':17} {every_mean:17.3f} {one_mean:15.3f}")
    print(f"{len(taught)} documents taught, {len(scored)} scored, {time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main()
