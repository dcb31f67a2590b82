"""What can come of a URL. Every attempt ends in one of these, and each is counted."""

from enum import StrEnum


class Outcome(StrEnum):
    """What came of a URL."""

    # Answered.
    PAGE = "page"
    UNCHANGED = "unchanged"
    EMPTY_SHELL = "empty shell"
    UNREAD = "stored but not read"
    REDIRECT = "redirect"
    MAILBOX = "mailbox"
    SITEMAP = "sitemap"
    GONE = "gone"

    # Failed.
    HTTP_ERROR = "HTTP error"
    SERVER_ERROR = "server error"
    UNREACHABLE = "unreachable"
    BAD_CERTIFICATE = "bad certificate"
    BAD_REDIRECT = "bad redirect"
    TOO_LARGE = "too large"
    TOO_SLOW = "too slow"
    CUT_SHORT = "cut short"
    UNREADABLE = "unreadable"
    #: Something stood in for the page, such as a bot check or a notice of maintenance.
    UNUSABLE = "unusable"
    NOT_ARCHIVED = "not in the archive"

    # Skipped.
    OUT_OF_SCOPE = "out of scope"
    SITE_BUDGET = "over the site's budget"
    DISALLOWED = "disallowed by robots.txt"
    PRIVATE_ADDRESS = "private address"
    TRAP = "trap"
    UNSUPPORTED = "unsupported type"


PAGES = frozenset({Outcome.PAGE, Outcome.UNCHANGED, Outcome.EMPTY_SHELL, Outcome.UNREAD})
ANSWERED = PAGES | {Outcome.REDIRECT, Outcome.SITEMAP, Outcome.MAILBOX, Outcome.GONE}
SKIPPED = frozenset(
    {
        Outcome.OUT_OF_SCOPE,
        Outcome.SITE_BUDGET,
        Outcome.DISALLOWED,
        Outcome.PRIVATE_ADDRESS,
        Outcome.TRAP,
        Outcome.UNSUPPORTED,
    }
)
FAILED = frozenset(Outcome) - ANSWERED - SKIPPED
#: What another day, scope or setting may change, so that a new run looks at the URL again.
PASSING = (FAILED | SKIPPED) - {Outcome.HTTP_ERROR, Outcome.BAD_REDIRECT, Outcome.UNSUPPORTED}
