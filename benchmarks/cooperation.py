"""MASTER-Web's experiments on WebKB's tune departments: crawls with lists and cooperation switched on and off.

Each crawl starts at a department's home page, wants one class, and has a budget of twice the pages of that class.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

import corpus

import ontocrawl
from ontocrawl.domain import load_domain
from ontocrawl.store import Database
from ontocrawl.store.access.messages import message_rows

LABELS = {"person": ("student", "faculty", "staff"), "course": ("course",), "project": ("project",)}
AGENTS = {"person": "researchers", "course": "courses", "project": "projects"}

address = corpus.tool("compare").address


def without_lists(folder: Path) -> Path:
    """The science domain, blind to lists: no case finds one, and no agent asks for one."""
    science = load_domain().spec
    cases = {name: {"weight": 0, "retracts": False} for name, c in science.cases.items() if c.gives.role == "list"}
    agents = {name: {"wants": a.wants.model_dump() | {"lists": []}} for name, a in science.agents.items()}
    folder.mkdir()
    (folder / "domain.yaml").write_text(json.dumps({"imports": ["science"], "cases": cases, "agents": agents}))
    return folder


def hints_for_researchers(db: Path) -> set[str]:
    with Database(db) as database, database.connect() as connection:
        rows = message_rows(connection, "researchers")
        sent = (row for row in rows if row["kind"] == "hint" and row["sender"] != "researchers")
        return {address(row["content"]["url"]) for row in sent}


def main() -> None:
    homes = json.loads(corpus.path("webkb/tune.json").read_text())
    classes = {address(row["url"]): row["class"] for row in corpus.rows("webkb/pages.jsonl") if row["site"] in homes}
    found: Counter[tuple[str, str]] = Counter()
    fetched: Counter[tuple[str, str]] = Counter()
    hinted: set[str] = set()
    with tempfile.TemporaryDirectory() as work:
        blind = without_lists(Path(work) / "blind")
        for site, home in homes.items():
            archive = corpus.path(f"webkb/{site}.warc.gz")
            own = [row["class"] for row in corpus.rows("webkb/pages.jsonl") if row["site"] == site]
            for cls, labels in LABELS.items():
                setups = {"both": {}, "no lists": {"domain": blind}, "no cooperation": {"agents": [AGENTS[cls]]}}
                for name, options in setups.items():
                    db, budget = Path(work) / f"{site} {cls} {name}.db", 2 * sum(label in labels for label in own)
                    ontocrawl.gather(home, archive=archive, want=cls, scope="web", max_pages=budget, db=db, **options)
                    with ontocrawl.KnowledgeBase(db) as base:
                        pages = [classes.get(address(page["url"])) for page in base.pages()]
                    found[cls, name] += sum(label in labels for label in pages)
                    fetched[cls, name] += len(pages)
                    hinted |= hints_for_researchers(db) if name == "both" else set()
    for (cls, name), count in found.items():
        print(f"{cls:8} {name:15} {count:4} wanted of {fetched[cls, name]:4} fetched, {count / fetched[cls, name]:.0%}")
    known = [classes[url] for url in hinted if url in classes]
    right = sum(label in LABELS["person"] for label in known)
    print(f"Other agents' hints to the researchers' agent: {right} of {len(known)} in the archive are home pages")


if __name__ == "__main__":
    main()
