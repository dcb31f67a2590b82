"""What right answers teach, on classes that the value model has not seen.

    python benchmarks/teaching.py MODELS [curve] [sites]

`curve` scores pages without their markup after `train` on 0, 3, 10 and 20 labelled pages of other sites. `sites`
corrects the two worst pages of each SWDE site, and scores the site's others.

MODELS is a folder for the value models, each fitted without one family of sets. Fitting them takes ten minutes and
needs lightgbm; those that the folder has already are used as they are.
"""

import argparse
import json
import random
import sys
import tempfile
from collections import defaultdict
from io import BytesIO
from itertools import chain
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import corpus

from ontocrawl import crawl
from ontocrawl.agents.ranking import ranker
from ontocrawl.domain import load_domain
from ontocrawl.extraction.pages import read_page
from ontocrawl.extraction.rows import RowShape
from ontocrawl.extraction.things import things_on
from ontocrawl.learn.training import train
from ontocrawl.models.trees import Trees
from ontocrawl.page import parse

sys.path.append(str(Path(__file__).parent.parent / "training" / "fields"))
import values

import examples

scorer = corpus.tool("fields")

LESSONS, SCORED_PAGES, CORRECTED_PAGES = (0, 3, 10, 20), 80, 2


class Subject:
    """One set of the corpus, with its pages parsed once."""

    def __init__(self, folder: Path, work: Path) -> None:
        self.set = scorer.Set(folder, "tune", work)
        self.family = values.family(argparse.Namespace(set=self.set.name))
        self.labels = random.Random(1).sample(self.set.labels, len(self.set.labels))
        self.sites = list(dict.fromkeys(label["site"] for label in self.labels))
        self._responses = {scorer.address(one[0]): one for one in scorer.warc.responses(self.set.plain())}
        self._pages = {}

    def taught(self, lessons: list[dict]) -> Path:
        """Return the folder of the set's domain, after `train` on some labels."""
        work = self.set.work
        if not lessons:
            return self.set.domain()
        (work / "lessons.jsonl").write_text("".join(f"{json.dumps(scorer.lesson_row(self.set, x))}\n" for x in lessons))
        pages = scorer.warc.write(work / "lessons.warc.gz", (self._response(label) for label in lessons))
        train(crawl.Plan(sources=[pages]), work / "lessons.jsonl", work / "taught", domain=str(self.set.domain()))
        return work / "taught"

    def rows(self, folder: Path, labels: list[dict]) -> list[dict]:
        """Return what `extract` gives for the pages of some labels."""
        domain, cls = load_domain(folder), self.set.cls
        read = (read_page(self._page(label), domain, cls) for label in labels)
        return list(map(RowShape(domain, cls).row, things_on(read, domain, cls)))

    def score(self, rows: list[dict], labels: list[dict]) -> float:
        return self.set.score(scorer.Sheet(), "", rows, labels, True)

    def mistakes(self, rows: list[dict], label: dict) -> int:
        sheet = scorer.Sheet()
        self.set.score(sheet, "", rows, [label], True)
        return len(sheet.mistakes)

    def _response(self, label: dict) -> tuple:
        return self._responses[scorer.address(label["url"])]

    def _page(self, label: dict):
        url, kind, body = self._response(label)
        return self._pages.get(url) or self._pages.setdefault(url, parse(body, url, kind))


def curve(subject: Subject) -> dict[str, float]:
    """Return the F1 for each number of lessons. In a set of few sites, each is scored in turn."""
    labels, figures = subject.labels, {}
    is_few = len(subject.sites) < len(labels) / 2
    tests = [[x for x in labels if x["site"] == site] for site in subject.sites] if is_few else [labels[:SCORED_PAGES]]
    for count in LESSONS if len(subject.sites) > 1 else ():
        lessons = ([label for label in labels if label not in test][:count] for test in tests)
        rows = [subject.rows(subject.taught(own), test) for own, test in zip(lessons, tests, strict=True)]
        figures[f"{count} pages"] = subject.score(list(chain(*rows)), list(chain(*tests)))
    return figures


def sites(subject: Subject) -> dict[str, float]:
    """Return the F1 of each site's other pages, before and after its worst are corrected."""
    before, after = [], []
    for site in subject.sites if subject.family == "swde" else ():
        own = [label for label in subject.labels if label["site"] == site]
        rows = subject.rows(subject.set.domain(), own)
        own.sort(key=lambda label: -subject.mistakes(rows, label))
        corrected, rest = own[:CORRECTED_PAGES], own[CORRECTED_PAGES:]
        before.append(subject.score(rows, rest))
        after.append(subject.score(subject.rows(subject.taught(corrected), rest), rest))
    return {"before": fmean(before), f"{CORRECTED_PAGES} corrected": fmean(after)} if before else {}


def left_out_models(folder: Path, families: set[str]) -> dict[str, Trees]:
    if missing := [family for family in families if not (folder / f"{family}.npz").exists()]:
        folder.mkdir(parents=True, exist_ok=True)
        contests = examples.all_contests()
        for family in missing:
            with (folder / f"{family}.npz").open("wb") as file:
                values.fit([contest for contest in contests if values.family(contest) != family]).save(file)
    return {family: Trees.load(BytesIO((folder / f"{family}.npz").read_bytes())) for family in families}


def main() -> None:
    measures = {"curve": curve, "sites": sites}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path)
    parser.add_argument("measures", nargs="*", default=list(measures))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        subjects = [Subject(folder, Path(work)) for folder in examples.set_folders()]
        models = left_out_models(options.models, {subject.family for subject in subjects})
        for measure in map(measures.__getitem__, options.measures):
            groups = defaultdict(list)
            for subject in subjects:
                with patch.object(ranker, "value_model", lambda model=models[subject.family]: model):
                    if figures := measure(subject):
                        groups[subject.set.name.partition("-")[0]].append(figures)
                        print(line(subject.set.name, [figures]), flush=True)
            print(line("MEAN", [means(own) for own in groups.values()]), end="\n\n")


def means(figures: list[dict[str, float]]) -> dict[str, float]:
    return {name: fmean(own[name] for own in figures) for name in figures[0]}


def line(title: str, figures: list[dict[str, float]]) -> str:
    return f"{title:16}" + "".join(f"   {name} {figure:.3f}" for name, figure in means(figures).items())


if __name__ == "__main__":
    main()
