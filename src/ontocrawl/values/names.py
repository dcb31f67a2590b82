"""Names of people. A value is the name in given-family order, without titles and degrees."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ontocrawl.text.folding import key
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS, PARTICLES, is_common_word, is_family_name, is_given_name
from ontocrawl.values.months import WEEKDAYS

LEAST_CONFIDENCE = 0.3
MOST_WORDS = 5

_PARTICLES = PARTICLES | {"ben", "y"}
_HONORIFICS = frozenset(
    {"assoc", "asst", "dame", "doctor", "dr", "dra", "habil", "ing", "ir", "miss", "mr", "mrs", "ms", "mx"}
    | {"prof", "profa", "professor", "sir", "univ"}
)
#: A pattern for one of them, capitalised.
HONORIFIC = f"(?:{'|'.join(word.title() for word in sorted(_HONORIFICS, reverse=True))})"
_DEGREES = frozenset("phd md msc bsc mba jr sr ii iii dphil meng".split())  # noqa: SIM905
#: Function words that are also syllables of names.
_NAME_LIKE = frozenset({"an", "he", "in", "will", "you", "can", "to", "no", "she", "on"})
_LETTERS = r"[^\W\d_][^\W\d_]*[\u0300-\u036f]*[^\W\d_]*"
_TOKEN = re.compile(
    r"(?P<degree>\b(?:Ph\.?\s?D|[MB]\.Sc?)\b\.?(?=\s*(?:$|[,;(]|[a-z])))|(?P<initial>\b[^\W\d_a-z](?:\.-?|-"
    r"(?=\w\.))|\b[A-Z]\b(?![-'’]))"
    rf"|(?P<word>{_LETTERS}(?:[-‐'’]{_LETTERS})*)(?P<stop>\.)?"
)
# Two syllables of Mandarin, as most given names in it have.
_PINYIN = re.compile(
    r"(?=.*(?:[xqyj]|zh|ng\B|ao|ui|ei))(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])(?:[iu]?(?:a[io]?|an|ang|ong)|e[in]?"
    r"|eng|i[enu]?|ing|ou?|u[eino]?)){2}"
)
# Names lie in stretches from a capital on, up to the next lower-case word. Prose between them is skipped at once.
_PLAIN_WORD = rf" (?!(?:{'|'.join(sorted(_PARTICLES))})\b)[a-z]+\b(?![\'’])"
_STRETCH = re.compile(rf"(?:\b(?:prof|dr)\.? )?[^\W\d_a-z].*?(?={_PLAIN_WORD}|$)", re.DOTALL)
_UNSPACED = re.compile(
    r"(?:[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭"
    r"曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏]"
    r" ?[\u4e00-\u9fff]{1,2}"
    r"|[김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구][\uac00-\ud7a3]{2})(?!\w)"
)
_POSSESSIVE = ("'s", "’s")
_NICKNAME = re.compile(r" [(\"“][A-Z][a-z]+[)\"”] ")
_CITED = re.compile(
    r"\b((?:(?:van|von|de|der|den|da|di|De) )*[^\W\d_a-z][^\W\d_]+(?:-\w+)?), ([A-Z]\.(?:[ -]?[A-Z]\.)*)(?=,| &"
    r"| and| \(| et)"
)
_INVERTED = re.compile(rf"([^\W\d_][^,\d(]{{1,30}}), ((?:{HONORIFIC}\.? )*)([^\W\d_][^,\d(]{{0,30}})")


def find_names(text: str) -> list[Found]:
    if text.islower() and text.count(" ") == 1 and is_given_name(key(text).partition(" ")[0]):  # a name styled so
        is_same_place = (titled := text.title()) != text and len(titled) == len(text)  # "ß" would become "Ss"
        return [found for found in find_names(titled) if found.confidence > 0.8] if is_same_place else []
    if inverted := _inverted(text):
        return [inverted]
    if cited := _cited(text):
        return cited
    stretches = (stretch for stretch in _STRETCH.finditer(text) if not stretch[0].isalpha())  # one word is no name
    runs = (run for stretch in stretches for run in _runs(text, *stretch.span()))
    return [found for run, titled in runs if len(run) > 1 and (found := _name(run, titled, text))]


def unspaced_name(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The span of a Chinese or Korean name at an offset: a common family name, and one or two characters more."""
    return match.span() if (match := _UNSPACED.match(text, start, end)) else None


def name_key(name: str) -> str:
    """What spellings of a name share: its longer words, in any order."""
    words = key(name).split()
    return " ".join(sorted([word for word in words if len(word) > 1] if len(words) > 2 else words))


def _runs(text: str, start: int, end: int) -> Iterator[tuple[list[re.Match[str]], bool]]:
    """Runs of capitalised words, initials and particles, and whether an honorific opens each."""
    run: list[re.Match[str]] = []
    titled = False
    for token in _TOKEN.finditer(text, start, end):
        word = token["word"] or token[0]
        lower = word.lower()
        gap = text[run[-1].end() : token.start()] if run else " "
        if gap in (" (", ' "', " “") and _NICKNAME.match(text, run[-1].end()):
            continue
        if gap not in (" ", "") and not _NICKNAME.fullmatch(gap):
            yield run, titled
            run, titled = [], False
        breaks = token["degree"] or lower in _DEGREES or lower in _HONORIFICS
        if breaks or not (
            word[0].isupper() or (run and (lower in _PARTICLES or (word[1:2] in ("'", "’") and word[2:3].isupper())))
        ):
            yield run, titled
            run, titled = [], lower in _HONORIFICS
            continue
        run.append(token)
        if (token["stop"] and len(word) > 2) or word.endswith(_POSSESSIVE):
            yield run, titled
            run, titled = [], False
    yield run, titled


