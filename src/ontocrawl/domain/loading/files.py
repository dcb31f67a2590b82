"""Reads a domain's YAML files and those that it imports into one mapping that remembers its lines."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

from ontocrawl.domain import problems
from ontocrawl.domain.loading.outline import OUTLINE, read_outline
from ontocrawl.domain.schema import FORMAT
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.page.encoding import decode

SHIPPED = Path(__file__).resolve().parents[2] / "domains"
SECTIONS = ("classes", "concepts", "slots", "cases", "agents", "topics", "documents")
LONGEST_IMPORT_CHAIN = 20
LARGEST_FILE = 2**20
#: The keys that may be left empty.
NOTES = ("description", "same_as")


def locate_domain(name: str, beside: Path = Path()) -> Path:
    """Return the path of a shipped domain, a folder or one YAML file.

    Raise OntocrawlError if `name` is none of them.
    """
    shipped = shipped_domains()
    if name in shipped:
        return SHIPPED / name
    path = beside / os.path.expanduser(name)  # noqa: PTH111 (Path's own raises for an unknown user)
    if not os.path.exists(path):  # noqa: PTH110 (Path's own raises for a long name)
        raise OntocrawlError(f'no domain or folder "{name}"; {suggestion(name, shipped)}')
    if not (path.is_dir() or _is_yaml(path)):
        advice = "; `ontocrawl domain import` reads ontologies" * (path.suffix.lower() in (".owl", ".rdf", ".ttl"))
        raise OntocrawlError(f'"{name}" is neither a folder nor a .yaml file{advice}')
    return path


def is_domain(name: str) -> bool:
    """Return whether a name is a shipped domain's, or that of a folder with a domain's files."""
    return name in shipped_domains() or (os.path.isdir(name) and any(map(_is_yaml, Path(name).iterdir())))  # noqa: PTH112


def reference_to(folder: Path) -> str:
    """Return what to call a folder so that it is not taken for the shipped domain of its name."""
    return f"./{folder}" if str(folder) in shipped_domains() else str(folder)


def bytes_within(folder: Path, name: str, largest: int = LARGEST_FILE) -> bytes:
    """Return a file that a domain holds or names. Raise OntocrawlError if it is large or outside the folder."""
    path = folder / name
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise OntocrawlError(f'"{name}" leads out of the domain\'s folder; copy the file into it')
        if not path.is_file():
            raise OntocrawlError(f'no file "{name}" in {folder}')
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise OntocrawlError(f'cannot read "{name}": {getattr(error, "strerror", None) or error}') from error
    if len(data) > largest:
        raise OntocrawlError(f'"{name}" is larger than {largest // 2**20} MiB; split it into several files')
    return data


def text_within(folder: Path, name: str) -> str:
    """Return the text of `bytes_within`. Raise OntocrawlError if it is no plain text."""
    text = decode(bytes_within(folder, name)).rstrip("\x1a")
    if "\0" in text or text.startswith(("PK\x03\x04", "{\\rtf")):
        raise OntocrawlError(f'"{name}" is not plain text; save it as UTF-8')
    return text


class DomainFiles:
    """A domain's files and their imports.

    `data` is the merged domain. An entry that an imported domain has too overrides it key by key.
    """

    def __init__(self, location: Path) -> None:
        self.data: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        #: Whole lines, about files that could not be read or merged.
        self.faults: list[str] = []
        #: Whether a file could not be read, so that the names which it defines are missing.
        self.incomplete = False
        self._origins: dict[tuple[Any, ...], list[tuple[Path, Any]]] = {}
        #: The domain's folder or file, and those of its imports.
        self.locations: set[Path] = set()
        #: The folders that were read, each after those that it imports.
        self.folders: list[Path] = []
        self._location = location
        self._add(location, ())

    def file_of(self, path: problems.Path) -> Path:
        return self.place(path)[0]

    def is_own(self, path: problems.Path) -> bool:
        """Return whether the domain's own files have the entry, and not only its imports or its defaults."""
        return any(self._location in (file, file.parent) for file, _ in self._origins.get(path[:2], []))

    def overridden_keys(self, folder: Path, section: str, name: str) -> set[str]:
        """Return the keys of an entry that files read after one of `folders` have written."""
        earlier = self.folders[: self.folders.index(folder) + 1]
        later = (
            entries.get(name) for file, entries in self._origins.get((section, name), []) if file.parent not in earlier
        )
        return {key for entry in later if isinstance(entry, dict) for key in entry}

    def describe(self, found: list[problems.DomainProblem]) -> list[str]:
        placed = sorted({(*self.place(problem.path), problem.message) for problem in found})
        return [f"{file}:{line}: {message}" for file, line, message in placed]

    def _add(self, location: Path, importers: tuple[Path, ...]) -> None:
        self.locations.add(location.resolve())
        faults = len(self.faults)
        try:
            paths = [location] if location.is_file() else sorted(filter(_is_yaml, location.iterdir()))
        except OSError as error:
            raise OntocrawlError(f"cannot read {location}: {error.strerror}") from error
        if not paths:
            self.faults.append(f"{location}: no .yaml file in this folder")
        documents = [(path, document) for path in paths if (document := self._parse(path, path == location))]
        self.incomplete |= len(self.faults) > faults
        for path, document in documents:
            self._import(path, document, (*importers, location.resolve()))
        self.folders += [location] * location.is_dir()
        own: set[tuple[str, str]] = set()
        for path, document in documents:
            for section, name, entry in self._entries(path, document):
                if (section, name) in own and (earlier := self._origins[section, name][-1][0]) != path:
                    self._fault(path, document[section], name, f'"{name}" is in {earlier.name} too; keep one')
                own.add((section, name))
                self._origins.setdefault((section, name), []).append((path, document[section]))
                before = self.data[section].get(name)
                merges = isinstance(before, dict) and isinstance(entry, dict)
                self.data[section][name] = before | entry if merges else entry

    def _import(self, path: Path, document: Any, importers: tuple[Path, ...]) -> None:
        names = document.get("imports") or []
        for name in names if isinstance(names, list) else [names]:
            try:
                location = locate_domain(str(name), path.parent)
            except OntocrawlError as error:
                self._fault(path, document, "imports", str(error))
                self.incomplete = True
                continue
            if location.resolve() in importers:
                self._fault(path, document, "imports", f'"{name}" imports this domain in turn; remove one import')
            elif len(importers) > LONGEST_IMPORT_CHAIN:
                self._fault(path, document, "imports", f"a chain of more than {LONGEST_IMPORT_CHAIN} imports")
                self.incomplete = True
            elif location.resolve() not in self.locations:
                self._add(location, importers)

    def _entries(self, path: Path, document: Any) -> Iterator[tuple[str, str, Any]]:
        for section, entries in document.items():
            if section == "format" and entries not in (FORMAT, str(FORMAT)):
                newer = isinstance(entries, int) and entries > FORMAT
                advice = "needs a newer ontocrawl; upgrade it" if newer else f"is unknown; write {FORMAT}"
                self._fault(path, document, section, f"format {entries} {advice}")
            elif section in ("format", "imports") or (section in SECTIONS and entries is None):
                continue
            elif section not in SECTIONS:
                advice = suggestion(str(section), (*SECTIONS, "format", "imports"))
                self._fault(path, document, section, f'unknown key "{section}"; {advice}')
            elif not isinstance(entries, dict):
                self._fault(path, document, section, f'{section}: expected entries of the form "name: ..."')
            else:
                yield from ((section, str(name), _plain(entry)) for name, entry in entries.items())

    def _parse(self, path: Path, is_named: bool) -> Any:
        """Parse one file, and note its faults.

        A file that is named as a domain may be a link to anywhere; one in a domain's folder may not.
        """
        from ontocrawl.yaml_files import FileFault, parse_trusted, parse_yaml  # late: `--fields` needs no YAML

        real = path.resolve() if is_named else path
        try:
            text = text_within(real.parent, real.name)
            if path.name.lower() == OUTLINE:
                outline, faults = read_outline(text)
                self.faults += [f"{path}:{line}: {fault}" for line, fault in faults]
                return outline
            document = (
                parse_trusted(text) if path.parent.parent == SHIPPED else parse_yaml(path, normalize("NFC", text))
            )
        except OntocrawlError as error:
            self.faults.append(str(error) if isinstance(error, FileFault) else f"{path}:1: {error}")
            return None
        if isinstance(document, dict) and document.keys() >= {"format", "fields"}:  # a wrapper
            return None
        if document is None or isinstance(document, dict):
            return document
        self.faults.append(f"{path}:1: expected sections such as {', '.join(SECTIONS)}")
        return None

    def _fault(self, path: Path, node: Any, key: Any, message: str) -> None:
        self.faults.append(f"{path}:{_line(node, key) or 1}: {message}")

    def place(self, path: problems.Path) -> tuple[Path, int]:
        """Return the file and line where a path of keys is written."""
        best, deepest = (self._location, 1), -1
        for file, node in self._origins.get(path[:2], []):
            line, depth = 1, 0
            if file.parent.parent == SHIPPED and file.name != OUTLINE:
                node = _with_lines(file)[path[0]]
            for step in path[1:]:
                if (found := _line(node, step)) is None:
                    break
                line, node, depth = found, node[step], depth + 1
            if min(depth, 2) >= deepest:
                best, deepest = (file, line), min(depth, 2)
        return best


def shipped_domains() -> list[str]:
    return sorted(folder.name for folder in SHIPPED.iterdir() if folder.is_dir())


@cache
def _with_lines(shipped: Path) -> Any:
    from ontocrawl.yaml_files import parse_yaml

    return parse_yaml(shipped, text_within(shipped.parent, shipped.name))


def _is_yaml(path: Path) -> bool:
    name = path.name.lower()
    return (name == OUTLINE or name.endswith((".yaml", ".yml"))) and not name.startswith(".") and path.is_file()


def _line(node: Any, step: Any) -> int | None:
    place = (getattr(getattr(node, "lc", None), "data", None) or {}).get(step)
    return place[0] + 1 if place else None


def _plain(node: Any) -> Any:
    if isinstance(node, dict):
        return {str(key): _plain(value) for key, value in node.items() if value is not None or key not in NOTES}
    if isinstance(node, list):
        return [_plain(value) for value in node]
    return {} if node is None else node
