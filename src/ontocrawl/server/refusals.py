"""The errors that a request can meet, with their status and the parameter at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from ontocrawl.errors import OntocrawlError


class Refusal(OntocrawlError):
    """An error that a request is answered with: its status, and the parameter at fault."""

    def __init__(self, status: int, message: str, parameter: str | None = None) -> None:
        super().__init__(f"{parameter}: {message}" if parameter else message)
        self.status, self.reason, self.parameter = status, message, parameter


@contextmanager
def blaming(parameter: str, status: int = 400) -> Iterator[None]:
    """Turn an OntocrawlError in the block into a Refusal that names the parameter."""
    try:
        yield
    except Refusal:
        raise
    except OntocrawlError as error:
        raise Refusal(status, str(error), parameter) from error
