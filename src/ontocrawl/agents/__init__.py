"""The agents' pure reading of one page: its verdict, its claims and its hints."""

from typing import TYPE_CHECKING

from ontocrawl.agents.results import Claim, Evidence, Hint, Reading, Role, Verdict
from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.agents.reader import read

__all__ = ["Claim", "Evidence", "Hint", "Reading", "Role", "Verdict", "read"]
__getattr__ = late_names(__name__, {"read": "reader"})
