"""Whatever happens to a task of settling in a reading process, its result or its own error comes back."""

import asyncio
import os
from functools import partial
from types import SimpleNamespace

import pytest
from worker_tasks import whereabouts

from ontocrawl.crawl.workers.pool import Pool
from ontocrawl.crawl.workers.settling_pool import PoolExecutor
from ontocrawl.fetch import Settings


async def run(*names):
    pool = Pool(None, Settings(reading_timeout=0.4), 1)
    executor = PoolExecutor(SimpleNamespace(is_remote=False, processes=1, run=partial(pool.read, size=0)), None)
    try:
        return await asyncio.to_thread(list, executor.map(whereabouts, [(name, os.getpid()) for name in names]))
    finally:
        await pool.close()


def test_a_task_that_crashes_or_hangs_its_process_is_done_here(reading_processes):
    done = asyncio.run(run("first", "crash", "hang", "last"))
    assert done == [("first", "there"), ("crash", "here"), ("hang", "here"), ("last", "there")]


def test_the_error_of_a_task_is_raised_here():
    with pytest.raises(LookupError, match="raise"):
        asyncio.run(run("raise"))
