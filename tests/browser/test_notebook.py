import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from seqmnist.runs.store import Store
from tests.browser.driver import ROOT, STROKES, expect_digit, stroke_at, verdict


def test_the_example_runs_and_what_it_shows_works_in_its_frames(visit, home, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output["data"] for output in outputs if "data" in output]
    assert "'7'" in [one["text/plain"] for one in shown]
    assert [run.status for run in Store(home / "runs").runs()[0]] == ["finished"]

    page = visit("about:blank")
    page.set_content("".join(one.get("text/html", "") for one in reversed(shown)))
    model, reading = (page.frame_locator("iframe").nth(at) for at in range(2))
    expect(verdict(reading)).to_contain_text("It says 7")
    expect(reading.locator(".sm-position")).to_contain_text("of 28")
    box = model.locator("canvas.upper-canvas").bounding_box()
    stroke_at(page, [box["x"], box["y"]], STROKES[0])
    expect_digit(model, 0)
