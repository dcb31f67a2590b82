"""Find e-mail addresses in text and in `mailto:` links.

An address that spells out a rule, "firstname.lastname@host", has `{first}`, `{initial}` or `{last}` in its value
until `complete` fills them in.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Link, Span
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern, word_set, word_table
from ontocrawl.values.cutting import without
from ontocrawl.values.emails.decoys import decoy_spans, hidden_spans, instructed_decoy, is_trap, turned_spans
from ontocrawl.values.found import Found
from ontocrawl.values.scan import LONGEST_BLOCK, Scan

#: The confidence of an address with a bare "at" or a stand-in sign, and of one that the page does not show.
WORDED, UNSEEN = 0.8, 0.05
#: Words such as "Mail:" stand within this many characters before an address.
INTRODUCTION_REACH = 30
#: A hidden address is a trap if one is shown within this many lines.
NEAR_LINES = 2
LONGEST_LOCAL_PART, LONGEST_HOST = 100, 250

_OPEN, _CLOSE = r"\s{0,9}[\[({<（［【_*~|/#'\"-]{1,9}\s*", r"\s*[\])}>）］】_*~|/#'\"-]+\s*"
_AT_WORD = rf"(?i:@|{word_pattern(__package__, 'at_words')})"
_AT = late_compile(
    rf"{_OPEN}{_AT_WORD}{_CLOSE}|(?<=\w)(?:[#∂＃★☆●◎■◆]| [^\x00-\u25ff\w] )(?=[a-z][\w-]*\.[a-z])"
    r"|\s?[@＠]\s?|\s(?i:at|ät)\s|(?<=[a-z0-9])AT(?=[a-z])"
)
_DOT_WORD = rf"\s?[\[({{<](?i:{word_pattern(__package__, 'dot_words')})[\])}}>]\s?"
_DOT = rf"(?:{_OPEN}(?i:dot|\.){_CLOSE}|{_DOT_WORD}|\s(?i:dot)\s|DOT|\s\.\s|\.)"
_DOTS = late_compile(_DOT)
# A part is in one script, so that a word of another which is glued on stays out.
_LATIN, _OTHER = "A-Za-z0-9À-ÖØ-öø-ɏḀ-ỿ", "Ά-ώЀ-ӿ"
_LABEL = rf"(?:[{_LATIN}](?:(?!DOT)[{_LATIN}-])*|[{_OTHER}][{_OTHER}0-9-]*|(?<=@)[^\W\0-\u05cf]+)"
_HOST = late_compile(rf"{_LABEL}(?:{_DOT}{_LABEL})+|gmail\b")
# The next sentence, with no space before it.
_GLUED = late_compile(r"(?<=\.[a-z]{2})\.[A-Z][a-z]+$|(?<=\.[a-z]{3})\.[A-Z][a-z]+$|(?<=[a-z]{2})[À-Þ]\w*$")
_RULE = (
    r"[\[(<{]?(?:my[ _-]?)?(?i:(first[ _-]?initial)|(first|given|last|family|sur)(?:[ _-]?name|(?=[\])>}])))[\])>}]?"
)
_RULES = late_compile(_RULE)
_ATOM = rf"(?:[{_LATIN}](?:(?!DOT)[{_LATIN}_+%'’-])*|[{_OTHER}][{_OTHER}0-9_+-]*+)"
# A part is read one way only. "a-dot-b" is also a single atom, and trying both ways would double the time per dot.
_DOTTED = rf"(?>(?:{_RULE}|{_ATOM}){_DOT}(?=[\w\[(<{{]))"
_LOCAL = late_compile(rf"(?:\{{(?P<group>[\w.,|;\s-]+,[\w.,|;\s-]+)\}}|{_DOTTED}*(?:(?:{_RULE}){{1,2}}|{_ATOM}))$")
_ADDRESS = late_compile(r"(?!_)[\w{][\w.+%'{}-]{0,63}@(?:(?:[^\W_]|-)+\.)+(?:[a-z]{2,13}|xn--\w+|[α-ώа-я]{2,6})")
# A style sheet turns this round.
_BACKWARDS = late_compile(
    r"(?<![\w.])(?:ude|moc|gro|vog)(?:\.[a-z0-9-]+)+@[a-z0-9_-]+(?:\.(?!(?:edu|com|org|net|gov|[a-z]{2})\b)[a-z0-9_-]+)*(?![\w-]|\.\w)"
)
# Every branch opens with the characters that it needs, and looks back from there, which is several times faster.
_HINT = late_compile(
    r"[@＠∂＃★☆●◎■◆]|#(?<=\w#)[a-z]|[dD](?<!\w.)(?i:ot)\b|[aAäÄ](?<=\s.)(?i:t\s(?:[\w-]+\.\w|gmail))|AT(?<=[a-z]AT)[a-z]"
    rf"|[\[({{<（［【_*~|/#'\"-]\s*{_AT_WORD}\s*[\])}}>）］】_*~|/#'\"-]|[^\x00-\u25ff\w](?<=\w .) [a-z]+\."
)
# After a bare "at" only these make a host: "look at example.py" names no mailbox.
_USUAL_ENDINGS = late_compile(r"\.(?:edu|com|org|net|gov|(?!py|js|md|sh|ai|io|al)[a-z]{2})$")


def find_emails(text: str, hidden: Sequence[Span] = ()) -> list[Found]:
    """Return the addresses in a text, in lower case, read as if its decoys and the `hidden` spans were not there."""
    if not _HINT.search(text):
        return []
    shown, offsets = without(text, hidden)
    plain, inner = without(shown, decoy_spans(shown))
    # An address that is turned round keeps its length, so offsets hold.
    found = _addresses(_BACKWARDS.sub(lambda match: match[0][::-1], plain))
    return [replace(one, start=offsets[inner[one.start]], end=offsets[inner[one.end - 1]] + 1) for one in found]


def traits_of(address: str) -> frozenset[str]:
    """Return `shared` for the mailbox of an office, such as "info@", and `placeholder` for a template's example."""
    mailbox, _, host = address.partition("@")
    is_shared = mailbox in word_set(__package__, "shared_mailboxes")
    is_example = host.partition(".")[0] in word_set(__package__, "placeholder_hosts")
    is_placeholder = is_example and (is_shared or mailbox in word_set(__package__, "placeholder_mailboxes"))
    return frozenset(["shared"] * is_shared + ["placeholder"] * is_placeholder)


