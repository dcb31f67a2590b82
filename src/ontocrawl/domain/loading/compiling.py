"""From a domain's name or folder to a Domain, or to all of its problems at once."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from pydantic import ValidationError

from ontocrawl.domain.checks.documents import all_parts, structure_problems
from ontocrawl.domain.checks.references import Checker
from ontocrawl.domain.checks.topics import topic_problems
from ontocrawl.domain.checks.types import type_problems
from ontocrawl.domain.defaults import Sections, default_entries
from ontocrawl.domain.loading.files import SECTIONS, SHIPPED, DomainFiles, locate_domain, text_within
from ontocrawl.domain.loading.model_files import page_model_texts, slot_model_texts
from ontocrawl.domain.loading.word_files import read_words
from ontocrawl.domain.model import Domain, DomainSource
from ontocrawl.domain.problems import DomainError, DomainProblem, Path, shape_problems, unknown
from ontocrawl.domain.schema import FORMAT, Spec
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.models.classifier import PageModel

DEFAULT_DOMAIN = "science"
#: Of each kind. Finding a fix for each of thousands would take long.
MOST_PROBLEMS = 50


@dataclass(frozen=True, slots=True)
class WrittenDomain:
    """A sound domain as its files have it, and the default rules for what they leave unsaid."""

    name: str
    files: DomainFiles
    spec: Spec
    defaults: Sections
    wrappers: dict[str, str]
    models: list[str]
    slot_models: list[str]

    def compiled(self, agents: Sequence[str] = ()) -> Domain:
        """Compile the domain to run the named `agents`, or all if none is named. Raise DomainError if it is unsound."""
        for agent in agents:
            if agent not in self.spec.agents:
                raise OntocrawlError(f'the domain has no agent "{agent}"; {suggestion(agent, self.spec.agents)}')
        running = () if set(agents) == set(self.spec.agents) else tuple(sorted(set(agents)))
        text = _merged(
            self.spec, self.defaults, wrappers=self.wrappers, models=self.models, slot_models=self.slot_models
        )
        domain = compile_domain(DomainSource(self.name, text, running))
        if problems := [*type_problems(domain), *islice(structure_problems(domain), MOST_PROBLEMS)]:
            raise DomainError(self.files.describe(problems))
        return domain


def load_domain(name_or_folder: str | os.PathLike[str] = DEFAULT_DOMAIN, agents: Sequence[str] = ()) -> Domain:
    """Read and check a domain. `agents` names those that are to run; none means all."""
    return read_domain(name_or_folder).compiled(agents)


def read_domain(name_or_folder: str | os.PathLike[str]) -> WrittenDomain:
    """Read and check a domain's files. Raise DomainError with all their problems."""
    location = locate_domain(os.fspath(name_or_folder))
    files = DomainFiles(location)
    if files.incomplete:  # the names in a file that wasn't read would all be reported as unknown
        raise DomainError(files.faults)
    spec, problems = _well_formed(files.data)
    problems += islice(Checker(spec, files.data).problems(), MOST_PROBLEMS)
    problems += islice(topic_problems(spec, files.data["topics"]), MOST_PROBLEMS)
    wrappers = _wrappers(spec, files, problems)
    words, word_faults = read_words(files.folders, files.data["concepts"])
    if problems or files.faults or word_faults:
        raise DomainError([*files.faults, *files.describe(problems), *word_faults])
    spec = spec.model_copy(update={"words": words}) if words else spec
    if not any(files.data.values()):
        raise DomainError([f"{location}: the domain is empty; it needs classes with slots, or topics"])
    name = location.name if location.parent == SHIPPED else str(location.resolve())
    models = page_model_texts(files.folders, spec.classes)
    learned = {
        outcome.cls for text in models for outcome in PageModel.model_validate_json(text).outcomes if outcome.cls
    }
    defaults = default_entries(spec, learned)
    return WrittenDomain(name, files, spec, defaults, wrappers, models, slot_model_texts(files))


def compile_sections(name: str, sections: Sections) -> Domain:
    """Check and compile a domain that has no files. Raise DomainError if it is unsound."""
    data: Sections = {section: {} for section in SECTIONS} | sections
    spec, problems = _well_formed(data)
    if not (problems := [*problems, *Checker(spec, data).problems()]):
        domain = compile_domain(DomainSource(name, _merged(spec, default_entries(spec, ()))))
        if not (problems := list(type_problems(domain))):
            return domain
    raise DomainError([problem.message for problem in problems])


def _merged(spec: Spec, defaults: Sections, **files: object) -> str:
    """Return a domain with its default rules and the texts of its other `files`, as JSON."""
    data = spec.model_dump(by_alias=True, exclude_unset=True)
    for section, entries in defaults.items():
        for name, entry in entries.items():
            data[section][name] = data[section][name] | entry if section in ("slots", "classes") else entry
    return json.dumps({"format": FORMAT} | data | files)


@lru_cache(maxsize=8)
def compile_domain(source: DomainSource) -> Domain:
    return Domain(source)


def _wrappers(spec: Spec, files: DomainFiles, problems: list[DomainProblem]) -> dict[str, str]:
    """Return the text of each wrapper that a template or part names, from beside the file that names it."""
    texts: dict[str, str] = {}
    uses: list[tuple[Path, str, str]] = [
        (("slots", name, "find", place, "wrapper"), template.wrapper, template.field or name.partition(".")[2])
        for name, slot in spec.slots.items()
        for place, template in enumerate(slot.find)
        if template.wrapper
    ]
    uses += [((*at, "wrapper"), p.wrapper, p.field or str(at[-1])) for at, _, p in all_parts(spec) if p.wrapper]
    for path, wrapper, field in uses:
        from ontocrawl.lists import Wrapper

        try:
            text = text_within(files.file_of(path).parent, wrapper)
            if texts.setdefault(wrapper, text) != text:
                raise OntocrawlError(f'an imported domain has another "{wrapper}"; rename this one')
            fields = Wrapper.from_yaml(text, wrapper).fields
        except OntocrawlError as error:
            problems.append(DomainProblem(path, str(error)))
            continue
        if field not in fields:
            problems.append(unknown(path, "field of the wrapper", field, fields))
    return texts


def _well_formed(data: dict[str, dict[str, Any]]) -> tuple[Spec, list[DomainProblem]]:
    """Return the entries that have the right shape, so that their names can be checked in the same run."""
    try:
        return Spec.model_validate(data), []
    except ValidationError as error:
        problems = list(islice(shape_problems(error), MOST_PROBLEMS))
        broken = {detail["loc"][:2] for detail in error.errors()}
    sound = {
        part: {n: entry for n, entry in entries.items() if (part, n) not in broken} for part, entries in data.items()
    }
    return Spec.model_validate(sound), problems
