"""Simple views of what the agents found, for people and programs."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.mediator.knowledge_base import KnowledgeBase

__all__ = ["KnowledgeBase"]

# Imported on first use, since `extract` writes rows without a database.
__getattr__ = late_names(__name__, {"KnowledgeBase": "knowledge_base"})
