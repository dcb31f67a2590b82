"""Whatever upsets a crawl or its settling, it ends with the entities of a single process, and hurries no host."""

import asyncio
import math
import signal
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing
from functools import partial

import pytest
from dask_cluster import Cluster, wait_until
from loopback import page
from robot import FAIRS, Robot
from sqlalchemy import select
from timed_web import DELAY

from ontocrawl.crawl import early_settling, write_warc
from ontocrawl.crawl.cluster import coordinator_pace
from ontocrawl.crawl.cluster.membership import Partition
from ontocrawl.crawl.cluster.remote import RemotePool
from ontocrawl.crawl.cluster.worker_proxy import WorkerProxy
from ontocrawl.crawl.report import Stop
from ontocrawl.store import Database
from ontocrawl.store.schema.knowledge import entities

#: The longest request, which the hosts of a lost worker wait out.
TIMEOUT = 4


@pytest.fixture(scope="module")
def steady(cluster):
    return cluster.add_workers()[0]


@pytest.fixture
def further(cluster, steady, monkeypatch):
    monkeypatch.setattr(coordinator_pace, "TURN_SECONDS", 2.0)
    yield (worker := cluster.add_workers()[0])
    worker.kill()


@pytest.fixture(autouse=True)
def settling_all_along(crawled_web, settle_eagerly):
    settle_eagerly()


@pytest.fixture
def settle_through(robot, alone, cluster, steady, monkeypatch):
    """A function that gathers `alone`'s pages on the cluster, and returns the report and the workers that settled.

    It calls `upset` just before the first of settling's tasks is sent. Work goes to another worker than `steady`
    if there is one.
    """
    helpers, run, fulfil = set(), RemotePool.run, WorkerProxy.fulfil
    archive = robot.db.with_name("all.warc.gz")
    with Database(alone.db) as database, archive.open("wb") as out:
        write_warc(database, out)

    def fulfilling(proxy, number, value):
        helpers.update([proxy.address] * isinstance(value, bytes))
        fulfil(proxy, number, value)

    def settle(upset, db=robot.db, workers_after=0, **options):
        pending = [upset]

        async def running(pool, task):
            if pending:
                pending.pop()()
            while pool.processes < workers_after:
                await asyncio.sleep(0.02)
            return await run(pool, task)

        monkeypatch.setattr(RemotePool, "run", running)
        report = Robot(db).gather(archive, **{"cluster": cluster.address} | options)
        assert not pending
        assert things(db) == things(alone.db)
        return report, helpers

    monkeypatch.setattr(WorkerProxy, "fulfil", fulfilling)
    monkeypatch.setattr(WorkerProxy, "load", property(lambda proxy: proxy.address == steady.address))
    return settle


def has(worker, host: str, *others) -> bool:
    return Partition({member.address: 1 for member in (worker, *others)}).owner(host) == worker.address


def things(db) -> list[tuple]:
    query = select(entities.c.name, entities.c.cls, entities.c.pages, entities.c.slots)
    with Database(db) as database, database.connect() as connection:
        return sorted(map(tuple, connection.execute(query)), key=lambda row: row[0])


def test_a_worker_is_killed_in_mid_request(robot, web, alone, cluster, steady, further):
    once = threading.Lock()

    def kill(site, request):
        if request.path == "/1/" and has(further, site.host, steady) and once.acquire(blocking=False):
            further.kill()
            time.sleep(TIMEOUT - 1)  # the host is still at work on the request

    web.meanwhile(kill)
    report = robot.gather(*web.seeds, cluster=cluster.address, delay=DELAY, timeout=TIMEOUT)
    assert f"the worker at {further.address} was lost" in report.warnings[0]
    assert (report.stop, web.hurried) == (Stop.FINISHED, {})
    assert (robot.pages, robot.entities) == (alone.pages, alone.entities)
    assert report.pages == len(alone.pages)
    assert all(site.robots_requests == 1 for site in web.sites if has(steady, site.host, further))


def test_a_worker_is_added(robot, web, alone, cluster, steady):
    added, once = [], threading.Lock()

    def add(site, request):
        if request.path == "/":
            if once.acquire(blocking=False):
                added.extend(cluster.add_workers())
            wait_until(lambda: added and "Calling into handler serve" in added[0].log.read_text())

    web.meanwhile(add)
    try:
        report = robot.gather(*web.seeds, cluster=cluster.address, delay=DELAY, idle_timeout=60)
    finally:
        added[0].kill()
    assert (report.stop, report.warnings, web.hurried) == (Stop.FINISHED, (), {})
    assert (robot.pages, robot.entities) == (alone.pages, alone.entities)
    moved = [has(added[0], site.host, steady) for site in web.sites]
    assert [site.robots_requests for site in web.sites] == [1 + has_moved for has_moved in moved]
    assert any(moved)


