"""python training/fields [--score]: refit the models that read bare domains, on the corpus's `tune` split.

With --score, it also prints the share of right values that are proposed at all, and the figures with each family of
sets left out of fitting. It needs `pip install lightgbm`.
"""

import argparse
from pathlib import Path

import listings
import pages
import values

import examples
from ontocrawl.agents import ranking

FOLDER = Path(ranking.__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--score", action="store_true")
    scores = parser.parse_args().score
    thorough = examples.read_contests(is_thorough=True)
    with (FOLDER / "lines.npz").open("wb") as file:
        values.fit_lines(thorough).save(file)
    # Each further step reads with the models that were just written.
    contests = examples.all_contests(thorough)
    with (FOLDER / "values.npz").open("wb") as file:
        values.fit(contests).save(file)
    if scores:
        print(values.left_out_summary(contests))
    shown = pages.page_examples()
    with (FOLDER / "pages.npz").open("wb") as file:
        pages.fit(shown).save(file)
    if scores:
        print(pages.left_out_summary(shown))
    listings.refit(scores)


if __name__ == "__main__":
    main()
