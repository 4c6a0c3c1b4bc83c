"""Take a model or a table home.

Streamlit drops a file that is made on demand whenever any script ends, which in a class is
always. So these are links to a route of our own, behind the door.
"""

from collections.abc import Sequence
from typing import Literal
from urllib.parse import quote, urlencode

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS
from seqmnist.export.tables import curves_csv, results_csv
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.ui import server

_PATH = "/seqmnist/download"
_TABLES = {"curves.csv": curves_csv, "sweep.csv": results_csv}


def _file(desk: Desk, what: str, names: list[str]) -> tuple[str, bytes]:
    runs = [desk.get_any(name) for name in names]
    if runs and what in _TABLES:
        return what, _TABLES[what](runs)
    if len(runs) == 1 and (form := FORMATS.get(ending := what.removeprefix("model"))):
        return f"{runs[0].recipe.cell}_{runs[0].id}{ending}", form.write(desk, runs[0].id)
    raise UserError("There is no such file.")


def _send(request: Request) -> Response:
    desk = server.desk_for(request.cookies)
    if desk is None:
        return PlainTextResponse("Join the class first.", 401)
    try:
        name, content = _file(
            desk, request.path_params["what"], request.query_params.getlist("run")
        )
    except UserError as error:
        return PlainTextResponse(str(error), 404)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    headers["Cache-Control"] = "no-store"
    return Response(content, headers=headers, media_type="application/octet-stream")


ROUTE = Route(_PATH + "/{what}", _send)


def download_link(
    label: str, what: str, runs: Sequence[Run], width: Literal["content", "stretch"] = "content"
) -> None:
    query = urlencode([("run", run.id) for run in runs])
    st.link_button(label, f"{_PATH}/{what}?{query}", disabled=not runs, width=width)


def download_menu(run: Run) -> None:
    with st.popover("Download"):
        for ending, form in FORMATS.items():
            download_link(f"{form.title} ({ending})", f"model{ending}", [run], "stretch")
