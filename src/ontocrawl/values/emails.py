"""E-mail addresses, also as people disguise them from robots but not from readers.

An address that spells out a rule, "firstname.lastname@host", has `{first}` and `{last}` in its value until
`complete` fills them in.
"""

import re
from typing import Any
from urllib.parse import unquote

from ontocrawl.text.folding import key
from ontocrawl.values.found import Found

_OPEN, _CLOSE = r"\s{0,9}[\[({<_*~|/#'\"-]{1,9}\s*", r"\s*[\])}>_*~|/#'\"-]+\s*"
_AT_WORD = r"(?i:at(?:[ -]?(?:sign|mark))?|ät|@|arroba|arobase|chez|chiocciola|ma[lł]pa|snabel-a|a)"
_AT = re.compile(
    rf"{_OPEN}{_AT_WORD}{_CLOSE}|(?<=\w)(?:[#∂]| [^\x00-\u25ff\w] )(?=[a-z][\w-]*\.[a-z])|\s?[@＠]\s?|\s(?i:at|ät)\s"
    r"|(?<=[a-z0-9])AT(?=[a-z])"
)
_DOT = rf"(?:{_OPEN}(?i:dot|\.){_CLOSE}|\s(?i:dot)\s|DOT|\s\.\s|\.)"
_DOTS = re.compile(_DOT)
_LABEL = r"[A-Za-z0-9](?:(?!DOT)[A-Za-z0-9-])*"
_HOST = re.compile(rf"{_LABEL}(?:{_DOT}{_LABEL})+|gmail\b")
# The next sentence, with no space before it.
_GLUED = re.compile(r"(?<=\.[a-z]{2})\.[A-Z][a-z]+$|(?<=\.[a-z]{3})\.[A-Z][a-z]+$")
_DECOY = re.compile(r"\b(?:no-?spam|remove-?(?:this|me))[.-]")
_RULE = r"[\[(<{]?(?:my[ _-]?)?(?i:(first|given|last|family|sur)(?:[ _-]?name|(?=[\])>}])))[\])>}]?"
_RULES = re.compile(_RULE)
_ATOM = r"[A-Za-z0-9](?:(?!DOT)[A-Za-z0-9_+%'-])*"
# A part is read one way only. "a-dot-b" is also a single atom, and trying both ways would double the time per dot.
_DOTTED = rf"(?>(?:{_RULE}|{_ATOM}){_DOT}(?=[A-Za-z0-9\[(<{{]))"
_LOCAL = re.compile(rf"(?:\{{(?P<group>[\w.,|;\s-]+,[\w.,|;\s-]+)\}}|{_DOTTED}*(?:{_RULE}|{_ATOM}))$")
_ADDRESS = re.compile(r"[a-z0-9{][a-z0-9._+%'{}-]{0,63}@(?:[a-z0-9-]+\.)+[a-z]{2,12}")
# A style sheet turns this round.
_BACKWARDS = re.compile(
    r"(?<![\w.])(?:ude|moc|gro|vog)(?:\.[a-z0-9-]+)+@[a-z0-9_-]+(?:\.(?!(?:edu|com|org|net|gov|[a-z]{2})\b)[a-z0-9_-]+)*(?![\w-]|\.\w)"
)
# Every branch opens with the characters that it needs, and looks back from there, which is several times faster.
_HINT = re.compile(
    r"[@＠∂]|#(?<=\w#)[a-z]|[dD](?<!\w.)(?i:ot)\b|[aAäÄ](?<=\s.)(?i:t\s(?:[\w-]+\.\w|gmail))|AT(?<=[a-z]AT)[a-z]"
    rf"|[\[({{<_*~|/#'\"-]\s*{_AT_WORD}\s*[\])}}>_*~|/#'\"-]|[^\x00-\u25ff\w](?<=\w .) [a-z]+\."
)
# After a bare "at" only these make a host: "look at example.py" names no mailbox.
_USUAL_ENDINGS = re.compile(r"\.(?:edu|com|org|net|gov|(?!py|js|md|sh|ai|io|al)[a-z]{2})$")
_NOT_MAILBOXES = frozenset(
    {"available", "found", "me", "us", "online", "look", "here", "it", "website", "page", "is", "by"}
)
LONGEST_LOCAL_PART = 100


def find_emails(text: str) -> list[Found]:
    if not _HINT.search(text):
        return []
    # An address that is turned round keeps its length, so offsets hold.
    text = _BACKWARDS.sub(lambda match: match[0][::-1], text)
    found: list[Found] = []
    for at in _AT.finditer(text):
        host = _HOST.match(text, at.end(), at.end() + 250)
        earliest = max(found[-1].end if found else 0, at.start() - LONGEST_LOCAL_PART)
        local = host and _LOCAL.search(text, earliest, at.start())
        if not (host and local):
            continue
        host = _HOST.match(text, at.end(), at.end() + glued.start()) if (glued := _GLUED.search(host[0])) else host
        if not host:
            continue
        domain = _DECOY.sub("", _DOTS.sub(".", host[0]).lower())
        domain = "gmail.com" if domain == "gmail" else domain
        worded = at[0].strip() in ("at", "At", "@") and at[0] != "@" and domain == host[0].lower()
        if not at[0].isascii() or at[0] == "#":
            worded = "＠" not in at[0] and not any(map(str.isalpha, at[0]))
        if worded and not _reads_as_address(local[0], domain, text, local.start(), host.end()):
            continue
        for name in re.split(r"[,|;\s]+", local["group"].strip()) if local["group"] else [_mailbox(local[0])]:
            if _ADDRESS.fullmatch(address := f"{name.lower()}@{domain}"):
                found.append(Found(local.start(), host.end(), address, 0.8 if worded else 1.0))
    return found


def mailto_address(url: str) -> str | None:
    found = find_emails(unquote(url.removeprefix("mailto:").partition("?")[0]))
    return found[0].value if found else None


def complete(address: str, name: Any) -> str | None:
    if "{" not in address:
        return address
    words = key(name or "").split()
    return address.replace("{first}", words[0]).replace("{last}", words[-1]) if len(words) > 1 else None


def _mailbox(local: str) -> str:
    ruled = _RULES.sub(lambda rule: "{first}" if rule[1].lower() in ("first", "given") else "{last}", local)
    return _DOTS.sub(".", ruled)


def _reads_as_address(local: str, domain: str, text: str, start: int, end: int) -> bool:
    if local.lower() in _NOT_MAILBOXES or domain.startswith("www.") or text[end : end + 1] == "/":
        return False
    introduced = (
        not text[:start].strip() or text[:start].rstrip()[-1] in ":,(<[" or "mail" in text[:start][-30:].lower()
    )
    introduced = introduced or text[:start].endswith((" at ", "· ", "| ", "📧 "))
    return introduced and bool(_USUAL_ENDINGS.search(domain))
