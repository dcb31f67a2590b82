"""Reads the trained models of a domain's folders. They are JSON, and nothing in them runs."""

import json
from collections.abc import Container, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from ontocrawl.domain.loading.files import DomainFiles
from ontocrawl.domain.model import parsed_wrapper
from ontocrawl.domain.problems import DomainError
from ontocrawl.errors import OntocrawlError
from ontocrawl.models.classifier import PageModel
from ontocrawl.models.slot_model import LearnedSlot, SlotModel
from ontocrawl.sheets import read_text

PAGE_MODEL_FILE, SLOT_MODEL_FILE = "page_model.json", "slot_model.json"
LARGEST_MODEL = 32 * 2**20

Model = TypeVar("Model", PageModel, SlotModel)


def page_model_texts(folders: Sequence[Path], classes: Container[str]) -> list[str]:
    """Return the checked page model of each folder that has one, those of imported domains first."""
    texts = []
    for path in _present(folders, PAGE_MODEL_FILE):
        text, model = _read(path, PageModel, "page model")
        if unknown := [outcome.cls for outcome in model.outcomes if outcome.cls and outcome.cls not in classes]:
            raise _refusal(path, f'it gives the class "{unknown[0]}", which the domain lacks')
        texts.append(text)
    return texts


def slot_model_texts(files: DomainFiles) -> list[str]:
    """Return the checked slot model of each folder that has one. What it knows of a removed slot is never used."""
    texts = []
    for path in _present(files.folders, SLOT_MODEL_FILE):
        text, model = _read(path, SlotModel, "slot model")
        for template in model.templates:
            try:
                parsed_wrapper(template.wrapper)
            except OntocrawlError as error:
                raise _refusal(path, f"for {template.host or 'files'}, {error}") from error
        slots = {
            name: _standing(own, files.overridden_keys(path.parent, "slots", name)) for name, own in model.slots.items()
        }
        texts.append(text if slots == model.slots else model.model_copy(update={"slots": slots}).to_json())
    return texts


def _standing(learned: LearnedSlot, overridden: Container[str]) -> LearnedSlot:
    """Return what was learned, without the corrections of a `find` or `weigh` that an importing domain replaces."""
    rules = {rule: gain for rule, gain in learned.rules.items() if rule.partition(":")[0] not in overridden}
    return learned.model_copy(update={"rules": rules})


def _present(folders: Sequence[Path], name: str) -> list[Path]:
    return [folder / name for folder in folders if (folder / name).is_file()]


def _read(path: Path, kind: type[Model], called: str) -> tuple[str, Model]:
    if path.resolve().parent != path.parent.resolve():
        raise _refusal(path, "a link to a file outside the domain", "copy the file here")
    if path.stat().st_size > LARGEST_MODEL:
        raise _refusal(path, f"larger than {LARGEST_MODEL // 2**20} MiB")
    try:
        data = json.loads(text := read_text(path))
        version = data.get("format") if isinstance(data, dict) else None
        if isinstance(version, int) and version > kind.model_fields["format"].default:
            raise _refusal(path, f"format {version} needs a newer ontocrawl", "upgrade it")
        return text, kind.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise _refusal(path, f"not a {called}: {'.'.join(map(str, first['loc']))[:80]}: {first['msg']}") from error
    except (ValueError, RecursionError) as error:
        raise _refusal(path, f"not a {called}, since it is not JSON") from error


def _refusal(path: Path, cause: str, advice: str = "make it anew with `ontocrawl train`") -> DomainError:
    return DomainError([f"{path}:1: {cause}; {advice}"])
