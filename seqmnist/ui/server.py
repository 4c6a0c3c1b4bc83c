"""What lives as long as the server does: the scheduler, the static files and the door."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from threading import Thread

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from seqmnist.paths import home
from seqmnist.recipe import PRESETS
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import local_workers
from seqmnist.ui.door import Door

STATIC = Path(__file__).parent / "static"
# The address changes with the files, so no browser keeps those of an older release.
STATIC_URL = f"seqmnist/{max(int(file.stat().st_mtime) for file in STATIC.iterdir())}"


@dataclass(frozen=True)
class Launch:
    """How the command line started the app. `streamlit run` gets the defaults."""

    open_browser: bool = False


launch = Launch()


@cache
def scheduler() -> Scheduler:
    return Scheduler(Store(home() / "runs"), local_workers(PRESETS["quick"]), ready=1)


def routes() -> list[BaseRoute]:
    def plotly_js(_: Request) -> FileResponse:
        return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))

    return [
        Route(f"/{STATIC_URL}/plotly.min.js", plotly_js),
        Mount(f"/{STATIC_URL}", StaticFiles(directory=STATIC)),
    ]


def middleware() -> list[Middleware]:
    return [Middleware(Door)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    url = f"http://localhost:{st.get_option('server.port')}"
    print(f"seqmnist is at {url}\nPress Ctrl-C to stop it.", flush=True)
    if launch.open_browser:
        Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    with scheduler():
        yield
