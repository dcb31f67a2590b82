"""`topics.txt`: a topic tree as an indented outline, which is read a hundred times as fast as the same tree in YAML."""

import re
from typing import Any

from ontocrawl.late import late_compile

OUTLINE = "topics.txt"

_LINE = late_compile(r"(?:[-*•]\s+)?(?P<name>[^:]*?)\s*(?P<broad>\(broad\))?\s*(?::(?P<synonyms>.*))?", re.IGNORECASE)
_REMARK = late_compile(r"(?:^|\s)#(?!\S).*|^#.*")
#: The signs as Chinese and Japanese keyboards type them.
_WIDE = str.maketrans("：，、；", ":,,;")
_COMMA = late_compile(r"[,;]")


def read_outline(text: str) -> tuple[dict[str, Any], list[tuple[int, str]]]:
    """Return the `topics` section that an outline stands for, and its faults by line.

    A line is `name: synonym, synonym`, under the nearest line that is indented less. After a comma it goes on.
    """
    from ruamel.yaml.comments import CommentedMap  # late, since a domain without files needs no YAML

    topics, faults = CommentedMap(), []
    above: list[tuple[int, str]] = []
    unfinished: list[str] | None = None
    for number, line in enumerate(text.translate(_WIDE).expandtabs(4).splitlines()):
        words, indent = _REMARK.sub("", line.strip()).strip(), len(line) - len(line.lstrip())
        if not words:
            continue
        if unfinished is not None and ":" not in words:
            if indent <= above[-1][0]:  # it would be lost among the synonyms if the comma was a slip
                faults.append((number + 1, f'indent this line if "{above[-1][1]}" goes on, or remove its last comma'))
            synonyms = unfinished
            synonyms += _split(words)
        else:
            found = _LINE.fullmatch(" ".join(words.split()))
            assert found
            name, synonyms = found["name"], _split(found["synonyms"] or "")
            while above and above[-1][0] >= indent:
                above.pop()
            if name in topics:
                faults.append((number + 1, f'"{name}" is on line {topics.lc.key(name)[0] + 1} too; keep one'))
            else:
                parent = {"is_a": above[-1][1]} if above else {}
                topics[name] = {"synonyms": synonyms} | parent | ({"broad": True} if found["broad"] else {})
                topics.lc.add_kv_line_col(name, [number, indent, number, indent])
            above.append((indent, name))
        unfinished = synonyms if words.endswith((",", ";")) else None
    return {"topics": topics}, faults


def _split(synonyms: str) -> list[str]:
    return [synonym.strip() for synonym in _COMMA.split(synonyms) if synonym.strip()]
