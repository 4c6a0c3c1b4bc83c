"""A browser tab without the browser: it speaks Streamlit's own protocol to a local server.

Thirty real Chromiums would take the cores that are being measured.
"""

import asyncio
import http.client
import json
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from seqmnist.server.door import CUES_PATH, SEAT_PATH


def join(url: str, code: str, name: str) -> str:
    """The cookies that the join code earns."""
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=30)
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", "/", urlencode({"code": code, "name": name}), form)
    cookies = connection.getresponse().headers.get_all("set-cookie") or []
    connection.close()
    return "; ".join(cookie.split(";")[0] for cookie in cookies)


class Tab:
    def __init__(self, url: str, cookies: str, page: str, query: str = "") -> None:
        self.url, self.cookies, self.page, self.query = url, cookies, page, query
        self.elements: dict[tuple[int, ...], Any] = {}
        self._page_hash = ""
        self._pollers: dict[str, asyncio.Task[None]] = {}
        self._finished, self._changed = asyncio.Event(), asyncio.Event()

    async def open(self) -> None:
        address = self.url.replace("http", "ws") + "/_stcore/stream"
        headers = {"Cookie": self.cookies}
        self._socket = await connect(address, additional_headers=headers, max_size=None, proxy=None)
        self._listener = asyncio.create_task(self._listen())
        await self.rerun()
        await asyncio.wait_for(self._finished.wait(), 30)
        self._askers = []
        if seat := json.loads(self.component("shell").json)["seat"]:
            self._askers.append(asyncio.create_task(self._ask(SEAT_PATH, seat["seconds"])))
        if cue := self.component("cue"):
            seconds = json.loads(cue.json)["seconds"]
            self._askers.append(asyncio.create_task(self._ask(CUES_PATH, seconds)))

    async def close(self) -> None:
        self._stop_polling(*self._pollers)
        for task in (self._listener, *self._askers):
            task.cancel()
        await self._socket.close()

    async def rerun(self, widget: WidgetState | None = None, fragment: str = "") -> None:
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.page_script_hash = self.page, self._page_hash
        state.fragment_id, state.is_auto_rerun = fragment, bool(fragment)
        state.query_string = self.query
        state.widget_states.widgets.extend([widget] if widget else [])
        await self._socket.send(message.SerializeToString())

    async def click(self, label: str) -> None:
        button = next(one for one in self.shown("button") if one.label == label)
        await self.rerun(WidgetState(id=button.id, trigger_value=True))

    async def choose(self, number: int) -> str:
        (radio,) = self.shown("radio")
        await self.rerun(WidgetState(id=radio.id, string_value=radio.options[number]))
        return str(radio.options[number])

    async def draw(self, paths: list[Any]) -> None:
        pad = self.component("pad")
        ink = {"edit": str(time.perf_counter()), "paths": paths}
        await self.rerun(WidgetState(id=pad.id, json_value=json.dumps({"told": ink})))

    def shown(self, kind: str) -> list[Any]:
        return [getattr(one, kind) for one in self.elements.values() if one.HasField(kind)]

    def component(self, module: str) -> Any:
        found = (one for one in self.shown("bidi_component") if f"/{module}.js" in one.json[-200:])
        return next(found, None)

    async def until(self, happened: Callable[["Tab"], bool], seconds: float | None = None) -> float:
        """The moment at which it happened."""
        async with asyncio.timeout(seconds):
            while not happened(self):
                self._changed.clear()
                await self._changed.wait()
        return time.perf_counter()

    async def _ask(self, path: str, seconds: float) -> None:
        """As shell.js and cue.js do, on a connection that is kept."""
        address = urlsplit(self.url)
        request = (
            f"GET /{path} HTTP/1.1\r\nHost: {address.netloc}\r\nCookie: {self.cookies}\r\n\r\n"
        )
        while True:
            reader, writer = await asyncio.open_connection(address.hostname, address.port)
            with closing(writer), suppress(OSError):
                while not reader.at_eof():
                    writer.write(request.encode())
                    await reader.read(10_000)
                    await asyncio.sleep(seconds)

    def _stop_polling(self, *fragments: str) -> None:
        for fragment in fragments:
            if poller := self._pollers.pop(fragment, None):
                poller.cancel()

    async def _poll(self, fragment: str, seconds: float) -> None:
        while True:
            await asyncio.sleep(seconds)
            await self.rerun(fragment=fragment)

    async def _listen(self) -> None:
        async for raw in self._socket:
            assert isinstance(raw, bytes)
            message = ForwardMsg.FromString(raw)
            kind = message.WhichOneof("type")
            if kind == "navigation":
                self._page_hash = message.navigation.page_script_hash
            if kind == "delta" and message.delta.HasField("new_element"):
                self.elements[tuple(message.metadata.delta_path)] = message.delta.new_element
                self._changed.set()
            elif kind == "script_finished":
                self._finished.set()
            elif kind == "navigation":  # a whole rerun ends the polling
                self._stop_polling(*self._pollers)
            elif kind == "stop_auto_rerun":
                self._stop_polling(*message.stop_auto_rerun.fragment_ids)
            elif kind == "auto_rerun":
                fragment, seconds = message.auto_rerun.fragment_id, message.auto_rerun.interval
                self._stop_polling(fragment)
                self._pollers[fragment] = asyncio.create_task(self._poll(fragment, seconds))
