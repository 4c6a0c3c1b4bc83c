import json

import anyio
from starlette.requests import Request

from seqmnist.server.later import LATER_ROUTE, later


def ask(address, *, has_left=False):
    async def receive():
        return {"type": "http.disconnect" if has_left else "http.request"}

    scope = {"type": "http", "path_params": {"token": address.rpartition("/")[2]}}
    return anyio.run(LATER_ROUTE.endpoint, Request(scope, receive))


def test_work_is_done_only_when_it_is_asked_for_and_sent_once():
    done = []
    address = later(lambda: done.append(1) or {"answer": 7})
    assert (ask(address + "x").status_code, done) == (404, [])
    assert json.loads(ask(address).body) == {"answer": 7}
    assert (ask(address).status_code, done) == (404, [1])


def test_nothing_is_done_for_someone_who_has_moved_on():
    assert ask(later(lambda: 1 / 0), has_left=True).status_code == 404
