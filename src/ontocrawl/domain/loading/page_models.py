"""Reads the trained page models of a domain's folders. They are JSON, and nothing in them runs."""

import json
from collections.abc import Container, Sequence
from pathlib import Path

from pydantic import ValidationError

from ontocrawl.domain.problems import DomainError
from ontocrawl.models.classifier import FORMAT, PageModel
from ontocrawl.sheets import read_text

MODEL_FILE = "page_model.json"
LARGEST_MODEL = 32 * 2**20


def model_texts(folders: Sequence[Path], classes: Container[str]) -> list[str]:
    """Return the checked model of each folder that has one, those of imported domains first."""
    return [_checked(path, classes) for folder in folders if (path := folder / MODEL_FILE).is_file()]


def _checked(path: Path, classes: Container[str]) -> str:
    def refusal(cause: str, advice: str = "make it anew with `ontocrawl train`") -> DomainError:
        return DomainError([f"{path}:1: {cause}; {advice}"])

    if path.resolve().parent != path.parent.resolve():
        raise refusal("a link to a file outside the domain", "copy the file here")
    if path.stat().st_size > LARGEST_MODEL:
        raise refusal(f"larger than {LARGEST_MODEL // 2**20} MiB")
    try:
        data = json.loads(text := read_text(path))
        if isinstance(data, dict) and isinstance(version := data.get("format"), int) and version > FORMAT:
            raise refusal(f"format {version} needs a newer ontocrawl", "upgrade it")
        model = PageModel.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise refusal(f"not a page model: {'.'.join(map(str, first['loc']))[:80]}: {first['msg']}") from error
    except (ValueError, RecursionError) as error:
        raise refusal("not a page model, since it is not JSON") from error
    if unknown := [outcome.cls for outcome in model.outcomes if outcome.cls and outcome.cls not in classes]:
        raise refusal(f'it gives the class "{unknown[0]}", which the domain lacks')
    return text
