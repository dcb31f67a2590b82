"""Writes documents as XML and as Markdown. Whatever a page says stays text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ontocrawl.mediator.exports.documents import DOCUMENT_COLUMNS
from ontocrawl.mediator.exports.formats import write_jsonl
from ontocrawl.mediator.row_values import Row
from ontocrawl.page.xml import NOT_IN_XML

XML_FORMAT = 1

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#]|&(?=#?\w+;)|^[-+=]|(?<=\d)[.)](?= |$)")


def write_xml(out: TextIO, documents: Iterable[Row]) -> None:
    """Write the documents as one XML file, without the characters that XML can't hold."""
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<documents format="{XML_FORMAT}">\n')
    for document in documents:
        root = Element("document", _attributes(document, *DOCUMENT_COLUMNS))
        for page in document["pages"]:
            element = SubElement(root, "page", _attributes(page, "url", "kind"))
            element.extend(_xml_part("part", part) for part in page["parts"])
            for problem in page["problems"]:
                SubElement(element, "problem").text = problem
            text = SubElement(element, "text")
            for line in page["lines"]:
                SubElement(text, "heading" if line["level"] else "p", _attributes(line, "level")).text = line["text"]
        indent(root, level=1)
        out.write(f"  {NOT_IN_XML.sub('', tostring(root, encoding='unicode'))}\n")
    out.write("</documents>\n")


def write_markdown(out: TextIO, documents: Iterable[Row]) -> None:
    for document in documents:
        out.write(f"# {_escaped(document['title'] or document['url'])}\n\n")
        for page in document["pages"]:
            known_as = f" ({_escaped(page['kind'])})" if page["kind"] else ""
            parts = "\n".join(line for part in page["parts"] for line in _bullets(part, 0))
            paragraphs = [f"Source: <{quote(page['url'], safe=':/?&=%#~+,;@')}>{known_as}", parts]
            paragraphs += [f"> {_escaped(problem)}" for problem in page["problems"]]
            for line in page["lines"]:
                paragraphs.append(f"{'#' * min(line['level'] + 1, 6)} " * bool(line["level"]) + _escaped(line["text"]))
            out.writelines(f"{paragraph}\n\n" for paragraph in paragraphs if paragraph)


DOCUMENT_WRITERS: dict[str, Callable[[TextIO, Iterable[Row]], None]] = {
    "jsonl": write_jsonl,
    "xml": write_xml,
    "markdown": write_markdown,
}


def _attributes(row: Row, *names: str) -> dict[str, str]:
    return {name: str(row[name]) for name in names if row[name] or (name == "value" and row[name] is not None)}


def _xml_part(tag: str, part: Row) -> Element:
    element = Element(tag, _attributes(part, "name", "value"))
    if part["fields"]:
        element.extend(_xml_part("field", field) for field in part["fields"])
    else:
        element.text = part["text"]
    return element


def _bullets(part: Row, depth: int) -> Iterator[str]:
    shown = "" if part["fields"] else part["text"] if part["value"] is None else part["value"]
    yield f"{'  ' * depth}- **{_escaped(part['name'])}**: {_escaped(shown)}".rstrip()
    for field in part["fields"]:
        yield from _bullets(field, depth + 1)


def _escaped(text: Any) -> str:
    words = " ".join(NOT_IN_XML.sub("", str(text)).split())
    # A stop after a number opens a list only at the start of a line.
    return _MARKDOWN.sub(lambda m: m[0] if m[0] in ".)" and not words[: m.start()].isdigit() else f"\\{m[0]}", words)
