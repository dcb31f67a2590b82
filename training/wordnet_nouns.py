"""Derive `ontocrawl/topics/mapping/data/nouns.npz` from Debian's `wordnet-base`."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from ontocrawl.text.folding import key
from ontocrawl.topics.mapping.wordnet import FORMAT

TABLE = Path(__file__).resolve().parent.parent / "src/ontocrawl/topics/mapping/data/nouns.npz"
WORDNET = Path("/usr/share/wordnet")
MOST_SENSES = 6


def rows(name):
    return (line.partition("|")[0].split() for line in (WORDNET / name).read_text().splitlines() if line[0] != " ")


def synsets(part):
    """By offset: its words, and its pointers to nouns, each with the number of the word that it starts from."""
    found = {}
    for fields in rows(f"data.{part}"):
        end = 4 + 2 * int(fields[3], 16)
        pointers = [fields[at : at + 4] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)]
        words = [key(word.partition("(")[0]) for word in fields[4:end:2]]
        found[fields[0]] = words, [(kind, to, int(ends[:2], 16)) for kind, to, pos, ends in pointers if pos == "n"]
    return found


def in_tree_order(nouns):
    """Each synset and its depth, under its first hypernym. Named persons and places have none, and are left out."""
    children = defaultdict(list)
    for offset, (_, pointers) in nouns.items():
        children[next((to for kind, to, _ in pointers if kind == "@"), None)].append(offset)
    pending = [(min(nouns), 1)]
    while pending:
        offset, depth = pending.pop()
        yield offset, depth
        pending += [(child, depth + 1) for child in reversed(children[offset])]


def senses_by_word(numbers):
    """Nouns, commonest sense first; then irregular plurals, and adjectives and verbs with the nouns they come from."""
    senses = defaultdict(list)
    for fields in rows("index.noun"):
        senses[key(fields[0])] += [numbers[offset] for offset in fields[-int(fields[2]) :] if offset in numbers]
    for plural, singular, *_ in rows("noun.exc"):
        senses[key(plural)] = senses[key(plural)] or senses[key(singular)]
    for part in ("adj", "verb"):
        data = synsets(part)
        for fields in rows(f"index.{part}"):
            if senses[word := key(fields[0])] or " " in word:
                continue
            for words, pointers in (data[offset] for offset in fields[-int(fields[2]) :]):
                own = (to for kind, to, start in pointers if kind in "\\+" and start and words[start - 1] == word)
                senses[word] += [numbers[to] for to in own if to in numbers][:2]
    return {word: list(dict.fromkeys(held))[:MOST_SENSES] for word, held in sorted(senses.items()) if held}


def uses_by_word():
    """How often each word occurs in WordNet's tagged texts, as any part of speech."""
    uses = Counter()
    for sense, _, count in rows("cntlist.rev"):
        uses[key(sense.partition("%")[0])] += int(count)
    return uses


def planes(numbers):
    """Three arrays of bytes compress better than one of numbers."""
    return np.array([[number >> shift & 255 for number in numbers] for shift in (0, 8, 16)], np.uint8)


def main():
    nouns = synsets("noun")
    depths = dict(in_tree_order(nouns))
    numbers = {offset: number for number, offset in enumerate(depths)}
    senses, uses = senses_by_word(numbers), uses_by_word()
    subjects = [next((numbers.get(to, 0) for kind, to, _ in nouns[at][1] if kind == ";c"), 0) for at in depths]
    np.savez_compressed(
        TABLE,
        format=FORMAT,
        words=np.frombuffer("\n".join(senses).encode(), np.uint8),
        counts=np.array([len(held) for held in senses.values()], np.uint8),
        uses=np.array([min(uses[word], 255) for word in senses], np.uint8),
        senses=planes([sense for held in senses.values() for sense in held]),
        depths=np.array(list(depths.values()), np.uint8),
        subjects=planes(subjects),
    )
    print(f"{len(senses):,} words, {len(depths):,} senses, {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
