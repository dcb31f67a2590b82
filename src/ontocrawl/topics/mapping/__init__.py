"""Mapping a text's words to the topics of a domain's tree."""
