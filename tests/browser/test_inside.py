import re

import numpy as np
import pytest
from playwright.sync_api import expect

from seqmnist.cells import CELLS
from seqmnist.network.gradients import state_gradients
from seqmnist.network.trace import read
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.shipped import shipped
from seqmnist.runs.store import Store
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint
from tests.browser.driver import (
    STROKES,
    button,
    choose,
    draw,
    enter,
    expect_digit,
    go_to,
    pick,
    position,
    settle,
    text,
)

VIEWS = {
    "The cell": r"Unit \d+ of the",
    "Memory": "Main direction",
    "What mattered": "The ink that counted",
    "Experiments": "held shut",
}
EXPERIMENTS = {
    "Silence units": "held at zero",
    "Blank": "to blank out",
    "Join two digits": "the rest of a 2",
    "Append": "How long an answer lasts",
}


def stored_untrained(app, cell):
    """A cell needs no shipped model to be tested."""
    run = Run(name=cell, status="paused", plan=Plan(recipe=Recipe(cell=cell, units=9, layers=2)))
    Store(app.log.parent / "runs").add(run, Checkpoint.first(run.recipe), {}).release()
    return run.id


def tour(page):
    pick(page, "Backward")
    expect(text(page, "The gradient starts here")).to_be_attached()
    for view, sign in VIEWS.items():
        pick(page, view)
        expect(text(page, sign)).to_be_visible()
        expect(page.locator(".sm-waiting")).to_have_count(0)
    for experiment, sign in EXPERIMENTS.items():
        page.get_by_role("radio", name=experiment).click()
        expect(text(page, sign)).to_be_visible()
        settle(page)
        expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.parametrize("cell", CELLS)
def test_every_cells_diagram_shows_the_numbers_of_its_equations(app, visit, cell):
    page = visit(f"{app.url}/inside?view=cell&unit=1&model={stored_untrained(app, cell)}")
    expect(text(page, f"Unit 1 of the {CELLS[cell].title} cell")).to_be_visible()
    expect(page.locator(".sm-tape.gate")).to_have_count(len(CELLS[cell].gates))
    last_line = page.locator(".sm-equations code").last
    before = last_line.inner_text()
    page.get_by_role("slider", name="Row").fill("9")
    assert last_line.inner_text() != before
    in_diagram = page.locator(".sm-diagram .value").last.text_content()
    values = [
        float(shown.replace("−", "-")) for shown in (in_diagram, last_line.inner_text().split()[-1])
    ]
    assert values[0] == pytest.approx(values[1], abs=0.006)

    page.locator(".sm-tape.signed .sm-history").last.click()
    expect(page.get_by_role("spinbutton", name="Unit")).not_to_have_value("1")
    expect(position(page)).to_have_text("Row 9 of 28")


def test_every_view_is_drawn(app, visit):
    page = visit(f"{app.url}/inside?model=lstm")
    tour(page)


def test_attention_shows_the_rows_that_it_looks_at(app, visit):
    model = shipped("attention")
    shares = read(model.network, model.task.testing().images[30]).layers[1].shares[19, 0]
    row, share = shares.mean(axis=0).argmax() + 1, shares.mean(axis=0).max()
    page = visit(f"{app.url}/?model=attention")
    page.get_by_role("slider", name="Row").fill("20")
    expect(page.locator(".sm-tape.own").last).to_contain_text(f"Most at row {row}: {share:.1%}")
    go_to(page, "Inside")
    enter(page, "Unit", 21)  # the first of the second head
    expect(text(page, "Where head 2 looks")).to_be_visible()
    page.get_by_role("slider", name="Row").fill("20")
    expect(page.locator(".sm-diagram")).to_contain_text(
        f"Row {shares[1].argmax() + 1}{shares[1].max():.2f}"
    )
    expect(page.get_by_role("radio", name="Unrolled")).to_have_count(0)


def test_a_click_follows_the_unit_that_the_tooltip_names(app, visit):
    page = visit(f"{app.url}/inside?view=cell&model=lstm")
    heatmap = page.locator(".sm-tape.signed .sm-history").last
    expect(heatmap).to_be_visible()
    settle(page)
    box = heatmap.bounding_box()
    for across in (10.3, 21.9, 33.6, 47.95, 60.5, 71.8):
        page.mouse.move(box["x"] + across, box["y"] + 20)
        named = re.search(r"unit (\d+)", page.locator(".sm-tooltip").inner_text())[1]
        page.mouse.down()
        page.mouse.up()
        expect(text(page, f"Unit {named} of the")).to_be_visible()
        settle(page)


