"""Read the person's name that opens a line, and the names that stand in a row with it."""

from statistics import fmean
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.layout.formats import style_of
from ontocrawl.layout.records.heads import Cues, RecordHead, name_label
from ontocrawl.page import Block, Page
from ontocrawl.page.model import node_at
from ontocrawl.page.tables import Grids
from ontocrawl.text.folding import key
from ontocrawl.text.scripts import HAN, HANGUL, has_unspaced
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values import Found
from ontocrawl.values.lexicon import is_family_name, is_given_name, is_ordinary_word
from ontocrawl.values.names import (
    LIKELY,
    LONGEST_NAME,
    PARTICLES,
    SURE,
    TITLES,
    could_be_name,
    follows_titles,
    name_score,
    read_name,
    skip_titles,
)
from ontocrawl.values.organizations import find_organizations, has_institution

#: What a name loses if an ordinary capitalised word follows it, "Anna Berg Prize", and gains in a row of names.
CUT_SHORT, IN_ROW = 0.5, 0.3
#: A second name on a line needs this score, unless "and" joins it: it is as often an employer.
SECOND_NAME = 0.9
#: A row of names has at most this many other letters for each, asides apart.
LETTERS_BETWEEN = 4
#: What a name owns is said within this many characters after it.
OWNED = 16
#: A longer line introduces no one.
LONGEST_INTRODUCTION = 400

_ONGOING = word_pattern(__package__, "ongoing")
#: A class of students, by its year of entry or of study.
_CLASS_OF = r"\d{1,4} ?(?:[级級届屆期]|年[度生]?|학번|학년|기)(?=\W)"
_YEAR = rf"(?:[A-Z][a-z]{{2,8}}\.? )?(?:\d\d?[/.])?(?:19|20)\d\d(?:\W{{1,3}}(?i:{_ONGOING})|[-–/]\d\d\b)?"
_GREETING = rf"(?i:{word_pattern(__package__, 'introductions')})\b"
_TRANSLITERATED = r"[\u4e00-\u9fff\uac00-\ud7a3]+[ (（]+(?=[A-Z][a-z]+ [A-Z])"
_CLOCK = r"\d\d?[:.h]\d\d(?: ?(?i:[ap]m))?\b"
_BEFORE_NAME = late_compile(
    rf"(?:{name_label().pattern}|{_GREETING}|{_CLASS_OF}|{_YEAR}|{_TRANSLITERATED}|{_CLOCK}"
    r"|\d+[.)\]]|\d\d?(?= )|[\W_])*"
)
_NAME_END = late_compile(
    r"[^\w\s.'’‐()\"“”\u0300-\u036f\u064b-\u065f\u0900-\u0e4e-]|\d| -|- |\((?![\w.-]+\) [A-Z])|(?<=[a-z]{3})\. "
    r"|(?<=[a-z]) ?[\u2e80-\ud7ff]| (?i:s?he|they) ?/|$"
)
_ASIDE = late_compile(r" ?(?:[(（][^()（）]*[)）]|[\"“][^\"”]*[\"”])")
# Not worth a search for names: a longer word in lower case follows the first, and is no particle.
_SENTENCE_OPENING = late_compile(r"[A-Za-z]+ (?:[a-z]{1,3} ){0,2}([a-z]{4,})")
_TITLES = late_compile(rf"\b{TITLES}")
_NEXT_WORD = late_compile(r" ([A-Z][a-z]{2,})")
_RUNS_ON = late_compile(rf"(?:['’]s)? (?!{word_pattern(__package__, 'after_names')}\b)[a-z]+ \S+ \S")
_ROW_END = late_compile(r"(?<=[a-z]{3})(?<!Prof)\. (?=[A-Z])")
_JOINT = late_compile(rf" {word_pattern('ontocrawl.values', 'conjunctions')} |[&;、]")
_PARTICULARS = late_compile(r"[-–—:→@]|\d{4}")
_AFTER_ROLE = late_compile(rf"\S{{0,4}}?[\s:：)）\]】]+(?=[{HAN}{HANGUL}])")
_POSSESSIVE = ("'s", "’s")


