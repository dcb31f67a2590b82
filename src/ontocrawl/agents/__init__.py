"""The agents' pure reading of one page: its verdict, its claims and its hints."""

from ontocrawl.agents.reader import read
from ontocrawl.agents.reading import Claim, Evidence, Hint, Reading, Role, Verdict

__all__ = ["Claim", "Evidence", "Hint", "Reading", "Role", "Verdict", "read"]
