"""The domain language: load, check and compile."""

from ontocrawl.domain.concepts import Matches
from ontocrawl.domain.loading.compiling import compile_domain, load_domain
from ontocrawl.domain.model import Domain, DomainSource, Slot
from ontocrawl.domain.problems import DomainError

__all__ = ["Domain", "DomainError", "DomainSource", "Matches", "Slot", "compile_domain", "load_domain"]
