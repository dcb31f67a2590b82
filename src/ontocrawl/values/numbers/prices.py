"""The sums on a page, and which of them are not the price: a former one, a saving, an instalment, and so on."""

import re
from functools import cache

from ontocrawl.page import Block
from ontocrawl.page.model import node_at
from ontocrawl.text.word_lists import word_set, word_table
from ontocrawl.values.cues import REACH, cue_pattern, element_names, meaning_before, words_before
from ontocrawl.values.found import Found
from ontocrawl.values.locales import WORDS
from ontocrawl.values.numbers.money import find_money
from ontocrawl.values.numbers.units import unit_after
from ontocrawl.values.scan import Scan, raised

#: `extra` is what comes on top of a price or hangs on it: delivery, a deposit, the threshold for free delivery.
ROLES = ("former", "saving", "instalment", "unit_price", "extra")
#: Where a sum in a role may be the only price, the real one is looked for within this many lines.
RIVAL_LINES = {"former": 6, "instalment": 8, "unit_price": 3}
#: A price is at least this many times its instalment.
LEAST_INSTALMENTS = 1.9

_PER = re.compile(r" ?(?:/|(?:per|pro|je|le|la|par|al|por|el|za|за) ) ?(?:\d+ ?)?", re.IGNORECASE)
_PIECE = re.compile(r"(?i)(?:item|piece|count|unit|each|ea|year|yr|stück|stk|pièce|unité|unidad|pezzo|stuk)\b")
_TIMES = re.compile(r"(?i)(?<![\d.,])(?:[2-9]|\d\d) ?[x×] ?(?:sem juros |sans frais )?(?:de )?$")
_EQUALS = re.compile(r"\d ?\w{1,5} ?= ?$")


def sums_in(scan: Scan, block: Block) -> list[Found]:
    """Return a line's sums. Two last digits that are set differently from the others are cents."""
    text = scan.plain_text(block)
    sums = find_money(text, scan.conventions)
    for found in sums:
        digits = re.search(r"\d(\d\d)(?!\d)\D*$", text[found.start : found.end])
        if digits and _is_set_apart(block, at := block.start + found.start + digits.start(1)):
            text = raised(text, at - block.start, at - block.start + 2)
    if text != scan.plain_text(block):
        sums = find_money(text, scan.conventions)
    return [found.moved(block.start) for found in sums]


def role_of(scan: Scan, found: Found) -> str | None:
    """Return which of `ROLES` a sum has. A list price or a monthly one has none unless the page has a better price."""
    role = stated_role(scan, found)
    if role not in RIVAL_LINES:
        return role
    at, amount = scan.page.block_at(found.start).index, found.value["amount"]
    lines = scan.page.blocks[max(at - RIVAL_LINES[role], 0) : at + RIVAL_LINES[role] + 1]
    others = (other for line in lines for other in scan.in_block(sums_in, line) if other.start != found.start)
    rivals = [other.value["amount"] for other in others if stated_role(scan, other) is None]
    if role == "former":
        return role if any(0 < rival < amount for rival in rivals) else None
    least = LEAST_INSTALMENTS * amount if role == "instalment" else 0
    return role if any(rival >= least for rival in rivals) else None


def role_named(words: list[str]) -> str | None:
    """Return the role that a name such as "old price" speaks of, or "price" if it says that this is the one."""
    named = [role for word in words if (role := word_table(WORDS, "sum_names").get(word))]
    return next((role for role in named if role != "price"), "price") if named else None


def _is_set_apart(block: Block, at: int) -> bool:
    """Editors cut runs of text anywhere, so an element of its own is not enough: it must look different."""
    cents, whole = node_at(block, at, at + 2), node_at(block, at - 1, at)
    if cents is whole or (cents.start != at and whole.end != at):
        return False
    return (cents.tag, cents.attrs.get("class")) != (whole.tag, whole.attrs.get("class")) and not (
        cents.start == at and cents.end > at + 5
    )


def stated_role(scan: Scan, found: Found) -> str | None:
    """Return the role that a sum's own words and markup give it, whatever other sums the page has."""
    page, block = scan.page, scan.page.block_at(found.start)
    if page.is_struck(found.start, found.end):
        return "former"
    if found.value["amount"] < 0:
        return "saving"
    others = scan.in_block(sums_in, block)
    lead = words_before(page, found, others)
    following = next((other.start for other in others if other.start >= found.end), None)
    trail = page.text[found.end : min(following or block.end, found.end + REACH)]
    role = _role_by_words(lead, trail, following is not None, scan.conventions.language)
    role = role or next(filter(None, map(role_named, element_names(block, found, others))), None)
    return None if role == "price" else role


def _role_by_words(lead: str, trail: str, has_next: bool, language: str) -> str | None:
    threshold = _threshold().search(lead)
    if threshold and cue_pattern("delivery").search(f"{lead} {'' if has_next else trail}"):
        return "extra"
    before = meaning_before(lead, "before_sum")
    if before not in (None, "price"):
        return before
    if _TIMES.search(lead):
        return "instalment"
    if lead.strip(" :").lower() in word_set(WORDS, "opens_former"):
        return "former"
    after = cue_pattern("after_sum").match(trail, len(trail) - len(trail.lstrip(" *")))
    labels_next = after and has_next and not trail[after.end() :].strip(" :")
    if after and not labels_next and (role := word_table(WORDS, "after_sum").get(after[0].lower())):
        return role
    per = _PER.match(trail)
    if (per and (unit_after(trail, per.end(), language) or _PIECE.match(trail, per.end()))) or _EQUALS.search(lead):
        return "unit_price"
    return None


@cache
def _threshold() -> re.Pattern[str]:
    return re.compile(rf"{cue_pattern('threshold').pattern} ?$", re.IGNORECASE)
