"""Which of the sums on a page are not the price: a former one, a saving, an instalment, and so on."""

import re
from functools import cache

from ontocrawl.late import late_compile
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern, word_set, word_table
from ontocrawl.values.cues import (
    REACH,
    cue_pattern,
    element_names,
    label_above,
    meaning_before,
    words_after,
    words_before,
)
from ontocrawl.values.found import Found, around
from ontocrawl.values.locales import WORDS
from ontocrawl.values.numbers.sums import sums_in
from ontocrawl.values.numbers.units import unit_after
from ontocrawl.values.scan import Scan

#: `extra` is what comes on top of a price or hangs on it: delivery, a deposit, the threshold for free delivery.
ROLES = ("former", "saving", "instalment", "unit_price", "extra", "related")
#: Where a sum in a role may be the only price, the real one is looked for within this many lines.
#: A `listed` price is one that a maker recommends. It is a former price if the page offers a lower one.
RIVAL_LINES = {"former": 6, "listed": 6, "instalment": 8, "unit_price": 3, "saving": 3}
#: A heading such as "You may also like" is within this many lines before its sums.
RELATED_LINES = 60
#: A heading that only opens with a word such as "Similar" has at most this many words.
RELATED_WORDS = 3
#: The real price is among this many sums on each side.
RIVALS = 4
#: A price is at least this many times its instalment.
LEAST_INSTALMENTS = 1.9

_PER = late_compile(r" ?(?:/|(?:per|pro|je|le|la|par|al|por|el|za|за) ) ?(?:\d+ ?)?", re.IGNORECASE)
_PIECE = late_compile(rf"(?i){word_pattern(WORDS, 'pieces')}\b")
_TIMES = late_compile(r"(?i)(?<![\d.,])(?:[2-9]|\d\d) ?[x×] ?(?:sem juros |sans frais )?(?:de )?$")
_REPLACED, _ADDED = late_compile(r" ?(?:→|->|›|»|>)? ?"), late_compile(r"(?:\+|plus|zzgl\.) ?$")
_EQUALS = late_compile(r"\d ?\w{1,5} ?= ?$")


def role_of(scan: Scan, found: Found) -> str | None:
    """Return which of `ROLES` a sum has. A list price or a monthly one has none unless the page has a better price."""
    if is_related(scan, found):
        return "related"
    role = stated_role(scan, found)
    if role == "lowest":  # of the last 30 days, which shops in the EU state beside a price
        return "former"
    is_sure = role == "saving" and label_above(scan, found).lower() not in word_set(WORDS, "save_buttons")
    if is_sure or role not in RIVAL_LINES:
        return role
    at, amount = scan.page.block_at(found.start).index, found.value["amount"]
    lines = scan.page.blocks[max(at - RIVAL_LINES[role], 0) : at + RIVAL_LINES[role] + 1]
    near = around(
        [other for line in lines for other in around(scan.in_block(sums_in, line), found, RIVALS)], found, RIVALS
    )
    rivals = [other for other in near if other.start != found.start and stated_role(scan, other) is None]
    if role in ("former", "listed"):
        lower = (rival for rival in _nearest(rivals, found) if 0 < rival.value["amount"] < amount)
        return "former" if any(role == "former" or _is_offered(scan, rival) for rival in lower) else None
    least = {"instalment": LEAST_INSTALMENTS * amount, "saving": amount}.get(role, 0)
    return role if any(rival.value["amount"] >= least for rival in rivals) else None


def role_named(words: list[str]) -> str | None:
    """Return the role that a name such as "old price" speaks of, or "price" if it says that this is the one."""
    named = [role for word in words if (role := word_table(WORDS, "sum_names").get(word))]
    return next((role for role in named if role != "price"), "price") if named else None


def _nearest(values: list[Found], found: Found) -> list[Found]:
    """Return the last of some values before one, and the first after it."""
    return [value for value in values if value.start < found.start][-1:] + [
        value for value in values if value.start > found.start
    ][:1]


def is_related(scan: Scan, found: Found) -> bool:
    """Return whether a value is that of another, linked thing under a heading such as "You may also like"."""
    at, level = scan.page.block_at(found.start).index, 7
    for line in reversed(scan.page.blocks[max(at - RELATED_LINES, 0) : at]):
        if not 0 < line.level < level:
            continue
        level = line.level
        if level > 1 and _heads_related(line.text):
            box = next((node for node in line.node.lineage() if node.end > line.end), None)
            return bool(box and found.end <= box.end and scan.links_in(line.end, found.end))
    return False


@memoised
def _heads_related(heading: str) -> bool:
    if cue_pattern("related_headings").search(heading, 0, REACH):
        return True
    return heading.count(" ") < RELATED_WORDS and bool(cue_pattern("related_openings").match(heading))


def _is_offered(scan: Scan, found: Found) -> bool:
    """Whether a sum has no label on its line but one that calls it the price. A dealer's "Invoice" is not for sale."""
    lead = words_before(scan.page, found, scan.in_block(sums_in, scan.page.block_at(found.start)))
    return not any(map(str.isalpha, lead)) or meaning_before(lead, "before_sum") == "price"


def stated_role(scan: Scan, found: Found) -> str | None:
    """Return the role, or `listed`, that a sum's own words and markup give it, whatever other sums the page has."""
    page, block = scan.page, scan.page.block_at(found.start)
    if page.is_struck(found.start, found.end):
        return "former"
    if found.value["amount"] < 0:
        return "saving"
    others = scan.in_block(sums_in, block)
    label, (trail, following) = label_above(scan, found), words_after(page, found, others)
    is_label = label.endswith(":") or cue_pattern("before_sum").fullmatch(label)  # "Fast delivery" is none
    lead = (f"{label} " if is_label else "") + words_before(page, found, others)
    role = _role_before(lead, "" if following else trail) or _role_after(lead, trail, following is not None)
    role = role or ("unit_price" if _is_per_unit(lead, trail, scan.conventions.language) else None)
    role = role or next(filter(None, map(role_named, element_names(block, found, others))), None)
    if role is None and following and _REPLACED.fullmatch(trail):
        return "former" if following.value["currency"] == found.value["currency"] else None
    return None if role == "price" else role


def _role_before(lead: str, trail: str) -> str | None:
    if (_threshold().search(lead) or trail[:1] == "+") and cue_pattern("delivery").search(
        lead + trail * (trail[:1] != "+")
    ):
        return "extra"
    if (role := meaning_before(lead, "before_sum")) not in (None, "price"):
        return role
    if _TIMES.search(lead):
        return "instalment"
    return "former" if lead.strip(" :").lower() in word_set(WORDS, "opens_former") else None


def _role_after(lead: str, trail: str, has_next: bool) -> str | None:
    if not (cue := cue_pattern("after_sum").match(trail, len(trail) - len(trail.lstrip(" *")))):
        return None
    role, rest = word_table(WORDS, "after_sum").get(cue[0].lower()), trail[cue.end() :].strip(" :")
    labels_next = has_next and not rest
    goes_on = role == "extra" and rest[:1].isalpha() and not _ADDED.search(lead)  # "59 € Versand in 2 Tagen"
    return None if labels_next or goes_on else role


def _is_per_unit(lead: str, trail: str, language: str) -> bool:
    per = _PER.match(trail)
    return bool(
        (per and (unit_after(trail, per.end(), language) or _PIECE.match(trail, per.end()))) or _EQUALS.search(lead)
    )


@cache
def _threshold() -> re.Pattern[str]:
    return re.compile(rf"{cue_pattern('threshold').pattern} ?$")
