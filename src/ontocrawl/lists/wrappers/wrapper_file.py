"""A wrapper as YAML."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import NoReturn, TypeVar

from ruamel.yaml import MappingNode, Node, ScalarNode, SequenceNode

from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.late import late_compile
from ontocrawl.layout.records.shapes import KINDS
from ontocrawl.lists.clues import CLUES, ClueValue
from ontocrawl.lists.cuts import Cut
from ontocrawl.lists.spans import TAKES
from ontocrawl.lists.wrappers.fields import LINK_KINDS, PageExample, RecordRules, WrapperField
from ontocrawl.lists.wrappers.former import asks_for_former
from ontocrawl.lists.wrappers.rules import COUNTS, RuleEnsemble, WrapperRule
from ontocrawl.yaml_files import compose_yaml

#: Format 2 adds records. A wrapper without them is written as format 1, which every release reads.
FORMAT_OF_FIELDS, FORMAT_OF_RECORDS = 1, 2
_VOTE_KEYS = ("rules", "count", "least", "whole_line", "former")
_RULE_KEYS = (*CLUES, "take", "start", "stop", "split", "pick", "weight")
_PLAIN = late_compile(r"(?!(?:null|true|false|yes|no|on|off)$)[a-z][\w >-]*(?<! )", re.IGNORECASE)
_SELECTOR = late_compile(r"\.\S+|#.+|\[[\w-]+=.+\]", re.DOTALL)
_Choice = TypeVar("_Choice", bound=str)


def written(fields: Mapping[str, WrapperField], examples: Sequence[PageExample], records: RecordRules | None) -> str:
    """Return a wrapper as YAML."""
    lines = ["# An ontocrawl wrapper. The rules of a field vote, and the value with the most weight wins."]
    lines += [f"format: {FORMAT_OF_RECORDS if records else FORMAT_OF_FIELDS}"]
    lines += [f"records: {_flow({'head': records.head, 'extend': records.extend})}"] if records else []
    lines += ["fields:"]
    for name, field in fields.items():
        lines += [
            f"  {_flow(name)}:",
            *_settings(4, required=field.required, type=field.type, column=field.column, link=field.link),
        ]
        lines += _vote_lines(field.votes[0] if field.votes else RuleEnsemble(()), 4)
        lines += ["    further:"] if field.votes[1:] else []
        for vote in field.votes[1:]:
            lines += [f"      - when: {'otherwise' if vote.otherwise else 'always'}", *_vote_lines(vote, 8)]
    lines += ["examples:"] if examples else []
    for example in examples:
        lines += [f"  - page: {_flow(example.page)}"]
        if records:
            lines += [*_settings(4, complete=example.complete, seeds=example.seeds), "    records:"]
            lines += [f"      - {_flow(record)}" for record in example.records]
        else:
            lines += [f"    values: {_flow(example.values)}"]
    return "\n".join(lines) + "\n"


def _vote_lines(vote: RuleEnsemble, indent: int) -> Iterator[str]:
    yield from _settings(indent, count=vote.count, least=vote.least, whole_line=vote.whole_line, former=vote.former)
    yield " " * indent + ("rules:" if vote.rules else "rules: []")
    for rule in vote.rules:
        values = {name: [c.value for c in rule.conditions if c.clue == name] for name in CLUES}
        keys: dict[str, object] = {name: v if len(v) > 1 else v[0] for name, v in values.items() if v}
        cut, take = rule.cut, "" if rule.take == "text" else rule.take
        more = {"take": take, "start": cut.start, "stop": cut.stop, "split": cut.split, "pick": cut.pick}
        yield " " * indent + "  - " + _flow(keys | {k: v for k, v in more.items() if v} | {"weight": rule.weight})


def _settings(indent: int, **values: object) -> list[str]:
    return [f"{' ' * indent}{key}: {_flow(value)}" for key, value in values.items() if value]


def _flow(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str):
        return value if _PLAIN.fullmatch(value) else json.dumps(value, ensure_ascii=not value.isprintable())
    return f"{value:g}" if isinstance(value, float) else json.dumps(value)


def read(text: str, name: str) -> tuple[dict[str, WrapperField], tuple[PageExample, ...], RecordRules | None]:
    """Return the parts of the wrapper in a YAML text. Raise OntocrawlError, with `name` and a line, at a fault."""
    root = compose_yaml(name, text)
    if not isinstance(root, MappingNode):
        raise OntocrawlError(f'{name} is not a wrapper; "ontocrawl wrap learn" makes one')
    file = _YamlValue(name, root)
    if (version := file.entries().get("format")) and version.number() not in (FORMAT_OF_FIELDS, FORMAT_OF_RECORDS):
        version.fail(
            f"this ontocrawl reads wrappers up to format {FORMAT_OF_RECORDS}, not {version.text()}; upgrade it"
        )
    top = file.entries(("format", "records", "fields", "examples"), "format", "fields")
    of_records = "records" in top
    fields = {key: _field(key, entry, of_records) for key, entry in top["fields"].entries().items()}
    examples = map(_record_example if of_records else _example, top["examples"].items() if "examples" in top else ())
    return fields, tuple(examples), _record_rules(top["records"], fields) if of_records else None


def _record_rules(entry: "_YamlValue", fields: Collection[str]) -> RecordRules:
    keys = entry.entries(("head", "extend"), "head")
    if (head := keys["head"].text()) not in fields:
        keys["head"].fail(f'there is no field "{head}"; {suggestion(head, fields)}')
    return RecordRules(head, "extend" not in keys or keys["extend"].flag())


def _field(name: str, entry: "_YamlValue", of_records: bool) -> WrapperField:
    record_keys = ("column", "link") if of_records else ()
    keys = entry.entries((*_VOTE_KEYS, "required", "type", "further", *record_keys), "rules")
    further = keys["further"].items() if "further" in keys else []
    votes = [_vote(name, keys), *(_vote(name, item.entries((*_VOTE_KEYS, "when"), "rules")) for item in further)]
    return WrapperField(
        tuple(vote for vote in votes if vote.rules),
        "required" in keys and keys["required"].flag(),
        keys["type"].choice(KINDS) if "type" in keys else "",
        keys["column"].text() if "column" in keys else "",
        keys["link"].choice(LINK_KINDS) if "link" in keys else None,
    )


def _vote(name: str, keys: Mapping[str, "_YamlValue"]) -> RuleEnsemble:
    rules = tuple(map(_rule, keys["rules"].items()))
    wordings = [name, *(rule.cut.start for rule in rules)]
    clues = [clue for rule in rules for clue in rule.conditions]
    return RuleEnsemble(
        rules,
        keys["count"].choice(COUNTS) if "count" in keys else "one",
        keys["least"].number() if "least" in keys else 0.0,
        "whole_line" in keys and keys["whole_line"].flag(),
        "when" in keys and keys["when"].choice(("always", "otherwise")) == "otherwise",
        keys["former"].flag() if "former" in keys else asks_for_former(wordings, clues),
    )


def _rule(entry: "_YamlValue") -> WrapperRule:
    keys = entry.entries(_RULE_KEYS)
    for name in (name for name in keys if name in CLUES):
        values = [item.text() for item in keys[name].items()]
        if not values:
            entry.fail(f'"{name}" has no value; put quotation marks around one that starts with #')
        if name in ("element", "parent", "inside") and not all(map(_SELECTOR.fullmatch, values)):
            keys[name].fail(
                f'{name} takes one ".class", "#id" or "[itemprop=name]", or a list of them; tags go in path'
            )
    conditions = [ClueValue(k, CLUES[k].spelled(item.text())) for k in keys if k in CLUES for item in keys[k].items()]
    if not conditions and "start" not in keys:
        entry.fail("a rule needs a condition, such as label or element")
    start, stop = (keys[key].text() if key in keys else "" for key in ("start", "stop"))
    split = tuple(filter(None, (item.text() for item in keys["split"].items()))) if "split" in keys else ()
    cut = Cut(start, stop, split, keys["pick"].choice(KINDS) if "pick" in keys else "")
    take = keys["take"].choice(TAKES) if "take" in keys else "text"
    return WrapperRule(tuple(sorted(conditions)), take, cut, keys["weight"].number() if "weight" in keys else 10)


def _example(entry: "_YamlValue") -> PageExample:
    keys = entry.entries(("page", "values"), "values")
    values = {name: tuple(item.text() for item in each.items()) for name, each in keys["values"].entries().items()}
    return PageExample(keys["page"].text() if "page" in keys else "", values)


def _record_example(entry: "_YamlValue") -> PageExample:
    keys = entry.entries(("page", "records", "seeds", "complete"), "records")
    return PageExample(
        keys["page"].text() if "page" in keys else "",
        {},
        tuple({name: cell.text() for name, cell in row.entries().items()} for row in keys["records"].items()),
        tuple(seed.text() for seed in keys["seeds"].items()) if "seeds" in keys else (),
        "complete" in keys and keys["complete"].flag(),
    )


@dataclass(frozen=True, slots=True)
class _YamlValue:
    """A piece of the file that knows its line. Scalars stay as they were typed, so 1.10 and NO are texts."""

    file: str
    node: Node

    def fail(self, problem: str) -> NoReturn:
        raise OntocrawlError(f"{self.file}:{self.node.start_mark.line + 1}: {problem}")

    def entries(self, allowed: Collection[str] | None = None, *required: str) -> dict[str, "_YamlValue"]:
        if not isinstance(self.node, MappingNode):
            self.fail('expected entries of the form "key: value"')
        entries = {}
        for key, value in (
            (_YamlValue(self.file, key), _YamlValue(self.file, value)) for key, value in self.node.value
        ):
            if key.text() in entries:
                key.fail(f'"{key.text()}" is given twice; keep one')
            if allowed is not None and key.text() not in allowed:
                key.fail(f'unknown key "{key.text()}"; {suggestion(key.text(), allowed)}')
            entries[key.text()] = value
        for name in required:
            if name not in entries:
                self.fail(f'"{name}" is missing')
        return entries

    def items(self) -> list["_YamlValue"]:
        """Return the members of a list. One value stands for a list of one."""
        if isinstance(self.node, SequenceNode):
            return [_YamlValue(self.file, node) for node in self.node.value]
        return [self] if self.node.value != "" else []

    def text(self) -> str:
        if not isinstance(self.node, ScalarNode):
            self.fail("expected one text; put quotation marks around a text with brackets or a colon")
        return str(self.node.value)

    def choice(self, choices: Sequence[_Choice]) -> _Choice:
        chosen = next((choice for choice in choices if choice == self.text().lower()), None)
        return chosen or self.fail(f'unknown value "{self.text()}"; {suggestion(self.text(), choices)}')

    def flag(self) -> bool:
        return self.choice(("true", "false", "yes", "no")) in ("true", "yes")

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = -1.0
        return number if isfinite(number) and number >= 0 else self.fail(f'expected a number, not "{self.text()}"')
