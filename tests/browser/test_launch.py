import subprocess
import sys
import zipfile

import psutil
import pytest
from playwright.sync_api import expect

from seqmnist.runs.store import Store
from tests.browser.driver import (
    ROOT,
    STROKES,
    Server,
    button,
    canvas_corner,
    draw,
    expect_digit,
    go_to,
    text,
)
from tests.common import all_gone, until

STREAMLIT = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port"]


def test_any_page_can_be_the_servers_first_request(visit, tmp_path):
    with Server(tmp_path, command=STREAMLIT) as server:
        page = visit(f"{server.url}/inside")
        expect(text(page, "One cell, looped")).to_be_visible()
        go_to(page, "Draw")
        canvas_corner(page)
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {end.ip for one in sockets for end in (one.laddr, one.raddr) if end} == {"127.0.0.1"}
        page.close()


def test_a_wheel_holds_the_whole_app(visit, tmp_path, monkeypatch):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    (metadata,) = (tmp_path / "installed").glob("*.dist-info/METADATA")
    assert "Requires-Dist: streamlit-drawable-canvas" in metadata.read_text("utf-8")
    with Server(tmp_path, cwd=tmp_path / "installed") as server:  # python -m looks there first
        page = visit(f"{server.url}/lessons")
        expect(text(page, "Step 1 of")).to_be_visible()
        go_to(page, "Draw")
        draw(page, STROKES[0])
        expect_digit(page, 0)
        expect(button(page, "Deploy")).to_have_count(0)  # so the settings came too
        page.close()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's mapped files")
def test_a_killed_app_leaves_no_worker_and_its_run_resumes(visit, tmp_path):
    store = Store(tmp_path / "runs")
    with Server(tmp_path) as server:
        page = visit(f"{server.url}/train?steps=100000")
        button(page, "Train").click()
        (run_id,) = until(store.ids)
        until(lambda: store.load(run_id).step)
        process = psutil.Process(server.process.pid)
        children = process.children(recursive=True)

        def has_tensorflow(one):
            return any("libtensorflow" in mapped.path for mapped in one.memory_maps())

        assert (has_tensorflow(process), any(map(has_tensorflow, children))) == (False, True)
        page.close()
        process.kill()
        until(lambda: all_gone(children))

    step = store.checkpoint(run_id)[0].step
    with Server(tmp_path) as server:
        page = visit(f"{server.url}/train?run={run_id}")
        expect(text(page, f"^Interrupted · step {step:,} of")).to_be_visible()
        button(page, "Resume").click()
        until(lambda: store.load(run_id).step > step)
        page.close()
