"""The files that the browser loads: ours, and those of two libraries."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from seqmnist.paths import STATIC, canvas_file

# The address changes with the files, so no browser keeps those of an older release.
STATIC_URL = f"seqmnist/{max(int(file.stat().st_mtime) for file in STATIC.rglob('*'))}"


def static_routes() -> list[BaseRoute]:
    def sending(file: Path) -> Callable[[Request], FileResponse]:
        return lambda _: FileResponse(file)

    served = {
        "plotly.min.js": Path(str(files("plotly") / "package_data" / "plotly.min.js")),
        "drawable-canvas.js": canvas_file("index-*.js"),
    }
    return [
        *(Route(f"/{STATIC_URL}/{name}", sending(file)) for name, file in served.items()),
        Mount(f"/{STATIC_URL}", StaticFiles(directory=STATIC)),
    ]
