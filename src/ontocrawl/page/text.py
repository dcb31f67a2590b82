"""Plain text to a Page: wrapped lines are joined again, and headings, bullets and links are recognised."""

from ontocrawl.late import late_compile
from ontocrawl.page.composer import Composer
from ontocrawl.page.model import Page

#: A line shorter than this was ended on purpose, not wrapped.
SHORTEST_WRAPPED_LINE = 50
LONGEST_HEADING = 60

_COLOUR_CODE = late_compile(r"\x1b\[[\d;]*m")
_RULE = late_compile(r"[\s=\-_*~#+.%/\\<>|]*")
_FRAME = late_compile(r"^[=*#~+|]{2,}\s*|\s*[=*#~+|]{2,}$|^[*#|] {2,}| {2,}[*#|]$")
_BULLET = late_compile(r"(?:[-*+•·–▪◦●]|o(?=\s+[A-Z]))\s+|[•·▪◦●]")
_COLUMNS = late_compile(r"\S(?:\t| {3,}|\.{4,})\s*\S")
_LABEL = late_compile(r"[A-Z][^:.]{2,40}:\s")
_URL = late_compile(r"(https?://[^\s<>\"]+[^\s<>\".,;:!?)\]'])")


def parse_text(text: str, url: str) -> Page:
    composer = Composer(url, "text")
    compose_text(composer, text)
    return composer.finish()


def compose_text(composer: Composer, text: str) -> None:
    """Write each run of lines between empty ones as a <div> of headings, items and paragraphs."""
    lines = [*_COLOUR_CODE.sub("", text).splitlines(), ""]
    run: list[str] = []
    for line in lines:
        if not _RULE.fullmatch(line):
            run.append(_FRAME.sub("", line.strip()[:100_000]) if len(line) < 200 else line.strip())
        elif run:
            _compose_run(composer, _unwrapped(run), underlined=len(line.strip()) > 3)
            run = []


def _compose_run(composer: Composer, lines: list[str], underlined: bool) -> None:
    composer.start_element("div")
    for number, line in enumerate(lines):
        if bullet := _BULLET.match(line):
            tag, line = "li", line[bullet.end() :]
        else:
            tag = "h2" if number == 0 and _is_heading(line, underlined and len(lines) == 1, len(lines) == 1) else "p"
        composer.start_element(tag)
        for place, part in enumerate(_URL.split(line) if "://" in line else (line,)):
            if place % 2:
                composer.element("a", part, (("href", part),))
            elif part:
                composer.characters(part)
        composer.end_element(tag)
    composer.end_element("div")


def _is_heading(line: str, underlined: bool, alone: bool) -> bool:
    if len(line) > LONGEST_HEADING or "://" in line:
        return False
    if underlined or line.isupper() or line.endswith(":"):
        return True
    plain = not any(char.isdigit() or char in ",.@:(" for char in line)
    return plain and line[:1].isupper() and len(line.split()) <= (4 if alone else 2)


def _unwrapped(lines: list[str]) -> list[str]:
    paragraphs = [[lines[0]]]
    for line in lines[1:]:
        if _continues(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _continues(before: str, line: str) -> bool:
    if len(before) < SHORTEST_WRAPPED_LINE or not line or _BULLET.match(line) or _LABEL.match(line):
        return False
    if _COLUMNS.search(before) or _COLUMNS.search(line) or before.endswith(":"):
        return False
    last = before.rpartition(" ")[2]
    if line[0].islower() or (last.islower() and last.isalpha()) or last.endswith(","):
        return True
    words = before.split()
    return 2 * sum(map(str.islower, words)) > len(words) >= 9 and not last[-1].isdigit() and not _LABEL.match(before)
