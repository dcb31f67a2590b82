"""Text as TeX. Formulas stay formulas, and nothing else in it is a command."""

from functools import cache
from itertools import accumulate

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_set, word_table

_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}"} | {char: "\\" + char for char in "&%$#_"}
# BibTeX counts braces even when they are escaped.
_ESCAPES |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
#: As in Pandoc, dollars hug their formula and no digit follows it, which tells it from "$5 or $10".
_FORMULA = late_compile(r"\$(?P<dollars>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\d)|\\\((?P<brackets>[^$]+?)\\\)")
_COMMAND = late_compile(r"\\([A-Za-z]+|.?)")
#: In a formula, these would start a comment, be errors, or spell other characters.
_UNSAFE = late_compile(r"[%#&]|\^\^")
#: Three Greek letters in a row are a word of the language.
_GREEK_WORD = late_compile("[\u0370-\u03ff]{3}")


def to_tex(text: str) -> str:
    """Return a text that TeX prints as it reads. Mathematical signs and single Greek letters become formulas."""
    parts, end = [], 0
    for match in _FORMULA.finditer(text):
        if _is_plain_mathematics(formula := match["dollars"] or match["brackets"]):
            parts += [_words(text[end : match.start()]), f"${''.join(map(_in_formula, formula))}$"]
            end = match.end()
    return "".join([*parts, _words(text[end:])])


def _words(text: str) -> str:
    symbols = {} if _GREEK_WORD.search(text) else _symbols()
    return "".join(_ESCAPES.get(char) or (f"{{${symbols[char]}$}}" if char in symbols else char) for char in text)


def _in_formula(char: str) -> str:
    return f"{{{_symbols()[char]}}}" if char in _symbols() else char


def _is_plain_mathematics(formula: str) -> bool:
    """Return whether a formula's braces pair up, and it has only commands that print something."""
    depths = list(accumulate((char == "{") - (char == "}") for char in formula))
    is_balanced = min(depths) >= 0 and depths[-1] == 0
    return is_balanced and not _UNSAFE.search(formula) and _commands().issuperset(_COMMAND.findall(formula))


def _symbols() -> dict[str, str]:
    return word_table(__package__, "tex_symbols")


@cache
def _commands() -> frozenset[str]:
    return word_set(__package__, "tex_commands") | {*_COMMAND.findall("".join(_symbols().values())), " "}
