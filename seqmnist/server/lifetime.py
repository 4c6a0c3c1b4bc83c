"""What lives as long as the server does: the scheduler, and perhaps a class."""

import gc
import sys
import webbrowser
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from threading import Lock, Thread

# Plotly uses pandas if any thread has begun to import it, so that is done before any page runs.
import pandas  # noqa: F401
import segno
import streamlit as st
from cachetools import TTLCache, cached
from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from seqmnist.paths import home
from seqmnist.presets import PRESETS
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER, Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import Worker, local_workers
from seqmnist.server.addresses import is_loopback, network_hosts
from seqmnist.server.classroom import Classroom
from seqmnist.server.door import Door
from seqmnist.server.lecture import Lecture
from seqmnist.server.roster import Roster


@dataclass(frozen=True)
class Launch:
    """How the command line started the app. `streamlit run` gets the defaults."""

    open_browser: bool = False
    for_class: bool = False
    workers: Sequence[Worker] = ()


launch = Launch()


@cache
def classroom() -> Classroom | None:
    """However the app was started, anything but loopback needs the join code."""
    if is_loopback(st.get_option("server.address")) and not launch.for_class:
        return None
    owners = {run.owner for run in Store(home() / "runs").runs()[0]}
    return Classroom(Roster(home() / "seats", owners), Lecture(home() / "lecture.json"))


@cache
def scheduler() -> Scheduler:
    workers = launch.workers or local_workers(PRESETS["quick"])
    return Scheduler(Store(home() / "runs"), workers, eager=len(workers) if classroom() else 1)


@cached(TTLCache(maxsize=1, ttl=1), lock=Lock())
def everyones_runs() -> list[Run]:
    """For a leaderboard, which a whole class may be watching."""
    return scheduler().runs()[0]


def page_turn() -> AbstractContextManager[None]:
    room = classroom()
    return room.turnstile.turn() if room else nullcontext()


def desk_for(cookies: Mapping[str, str]) -> Desk | None:
    room = classroom()
    owner = room.owner_of(cookies) if room else TEACHER
    return None if owner is None else Desk(scheduler(), owner)


def _address(host: str) -> str:
    return f"http://{host}:{st.get_option('server.port')}"


def class_addresses() -> list[str]:
    return list(map(_address, network_hosts(st.get_option("server.address") or "0.0.0.0")))


def middleware() -> list[Middleware]:
    return [Middleware(Door, classroom)]


def _announce() -> str:
    """Say where the app is, and return the address to open here."""
    everywhere = st.get_option("server.address") in ("127.0.0.1", "0.0.0.0", "::")
    url = _address("localhost") if everywhere else class_addresses()[0]
    if room := classroom():
        address = class_addresses()[0]
        with suppress(UnicodeError):  # the Class page has it too
            segno.make_qr(f"{address}/?code={room.code}").terminal(compact=True)
        url = f"{url}/class?code={room.teacher_code}"
        print(f"Students open {address}/?code={room.code}\nJoin code: {room.code}")
        print(f"The teacher's own link, to keep private: {url}")
    else:
        print(f"seqmnist is at {url}")
    print("Press Ctrl-C to stop it.", flush=True)
    return url


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    url = _announce()
    if launch.open_browser:
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    # Garbage collection halts every page. So it skips all that is imported, and comes seldom.
    gc.freeze()
    gc.set_threshold(20_000)
    sys.setswitchinterval(0.001)  # a page waits this long after each multiply, if others are busy
    # In a class no core is idle, and NumPy's threads would spin while they wait for one.
    with scheduler(), threadpool_limits(1 if classroom() else None):
        yield
