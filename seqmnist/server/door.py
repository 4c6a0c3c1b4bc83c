"""Decides which requests reach the app."""

from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from urllib.parse import quote, urlencode, urlsplit

from jinja2 import Template
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from seqmnist.errors import UserError
from seqmnist.runs import limits
from seqmnist.runs.run import TEACHER
from seqmnist.server.addresses import is_loopback
from seqmnist.server.classroom import (
    COOKIE,
    MAX_NAME,
    Arrival,
    Classroom,
    LockedOutError,
    browser_of,
    new_cookie,
)
from seqmnist.server.roster import is_code

SEAT_PATH = "seqmnist/seat"  # open tabs ask here whether they are still let in
CUES_PATH = "seqmnist/cues"  # and here, whether the teacher has moved on
_COOKIE_SECONDS = 365 * 24 * 3600
_FORM_BYTES = 4000
_NEVER_CACHED = {"Cache-Control": "no-store"}
_HERE = files(__package__)
_JOIN_PAGE = Template((_HERE / "join.html.jinja").read_text("utf-8"), autoescape=True)


class Door:
    def __init__(self, app: ASGIApp, classroom: Callable[[], Classroom | None]) -> None:
        self.app, self.classroom = app, classroom

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app if scope["type"] == "lifespan" else await self._answer(scope, receive)
        await answer(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive) -> ASGIApp:
        connection = HTTPConnection(scope)
        room, is_socket = self.classroom(), scope["type"] == "websocket"
        # Another site's page must not drive the app, by its own origin or by a rebound name.
        # Streamlit would refuse the first too, but only after asking an outside service.
        origin = connection.headers.get("origin")
        foreign = origin is not None and urlsplit(origin).netloc != connection.headers.get("host")
        if foreign or not (room or is_loopback(connection.url.hostname or "")):
            refusal = PlainTextResponse("seqmnist answers only its own pages.", 403)
            return WebSocketClose(1008) if is_socket else refusal
        if room is None:
            opens_page = "text/html" in connection.headers.get("accept", "")
            return (
                self._with_cookie if opens_page and COOKIE not in connection.cookies else self.app
            )
        if scope["path"] == "/_stcore/health":
            return self.app
        if is_socket:
            return WebSocketClose(1008) if room.owner_of(connection.cookies) is None else self.app
        return await _stop_at_the_door(room, Request(scope, receive)) or self.app

    async def _with_cookie(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Outside a class, the cookie only says whose drawing to bring back after a reload."""
        header = _giving(Response(), new_cookie(), HTTPConnection(scope)).headers["set-cookie"]

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", header)
            await send(message)

        await self.app(scope, receive, sending)


async def _stop_at_the_door(room: Classroom, request: Request) -> Response | None:
    owner, path = room.owner_of(request.cookies), request.scope["path"]
    address = request.client.host if request.client else ""
    arrival = Arrival(browser_of(request.cookies), address, request.query_params.get("code", ""))
    if path == f"/{SEAT_PATH}":
        return PlainTextResponse("" if owner is None else arrival.browser, headers=_NEVER_CACHED)
    if path == f"/{CUES_PATH}":
        return PlainTextResponse(
            "" if owner is None else str(room.lecture.cues), headers=_NEVER_CACHED
        )
    size = request.headers.get("content-length", "")
    if request.method == "POST" and not path.startswith("/_stcore/"):
        if not (size.isdecimal() and int(size) <= _FORM_BYTES):
            return _join_page(room, request, arrival, UserError("That is too long."))
        form = {name: str(value) for name, value in (await request.form()).items()}
        code, name, key, ticket = (form.get(one, "") for one in ("code", "name", "key", "ticket"))
        typed = Arrival(arrival.browser, address, code, name, key, "earlier" in form, ticket)
        return _try_joining(room, request, typed)
    if owner != TEACHER and is_code(arrival.code, room.teacher_code):
        return _try_joining(room, request, arrival)
    if owner is None:
        return _greet(room, request, arrival)
    if owner != TEACHER and is_code(arrival.code, room.code):  # perhaps the next student
        return _join_page(room, request, arrival, knows_code=True)
    if "code" in request.query_params:
        return _onward(request)
    fits = size.isdecimal() and int(size) <= (limits.UPLOAD_MEGABYTES + 1) * 2**20
    if request.method == "PUT" and owner != TEACHER and not fits:
        return PlainTextResponse(f"The limit is {limits.UPLOAD_MEGABYTES} MB in a class.", 413)
    return None


def _greet(room: Classroom, request: Request, arrival: Arrival) -> Response:
    if room.was_away(arrival.browser):
        return _join_page(room, request, replace(arrival, code=room.code), knows_code=True)
    try:
        if arrival.code:
            room.check_code(arrival)
    except UserError as error:
        return _join_page(room, request, replace(arrival, code=""), error)
    return _join_page(room, request, arrival, knows_code=bool(arrival.code))


def _try_joining(room: Classroom, request: Request, arrival: Arrival) -> Response:
    try:
        return _giving(_onward(request), room.join(arrival), request)
    except UserError as error:
        return _join_page(room, request, arrival, error)


def _onward_address(request: Request) -> str:
    """The link that was asked for, without the code."""
    path = "/" + quote(request.scope["path"].strip("/"))  # never //elsewhere
    rest = [(key, value) for key, value in request.query_params.multi_items() if key != "code"]
    return f"{path}?{urlencode(rest)}".rstrip("?")


def _onward(request: Request) -> Response:
    return RedirectResponse(_onward_address(request), 303)


def _giving(response: Response, cookie: str, connection: HTTPConnection) -> Response:
    secure = connection.url.scheme == "https"
    response.set_cookie(COOKIE, cookie, _COOKIE_SECONDS, httponly=True, secure=secure)
    return response


def _join_page(
    room: Classroom,
    request: Request,
    arrival: Arrival,
    problem: UserError | None = None,
    knows_code: bool = False,
) -> Response:
    came_before = COOKIE in request.cookies and not room.has_met(arrival.browser)
    page = _JOIN_PAGE.render(
        arrival=arrival,
        problem=problem or "",
        knows_code=knows_code,
        restarted=came_before and not arrival.code,
        for_teacher=request.scope["path"].strip("/") == "class",
        present=room.roster.seats.get(room.owner_of(request.cookies) or ""),
        ticket=new_cookie(),
        earlier=room.unnamed_seat(arrival.browser),
        action=_onward_address(request),
        longest_name=MAX_NAME,
        style=(_HERE / "join.css").read_text("utf-8"),
    )
    refused = 429 if isinstance(problem, LockedOutError) else 403
    return HTMLResponse(page, refused if problem else 200 if knows_code else 401, _NEVER_CACHED)
