"""A page's fingerprint, by which copies are known although they differ in a counter, a clock or a stray line.

The lower bits are a simhash of the body's clauses. Alone it would take two editions of an event, or two profiles of
one template, for copies, since they differ in a handful of words. So the upper bits are an exact hash of what tells
such pages apart (title, headings, longest paragraph and every number), and in copies they are equal.
"""

import struct
from zlib import crc32

from ontocrawl.late import late_compile
from ontocrawl.page.model import OWN_REGIONS, Page

SIMHASH_BITS = 32
#: Copies differ in at most this many bits of the simhash.
MOST_DIFFERING_BITS = 5
LONGEST_VOLATILE_LINE = 160

_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))
# What marks a line that changes from one request to the next: a clock, a token or a count of visits.
_VOLATILE = late_compile(
    rb":\d\d:\d\d|(?<!\S)[\da-f]{16}|\b(?:visit(?:s|ors?)|hits|views|ago|seconds|ms|session ?id)\b"
)


def fingerprint(page: Page) -> int:
    """Return 63 bits that are the same in every process, or 0 for a page without text, which is a copy of nothing."""
    lines, marks = [], [page.title.encode()]
    for block in page.blocks:
        if block.region not in OWN_REGIONS:
            continue
        line = block.text.encode()
        digits = line.translate(None, _NOT_DIGITS)
        if digits and len(line) <= LONGEST_VOLATILE_LINE and _VOLATILE.search(line.lower()):
            continue
        lines.append(line)
        if digits or block.level:
            marks.append(line if block.level else digits)
    if not lines:
        return 0
    identity = crc32(b"\n".join([*marks, max(lines, key=len)])) >> 1
    clauses = b"\n".join(lines).replace(b". ", b"\n").replace(b", ", b"\n").split(b"\n")
    return identity << SIMHASH_BITS | _simhash(set(map(crc32, clauses)))


def near_duplicates(a: int, b: int) -> bool:
    """Return whether two fingerprints are those of copies."""
    difference = a ^ b
    return bool(a and b) and difference >> SIMHASH_BITS == 0 and difference.bit_count() <= MOST_DIFFERING_BITS


def duplicate_bucket(mark: int) -> tuple[int, int]:
    """Return the lowest and the highest fingerprint that a copy can have, to look up as a range of an index."""
    lowest = mark >> SIMHASH_BITS << SIMHASH_BITS
    return lowest, lowest + (1 << SIMHASH_BITS) - 1


def _simhash(hashes: set[int]) -> int:
    # With the hashes side by side in one integer, one mask counts a bit in all of them.
    packed = int.from_bytes(struct.pack(f"<{len(hashes)}I", *hashes), "little")
    first_bits = int.from_bytes(b"\1\0\0\0" * len(hashes), "little")
    return sum(1 << bit for bit in range(SIMHASH_BITS) if 2 * (packed >> bit & first_bits).bit_count() > len(hashes))
