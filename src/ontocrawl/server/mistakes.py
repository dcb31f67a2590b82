"""A refused form, kept until the page that it was on shows it again with the reason and all that was typed."""

import secrets
from dataclasses import dataclass

from starlette.datastructures import FormData

#: The mistakes that wait for their pages. Each is fetched at once, so few ever do.
MOST_WAITING = 20


@dataclass
class FormMistake:
    """What a form sent, and why it was refused."""

    action: str
    sent: FormData
    reason: str
    #: The field at fault, if one is.
    parameter: str | None
    is_shown: bool = False

    def claim(self, action: str, **hidden: str) -> "FormMistake | None":
        """Return the mistake for the first form of a page that has its action and hidden fields."""
        if self.is_shown or action != self.action or any(self.sent.get(name) != own for name, own in hidden.items()):
            return None
        self.is_shown = True
        return self


class WaitingMistakes:
    """Mistakes by a ticket, which a cookie carries. What was typed may be too long for a cookie itself."""

    def __init__(self) -> None:
        self._waiting: dict[str, FormMistake] = {}

    def add(self, mistake: FormMistake) -> str:
        """Keep a mistake, and return its ticket."""
        self._waiting[ticket := secrets.token_hex(16)] = mistake
        for oldest in list(self._waiting)[:-MOST_WAITING]:
            self._waiting.pop(oldest, None)
        return ticket

    def take(self, ticket: str) -> FormMistake | None:
        return self._waiting.pop(ticket, None)
