"""The route that sends what is too slow to hold up a page: the browser asks for it afterwards."""

import asyncio
import secrets
from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from cachetools import TTLCache
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

_PATH = "seqmnist/later"
_PROMISED: TTLCache[str, Callable[[], Any]] = TTLCache(maxsize=256, ttl=60)
_OFFERED: WeakKeyDictionary[Any, dict[Callable[[Any], Any], str]] = WeakKeyDictionary()
_PROMISING = Lock()
_ONE_AT_A_TIME = asyncio.Lock()  # which bounds the memory, and leaves a core for answers

T = TypeVar("T", bound=Hashable)


def later(work: Callable[[], Any]) -> str:
    """An address that gives the work's result as JSON, once. Only this session is told it."""
    token = secrets.token_urlsafe()
    with _PROMISING:
        _PROMISED[token] = work
    return f"{_PATH}/{token}"


def lasting(describe: Callable[[T], Any], subject: T) -> str:
    """An address that stays the same while its subject lives, so that a page fetches it once."""
    with _PROMISING:
        token = _OFFERED.setdefault(subject, {}).setdefault(describe, secrets.token_urlsafe())
    return f"{_PATH}/{token}"


def _offered(token: str) -> Callable[[], Any] | None:
    offers = ((subject, *one) for subject, own in _OFFERED.items() for one in own.items())
    return next(
        (partial(describe, subject) for subject, describe, own in offers if own == token), None
    )


async def _send(request: Request) -> Response:
    token = request.path_params["token"]
    with _PROMISING:
        work = _PROMISED.pop(token, None) or _offered(token)
    if work:
        async with _ONE_AT_A_TIME:
            if not await request.is_disconnected():  # they may have moved on while they waited
                result = await run_in_threadpool(work)
                return JSONResponse(result, headers={"Cache-Control": "no-store"})
    return PlainTextResponse("There is nothing here.", 404)


LATER_ROUTE = Route(f"/{_PATH}/{{token}}", _send)
