"""Wrappers for names that stand inside lines: in an enumeration, or as a field between the same marks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ontocrawl.agents.learned.entries import ListedName, NameSet
from ontocrawl.late import late_compile
from ontocrawl.page import MARGINS, Block, Page, Span
from ontocrawl.text.word_lists import word_pattern

#: A name may have this many words more than the longest known one.
SPARE_WORDS = 1
#: Longer lines are prose, and have no fields.
LONGEST_RECORD = 300

_LAST_JOINT = word_pattern(__package__, "series_joints")
_JOINT = late_compile(rf" ?[,;/|·•、] ?(?:{_LAST_JOINT} )?| {_LAST_JOINT} ")
_END = late_compile(rf"[.:!?)\]]|$| {word_pattern(__package__, 'series_ends')}\b")
#: The marks that may stand around a field; the empty one is the end of the line.
_BOUNDS = (("(", ")"), ("[", "]"), (", ", ""), (" - ", ""), (" – ", ""), (" | ", ""), (": ", ""))


class NameShape:
    """The length and the capitals of the known values, which have to stand in for markup."""

    def __init__(self, names: Sequence[str]) -> None:
        self._most_words = max(len(name.split()) for name in names) + SPARE_WORDS
        self._cases = {_case(name) for name in names}

    def fits(self, name: str) -> bool:
        return bool(name) and len(name.split()) <= self._most_words and _case(name) in self._cases


def _case(name: str) -> tuple[bool, ...]:
    last = name.split()[-1]
    return name[0].isupper(), name[0].islower(), last.islower(), any(char in ",;:()[]" for char in name)


def enumerated(page: Page, places: Sequence[Span], known: NameSet) -> list[ListedName]:
    """Return the members of each series such as "tin, zinc and lead" that has two known values."""
    look, found = NameShape([page.text[start:end] for start, end in places]), dict[ListedName, None]()
    for start, end in places:
        if (seed := ListedName(page.text[start:end], start, end)) not in found:
            line = page.block_at(start)
            series = [*reversed(list(_before(page.text, line, start, look))), seed, *_after(page.text, line, end, look)]
            found |= dict.fromkeys(series if len(known.among(series)) > 1 else ())
    return sorted(found, key=lambda entry: entry.start)


def _after(text: str, line: Block, at: int, look: NameShape) -> Iterator[ListedName]:
    while joint := _JOINT.match(text, at, line.end):
        ends = (pattern.search(text, joint.end(), line.end) for pattern in (_JOINT, _END))
        at = min(end.start() for end in ends if end)
        if not look.fits(name := text[joint.end() : at].strip()):
            return
        yield ListedName(name, joint.end(), at)
        if any(map(str.isalpha, joint[0])):  # "and" brings the last
            return


def _before(text: str, line: Block, at: int, look: NameShape) -> Iterator[ListedName]:
    """Yield a series' members before an offset. The first counts only after a colon or bracket."""
    joints = list(_JOINT.finditer(text, line.start, at))
    while joints and joints[-1].end() == at:
        end = joints.pop().start()
        at = joints[-1].end() if joints else line.start
        opened = max(text.rfind(": ", at, end) + 2, text.rfind("(", at, end) + 1)
        is_opening = opened <= max(at, 1) and not joints and line.text.endswith(".")
        if is_opening or not look.fits(name := text[max(at, opened) : end].strip()):
            return
        yield ListedName(name, max(at, opened), end)
        if opened > max(at, 1):
            return


def fields(page: Page, places: Sequence[Span], known: NameSet) -> list[ListedName]:
    """Return what stands between the same marks as most known values do, in lines of the same kind."""
    look = NameShape([page.text[start:end] for start, end in places])
    paths = {page.block_at(start).node.tag_path for start, _ in places}
    columns: dict[object, list[ListedName]] = defaultdict(list)
    for line in page.blocks:
        if line.region not in MARGINS and len(line.text) <= LONGEST_RECORD and (path := line.node.tag_path) in paths:
            for left, right in _BOUNDS:
                end = line.text.rfind(right) if right else len(line.text.rstrip("."))
                start = line.text.rfind(left, 0, max(end, 0)) + len(left)
                if start >= len(left) and look.fits(name := line.text[start:end].strip()):
                    columns[path, left].append(ListedName(name, line.start + start, line.start + end))
    return max(columns.values(), key=lambda entries: len(known.among(entries)), default=[])
