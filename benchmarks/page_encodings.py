"""Counts the html5lib encoding cases whose encoding is told correctly. Exits with 1 if any is not."""

import sys

import corpus

from ontocrawl.page.encoding import codec_of

EVERY_BYTE = bytes(range(256))


def main() -> int:
    failures = 0
    for file in sorted(corpus.path("conformance/encoding").glob("*.dat")):
        cases = [case.rpartition(b"\n#encoding\n") for case in file.read_bytes().split(b"#data\n")[1:]]
        wrong = [
            f"  case {number}: {codec_of(body)}, not {name.decode().strip()}"
            for number, (body, _, name) in enumerate(cases, 1)
            # Encodings have many names, so they are compared by what they do.
            if EVERY_BYTE.decode(codec_of(body), "replace") != EVERY_BYTE.decode(f"whatwg-{name.decode().strip()}")
        ]
        print(f"{file.name}: {len(cases) - len(wrong)} of {len(cases)}", *wrong, sep="\n")
        failures += len(wrong)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