def test_postgresql_is_restarted(web, alone, cluster, steady, further, postgres, postgres_url):
    once = threading.Lock()

    def restart(site, request):
        if request.path == "/1/" and once.acquire(blocking=False):
            postgres.restart("immediate")

    web.meanwhile(restart)
    report = Robot(postgres_url).gather(*web.seeds, cluster=cluster.address, delay=DELAY, idle_timeout=60)
    assert ["lost the connection" in warning for warning in report.warnings] == [True]
    assert (report.stop, report.pages, web.hurried) == (Stop.FINISHED, len(alone.pages), {})
    assert things(postgres_url) == things(alone.db)
    assert "hunter2" not in cluster.logs + report.warnings[0]


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_worker_is_lost_while_it_settles(settle_through, steady, further, fate):
    upset = partial(further.process.send_signal, fate)
    report, helpers = settle_through(upset, timeout=TIMEOUT, idle_timeout=TIMEOUT)
    assert f"the worker at {further.address} was lost" in report.warnings[0]
    assert helpers == {steady.address}


def test_a_worker_is_added_while_settling(settle_through, cluster):
    added = []
    try:
        report, helpers = settle_through(lambda: added.extend(cluster.add_workers()), workers_after=2, idle_timeout=60)
    finally:
        added[0].kill()
    assert (report.warnings, helpers) == ((), {added[0].address})


def test_postgresql_is_restarted_while_workers_settle(settle_through, cluster, steady, postgres, postgres_url):
    report, helpers = settle_through(lambda: postgres.restart("immediate"), db=postgres_url, idle_timeout=60)
    assert ["lost the connection" in warning for warning in report.warnings] == [True]
    assert helpers == {steady.address}
    assert "hunter2" not in cluster.logs


def test_without_workers_the_coordinator_settles_by_itself(settle_through, tmp_path, monkeypatch):
    monkeypatch.setattr(early_settling, "SHORTEST_WAIT", math.inf)  # so that all pages are read before the first task
    with closing(Cluster(tmp_path)) as own:
        (only,) = own.add_workers()
        _, helpers = settle_through(only.kill, cluster=own.address)
    assert not helpers


def test_a_worker_that_wakes_from_a_freeze_asks_no_host_that_has_moved(robot, serve, cluster, steady, further):
    sites = (serve({"/": page("Home", "/a", "/b"), "*": lambda request: page(request.path)}, 1) for _ in range(99))
    site = next(site for site in sites if has(further, site.host, steady))

    def freeze_and_wake(site, request):
        if request.path == "/":  # it freezes during the pause, and is then sent /a
            threading.Timer(0.5, further.process.send_signal, [signal.SIGSTOP]).start()
        elif site.robots_requests == 2:
            further.process.send_signal(signal.SIGCONT)
            time.sleep(0.5)

    site.meanwhile = freeze_and_wake
    report = robot.fetch(site.url, cluster=cluster.address, timeout=TIMEOUT, idle_timeout=TIMEOUT)
    assert "was lost" in report.warnings[0]
    assert report.pages == 3
    assert site.shortest_pause >= 1


def test_ctrl_c_leaves_the_workers_idle_and_the_same_command_goes_on(robot, web, alone, cluster, steady):
    command = robot.command("gather", *web.seeds, "--domain", FAIRS, "--cluster", cluster.address, "--delay", 1)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: web.sites[0].paths or process.poll() is not None)
        process.send_signal(signal.SIGINT)
        messages = process.stderr.read()
    assert (process.returncode, "Traceback" in messages + steady.log.read_text()) == (130, False)
    assert "Stopped: interrupted" in messages
    assert len(robot.pages) < len(alone.pages)
    robot.gather(*web.seeds, cluster=cluster.address)
    assert robot.entities == alone.entities


def test_few_hosts_move_and_shares_follow_the_readers():
    hosts = [f"site{number}.example" for number in range(4000)]
    before, after = Partition({"a": 1, "b": 2}), Partition({"a": 1, "b": 2, "c": 1})
    assert {after.owner(host) for host in hosts if after.owner(host) != before.owner(host)} == {"c"}
    assert Counter(map(after.owner, hosts)) == pytest.approx({"a": 1000, "b": 2000, "c": 1000}, rel=0.1)
