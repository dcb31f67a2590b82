"""Reads the statements of a Turtle or RDF/XML file. Nothing else is opened: no import, entity or DTD."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn
from xml.parsers import expat

from pyoxigraph import Quad, RdfFormat, parse

from ontocrawl.errors import OntocrawlError
from ontocrawl.late import late_compile
from ontocrawl.page.encoding import decode
from ontocrawl.yaml_files import FileFault

LARGEST_FILE = 32 * 2**20
#: Editors abbreviate namespaces with entities, so short ones are allowed.
LONGEST_ENTITY = 500
DEEPEST = 200
#: Quoted statements, `<< ... >>`, can nest until the parser's stack overflows.
MOST_QUOTED = 500
#: For a file that has relative names and no base.
BASE = "urn:ontocrawl:imported/file"

_SAVE_AS = "save it as Turtle or RDF/XML (in Protégé: File, Save as)"
_XML = late_compile(r"<(?:\?xml|!|[\w.-]+(?::[\w.-]+)?\s)")
_DECLARATION = late_compile(r"<\?xml[^>]*\?>")
_OTHER_SYNTAX = late_compile(r"\s*(?:[{\[]\s*[{\"]|(?:Prefix|Ontology)\s*[(:]|format-version:)")
_NO_NAMESPACE = late_compile(r'[<>"\n]')
_REFERENCE = late_compile(r"&([^\s&;#]+);")


def statements(path: Path) -> list[Quad]:
    """Parse a Turtle or RDF/XML file. Raise FileFault, with the line, if it is not valid."""
    text = _text_of(path)
    body = text.lstrip()
    if is_xml := bool(_XML.match(body)):
        # The text is UTF-8 by now, whatever it declares. Its lines keep their numbers.
        text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)
        data = _vetted_xml(path, text)
    elif _OTHER_SYNTAX.match(body):
        raise FileFault(path, 1, f"this syntax is not read; {_SAVE_AS}")
    elif len(quoted := text.split("<<", MOST_QUOTED + 1)) > MOST_QUOTED + 1:
        line = text.count("\n", 0, len(text) - len(quoted[-1])) + 1
        raise FileFault(
            path, line, f"more than {MOST_QUOTED} statements about statements; export the file without them"
        )
    else:
        data = text.encode()
    syntax = RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE
    try:
        return list(parse(data, syntax, base_iri=BASE, lenient=True))
    except SyntaxError as error:
        problem = re.sub(r"^Parser error [^:]*: ", "", error.msg)[:200]
        line = error.lineno or _failing_line(data, syntax)
        raise FileFault(path, line, f"not valid {syntax.name}: {problem}") from error


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        advice = "; download it first" * (path.parts[0] in ("http:", "https:") if path.parts else False)
        raise OntocrawlError(f"cannot read {path}: {error.strerror}{advice}") from error
    if len(data) > LARGEST_FILE:
        raise FileFault(path, 1, f"larger than {LARGEST_FILE // 2**20} MiB; export the part that you need")
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        raise FileFault(path, 1, "this is an archive; unpack it first")
    return decode(data).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _vetted_xml(path: Path, text: str) -> bytes:
    """Return the document with a prologue of our own, so that the RDF parser sees only entities that passed."""
    parser, entities, data = expat.ParserCreate(), dict[str, str](), text.encode()
    depth = root_at = 0

    def refuse(message: str) -> NoReturn:
        raise FileFault(path, parser.CurrentLineNumber, message)

    def entity(name: str, is_parameter: int, value: str | None, *_: Any) -> None:
        if value is None or is_parameter:
            refuse(f'the entity "{name}" refers to something outside the file, which is never read; remove it')
        inner = set(_REFERENCE.findall(value)) - {"amp"}
        if len(value) <= LONGEST_ENTITY and inner <= entities.keys():
            value = _REFERENCE.sub(lambda found: entities.get(found[1], found[0]), value)
            if 0 < len(value) <= LONGEST_ENTITY and not _NO_NAMESPACE.search(value):
                entities[name] = value
                return
        refuse(f'the entity "{name}" is no short abbreviation; spell it out or remove it')

    def declared() -> None:
        if sum(len(entities.get(found[1], "")) for found in _REFERENCE.finditer(text)) > 2 * LARGEST_FILE:
            refuse("too large with its entities spelled out; export the part that you need")

    def start(name: str, _: Any) -> None:
        nonlocal depth, root_at
        root_at = root_at if depth else parser.CurrentByteIndex
        if not depth and name.rpartition(":")[2].lower() in ("ontology", "html"):
            refuse(f"this is {'a web page' if name.lower() == 'html' else 'OWL/XML'}; {_SAVE_AS}")
        if (depth := depth + 1) > DEEPEST:
            refuse(f"nested more than {DEEPEST} deep")

    def end(_: str) -> None:
        nonlocal depth
        depth -= 1

    parser.EntityDeclHandler, parser.EndDoctypeDeclHandler = entity, declared
    parser.StartElementHandler, parser.EndElementHandler = start, end
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise FileFault(path, error.lineno, f"not valid XML: {expat.ErrorString(error.code)}") from error
    declarations = "".join(f'<!ENTITY {name} "{value}">' for name, value in entities.items())
    return f"<!DOCTYPE rdf:RDF [{declarations}]>".encode() + b"\n" * data.count(b"\n", 0, root_at) + data[root_at:]


class _Lines(io.BytesIO):
    """Gives a parser a line at a time, so that its position is known."""

    def read(self, size: int | None = -1) -> bytes:
        return self.readline(size)


def _failing_line(data: bytes, syntax: RdfFormat) -> int:
    lines = _Lines(data)
    quads: Iterator[Quad] = parse(lines, syntax, base_iri=BASE, lenient=True)
    try:
        for _ in quads:
            pass
    except SyntaxError:
        return data.count(b"\n", 0, lines.tell() - 1) + 1
    return 1
