"""WARC samples against warcio's reading of them, and http(s) URLs against the web-platform-tests' cases."""

import json
from collections.abc import Iterator
from pathlib import Path

import corpus
from warcio.archiveiterator import ArchiveIterator

from ontocrawl.fetch import Response, Settings, canonical
from ontocrawl.fetch.canonical import anonymous, is_web
from ontocrawl.fetch.sources.warc import read_warc
from ontocrawl.urls import resolve


def captures(file: Path) -> Iterator[tuple[str, bytes]]:
    """The URL and body of each capture, as warcio reads them. A revisit has the body of its original."""
    bodies = {}
    with file.open("rb") as stream:
        for record in ArchiveIterator(stream):
            url, digest = record.rec_headers["WARC-Target-URI"], record.rec_headers["WARC-Payload-Digest"]
            if record.rec_type in ("response", "resource", "conversion") and url.startswith("http"):
                bodies[digest] = record.content_stream().read()
                yield url, bodies[digest]
            elif record.rec_type == "revisit" and digest in bodies:
                yield url, bodies[digest]


def archives() -> None:
    files, right = sorted(corpus.path("conformance/warc").glob("*.warc*")), 0
    for file in files:
        expected = list(captures(file))
        found = [
            (answer.url, answer.body) for answer in read_warc(file, Settings(), print) if isinstance(answer, Response)
        ]
        right += found == expected
        print(
            f"{'same' if found == expected else 'DIFFERENT':9} {len(found)} of {len(expected)} documents  {file.name}"
        )
    print(f"{right} of {len(files)} archives")


def urls() -> None:
    """The cases that should give an http(s) URL, and those that should fail and might have given one."""
    cases = json.loads(corpus.path("conformance/url/urltestdata.json").read_text(encoding="utf-8"))
    right = total = 0
    for case in (case for case in cases if isinstance(case, dict)):
        expected = None if case.get("failure") else case["href"]
        if not is_web(expected or case["base"] or "") and not (expected is None and "http" in case["input"].lower()):
            continue
        joined = resolve(case["base"], case["input"]) if case["base"] else case["input"]
        found = joined and canonical(joined)
        total += 1
        if found == (expected and anonymous(expected)):
            right += 1
        else:
            print(f"{case['input']!a} gave {found!a}, not {expected!a}")
    print(f"{right} of {total} URLs")


if __name__ == "__main__":
    archives()
    urls()
