"""Decides which requests reach the app."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Door:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        await answer(scope, receive, send)

    def _answer(self, connection: HTTPConnection) -> ASGIApp:
        # Another site's page must not drive the app, by its own origin or by a rebound name.
        # Streamlit would refuse the first too, but only after asking an outside service.
        origin = connection.headers.get("origin")
        foreign = origin is not None and urlsplit(origin).netloc != connection.headers.get("host")
        if foreign or connection.url.hostname not in LOOPBACK:
            if connection.scope["type"] == "websocket":
                return WebSocketClose(1008)
            return PlainTextResponse("seqmnist answers only its own pages, on localhost.", 403)
        return self.app