def _name(run: list[re.Match[str]], titled: bool, text: str) -> Found | None:
    if len(run) < 2:
        return None
    whole = len(run)
    while run and _is_plain_word(run[0]):
        run = run[1:]
    while run and (run[-1][0] in _PARTICLES or (len(run) > 2 and _is_trailer(run))):
        run = run[:-1]
    if not 2 <= len(run) <= MOST_WORDS + sum(token[0] in _PARTICLES for token in run):
        return None
    words = tuple(token["word"] or token[0] for token in run)
    owned = 2 * words[-1].endswith(_POSSESSIVE)
    words = (*words[:-1], words[-1][: len(words[-1]) - owned])
    confidence = min(_likeness(words) + 0.3 * titled - 0.25 * (len(run) < whole), 1.0)
    if "particle" in map(_kind, words[1:-1]) or (run[0].start() == 0 and run[-1].end() == len(text)):
        confidence = max(confidence, LEAST_CONFIDENCE + 0.1 * (_kind(words[0]) == "given"))
    if confidence < LEAST_CONFIDENCE:
        return None
    end = run[-1].end("word") if run[-1]["word"] else run[-1].end()
    return Found(run[0].start(), end - owned, _spelled(words), confidence)


def _is_trailer(run: list[re.Match[str]]) -> bool:
    """Whether the last word is a role or an organisation's initials that follow the name."""
    last, before = run[-1][0], run[-2][0]
    is_code = last.isupper() and len(last) > 2 and before.istitle() and _kind(last) in ("code", "unknown")
    return before not in _PARTICLES and (is_code or _is_plain_word(run[-1]))


def _is_plain_word(token: re.Match[str]) -> bool:
    return bool(token["word"]) and _kind(token["word"]) == "plain"


@lru_cache(maxsize=50_000)
def _kind(word: str) -> str:
    """`initial`, `particle`, `given`, `family`, `either` (a name and a word), `plain`, `code` or `unknown`."""
    parts = key(word).split()
    if word in _PARTICLES:
        return "particle"
    if all(len(part) == 1 for part in parts):
        return "initial" if word.isupper() else "plain"
    if parts[0] in FUNCTION_WORDS and parts[0] not in _NAME_LIKE and len(parts) == 1:
        return "plain"
    if parts[0] in WEEKDAYS and len(word) > 4:
        return "plain"
    given, family = is_given_name(parts[0]), any(map(is_family_name, parts))
    if not given and len(parts) == 1 and _PINYIN.fullmatch(parts[0]):
        return "either" if is_common_word(parts[0]) else "given"
    if all(map(is_common_word, parts)) and (len(parts) == 1 or max(map(len, parts)) > 4):
        return "given" if given and len(word) <= 6 else "either" if given or family or len(word) <= 3 else "plain"
    if given or family:
        return "given" if given else "family"
    is_mixed = sum(map(str.isupper, word)) > 2 * len(parts) and not word.isupper()
    return "code" if is_mixed or (word.isupper() and len(word) <= 4) else "unknown"


_FIRST_WORD = {"given": 0.5, "initial": 0.35, "family": 0.35, "unknown": 0.3, "either": 0.15, "code": -0.1}
_LAST_WORD = {"family": 0.5, "given": 0.45, "unknown": 0.4, "either": 0.3, "initial": 0.0, "code": 0.1, "plain": -0.1}
_MIDDLE_WORD = {"plain": -0.45, "code": -0.3, "either": -0.1}


def _likeness(words: tuple[str, ...]) -> float:
    first, *middle, last = map(_kind, words)
    if last == "initial" and middle == ["initial"] and words[-1].endswith("."):  # Petrov A.B.
        return {"family": 0.9, "given": 0.8, "unknown": 0.75}.get(first, 0.2)
    score = _FIRST_WORD.get(first, 0.0) + _LAST_WORD.get(last, 0.0) + sum(_MIDDLE_WORD.get(kind, 0) for kind in middle)
    return score - 0.15 * max(sum(kind not in ("initial", "particle") for kind in middle) - 1, 0)


def _spelled(words: tuple[str, ...]) -> str:
    return " ".join(word.title() if word.isupper() and _kind(word) != "initial" else word for word in words)


def _cited(text: str) -> list[Found]:
    """Names as a citation lists them: `Doe, J., & van Roe, R. A.`"""
    matches = list(_CITED.finditer(text)) if "., " in text or ". (" in text else []
    if not matches or (len(matches) == 1 and not text.startswith(" (", matches[0].end())):
        return []
    before = text[: matches[0].start()].rstrip()
    if before and before[-1].isalpha():
        return []
    return [Found(*match.span(), f"{match[2]} {match[1]}", 0.8) for match in matches]


def _inverted(text: str) -> Found | None:
    """A line that is only `Doe, Dr Jane`."""
    if not (match := _INVERTED.fullmatch(text)):
        return None
    family, given = match[1].split(), match[3].split()
    if sum(word not in _PARTICLES for word in family) != 1 or not 1 <= len(given) <= 2:
        return None
    words = (*given, *family)
    known = _kind(given[0]) in ("given", "initial") or (is_family_name(key(family[-1])) and "-" in given[0])
    if not (known and all(word[0].isupper() for word in given)) or "plain" in map(_kind, words):
        return None
    return Found(0, len(text), _spelled(words), _likeness(words) - 0.1)
