import zipfile

from playwright.sync_api import expect

from tests.browser.driver import STROKES, button, draw, enter, go_to, pick, plotted, settle, text
from tests.common import until

NAME = "<img src=x> **b** [a](http://127.0.0.1/)"


def test_a_race_then_rename_download_open_clone_and_delete(app, visit, tmp_path):
    page = visit(f"{app.url}/train?units=16&steps=80")
    go_to(page, "Compare")
    pick(page, "Race")
    page.get_by_text("parameters", exact=True).click()
    settle(page)
    button(page, "Start the race").click()
    expect(text(page, "3 of 3 runs done")).to_be_visible()
    until(lambda: plotted(page, "data.map(line => line.x.at(-1))") == [80] * 3)
    assert plotted(page, "data.map(line => line.name)") == ["RNN 33", "LSTM 13", "GRU 16"]

    def keep_only_the_newest():
        expect(button(page, "Download curves")).to_be_visible()
        settle(page)
        table = page.get_by_test_id("stDataFrame").first.bounding_box()
        page.mouse.click(table["x"] + 16, table["y"] + 35 * 2.5)
        expect(button(page, "Clone into Train")).to_be_enabled()

    pick(page, "Runs")
    expect(text(page, "Only the settings that differ")).to_be_visible()
    keep_only_the_newest()
    button(page, "Rename").click()
    page.get_by_role("textbox", name="New name").fill(NAME)
    button(page, "Save name").click()
    expect(page.locator(".legendtext").first).to_have_text(NAME)
    page.keyboard.press("Escape")

    button(page, "Download").click()
    for label, member in (("Keras model", "model.weights.h5"), ("The whole run", "run.json")):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        download.value.save_as(tmp_path / "file")
        assert member in zipfile.ZipFile(tmp_path / "file").namelist()
    page.keyboard.press("Escape")
    button(page, "Open a run file").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "file")
    expect(text(page, "These runs have the same settings")).to_be_visible()
    page.keyboard.press("Escape")

    keep_only_the_newest()
    button(page, "Delete").click()
    dialog = page.get_by_role("dialog")
    assert NAME in dialog.get_by_role("listitem").inner_text().replace("\u2060", "")
    expect(dialog.locator("li a, li img, li strong")).to_have_count(0)
    button(page, "Delete it").click()
    expect(page.locator(".legendtext").nth(1)).to_have_text("LSTM 13")
    keep_only_the_newest()
    button(page, "Clone into Train").click()
    expect(page.get_by_role("spinbutton", name="Steps", exact=True)).to_have_value("80")


def test_a_sweep_can_be_stopped_continued_and_downloaded(app, visit, tmp_path):
    page = visit(f"{app.url}/compare?part=Sweep&units=16")
    page.get_by_role("textbox", name="Learning rate values").fill("0.00001, 0.02")
    enter(page, "Seeds", 2)
    enter(page, "Steps each", 700)
    expect(text(page, r"4 runs, about \d")).to_be_visible()
    button(page, "Start the sweep").click()
    button(page, "Stop").click()
    expect(text(page, r"\d stopped")).to_be_visible()
    button(page, "Continue").click()
    expect(text(page, "4 of 4 runs done")).to_be_visible()
    expect(text(page, "Best on validation: learning rate 0.02.* beyond the spread")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    assert download.value.path().read_text("utf-8-sig").count("finished") == 4


def test_a_lesson_runs_its_experiment_and_only_then_explains(app, visit):
    page = visit(f"{app.url}/lessons?lesson=drawings")
    text(page, "Preparing the drawing").click()
    settle(page)
    expect(text(page, "What it shows")).to_have_count(0)
    button(page, "Run the experiment").click()
    expect(text(page, "You guessed: Preparing the drawing")).to_be_visible()
    bars = until(lambda: all(found := plotted(page, "data.map(bars => bars.y)")) and found)
    assert all(squeezed < 0.8 < prepared for squeezed, prepared in bars)
    draw(page, STROKES[3])
    expect(page.get_by_text("Prepared: 3")).to_have_count(2)

    page.goto(f"{app.url}/lessons?lesson=nothing")
    expect(text(page, "lesson .nothing. is unknown")).to_be_visible()
