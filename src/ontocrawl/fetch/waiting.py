"""Get one URL's answer outside a crawl's queue, by waiting for its host and following its redirects."""

import asyncio
from collections.abc import Awaitable, Callable

from ontocrawl.fetch.answers import OFF_THE_WEB, Answer, Miss, Response, Visit, redirect_target
from ontocrawl.outcomes import Outcome


async def wait_for_answer(url: str, turn: Callable[[], Awaitable[Visit]]) -> Answer:
    """Take turns at a URL's host, with the pauses that it asks for, until one gives an answer."""
    while (visit := await turn()).answer is None:
        if visit.parking:
            return Miss(url, Outcome.UNREACHABLE, visit.parking.reason)
        await asyncio.sleep(visit.pause)
    return visit.answer


async def follow_redirects(url: str, ask: Callable[[str], Awaitable[Answer]], most: int) -> Answer:
    """Return the first answer that is no redirect, asking for each hop with `ask`."""
    for _ in range(most + 1):
        answer = await ask(url)
        if not (isinstance(answer, Response) and answer.location):
            return answer
        if not (target := redirect_target(answer)):
            return Miss(url, Outcome.BAD_REDIRECT, OFF_THE_WEB)
        url = target
    return Miss(url, Outcome.BAD_REDIRECT, f"more than {most} redirects (setting redirects)")
