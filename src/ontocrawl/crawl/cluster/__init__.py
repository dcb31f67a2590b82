"""A crawl on a Dask cluster. The command's own process keeps the frontier, the budgets and the database.

Dask finds the workers and connects us to them. Fetches are no Dask tasks, since Dask would run a task again by itself,
and charge the scheduler for each. The coordinator has a `WorkerProxy` for each worker, and the worker a
`WorkerSession` at the other end of the `Channel`. Only this module may be imported without the extra.
"""

import re
from typing import Any

import ontocrawl
from ontocrawl.errors import OntocrawlError
from ontocrawl.extras import require_extra

#: The operation that turns a connection to a worker into a channel.
OPERATION = "ontocrawl"

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):(\d{1,5})/?", re.ASCII)


def require_cluster(address: object) -> None:
    require_extra("cluster", "distributed", "--cluster")
    found = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
    if not (found and 0 < int(found[1]) < 2**16):  # the text may hold a password, so it is not shown
        raise OntocrawlError("--cluster takes a Dask scheduler's address: tcp://HOST:PORT or tls://HOST:PORT")


def enlist(dask_worker: Any) -> str:
    """Register the session's handler on a Dask worker, and return this version.

    Every release keeps this name and this answer, by which another release knows that it differs.
    """
    from ontocrawl.crawl.cluster.worker_session import serve

    dask_worker.handlers[OPERATION] = serve
    return ontocrawl.__version__
