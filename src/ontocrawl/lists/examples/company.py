"""What accompanies an entry in its record. Entries of one kind keep the same company, whatever their layout."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from ontocrawl.layout.records import RecordList
from ontocrawl.lists.examples.picking import Pick, Picker
from ontocrawl.lists.examples.wording import has_names
from ontocrawl.page import Block

#: This many characters on each side of a name are read, in this many records.
AROUND, STUDIED = 300, 200
#: A record with no more than this beside its name is described by the line after it.
BARE = 30
LEAST_WORDING, LEAST_FAMILIARITY = 0.6, 0.4
#: A section needs this share of the familiarity of the seeds' own sections.
SECTION_SHARE = 0.5


class Company:
    def __init__(self, picker: Picker) -> None:
        self._picker, self._wording, self._page = picker, picker.wording, picker.surface.page
        self._reads_on = all(map(self._is_bare, picker.given))

    def study(self, picks: Sequence[Pick]) -> None:
        ends = [*(pick.record.start for pick in picks[1:STUDIED]), 0]
        pairs = zip(picks, ends, strict=False)
        self._wording.study((self._picker.text(pick.phrase), self._around(pick, end)) for pick, end in pairs)

    def is_fit(self, pick: Pick) -> bool:
        return self._wording.likeness(self._picker.text(pick.phrase)) > LEAST_WORDING

    def is_familiar(self, pick: Pick) -> bool:
        return self.is_fit(pick) and self._familiarity([pick]) >= LEAST_FAMILIARITY

    def without_other_subjects(self, picks: list[Pick]) -> list[Pick]:
        """Sections may share a format and yet list other things."""
        sections: dict[tuple[Block, ...], list[Pick]] = defaultdict(list)
        for pick, headings in zip(
            picks, RecordList(self._picker.surface.elements, [pick.record for pick in picks]).headings, strict=True
        ):
            sections[headings].append(pick)
        seeds = self._picker.seeds
        taught = [pick for each in sections.values() if any(p.phrase in seeds for p in each) for pick in each]
        if len(sections) < 2 or not taught:
            return picks
        self.study(taught)
        usual, names_people = self._familiarity(taught), self._names_people(taught)

        def stays(section: list[Pick]) -> bool:
            if usual < LEAST_FAMILIARITY or "class" in section[0].phrase.node.attrs or section[0] in taught:
                return True
            return (names_people and self._names_people(section)) or self._familiarity(section) >= SECTION_SHARE * usual

        kept = sorted((pick for each in sections.values() if stays(each) for pick in each), key=lambda p: p.phrase[0])
        self.study(kept)
        return kept

    def _familiarity(self, picks: Sequence[Pick]) -> float:
        return fmean(self._wording.familiarity(self._around(pick)) for pick in picks[:STUDIED])

    def _names_people(self, picks: Sequence[Pick]) -> bool:
        return fmean(has_names(self._around(pick)) for pick in picks[:20]) > 0.5

    def _around(self, pick: Pick, limit: int | None = None) -> str:
        """`limit` is where the next entry's record starts."""
        text, blocks, (_, name, record) = self._page.text, self._page.blocks, pick
        end = record.end
        if self._reads_on and self._is_bare(pick) and name.line is not blocks[-1]:
            following = blocks[name.line.index + 1].end
            end = max(end, following if limit is None else min(following, limit))
        before = text[max(record.start, name.start - AROUND) : name.start]
        return f"{before} {text[name.end : min(end, name.end + AROUND)]}"

    @staticmethod
    def _is_bare(pick: Pick) -> bool:
        _, name, record = pick
        return record.end == name.line.end and record.end - record.start <= name.end - name.start + BARE
