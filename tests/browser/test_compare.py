import zipfile

from playwright.sync_api import expect

from seqmnist.cells import CELLS
from tests.browser.driver import (
    button,
    download,
    enter,
    go_to,
    pick,
    plotted,
    settle,
    text,
)
from tests.common import until

NAME = "<img src=x> **b** [a](http://127.0.0.1/)"


def click_cell(page, row, across=50):
    """Row 0 is the heading, and the first column holds the ticks."""
    settle(page)
    table = page.get_by_test_id("stDataFrame").first.bounding_box()
    page.mouse.move(table["x"] + across, table["y"] + 35 * (row + 0.5), steps=2)
    page.mouse.click(table["x"] + across, table["y"] + 35 * (row + 0.5), delay=50)
    page.wait_for_timeout(600)  # or the next would be a double click


def test_a_race_then_rename_download_open_clone_and_delete(app, visit):
    page = visit(f"{app.url}/train?units=16&steps=80")
    go_to(page, "Compare")
    pick(page, "Race")
    page.get_by_text("parameters", exact=True).click()
    for left_out in CELLS.keys() - {"rnn", "gru", "mingru"}:
        settle(page)
        button(page, CELLS[left_out].title).click()
    settle(page)
    button(page, "Start the race").click()
    expect(text(page, "3 of 3 runs done")).to_be_visible()
    until(lambda: plotted(page, "data.map(line => line.x.at(-1))") == [80] * 3)
    assert plotted(page, "data.map(line => line.name)") == ["RNN 33", "GRU 16", "minGRU 35"]

    def keep_only_the_newest():
        expect(page.get_by_role("link", name="Download curves")).to_be_visible()
        click_cell(page, row=2)
        expect(button(page, "Clone into Train")).to_be_enabled()

    pick(page, "Runs")
    legend = page.locator(".js-plotly-plot").first.locator(".legendtext")
    expect(text(page, "Only what differs")).to_be_visible()
    keep_only_the_newest()
    button(page, "Rename").click()
    page.get_by_role("textbox", name="New name").fill(NAME)
    button(page, "Save name").click()
    expect(legend.first).to_have_text(NAME)
    page.keyboard.press("Escape")

    button(page, "Download").click()
    assert "model.weights.h5" in zipfile.ZipFile(download(page, "Keras model")).namelist()
    page.get_by_label("Its author").press_sequentially("Zoë & co")
    file = download(page, "The whole run")
    page.keyboard.press("Escape")

    # Sorted by name it is the first row. Renamed, it moves, and its tick must go with it.
    click_cell(page, row=0, across=170)
    button(page, "Rename").click()
    page.get_by_role("textbox", name="New name").fill(f"zz {NAME}")
    button(page, "Save name").click()
    expect(legend).to_have_text([f"zz {NAME}"])
    page.keyboard.press("Escape")
    click_cell(page, row=1)
    expect(legend).to_have_text([f"zz {NAME}", "GRU 16"])
    click_cell(page, row=1)
    expect(legend).to_have_count(1)

    button(page, "Delete").click()
    dialog = page.get_by_role("dialog")
    assert NAME in dialog.get_by_role("listitem").inner_text().replace("\u2060", "")
    expect(dialog.locator("li a, li img, li strong")).to_have_count(0)
    button(page, "Delete it").click()
    expect(text(page, "Tick up to")).to_be_visible()
    button(page, "Open a run file").click()
    page.locator("input[type=file]").set_input_files(file)
    expect(legend).to_have_text([f"Zoë & co: {NAME}"])
    page.keyboard.press("Escape")
    button(page, "Clone into Train").click()
    expect(page.get_by_role("spinbutton", name="Steps", exact=True)).to_have_value("80")


def test_the_table_follows_a_run_that_is_not_ticked(app, visit):
    trainer = visit(f"{app.url}/train?units=16&steps=100000")
    button(trainer, "Train").click()
    expect(text(trainer, "^Training ·")).to_be_visible()
    page = visit(f"{app.url}/compare")
    status = page.get_by_test_id("glide-cell-4-0").first
    expect(status).to_have_text("training")
    click_cell(page, row=1)
    expect(page.get_by_test_id("glide-cell-0-0").first).to_have_text("false")
    button(trainer, "Stop").click()
    expect(status).to_have_text("stopped")


def test_a_sweep_can_be_stopped_continued_and_downloaded(app, visit):
    page = visit(f"{app.url}/compare?part=Sweep&units=16")
    enter(page, "Seeds", 2)
    enter(page, "Steps each", 700)
    expect(text(page, r"6 runs, about \d")).to_be_visible()
    page.get_by_role("textbox", name="Learning rate values").fill("0.00001, 0.02")
    button(page, "Start the sweep").dblclick()
    button(page, "Stop").click()
    expect(text(page, r"\d stopped")).to_be_visible()
    button(page, "Continue").click()
    expect(text(page, "4 of 4 runs done")).to_be_visible()
    expect(
        text(page, "Best on validation: learning rate 0.02.* unlikely to be luck")
    ).to_be_visible()
    assert download(page, "Download CSV").read_text("utf-8-sig").count("finished") == 4
