"""Tells whether a page's scripts could fill it, before a browser is started to run them."""

from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_list
from ontocrawl.urls import resolve

if TYPE_CHECKING:
    from turbohtml import Document, Element

#: The inline script that loads a tracker has at most this many characters.
LONGEST_TRACKER = 1500

# Every framework puts content into a page by one of the DOM's own means.
_SETS_TEXT = late_compile(r"(?:inner|outer)(?:HTML|Text)|textContent|nodeValue|insertAdjacent|setHTML|createTextNode")
_ADDS_NODES = (
    r"create(?:Element|ContextualFragment)|insert(?:Before|Row)|appendChild|replace(?:Child|With)|attachShadow"
    r"|\.(?:write|writeln|append|prepend|before|after)\s*\("
)
_RUNS_UNSEEN_CODE = r"\b(?:import\b|eval\b|Function\s*\(|(?:document|window)\s*\[|_0x)"
_FILLS = late_compile(f"{_SETS_TEXT.pattern}|{_ADDS_NODES}|{_RUNS_UNSEEN_CODE}")
_LOADS = late_compile(r"createElement|\.write|\bimport\b")
_SCRIPT_ADDRESS = late_compile(r"(?<![^\s'\"`])[^\s'\"`]*\w\.m?js\b")


class ScriptSource(NamedTuple):
    """A script that a page loads."""

    url: str
    #: Whether a browser asks for it with an Origin, as it does for a module.
    is_cors: bool


class Scripts(NamedTuple):
    """The scripts that may fill a page, which trackers never do."""

    #: Whether one that is written in the page could.
    has_inline: bool
    sources: tuple[ScriptSource, ...]
    #: The page hides text, which any script may reveal, even one that can write nothing.
    may_reveal: bool = False


def can_fill(code: str) -> bool:
    """Return whether a script has the means to put content into a page, or to run further code."""
    return _FILLS.search(code) is not None


def scripts_of(document: "Document", url: str, may_reveal: bool = False) -> Scripts | None:
    """Return the scripts that may fill an HTML page, or None if it has no such script."""
    base = document.select_one("base[href]")
    base_url = url if base is None else resolve(url, base.attr("href") or "") or url
    codes = [element.attr("onload") or "" for element in document.select("[onload]")]
    sources = []
    for script in filter(_is_run, document.select("script:not([nomodule])")):
        if (src := script.attr("src")) is None:
            codes.append(script.text)
        elif (target := resolve(base_url, src)) and not _names_tracker(target):
            is_module = (script.attr("type") or "").strip().lower() == "module"
            sources.append(ScriptSource(target, is_module or script.attr("crossorigin") is not None))
    has_inline = any((code.strip() if may_reveal else can_fill(code)) and not _is_tracker(code) for code in codes)
    return Scripts(has_inline, tuple(sources), may_reveal) if has_inline or sources else None


def _is_run(script: "Element") -> bool:
    return (script.attr("type") or "script").partition(";")[0].strip().lower().endswith(("script", "module"))


def _is_tracker(code: str) -> bool:
    """Return whether an inline script loads a tracker, and neither loads nor writes anything else."""
    if len(code) > LONGEST_TRACKER or not _names_tracker(code) or _SETS_TEXT.search(code):
        return False
    return len(_LOADS.findall(code)) <= 1 and all(map(_names_tracker, _SCRIPT_ADDRESS.findall(code)))


def _names_tracker(text: str) -> bool:
    return any(tracker in text for tracker in word_list(__package__, "trackers"))
