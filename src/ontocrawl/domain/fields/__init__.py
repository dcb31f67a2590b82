"""A domain that is made of a class's name and its fields, as in `--fields "name, price, tags[]"`.

parsing.py    the text as fields
naming.py     the type that a field has by its name
building.py   the fields as a domain
"""

from ontocrawl.domain.fields.building import FieldDomain, domain_to_gather, field_domain
from ontocrawl.domain.fields.parsing import NamedField, parse_fields

__all__ = ["FieldDomain", "NamedField", "domain_to_gather", "field_domain", "parse_fields"]
