"""Makes a new domain's folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ontocrawl.domain.fields import FieldDomain
from ontocrawl.domain.loading.json_schema import json_schema
from ontocrawl.domain.loading.writing import as_yaml
from ontocrawl.domain.schema import FORMAT
from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from ontocrawl.domain.ontology.importing import Imported

SCAFFOLD = Path(__file__).parent / "scaffold"
SCHEMA_FILE = "domain.schema.json"
LEFT_OUT_FILE = "left_out.txt"


def scaffold(folder: Path) -> None:
    """Write a small domain with comments, a page that it reads, and that page's right answers."""
    paths = sorted(path for path in SCAFFOLD.rglob("*") if path.is_file())
    write_folder(folder, {str(path.relative_to(SCAFFOLD)): path.read_text(encoding="utf-8") for path in paths})


def write_fields(folder: Path, fields: FieldDomain) -> None:
    """Write the domain that some fields stand for."""
    fields.compiled()  # an unsound one is not written
    text = as_yaml({"format": FORMAT, **fields.sections})
    write_folder(folder, {"domain.yaml": f"# yaml-language-server: $schema={SCHEMA_FILE}\n{text}"})


def import_into(folder: Path, ontology: Path, branches: Sequence[str]) -> "Imported":
    from ontocrawl.domain.ontology.importing import import_ontology

    require_vacant(folder)
    imported = import_ontology(ontology, branches)
    notes = ("\n  ".join([f"{reason}:", *names]) + "\n" for reason, names in imported.left_out.items())
    write_folder(folder, imported.files | ({LEFT_OUT_FILE: "\n".join(notes)} if imported.left_out else {}))
    return imported


def require_vacant(folder: Path) -> None:
    if folder.is_file():
        raise OntocrawlError(f"{folder} is a file; name a new folder")
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise OntocrawlError(f"{folder} has files already, which are left as they are; name a new or empty folder")


def write_folder(folder: Path, texts: Mapping[str, str]) -> None:
    try:
        require_vacant(folder)
        for name, text in {**texts, SCHEMA_FILE: json_schema()}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise OntocrawlError(f"cannot write {error.filename or folder}: {error.strerror}") from error
