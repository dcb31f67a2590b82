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
    contests = examples.all_contests()
    with (FOLDER / "values.npz").open("wb") as file:
        values.fit(contests).save(file)
    if scores:
        print(values.left_out_summary(contests))
    # These are read with the model that was just written.
    shown = pages.page_examples()
    with (FOLDER / "pages.npz").open("wb") as file:
        pages.fit(shown).save(file)
    if scores:
        print(pages.left_out_summary(shown))
    listings.refit(scores)


if __name__ == "__main__":
    main()
