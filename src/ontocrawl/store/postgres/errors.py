"""What a user can do about an error of PostgreSQL's."""

import re

import psycopg

from ontocrawl.errors import OntocrawlError
from ontocrawl.store.system import DatabaseUnavailable

_PASSWORD = "give it in the URL, in $PGPASSWORD or in ~/.pgpass"
#: A failure to connect has no code, only its words.
_REFUSALS = {
    "password authentication failed": f"the server refused the user or the password; {_PASSWORD}",
    "no password supplied": f"the server wants a password; {_PASSWORD}",
    r'database ".*" does not exist': "the server has no such database; make it with `createdb`",
    r'role ".*" does not exist': "the server has no such user; name one, as in postgresql://USER@HOST/NAME",
    "pg_hba.conf|authentication failed|permission denied": "the server does not let this user in: {}",
    "invalid |could not parse": "the URL is malformed: {}",
}
_BY_CODE = {
    "53100": "the server's disk is full; free some space and run the same command again",
    "42501": "{}; the user should own the database",
    "3F000": "the user may use no schema of the search path; the user should own the database",
    "25006": "can't be written, since the server or the user is read-only",
    "55P03": "another program keeps the database locked; end its transaction and try again",
    "40P01": "another program keeps the database locked; end its transaction and try again",
    "57014": "the server cancelled a statement: {}",
    "54000": "a name is too long for PostgreSQL: {}",
}


def plain_error(name: str, error: BaseException) -> OntocrawlError | None:
    """Return the error that tells a user what to do about psycopg's, or None if it is a fault of ours."""
    if not isinstance(error, psycopg.Error):
        return None
    said = re.sub(r"^.*(failed: |FATAL: )\s*", "", str(error).strip().partition("\n")[0])
    code = error.sqlstate
    if code in _BY_CODE:
        return OntocrawlError(f"{name}: {_BY_CODE[code].format(said)}")
    if not isinstance(error, psycopg.OperationalError) or (code not in (None, "") and code[:2] not in ("08", "57")):
        return None
    for words, advice in _REFUSALS.items():
        if re.search(words, said):
            return OntocrawlError(f"{name}: {advice.format(said)}")
    return DatabaseUnavailable(
        f"{name}: can't reach the server ({said}); check that it runs, and the URL's host and port"
    )
