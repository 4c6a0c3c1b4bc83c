"""The route that sends a model, a table or a set.

Streamlit drops a file that is made on demand whenever any script ends, which in a class is
always. So pages link to this route, which is behind the door.
"""

import re
from urllib.parse import quote

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS, pack_page
from seqmnist.export.run_file import pack_run
from seqmnist.export.tables import curves_csv, results_csv
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER
from seqmnist.runs.shelf import Shelf
from seqmnist.server import lifetime
from seqmnist.server.results import leaderboards_csv, votes_csv
from seqmnist.sets.npz import whole_set

DOWNLOAD_PATH = "/seqmnist/download"
_TABLES = {"curves.csv": curves_csv, "sweep.csv": results_csv}


def _file(desk: Desk, what: str, query: QueryParams) -> tuple[str, bytes]:
    if what == "set.npz":
        collection = Shelf(desk).open(query.get("set", ""))
        words = re.findall(r"\w+", collection.title())
        return f"{'-'.join(words) or 'symbols'}.npz", whole_set(collection.labelled())
    if (room := lifetime.classroom()) and desk.owner == TEACHER:
        if what == "votes.csv":
            return what, votes_csv(room)
        if what == "leaderboards.csv":
            return what, leaderboards_csv(room, desk.scheduler.runs()[0])
    runs = [desk.get_any(name) for name in query.getlist("run")]
    if runs and what in _TABLES:
        return what, _TABLES[what](runs)
    if len(runs) == 1 and (form := FORMATS.get(ending := what.removeprefix("model"))):
        (run,), author = runs, query.get("author")
        name = "_".join([*re.findall(r"\w+", author or ""), run.recipe.cell, run.id]) + ending
        if form.write is pack_run:
            return name, pack_run(desk, run.id, author)
        if form.write is pack_page:
            return name, pack_page(desk, run.id, with_drawings=query.get("drawings") == "1")
        return name, form.write(desk, run.id)
    raise UserError("There is no such file.")


def _send(request: Request) -> Response:
    desk = lifetime.desk_for(request.cookies)
    if desk is None:
        return PlainTextResponse("Join the class first.", 401)
    try:
        name, content = _file(desk, request.path_params["what"], request.query_params)
    except UserError as error:
        return PlainTextResponse(str(error), 404)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    headers["Cache-Control"] = "no-store"
    return Response(content, headers=headers, media_type="application/octet-stream")


DOWNLOAD_ROUTE = Route(DOWNLOAD_PATH + "/{what}", _send)
