"""The route that sends what is too slow to hold up a page: the browser asks for it afterwards."""

import asyncio
import secrets
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache, TTLCache
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

_PATH = "seqmnist/later"
_PROMISED: TTLCache[str, Callable[[], Any]] = TTLCache(maxsize=256, ttl=60)
_OFFERED: LRUCache[str, Callable[[], Any]] = LRUCache(maxsize=64)
_PROMISING = Lock()
_ONE_AT_A_TIME = asyncio.Lock()  # which bounds the memory, and leaves a core for answers

T = TypeVar("T", bound=Hashable)


def later(work: Callable[[], Any]) -> str:
    """An address that gives the work's result as JSON, once. Only this session is told it."""
    token = secrets.token_urlsafe()
    with _PROMISING:
        _PROMISED[token] = work
    return f"{_PATH}/{token}"


@lru_cache(maxsize=int(_OFFERED.maxsize))
def _token_of(describe: object, subject: Hashable) -> str:
    return secrets.token_urlsafe()


def lasting(describe: Callable[[T], Any], subject: T) -> str:
    """An address that stays the same for one subject, so that a page fetches it only once."""
    token = _token_of(describe, subject)
    with _PROMISING:
        _OFFERED[token] = partial(describe, subject)
    return f"{_PATH}/{token}"


async def _send(request: Request) -> Response:
    token = request.path_params["token"]
    with _PROMISING:
        work = _PROMISED.pop(token, None) or _OFFERED.get(token)
    if work:
        async with _ONE_AT_A_TIME:
            if not await request.is_disconnected():  # they may have moved on while they waited
                result = await run_in_threadpool(work)
                return JSONResponse(result, headers={"Cache-Control": "no-store"})
    return PlainTextResponse("There is nothing here.", 404)


LATER_ROUTE = Route(f"/{_PATH}/{{token}}", _send)
