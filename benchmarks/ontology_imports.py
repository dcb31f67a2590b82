"""Imports each real ontology, loads the domain, exports it as OWL and imports that again."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import corpus

from ontocrawl.authoring.doubts import doubts
from ontocrawl.authoring.folders import import_into
from ontocrawl.authoring.overview import census
from ontocrawl.domain import Domain, load_domain
from ontocrawl.domain.loading.compiling import read_domain
from ontocrawl.domain.ontology.exporting import as_owl


def outline(domain: Domain) -> set[tuple[object, ...]]:
    spec = domain.spec
    slots = {(name, slot.type, slot.many, slot.take, *slot.choices) for name, slot in spec.slots.items()}
    return slots | {(name, entry.is_a) for section in (spec.classes, spec.topics) for name, entry in section.items()}


def report(file: Path, folder: Path) -> str:
    started = time.process_time()
    import_into(folder / "first", file, ())
    imported = time.process_time()
    written = read_domain(folder / "first")
    domain, loaded = written.compiled(), time.process_time()
    (folder / "export.ttl").write_bytes(as_owl(domain, as_xml=False))
    import_into(folder / "again", folder / "export.ttl", ())
    own = outline(domain)
    kept = len(own & outline(load_domain(folder / "again")))
    return (
        f"{file.name}: {census(written)}; {len(doubts(written, domain))} warnings; {kept} of {len(own)} entries "
        f"survive an export; CPU {imported - started:.1f} s to import, {loaded - imported:.1f} s to load"
    )


if __name__ == "__main__":
    for path in sorted(corpus.path("conformance/ontologies").iterdir()):
        if path.suffix != ".md":
            with TemporaryDirectory() as temporary:
                print(report(path, Path(temporary)))