class LeadingName(NamedTuple):
    """Words that stand where a name would. The score is 0 if the scorer of names doesn't know them."""

    head: RecordHead
    score: float
    #: Whether a sentence goes on after it.
    in_prose: bool = False


def is_name_shaped(words: str) -> bool:
    """Return whether words that the scorer doesn't know may be a name, where they stand among names."""
    parts = key(words).split()
    if all(map(is_ordinary_word, parts)) and not (len(parts) == 2 and is_given_name(parts[0])):
        return False
    if words.rpartition(" ")[2].islower():
        return False
    return could_be_name(words) or (words.istitle() and words.count(" ") == 1)


def _has_parts(words: str) -> bool:
    """Return whether words could be both a given and a family name."""
    return " " in words or has_unspaced(words)


def _is_family_first(first: str, second: str) -> bool:
    """Return whether two folded words make a name only with the second as the given name."""
    return is_given_name(second) and (
        not is_given_name(first) or (is_family_name(first) and not is_family_name(second))
    )


def _are_joined(line: Block, following: Block) -> bool:
    """Return whether two lines are of one element, or are two different fields of one."""
    first, second = line.node, following.node
    return first is second or (
        first.parent is second.parent and first.tag == second.tag and first.attrs != second.attrs
    )


class NameReader:
    """Reads the names that could head records, line by line."""

    def __init__(self, page: Page, grids: Grids, cues: Cues) -> None:
        self._page, self._text, self._grids, self._cues = page, page.text, grids, cues
        self._read: dict[Block, list[LeadingName]] = {}

    def names(self, line: Block) -> list[LeadingName]:
        """Return the name that opens a line, and its equals on that line. A work's authors are none."""
        if line not in self._read:
            self._read[line] = self._names(line)
        return self._read[line]

    def _names(self, line: Block) -> list[LeadingName]:
        if parted := self._parted(line):
            return [parted]
        first = self._leading(line, line.start)
        if not (first and first.score >= LIKELY) and (start := self._cues.entry_start(line)) > line.start:
            first = self._leading(line, start)
            return self._row(first, labelled=True) if first and first.score else []
        if not (first and first.score >= LIKELY) and (introduced := self._introduced(line)):
            return introduced
        if first is None:
            return []
        return self._row(first) if first.score and first.head.end < line.end - 1 else [first]

    def _leading(self, line: Block, start: int) -> LeadingName | None:
        text, cues = self._text, self._cues
        bare = match.end() if (match := _BEFORE_NAME.match(text, start, line.end)) else start
        bare = self._after_role(bare, line.end)
        if text.endswith(("(", "（"), start, bare) and has_institution(
            text[bare : bare + LONGEST_NAME].partition(")")[0]
        ):
            # The brackets after a name in another script hold its owner's institution, not its Latin spelling.
            bare = next((name.start for name in cues.values("person_name", line) if start <= name.start < bare), bare)
        start = min(skip_titles(text, bare), line.end)
        limit = min(line.end, start + 2 * LONGEST_NAME)
        end = mark.start() if (mark := _NAME_END.search(text, start, limit)) else limit
        known = [*cues.roles(start, limit), *cues.digressions(start, limit)]
        if any(first == start and last >= end - 1 for first, last in known):
            return None
        end = min([end, *(first for first, _ in known if text[first - 1] == " " and " " in text[start : first - 1])])
        inner = node_at(line, start, start + 1)
        # Site builders cut even a word into several elements.
        if inner.end < end and " " in text[start : inner.end].strip() and not text[inner.end].islower():
            end = inner.end
        end = start + len(text[start:end].rstrip(" .("))
        words = _ASIDE.sub("", text[start:end])
        opening = _SENTENCE_OPENING.match(text, start, limit) if len(line.text) > 2 * LONGEST_NAME else None
        is_prose = opening and opening[1] not in PARTICLES
        names = () if is_prose else cues.values("person_name", line)
        name = next((name for name in names if bare <= name.start <= start), None)
        if name and (name.end <= end or "inverted" in name.traits):
            score = 0.0 if has_institution(name.value) else name.confidence
            if name.end < end and not name.traits & {"inverted", "set_apart"}:  # its score suffered from what follows
                score = max(name_score(text[bare : name.end]) - CUT_SHORT * self._is_cut_short(line, name.end), 0.0)
        elif not words or words[0].islower():
            return None
        elif (
            _has_parts(words)
            and (start, end) != (line.start, line.end)
            and (whole := read_name(text[bare:start] + words))
        ):
            name, score = Found(start, end, whole.value), whole.confidence
        else:
            name, score = Found(start, end, words.title() if words.isupper() else words), 0.0
        if self._is_other_name(line, name):
            return None
        in_prose = line.end - name.end > LONGEST_NAME and bool(_RUNS_ON.match(text, name.end, line.end))
        return LeadingName(RecordHead(name.start, name.end, name.value, line), score, in_prose)

    def _after_role(self, start: int, end: int) -> int:
        """Return where a name in a script without spaces begins after a role, as in "M2 山田 太郎", or else `start`."""
        if not has_unspaced(self._text[start : min(start + LONGEST_NAME, end)]):
            return start
        ends = (last for first, last in self._cues.roles(start, start + 1) if first == start)
        gaps = (_AFTER_ROLE.match(self._text, last, end) for last in ends)
        return max((gap.end() for gap in gaps if gap), default=start)

    def _is_cut_short(self, line: Block, end: int) -> bool:
        """Return whether an ordinary word with a capital follows a name, in the same element."""
        word = _NEXT_WORD.match(self._text, end, line.end)
        if word is None or not is_ordinary_word(word[1].lower()):
            return False
        return node_at(line, end - 1, end) is node_at(line, *word.span(1))

    def _is_other_name(self, line: Block, name: Found) -> bool:
        """Return whether the words are a label, or part of an organisation's name: "Jane Doe's Group"."""
        owns = self._text.startswith(_POSSESSIVE, name.end) or self._text.endswith(_POSSESSIVE, name.start, name.end)
        if self._cues.organization_words(name.start, min(name.end + OWNED * owns, line.end)):
            return True
        if "set_apart" in name.traits or is_given_name(key(name.value).partition(" ")[0]):
            return False
        if name.end >= line.end - 1:
            follows_role = name.confidence >= SURE and self._cues.roles(line.start, name.start)
            return self._cues.is_label(line) and not (follows_role and not self._cues.roles(name.start, name.end))
        goes_on = self._text[name.end + 1 : name.end + 2].isupper()
        others = self._cues.values("organization_name", line) if goes_on else ()
        return any("proper_name" not in o.traits and o.start <= name.start and name.end < o.end for o in others)

    def _parted(self, line: Block) -> LeadingName | None:
        """Return a name that ends on the next line of its element, or in the next cell."""
        following = self._page.blocks[line.index + 1] if line.index + 1 < len(self._page.blocks) else None
        if following is None or following.end - line.start > LONGEST_NAME:
            return None
        in_row = line.node.tag == "td" and line.node.parent is following.node.parent
        parts = {self._part_in(cell): cell.text for cell in (line, following)} if in_row or line.item else {}
        if is_headed := parts.keys() == {"given", "family"}:
            words = [parts["given"], parts["family"]]
        elif (in_row or _are_joined(line, following)) and " " not in line.text + following.text:
            is_turned = in_row and _is_family_first(key(line.text), key(following.text))
            words = [following.text, line.text] if is_turned else [line.text, following.text]
        else:
            return None
        name = " ".join(word.title() if word.isupper() else word for word in words)
        score = max(name_score(name), SURE * is_headed)
        is_two = not is_headed and bool(name_score(line.text))
        return (
            LeadingName(RecordHead(line.start, following.end, name, line), score)
            if score >= SURE and not is_two
            else None
        )

    def _part_in(self, line: Block) -> str | None:
        """Return "given" or "family" if the header of a line's column names that part of a name."""
        header = self._grids.column_header(line.item)
        words = key(self._page.text_of(header)) if header and header.end - header.start < LONGEST_NAME else ""
        return next((p for p in ("given", "family") if words in word_set(__package__, f"{p}_name_headers")), None)

    def _row(self, first: LeadingName, labelled: bool = False) -> list[LeadingName]:
        """Return a name and its equals after it. A row that a label opens ends with its sentence."""
        head, text = first.head, self._text
        marks = _ROW_END.finditer(text, head.end, head.line.end) if labelled else ()
        stop = next((mark.start() for mark in marks if not follows_titles(text, mark.end())), head.line.end)
        rest = [name for name in self._later(head.line, head.end) if name.head.start < stop]
        if not rest:
            return [first]
        letters = sum(map(str.isalpha, _TITLES.sub("", _ASIDE.sub("", text[head.end : stop]))))
        letters -= sum(sum(map(str.isalpha, text[other.head.start : other.head.end])) for other in rest)
        if has_unspaced(head.value):  # such a row often has each one's institution after a comma or a space
            bare = _ASIDE.sub("", text[head.end : stop])
            letters -= sum(len(found.value) for found in find_organizations(bare) if "proper_name" not in found.traits)
        gap = text[head.end : rest[0].head.start]
        is_doubtful = rest[0].score < SECOND_NAME or _PARTICULARS.search(gap)
        is_pair = len(rest) == 1 and is_doubtful and not _JOINT.search(gap)
        if letters <= LETTERS_BETWEEN * (len(rest) + 1) and not is_pair:
            typical = fmean(name.score for name in (first, *rest))
            return [LeadingName(n.head, max(n.score, typical) + IN_ROW * (len(rest) > 1)) for n in (first, *rest)]
        twins = [other for other in rest if self._is_twin(head, other.head)]
        is_byline = len(gap) <= len(", and ") and rest[0].score >= SURE and (len(rest) > 1 or " and " in gap)
        return [] if is_byline and not twins else [first, *twins]

    def _later(self, line: Block, start: int) -> list[LeadingName]:
        """Return the names of a line from an offset on, without those in brackets."""
        names, depth = [], 0
        for name in self._cues.values("person_name", line):
            if name.start >= start:
                between = self._text[start : name.start]
                depth += sum(map(between.count, "(（")) - sum(map(between.count, ")）"))
                start = name.start
                if depth <= 0 and could_be_name(name.value):
                    names.append(LeadingName(RecordHead(name.start, name.end, name.value, line), name.confidence))
        return names

    def _is_twin(self, first: RecordHead, other: RecordHead) -> bool:
        """Return whether two names of a line head cards of their own, with no digression between them."""
        node = other.node
        if node in (other.line.node, first.node) or style_of(first.node, 2) != style_of(node, 2):
            return False
        is_bare_link = node.tag == "a" and "class" not in node.attrs and node.parent is other.line.node
        return not (is_bare_link or self._cues.digressions(first.end, other.start))

    def _introduced(self, line: Block) -> list[LeadingName]:
        """Return the people whom a sentence presents with their affiliations: "We welcome Jane Doe (Acme)."."""
        if len(line.text) > LONGEST_INTRODUCTION or " (" not in line.text or not line.text.endswith((".", "!")):
            return []
        names = (name for name in self._later(line, line.start) if name.score > SURE)
        placed = [name for name in names if self._text.startswith(" (", name.head.end)]
        return [] if not placed or self._cues.digressions(line.start, placed[0].head.start) else placed
