"""The domain folder that training writes. Nothing in it changes until the new files are whole."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from ontocrawl.domain import Domain, load_domain
from ontocrawl.domain.defaults import Sections, default_entries
from ontocrawl.domain.loading.compiling import read_domain
from ontocrawl.domain.loading.files import SECTIONS, SHIPPED, locate_domain
from ontocrawl.domain.loading.model_files import PAGE_MODEL_FILE, SLOT_MODEL_FILE
from ontocrawl.domain.loading.writing import as_yaml
from ontocrawl.domain.schema import FORMAT
from ontocrawl.errors import OntocrawlError
from ontocrawl.files import replace_file
from ontocrawl.models.classifier import PageModel
from ontocrawl.models.slot_model import SlotModel

CLASS_FILE = """\
# page_model.json finds the pages of this class. Add slots here: training again leaves this file as it is.
format: {format}
classes:
  {cls}: {{single_page: true}}
slots:
  {name}:
    type: text
    find: [{{in: title, weight: 2.2}}, {{in: headline}}]
agents:
  {cls}: {{class: {cls}}}
"""


class ModelDraft:
    """A copy of `out`'s domain without its models, beside it, so that relative imports lead where they did."""

    def __init__(self, out: Path, base: str | None) -> None:
        self._out = out.expanduser().resolve()
        self._new: list[str] = []
        if self._out.is_relative_to(SHIPPED):
            raise OntocrawlError("--out names a shipped domain; name a new folder, and give that domain as --domain")
        if self._out.exists() and not self._out.is_dir():
            raise OntocrawlError(f"{out} is a file; --out takes a folder")
        self._has_domain = self._out.is_dir() and any(self._out.glob("*.y*ml"))
        self._base = locate_domain(base).resolve() if base else None
        if self._has_domain and self._base and load_domain(self._base).classes.keys() - load_domain(out).classes.keys():
            raise OntocrawlError(f"{out} holds a domain that doesn't import {base}; name a new folder with --out")

    def __enter__(self) -> Self:
        try:
            self._out.parent.mkdir(parents=True, exist_ok=True)
            self._folder = Path(tempfile.mkdtemp(prefix=f".{self._out.name}-", dir=self._out.parent))
            if self._has_domain:
                left_out = shutil.ignore_patterns(PAGE_MODEL_FILE, SLOT_MODEL_FILE, ".*", "*.db*", "*.warc*")
                shutil.copytree(self._out, self._folder, symlinks=True, ignore=left_out, dirs_exist_ok=True)
        except OSError as error:
            raise OntocrawlError(f"cannot write {self._out}: {error.strerror}") from error
        if self._base and not self._has_domain:
            self._import(self._base)
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def name(self) -> str:
        """The name of the folder that it will be."""
        return self._out.name

    @property
    def has_domain(self) -> bool:
        return self._has_domain or bool(self._new)

    def domain(self) -> Domain | None:
        return load_domain(self._folder) if self.has_domain else None

    def start_from(self, stored: Domain) -> None:
        """Import a database's domain, or copy it if it has no folder. Raise OntocrawlError if it can't be copied."""
        with suppress(OntocrawlError):
            return self._import(locate_domain(stored.name).resolve())
        sections = {name: own for name, own in json.loads(stored.source.spec).items() if own and name != "format"}
        if not sections.keys() <= set(SECTIONS):
            raise OntocrawlError(f"the database's domain is no longer in {stored.name}; name its folder with --domain")
        return self.add_sections(sections)

    def add_sections(self, sections: Sections) -> None:
        self._add("domain", as_yaml({"format": FORMAT, **sections}))

    def before_model(self, classes: Iterable[str]) -> Domain:
        """Return the domain as a model of these classes will find it: its classes have no default cases."""
        written = read_domain(self._folder)
        earlier = (outcome.cls for text in written.models for outcome in PageModel.model_validate_json(text).outcomes)
        learned = {*classes, *filter(None, earlier)}
        return replace(written, defaults=default_entries(written.spec, learned)).compiled()

    def add_classes(self, classes: Iterable[str]) -> None:
        for cls in classes:
            self._add(cls, CLASS_FILE.format(format=FORMAT, cls=json.dumps(cls), name=json.dumps(f"{cls}.name")))

    def publish(self, pages: PageModel | None, slots: SlotModel | None) -> None:
        """Write the new files. A model that is None stays as the folder has it."""
        models = {PAGE_MODEL_FILE: pages.model_dump_json(by_alias=True, exclude_none=True)} if pages else {}
        models |= {SLOT_MODEL_FILE: slots.to_json()} if slots else {}
        try:
            self._out.mkdir(exist_ok=True)
            for name in self._new:
                replace_file(self._out / name, (self._folder / name).read_bytes())
            for name, text in models.items():
                replace_file(self._out / name, f"{text}\n".encode())
        except OSError as error:
            raise OntocrawlError(f"cannot write {self._out}: {error.strerror}") from error

    def _import(self, folder: Path) -> None:
        name = folder.name if folder.parent == SHIPPED else os.path.relpath(folder, self._out)
        self._add("domain", f"format: {FORMAT}\nimports: [{json.dumps(name)}]\n")

    def _add(self, stem: str, text: str) -> None:
        while (path := self._folder / f"{stem[:80]}.yaml").exists():
            stem = f"_{stem}"
        path.write_text(text, encoding="utf-8")
        self._new.append(path.name)
