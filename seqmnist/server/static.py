"""The files that the browser loads: ours, and those of two libraries."""

from collections.abc import Callable
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

STATIC = Path(__file__).parents[1] / "ui" / "static"
# The address changes with the files, so no browser keeps those of an older release.
STATIC_URL = f"seqmnist/{max(int(file.stat().st_mtime) for file in STATIC.rglob('*'))}"
_CANVAS_BUILD = "streamlit_drawable_canvas/frontend/build"


def static_routes() -> list[BaseRoute]:
    def sending(file: Path) -> Callable[[Request], FileResponse]:
        return lambda _: FileResponse(file)

    # Its Python half can be imported only inside a page, and pad.js needs just these.
    canvas = Path(str(distribution("streamlit-drawable-canvas").locate_file(_CANVAS_BUILD)))
    served = {
        "plotly.min.js": Path(str(files("plotly") / "package_data" / "plotly.min.js")),
        "drawable-canvas.js": next(canvas.glob("index-*.js")),
        "drawable-canvas.css": next(canvas.glob("index-*.css")),
    }
    return [
        *(Route(f"/{STATIC_URL}/{name}", sending(file)) for name, file in served.items()),
        Mount(f"/{STATIC_URL}", StaticFiles(directory=STATIC)),
    ]
