"""Tries long repetitive inputs on one parser: `python fuzzing/repeats.py TARGET FOLDER`.

They make a regular expression backtrack, and a fuzzer that follows coverage seldom finds them.
"""

import random
import sys
from itertools import accumulate

from findings import WORD, Findings, options
from targets import TARGETS, seeds

LENGTH, SLOW = 4000, 1.0
UNITS = [*" \n\xa0aA1.,-_*(@'月", "Aa", "Aa ", "A.", "A. ", "Aa, ", "Aa-", "Aa\n", "a.", "a ", "1 ", "1,", "1.", "1-"]
UNITS += ["$1 ", "1€", "111 ", "1/2 ", "1 h ", "1:11-", "2011 ", "May 1 (", "1 kg x ", "1万", "P1", "www."]
UNITS += ["- ", "de ", "Aa and ", "Dr. ", "Jane Doe, ", "Doe, J., ", "a at ", "a-dot-", "(1) ", '"Aa" ', "{a,", "AB "]


def inputs(own):
    """Each unit alone, and as a mailbox. Then seeds with a unit or their own words repeated at some place."""
    dice, units = random.Random(0), [unit.encode() for unit in UNITS]
    yield from (unit * (LENGTH // len(unit)) + b"!" for unit in units)
    yield from ((unit * (90 // len(unit)) + b"!@a.org ") * 40 for unit in units)
    while True:
        words = WORD.findall(seed := dice.choice(own))
        place = dice.randrange(len(words))
        at = [0, *accumulate(map(len, words))][place]
        unit = dice.choice((dice.choice(units), b"".join(words[place : place + dice.randint(1, 8)])))
        yield seed[:at] + unit * (LENGTH // len(unit)) + dice.choice((b"", b"!")) + seed[at:]


def main():
    asked = options(__doc__, TARGETS)
    target, own = TARGETS[asked.target], seeds(asked.target)
    for seed in own:
        target(seed)  # loads what is loaded on first use
    findings = Findings(asked.folder, SLOW)
    for data in inputs(own):
        findings.attempt(target, data)
        if findings.spent > asked.seconds:
            break
    return findings.report()


if __name__ == "__main__":
    sys.exit(main())
