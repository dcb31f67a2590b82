"""Simple views of what the agents found, for people and programs."""

from ontocrawl.mediator.knowledge_base import KnowledgeBase

__all__ = ["KnowledgeBase"]
