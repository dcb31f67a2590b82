"""Reads `words/LANGUAGE.txt`, the files that give a domain's concepts their words in other languages.

A line is `concept: word, word`. It goes on over the following lines that name no concept.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from unicodedata import normalize

from ontocrawl.domain.languages import alternatives, spellings
from ontocrawl.domain.loading.files import SHIPPED, text_within
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.values.locales import language_names

FOLDER = "words"
#: Stands for the words of a concept that needs none in a language.
NO_WORDS = "-"
#: The most spellings that one synonym may stand for, and the most faults that are reported.
MOST_SPELLINGS, MOST_FAULTS = 500, 50

#: By language, the synonyms of each concept.
Words = dict[str, dict[str, tuple[str, ...]]]

_REMARK = late_compile(r"(?:^|\s)#.*")
#: A spreadsheet puts a tab where a text file has the colon.
_ENTRY = late_compile(r"(?P<concept>\s*+[^:=,;\t]++(?=[:=])|[^\s:=,;][^:=,;\t]*+(?=\t)).(?P<words>.*)")
_COMMA = late_compile(r"[,;、\t]")
_AROUND = ' "“”„«»「」。'
_TAG = late_compile(r"(?P<language>[a-z]{2,3})(?:[-_]\w+)*")
_DOCUMENTS = (".csv", ".doc", ".docx", ".ods", ".odt", ".rtf", ".xlsx", ".yaml", ".yml")


def read_words(folders: Sequence[Path], concepts: Collection[str]) -> tuple[Words, list[str]]:
    """Return the words in the files of some domains' folders, and their faults, each with its file and line.

    Files of the same language add up, such as `pt.txt` and `pt-BR.txt`, or a domain's and an imported one's.
    """
    words: Words = {}
    faults: list[str] = []
    for folder in folders:
        for path in sorted((folder / FOLDER).glob("[!.~]*")):
            try:
                if _is_word_file(path):
                    is_trusted = folder.parent == SHIPPED
                    own = words.setdefault(path.stem[:2] if is_trusted else language_code(path.stem), {})
                    text = text_within(folder, f"{FOLDER}/{path.name}")
                    faults += [f"{path}:{line}: {fault}" for line, fault in _read(text, concepts, own, is_trusted)]
            except OntocrawlError as error:
                faults.append(f"{path}:1: {error}")
    return words, faults[:MOST_FAULTS]


def language_code(tag: str) -> str:
    """Return the ISO 639 code in a tag such as `pt-BR`. Raise OntocrawlError if it names no language."""
    names = language_names()
    if (found := _TAG.fullmatch(tag.lower())) and found["language"] in names:
        return found["language"]
    meant = next((code for code, name in names.items() if name == tag.lower()), None)
    advice = f'write "{meant}"' if meant else "use its ISO 639 code, such as es, ja or zh"
    raise OntocrawlError(f'"{tag}" is no language code; {advice}')


def _is_word_file(path: Path) -> bool:
    """Return whether a file is to be read. Raise OntocrawlError if it has a language's words in another format."""
    is_document = path.suffix.lower() in _DOCUMENTS and _TAG.fullmatch(path.stem.lower())
    if is_document and not path.with_suffix(".txt").exists():
        raise OntocrawlError(f'save it as plain text named {path.stem}.txt, with lines such as "concept: word"')
    return path.suffix.lower() == ".txt" and path.stem.lower() != "readme"


def _read(
    text: str, concepts: Collection[str], words: dict[str, tuple[str, ...]], is_trusted: bool
) -> Iterator[tuple[int, str]]:
    """Add a file's synonyms to `words`, and yield its faults by line."""
    known = {key(name): name for name in concepts}
    name, concept, is_unfinished = None, None, False
    # NFKC gives the punctuation of Chinese and Japanese keyboards its ASCII form.
    for number, whole in enumerate((text if is_trusted else normalize("NFKC", text)).splitlines(), 1):
        if not (line := (_REMARK.sub("", whole) if "#" in whole else whole).rstrip()).strip(",;\t "):
            continue
        if entry := _ENTRY.fullmatch(line):
            name, line = entry["concept"].strip(_AROUND + "\t"), entry["words"]
            if not (concept := name if name in concepts else known.get(key(name))):
                yield number, f'unknown concept "{name}"; {suggestion(name, concepts)}'
        elif not (is_unfinished or line[0].isspace()) or name is None:
            yield number, 'expected "concept: word, word"; indent a line that goes on, or start a remark with #'
            continue
        is_unfinished = line.endswith((",", ";", "、"))
        if concept and (synonyms := _synonyms(line)):
            synonyms = [synonym for synonym in synonyms if synonym != NO_WORDS]
            if not is_trusted:
                yield from ((number, fault) for synonym in synonyms if (fault := synonym_fault(synonym)))
            words[concept] = (*words.get(concept, ()), *synonyms)


def _synonyms(line: str) -> list[str]:
    line = line.strip()
    if "|" not in line and line.count("[") + line.count("]") <= 2:  # a list in YAML's brackets
        line = line.removeprefix("[").removesuffix("]")
    return [synonym for part in _COMMA.split(line) if (synonym := part.strip(_AROUND))]


def synonym_fault(synonym: str) -> str | None:
    """Return what is wrong with a synonym of a word file, or None."""
    pieces = alternatives(synonym)
    if any(mark in piece[0] for piece in pieces[::2] for mark in "()[]|"):
        return f'"{synonym}" has a stray bracket or bar; write choices as [a|b], and optional letters as (a|b)'
    if math.prod(map(len, pieces)) > MOST_SPELLINGS:
        return f'"{synonym}" stands for more than {MOST_SPELLINGS} spellings; split it'
    if not all(map(key, spellings(synonym))):
        return f'"{synonym}" needs a letter or digit outside its round brackets'
    return None
