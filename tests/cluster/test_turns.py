"""A worker's use of the turns that it is lent."""

import asyncio
import math
import time

from ontocrawl.crawl.cluster.messages import HostPause, Turn, TurnRequest
from ontocrawl.crawl.cluster.worker_pace import BorrowedPace

HOST = "a.example"


async def request(pace: BorrowedPace, made: list[str]) -> None:
    async with pace.turn(HOST, 1.0):
        made.append(HOST)
    pace.hold(HOST, 30.0)  # as for a Retry-After


def test_a_lapsed_turn_is_exchanged_and_the_answers_pause_goes_back_with_the_new_one():
    sent, made = [], []

    async def run():
        pace = BorrowedPace(sent.append)
        pace.keep(Turn(1, HOST, time.monotonic() - 1, 0.0))
        asking = asyncio.create_task(request(pace, made))
        await asyncio.sleep(0)
        assert (made, sent) == ([], [HostPause(HOST, 0.0, None, 0.0, 1), TurnRequest(HOST, 0)])
        pace.answer(0, Turn(2, HOST, math.inf, 3.0))
        await asking

    asyncio.run(run())
    assert (made, len(sent), sent[-1].turn, sent[-1].crawl_delay) == ([HOST], 3, 2, 3.0)
    assert sent[-1].pause > 3


def test_a_turn_that_nobody_waits_for_any_more_goes_back():
    async def run(is_answered_first: bool):
        pace = BorrowedPace((sent := []).append)
        asking = asyncio.create_task(request(pace, made := []))
        await asyncio.sleep(0)
        steps = [asking.cancel, lambda: pace.answer(0, Turn(7, HOST, math.inf, 0.0))]
        for step in reversed(steps) if is_answered_first else steps:
            step()
        await asyncio.wait([asking])
        return made, sent[1:]

    assert asyncio.run(run(True)) == asyncio.run(run(False)) == ([], [HostPause(HOST, 0.0, None, 0.0, 7)])