def emails_in(scan: Scan, block: Block) -> list[Found]:
    """Return the addresses that a line shows or links to.

    One that the page hides may be a trap for robots. It is given only if no line nearby shows one, and as `UNSEEN`.
    """
    found = scan.in_block(_on_line, block)
    if not found or found[0].confidence != UNSEEN:
        return found
    near = scan.page.blocks[max(block.index - NEAR_LINES, 0) : block.index + NEAR_LINES + 1]
    is_trap_line = any(one.confidence != UNSEEN for line in near for one in scan.in_block(_on_line, line))
    return [] if is_trap_line else found


def _on_line(scan: Scan, block: Block) -> list[Found]:
    """Return the addresses that a line shows, or else those that it hides."""
    text = block.text[:LONGEST_BLOCK]
    links = [link for link in scan.links_in(block.start, block.end + 1) if link.url.startswith("mailto:")]
    if not (links or _HINT.search(text)):
        return []
    for start, end in turned_spans(scan.page, block):
        text = text[:start] + text[start:end][::-1] + text[end:]
    shown_links = [link for link in links if not (link.node and is_trap(link.node))]
    shown = _joined(block, find_emails(text, hidden_spans(scan.page, block)), shown_links)
    if shown and not is_trap(block.node):
        return shown
    return [replace(one, confidence=UNSEEN) for one in shown or _joined(block, find_emails(text), links)]


