"""What opens a line, as far as a person's name would run, and the names that stand in a row with it."""

import re
from dataclasses import dataclass, replace
from urllib.parse import unquote

from ontocrawl.agents.cards.columns import name_in_columns
from ontocrawl.agents.cards.model import CAPTION, Head, node_at
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.layout import style_of
from ontocrawl.lists.examples.heads import LIKELY, LONGEST_NAME, NAME_END, SURE, name_likeness, skip_titles
from ontocrawl.page import Block
from ontocrawl.values import Found, key
from ontocrawl.values.lexicon import is_common_word, is_given_name
from ontocrawl.values.names import find_names, unspaced_name

#: What a title such as "Dr" adds to a name's likeness.
TITLED = 0.3
#: What a name loses if more capitalised words follow it: "Anna Berg Prize".
CUT_SHORT = 0.5
#: What is left of the likeness of two words around a comma, which are as often a firm and its country.
INVERTED = 0.6
#: A row of names has at most this many other letters for each, asides apart.
LETTERS_BETWEEN = 4
LONGEST_ROW = 3000
#: What a name owns is said within this many characters after it.
OWNED = 16

_PERIOD = r"(?:[A-Z][a-z]{2,8}\.? )?(?:\d\d?[/.])?(?:19|20)\d\d(?:\W{1,3}(?i:present|now|today))?"
_RANK = r"(?:(?:Assist|Assoc|Adj|Jun|Hon|apl)\w*\.?[ -]|A/|PD )(?=Prof|Dr)"
_UNSPACED = r"[\u4e00-\u9fff\uac00-\ud7a3]"
_INVERTED = re.compile(r"([A-ZÀ-Þ][\w'’-]+), ([A-ZÀ-Þ][a-zß-ÿ]+(?:[ -][A-Z]?[a-zß-ÿ]+)?(?: de[rn]| la)?(?: [A-Z]\.)?)")
_BEFORE_NAME = re.compile(
    rf"(?:{CAPTION}|{_PERIOD}|(?:[MB]\.? ?(?:Sc|Eng)|Dipl\.-\w+)\. |"
    rf"{_RANK}|{_UNSPACED}+[ (（]+(?=[A-Z][a-z]+ [A-Z])|\d+[.)\]]|\d\d?(?= )|[\W_])*"
)
_INLINE_LABEL = re.compile(r"[^:(]{2,60}?(?:\([^)]*\) ?)?(?::| [-–—]) ")
_ASIDE = re.compile(r" ?(?:\([^()]*\)|[\"“][^\"”]*[\"”])")
_SYMBOL = re.compile(r"[^\w\s.'’‐()\"“”\u0300-\u036f-]|(?<=[a-z]) ?[\u2e80-\ud7ff]|$")
_LEAD = re.compile(r"[^.:]{3,80}?( (?:are|were|includes?|included) )")
_NEXT_WORD = re.compile(r" ([A-Z][a-z]{2,})")
_RUNS_ON = re.compile(r"(?:['’]s)? (?!and\b|with\b|at\b|from\b|now\b)[a-z]+ \S+ \S")


@dataclass(frozen=True, slots=True)
class Opening:
    head: Head
    likeness: float
    #: Whether it is all of its line, and whether it only begins a sentence.
    is_whole: bool = False
    in_prose: bool = False


def openings_of(wording: Wording, line: Block) -> list[Opening]:
    if parted := name_in_columns(wording.context, line):
        return [Opening(parted, max(name_likeness(parted.value), SURE), True)]
    text = wording.context.page.text
    first = _opening(wording, line, line.start)
    label = _INLINE_LABEL.match(text, line.start, line.end)
    start = line.start
    if label and not (first and first.likeness >= LIKELY) and wording.label(line, label.end()):
        start, first = label.end(), _opening(wording, line, label.end())
        if not first or first.likeness < LIKELY:
            return []
    if (first is None or first.likeness < LIKELY) and (named := _in_sentence(wording, line)):
        return named
    if first is None:
        return []
    if first.is_whole and not first.likeness and (joined := _broken(wording, first.head)):
        return [joined]
    if first.is_whole or len(line.text) > LONGEST_ROW or not first.likeness:
        return [first]
    return _row(wording, first, start)


def resembles(name: str, address: str) -> bool:
    """Whether a URL or a mailbox has a word of a name."""
    squeezed = key(unquote(address.partition("@")[0])).replace(" ", "")
    return any(word in squeezed for word in key(name).split() if len(word) > 3 and not is_common_word(word))