def test_it_shares_draws_digit_and_a_shut_gate_changes_the_answer(app, visit):
    page = visit(app.url)
    draw(page, STROKES[2])
    expect_digit(page, 2)
    choose(page, "Model", "Large LSTM")
    go_to(page, "Inside")
    pick(page, "Experiments")
    page.get_by_role("radiogroup", name="Input gate").get_by_role("radio", name="Shut").click()
    expect(text(page, "Untouched, it says 2 .* input gate of every layer")).to_be_visible()
    expect(text(page, r"gets 1?\d\.\d% right, against (99|100)")).to_be_visible()


def test_a_stored_run_with_columns_a_delay_and_one_unit_can_be_looked_into(app, visit):
    page = visit(
        f"{app.url}/train?cell=lstm&units=1&order=columns&delay=5&projection=4&loss_at=last&steps=20"
    )
    button(page, "Train").click()
    button(page, "Draw for this model").click()
    expect(text(page, "graded only at the last column")).to_be_visible()
    page.get_by_role("slider", name="Column").fill("33")
    expect(position(page)).to_have_text("Extra 5 of 5")
    go_to(page, "Inside")
    expect(page.locator(".sm-chain .copy")).to_have_count(33)
    tour(page)


def test_pointing_at_a_matrix_lights_every_copy_of_it_alone(app, visit):
    page = visit(f"{app.url}/inside?model=lstm")
    page.locator(".sm-matrix", has_text="U₂").hover()
    expect(page.locator(".copy .lit")).to_have_text(["U₂"] * 28)
    page.mouse.move(0, 0)
    expect(page.locator(".lit")).to_have_count(0)


def test_the_gradients_band_is_as_thick_as_the_gradient_is_large(app, visit):
    model = shipped("small")
    sizes = state_gradients(model.network, read(model.network, model.task.testing().images[30]))[0]
    page = visit(f"{app.url}/inside?direction=backward&weights=trained")
    expect(position(page)).to_have_text("Row 1 of 28")
    outline = re.findall(r" ([\d.]+)", page.locator(".band").get_attribute("d"))
    upper, lower = np.array(outline, float).reshape(2, 28)
    thickness = lower[::-1] - upper
    assert thickness / thickness[-1] == pytest.approx(sizes, rel=1e-3)


def test_the_address_follows_the_view_the_unit_and_the_row(app, visit):
    page = visit(f"{app.url}/inside")
    page.get_by_role("slider", name="Row").fill("9")
    expect(page).to_have_url(re.compile("row=9"))
    pick(page, "The cell")
    enter(page, "Unit", 5)
    expect(page).to_have_url(re.compile("unit=5"))
    slide = visit(page.url)
    expect(text(slide, "Unit 5 of the GRU cell")).to_be_visible()
    expect(position(slide)).to_have_text("Row 9 of 28")

    button(page, "Test digit").click()
    page.get_by_role("menuitem", name="6", exact=True).click()
    number = re.search(r"no\. ([\d,]+)", text(page, "labelled 6").inner_text())[1]
    expect(page).to_have_url(re.compile(rf"^(?!.*row=).*digit={number.replace(',', '')}\b"))


@pytest.mark.parametrize("path", ["", "inside", "train"])
def test_tab_reaches_every_control_of_ours_and_every_stop_has_a_name(app, visit, path):
    page = visit("about:blank")
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{app.url}/{path}")
    expect(button(page, "Save as a picture").first).to_be_enabled()
    settle(page)
    expect(page.locator("[data-playing]")).to_have_count(0)
    page.evaluate("addEventListener('focusin', ({ target }) => (target.dataset.reached = 1))")
    for _ in range(45):
        page.keyboard.press("Tab")
    controls = ":is(button, input, select):enabled:visible:not([data-reached])"
    expect(page.locator(f":is(.sm-player, .sm-pad, .sm-chart) {controls}")).to_have_count(0)
    expect(page.locator("svg [data-reached]")).to_have_count(0)
    roles = "button|link|slider|combobox|spinbutton|textbox|radio|checkbox|switch"
    assert not re.findall(rf"- (?:{roles})(?! \")\b.*", page.locator("body").aria_snapshot())
