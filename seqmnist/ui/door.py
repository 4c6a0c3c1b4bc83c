"""Decides which requests reach the app."""

from collections.abc import Callable
from importlib.resources import files
from urllib.parse import quote, urlencode, urlsplit

from jinja2 import Template
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from seqmnist.ui.classroom import MAX_SEATS, Classroom, is_loopback

_COOKIE_SECONDS = 365 * 24 * 3600
_HERE = files(__package__)
_JOIN_PAGE = Template((_HERE / "join.html.jinja").read_text("utf-8"), autoescape=True)


class Door:
    def __init__(self, app: ASGIApp, classroom: Callable[[], Classroom | None]) -> None:
        self.app, self.classroom = app, classroom

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        await answer(scope, receive, send)

    def _answer(self, connection: HTTPConnection) -> ASGIApp:
        room, is_socket = self.classroom(), connection.scope["type"] == "websocket"
        # Another site's page must not drive the app, by its own origin or by a rebound name.
        # Streamlit would refuse the first too, but only after asking an outside service.
        origin = connection.headers.get("origin")
        foreign = origin is not None and urlsplit(origin).netloc != connection.headers.get("host")
        if foreign or not (room or is_loopback(connection.url.hostname or "")):
            refusal = PlainTextResponse("seqmnist answers only its own pages.", 403)
            return WebSocketClose(1008) if is_socket else refusal
        if room is None or connection.scope["path"] == "/_stcore/health":
            return self.app
        if not is_socket and "code" in connection.query_params:
            return _try_code(room, connection)
        if room.owner_of(connection.cookies) is not None:
            return self.app
        return WebSocketClose(1008) if is_socket else _join_page(connection, "", 401)


def _rest_of_link(connection: HTTPConnection) -> list[tuple[str, str]]:
    return [(key, value) for key, value in connection.query_params.multi_items() if key != "code"]


def _join_page(connection: HTTPConnection, problem: str, status: int) -> HTMLResponse:
    style = (_HERE / "join.css").read_text("utf-8")
    page = _JOIN_PAGE.render(problem=problem, link=_rest_of_link(connection), style=style)
    return HTMLResponse(page, status, headers={"Cache-Control": "no-store"})


def _try_code(room: Classroom, connection: HTTPConnection) -> ASGIApp:
    client = connection.client.host if connection.client else ""
    cookies = room.admit(connection.query_params["code"], client, connection.cookies)
    if cookies is None:
        if room.must_wait(client):
            return _join_page(connection, "Too many wrong codes. Try again in a minute.", 429)
        if len(room.seats) >= MAX_SEATS:
            return _join_page(connection, f"This class is full: the limit is {MAX_SEATS}.", 403)
        return _join_page(connection, "That is not the code. Check the board.", 403)
    path = "/" + quote(connection.scope["path"].strip("/"))  # never //elsewhere
    response = RedirectResponse(f"{path}?{urlencode(_rest_of_link(connection))}".rstrip("?"), 303)
    for name, value in cookies.items():
        secure = connection.url.scheme == "https"
        response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, secure=secure)
    return response
