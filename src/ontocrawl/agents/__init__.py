"""The pure reading of one page with one domain: its verdict, its claims and its hints.

reader.py           the steps in order; results.py and reasons.py are what it returns
context.py          the page with the domain's concepts on it; site.py tells its place in its site
classify/           the cases and the models' votes, which give the verdicts
slot_selection.py   which slots those verdicts call for
extractor.py        weighs a slot's candidates into claims
candidates/         where values are looked for
lists/, learned/    the entries under a label, and those that discovered rules find; records.py fills their fields
listings/           a row for each thing on a page that lists things of one class
conditions/         what a template can ask of a value
documents/          the kinds of document whose parts a domain spells out
links/              hints for the crawl, and the links that site learning compares
"""

from typing import TYPE_CHECKING

from ontocrawl.agents.results import Claim, Evidence, Hint, Reading, Role, Verdict
from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.agents.reader import read

__all__ = ["Claim", "Evidence", "Hint", "Reading", "Role", "Verdict", "read"]
__getattr__ = late_names(__name__, {"read": "reader"})