@memoised
def mailto_address(url: str) -> str | None:
    """Return the first address of a `mailto:` URL."""
    found = find_emails(normalize("NFC", unquote(url.removeprefix("mailto:").partition("?")[0])))
    return found[0].value if found else None


def complete(address: str, name: Any) -> str | None:
    """Return an address with its `{first}` and `{last}` filled in from a person's name, or None without a name."""
    if "{" not in address:
        return address
    words = key(name or "").split()
    if len(words) < 2:
        return None
    return address.replace("{initial}", words[0][0]).replace("{first}", words[0]).replace("{last}", words[-1])


def _joined(block: Block, written: list[Found], links: list[Link]) -> list[Found]:
    """Return a line's written addresses and the further ones of its links, in order and with the page's offsets."""
    known = {found.value for found in written}
    linked = [
        Found(link.start, link.end, value, traits=traits_of(value))
        for link in links
        if (value := mailto_address(link.url))
    ]
    found = [*(one.moved(block.start) for one in written), *(one for one in linked if one.value not in known)]
    return sorted(found, key=lambda one: one.start)


def _addresses(text: str) -> Iterator[Found]:
    reached = 0
    for at in _AT.finditer(text):
        host = _host(text, at.end())
        local = host and _LOCAL.search(text, max(reached, at.start() - LONGEST_LOCAL_PART), at.start())
        if not (host and local):
            continue
        domain = _DOTS.sub(".", host[0]).lower().removesuffix(".invalid")
        is_worded = _is_worded(at[0], domain == host[0].lower() != "gmail")
        domain = "gmail.com" if domain == "gmail" else domain
        if is_worded and not _reads_as_address(local[0], domain, text, local.start(), host.end()):
            continue
        decoy = instructed_decoy(text, host.end())
        for name in re.split(r"[,|;\s]+", local["group"].strip()) if local["group"] else [_mailbox(local[0])]:
            if _ADDRESS.fullmatch(address := _without_decoy(f"{name.lower()}@{domain}", decoy)):
                reached = host.end()
                yield Found(local.start(), host.end(), address, WORDED if is_worded else 1.0, traits_of(address))


def _host(text: str, start: int) -> re.Match[str] | None:
    host = _HOST.match(text, start, start + LONGEST_HOST)
    return _HOST.match(text, start, start + glued.start()) if host and (glued := _GLUED.search(host[0])) else host


def _is_worded(at: str, has_plain_host: bool) -> bool:
    """Return whether what stands for the @ is as likely to be ordinary text."""
    if not at.isascii() or at == "#":
        return "＠" not in at and not any(map(str.isalpha, at))
    return at != "@" and at.strip() in ("at", "At", "@") and has_plain_host


def _without_decoy(address: str, decoy: str | None) -> str:
    if not decoy:
        return address
    word = re.escape(decoy)
    return re.sub(rf"[._-]{word}\b|\b{word}[._-]|{word}", "", address)


def _mailbox(local: str) -> str:
    plain = _DOTS.sub(".", local).replace("’", "'")
    return word_table(__package__, "mailbox_rules").get(plain.lower()) or _RULES.sub(_blank_for, plain)


def _blank_for(rule: re.Match[str]) -> str:
    return "{initial}" if rule[1] else "{first}" if rule[2].lower() in ("first", "given") else "{last}"


def _reads_as_address(local: str, domain: str, text: str, start: int, end: int) -> bool:
    if (
        local.lower() in word_set(__package__, "not_mailboxes")
        or domain.startswith("www.")
        or text[end : end + 1] == "/"
    ):
        return False
    lead = text[max(start - INTRODUCTION_REACH, 0) : start]
    introduced = lead.rstrip()[-1:] in ":,(<[" or "mail" in lead.lower() or lead.endswith((" at ", "· ", "| ", "📧 "))
    return introduced and bool(_USUAL_ENDINGS.search(domain))
