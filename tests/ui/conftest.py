import shutil
import sys

import pytest
from streamlit.testing.v1 import AppTest

from seqmnist.paths import ROOT
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import new_id
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.server import lifetime
from seqmnist.ui.widgets import component
from tests.ui.looking import keep


def script(path):
    import streamlit as st

    from seqmnist.ui.shell import show_page

    page = st.Page(path)
    show_page([page], page if path.stem == "train" else None)


@pytest.fixture
def idle(home, monkeypatch):
    """The desk of the pages below. It has no workers, so runs stay as they are started."""
    with Scheduler(Store(home / "runs"), workers=[]) as scheduler:
        monkeypatch.setattr(lifetime, "scheduler", lambda: scheduler)
        monkeypatch.setattr(lifetime, "classroom", lambda: None)
        yield Desk(scheduler)


@pytest.fixture
def open_page(idle, monkeypatch):
    """Opens a page afresh in the same browser, as a reload does. No JavaScript runs."""
    # Each AppTest run has a registry of components of its own.
    monkeypatch.setattr(component, "_component", component._component.__wrapped__)
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)  # it has this page alone
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # AppTest replaces it
    # As in the app. With Keras imported, Streamlit collects all garbage after every script.
    monkeypatch.delitem(sys.modules, "keras", raising=False)
    opened = []

    def open_afresh(page, **query):
        path = ROOT / "pages" / f"{page}.py"
        app = AppTest.from_function(script, args=(path,), default_timeout=120)
        app.query_params.update(query)
        opened.append(app)
        return app.run()

    yield open_afresh
    assert [error.value for app in opened for error in app.exception] == []


@pytest.fixture
def stored(idle, scheduler, finished):
    """Stores a copy of a finished run, with some changes."""

    def store(**changes):
        run = finished.but(id=new_id(), **changes)
        shutil.copytree(scheduler.store.folder(finished.id), idle.scheduler.store.folder(run.id))
        idle.scheduler.store.save(run)
        return run

    return store


@pytest.fixture
def drawn(home):
    """This browser has drawn a 7, and set Units to 24."""
    keep(home, "format1")