def _opening(wording: Wording, line: Block, start: int) -> Opening | None:
    context = wording.context
    text = context.page.text
    bare = match.end() if (match := _BEFORE_NAME.match(text, start, line.end)) else start
    start = min(skip_titles(text, bare), line.end)
    if (unspaced := unspaced_name(text, start, line.end)) and not wording.concepts_in(*unspaced):
        head = Head(*unspaced, text[unspaced[0] : unspaced[1]], line, node_at(line, *unspaced))
        return Opening(head, SURE, True)
    if (inverted := _INVERTED.fullmatch(text, start, line.end)) and not wording.concepts_in(start, line.end):
        name = f"{inverted[2]} {inverted[1]}"
        head = Head(*inverted.span(), name, line, node_at(line, *inverted.span()))
        return Opening(head, name_likeness(line.text[start - line.start :]) or name_likeness(name) * INVERTED, True)
    limit = min(line.end, start + 2 * LONGEST_NAME)
    marks = [mark.start() for pattern in (NAME_END, _SYMBOL) if (mark := pattern.search(text, start, limit))]
    roles = context.matches.within((*wording.choice_of, *wording.slot.rules.not_fields), start, limit)
    end = min([limit, *marks, *(first for first, _ in roles if first > start and " " in text[start : first - 1])])
    if any(first == start and last >= end - 1 for first, last in roles):
        return None
    if text.startswith(", ", end) and " " not in text[start:end] and (mark := NAME_END.search(text, end + 2, limit)):
        end = mark.start() if name_likeness(text[start : mark.start()].strip()) else end
    inner = node_at(line, start, start + 1)
    if inner.end < end and " " in text[start : inner.end].strip():
        end = inner.end
    words = text[start:end].rstrip(" .(")
    likeness = name_likeness(words) or name_likeness(_ASIDE.sub("", words))
    names = find_names(words if likeness else text[start:limit])
    if not likeness and names and not names[0].start and names[0].end < len(words):
        words = words[: names[0].end]
        likeness = max(name_likeness(words) - CUT_SHORT * _is_cut_short(wording, line, start + len(words)), 0.0)
    if not words or (words[0].islower() and not likeness):
        return None
    end = start + len(words)
    if _is_other_name(wording, line, start, end):
        return None
    value = names[0].value if likeness and names else _ASIDE.sub("", words.title() if words.isupper() else words)
    head = Head(start, end, value, line, node_at(line, start, end))
    in_prose = bool(_RUNS_ON.match(text, end, line.end)) and line.end - end > LONGEST_NAME
    return Opening(head, likeness + TITLED * (start > bare and " " in words), line.end - end < 2, in_prose)


def _is_cut_short(wording: Wording, line: Block, end: int) -> bool:
    """Whether an ordinary word with a capital follows a name, in the same element."""
    word = _NEXT_WORD.match(wording.context.page.text, end, line.end)
    if word is None or not is_common_word(word[1].lower()):
        return False
    return node_at(line, end - 1, end) is node_at(line, *word.span(1))


def _is_other_name(wording: Wording, line: Block, start: int, end: int) -> bool:
    """Whether the words are part of a label or of an organisation's name: "Lab Alumni", "Jane Doe's Group"."""
    context = wording.context
    is_owner = context.page.text.startswith(("'s", "’s"), end) or context.page.text.endswith(("'s", "’s"), start, end)
    if context.matches.any_in(wording.slot.rules.cut_at, start, min(end + OWNED * is_owner, line.end)):
        return True
    if is_given_name(context.folded[start:end].partition(" ")[0]):
        return False
    if line.end - end < 2:
        return bool(wording.label(line)) and not wording.spare_words((line.start, end))
    others = context.values("organization_name", line) if context.page.text[end + 1 : end + 2].isupper() else ()
    return any("proper_name" not in one.traits and one.start <= start and end < one.end for one in others)


def _broken(wording: Wording, head: Head) -> Opening | None:
    """A name whose given and family parts stand on two lines of one element, or in two cells."""
    following = wording.context.neighbour(head.line, 1)
    if following is None or " " in head.value or " " in following.text:
        return None
    if following.node is not head.line.node and not (
        following.node.tag == "td" and following.node.parent is head.line.node.parent
    ):
        return None
    name = f"{head.value} {following.text}"
    likeness = name_likeness(name)
    return Opening(replace(head, end=following.end, value=name), likeness, True) if likeness >= SURE else None


def _row(wording: Wording, first: Opening, start: int) -> list[Opening]:
    """The names that follow the first as its equals. There are none at all where they are a paper's authors."""
    context, line = wording.context, first.head.line
    text = context.page.text
    later = [
        name
        for name in context.values("person_name", line)
        if name.start >= first.head.end
        and name_likeness(name.value)
        and text.count("(", start, name.start) <= text.count(")", start, name.start)
    ]
    rest = [_as_opening(line, name) for name in later]
    twins = [o for o in rest if o.head.node is not line.node and _is_twin(wording, first.head, o.head)]
    letters = sum(map(str.isalpha, _ASIDE.sub("", text[first.head.end : line.end])))
    letters -= sum(sum(map(str.isalpha, name.value)) for name in later)
    is_pair = len(rest) == 1 and rest[0].likeness < 0.9 and " and " not in line.text
    if rest and letters <= LETTERS_BETWEEN * (len(rest) + 1) and not is_pair:
        typical = sum(o.likeness for o in (first, *rest)) / (len(rest) + 1)
        return [Opening(o.head, max(o.likeness, typical) + TITLED * (len(rest) > 1)) for o in (first, *rest)]
    if rest and rest[0].head.start - first.head.end < len(", and ") + 1 and rest[0].likeness >= SURE and not twins:
        return [] if len(rest) > 1 or " and " in text[first.head.end : rest[0].head.start] else [first]
    return [first, *twins]


def _in_sentence(wording: Wording, line: Block) -> list[Opening]:
    """The row of names that a label opens within a sentence: "Our students are A, B and C"."""
    context = wording.context
    lead = _LEAD.match(context.page.text, line.start, line.end)
    label = wording.label(line, lead.start(1)) if lead else None
    if not (lead and label and label.opens):
        return []
    names = context.values("person_name", line)
    row = [name for name in names if lead.end() <= name.start < context.sentence(line, lead.end())[1]]
    return [_as_opening(line, name) for name in row if name_likeness(name.value)] if len(row) > 1 else []


def _as_opening(line: Block, name: Found) -> Opening:
    return Opening(Head(name.start, name.end, name.value, line, node_at(line, name.start, name.end)), name.confidence)


def _is_twin(wording: Wording, first: Head, other: Head) -> bool:
    """Whether two names of a line head cards of their own, or are links in a row, with no adviser among them."""
    if style_of(first.node, 2) != style_of(other.node, 2) or first.node is other.node:
        return False
    if wording.context.matches.any_in(wording.slot.rules.not_fields, first.end, other.start):
        return False
    return "class" in first.node.attrs or first.node.parent is not first.line.node or first.node.tag != "a"
