"""The browser's own reading, with no app around it, for the tests and the benchmark."""

import json
from pathlib import Path

from seqmnist.paths import STATIC

_ADDRESS = "http://127.0.0.1:9/"  # never asked: the files are handed to the browser


def with_modules(page):
    """Gives the page the functions of modules.js."""

    def send(route):
        name = route.request.url.removeprefix(_ADDRESS)
        if not name:
            return route.fulfill(content_type="text/html", body="")
        return route.fulfill(path=STATIC / name)

    page.route(f"{_ADDRESS}**", send)
    page.goto(_ADDRESS)
    page.add_script_tag(path=Path(__file__).parent / "modules.js", type="module")
    page.wait_for_function("'readRows' in window")
    return page


def ask(page, name, **question):
    return json.loads(page.evaluate(name, json.dumps(question, default=lambda one: one.tolist())))
