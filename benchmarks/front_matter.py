"""F1 of `front_matter` on three sets of papers. `--mistakes` lists those of the documents that may be studied."""

import re
import sys
import time
from collections import Counter, defaultdict
from typing import Any

import corpus

from ontocrawl.page import Page, parse
from ontocrawl.scholarly.front_matter import front_matter

compare = corpus.tool("compare")
sheets: dict[str, Any] = defaultdict(compare.Sheet)
documents: Counter[str] = Counter()
seconds: Counter[str] = Counter()


def main() -> None:
    _science()
    _pdfs()
    _headers()
    for name, sheet in sorted(sheets.items()):
        if "--mistakes" in sys.argv:
            if "held-out" in name:
                continue
            print(*sheet.mistakes, sep="\n")
        figures = ", ".join(f"{part} {figure:.2f}" for part, figure in sheet.figures().items())
        print(f"{name} ({documents[name]}, {1000 * seconds[name] / documents[name]:.0f} ms each): {figures}")


def _read(name: str, page: Page) -> dict[str, list[str]]:
    started = time.process_time()
    parts = front_matter(page)
    seconds[name] += time.process_time() - started
    documents[name] += 1
    return {part: [page.text[start:end] for start, end in spans] for part, spans in parts.items()}


def _science() -> None:
    labels = {row["url"]: row for row in corpus.rows("science/tune/articles.jsonl")}
    name = "science/tune PDFs, studied"
    for url, content_type, body in corpus.responses("science/tune/web.warc.gz"):
        if url in labels and "pdf" in content_type:
            found, label, sheet = _read(name, parse(body, url, content_type)), labels[url], sheets[name]
            sheet.one("title", url, found["title"], label["title"], compare.similar)
            sheet.many("authors", url, found["authors"], label["authors"], compare.same_person)
            sheet.many("affiliations", url, found["affiliations"], label["affiliations"], compare.same_institution)


def _pdfs() -> None:
    for row in corpus.rows("pdfs/records.jsonl"):
        file, label = row["file"], row["fields"]
        name = f"pdfs, {corpus.half(file)}"
        found = _read(name, parse(corpus.path(f"pdfs/{file}").read_bytes(), f"file:///{file}", "application/pdf"))
        sheets[name].one("title", file, found["title"], label["title"], compare.similar)
        sheets[name].many("authors", file, found["authors"], label["author"] or compare.UNSURE, compare.same_person)
        _within(sheets[name], "affiliations", file, found["affiliations"], label.get("affiliation", []))


def _headers() -> None:
    for row in corpus.rows("paper-headers/cora-headers.jsonl"):
        where, label = str(row["id"]), row["fields"]
        name = f"paper-headers, {corpus.half(where)}"
        found, sheet = _read(name, parse(row["text"], "file:///header.txt", "text/plain")), sheets[name]
        sheet.one("title", where, found["title"], " ".join(label.get("title", [])) or None, compare.similar)
        abstract = re.sub(r"(?i)^abstract\W*", "", " ".join(label.get("abstract", [])))
        sheet.one("abstract", where, found["abstract"], abstract or None, _same_words)
        _by_word(sheet, "author words", where, found["authors"], label.get("author", []))
        _within(sheet, "affiliations", where, found["affiliations"], label.get("affiliation", []))


def _within(sheet: Any, figure: str, where: str, found: list[str], labels: list[str]) -> None:
    """These labels are whole addresses, so a name is right if one holds it, and a label missed if it holds none."""
    if labels:
        inside = [
            (name, label) for name in found for label in labels if compare.squeezed(name) in compare.squeezed(label)
        ]
        right, covered = {name for name, _ in inside}, {label for _, label in inside}
        sheet.count(figure, where, len(right), sorted({*found} - right), sorted({*labels} - covered), group=where)


def _by_word(sheet: Any, figure: str, where: str, found: list[str], labels: list[str]) -> None:
    """One label may hold several people, so names are compared word by word."""
    ours, theirs = ({word for word in compare.words(" ".join(names)) if len(word) > 1} for names in (found, labels))
    theirs -= {"and", "by"}
    sheet.count(figure, where, len(ours & theirs), sorted(ours - theirs), sorted(theirs - ours), group=where)


def _same_words(found: str, label: str) -> bool:
    ours, theirs = Counter(compare.words(found)), Counter(compare.words(label))
    return 2 * (ours & theirs).total() >= 0.9 * (ours.total() + theirs.total())


if __name__ == "__main__":
    main()
