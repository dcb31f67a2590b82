"""Checks of a domain that its schema can't make: references, types, documents and topics."""
