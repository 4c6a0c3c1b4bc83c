import re

import pytest
from playwright.sync_api import expect

from seqmnist.cells import CELLS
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
    plotted,
    settle,
    text,
)
from tests.common import until

VIEWS = {
    "One unit": "Excited most",
    "What mattered": "The ink that counted",
    "Gradient flow": "Row that the gradient reaches",
    "State space": "Component 1",
    "Watch it learn": r"^Step [\d,]+$",
    "Experiments": "Untouched, it says",
}
EXPERIMENTS = {
    "Blank rows": "Rows to blank",
    "Join two digits": "The bottom of",
    "Append rows": "GRU: \\d, then",
}


def stored_untrained(app, cell):
    """A cell needs no shipped model to be tested."""
    run = Run(name=cell, status="paused", plan=Plan(recipe=Recipe(cell=cell, units=9, layers=2)))
    Store(app.log.parent / "runs").add(run, Checkpoint.first(run.recipe), {}).release()
    return run.id


def tour(page):
    for view, sign in VIEWS.items():
        pick(page, view)
        expect(text(page, sign)).to_be_visible()
    for experiment, sign in EXPERIMENTS.items():
        page.get_by_text(experiment, exact=True).click()
        expect(text(page, sign)).to_be_visible()
        settle(page)
        expect(page.get_by_test_id("stException")).to_have_count(0)


@pytest.mark.parametrize("cell", CELLS)
def test_every_cells_diagram_shows_the_numbers_of_its_equations(app, visit, cell):
    page = visit(f"{app.url}/inside?model={stored_untrained(app, cell)}")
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
    expect(page.locator(".sm-readout")).to_have_text("Row 9 of 28")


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
    expect(page.get_by_role("radio", name="State space")).to_have_count(0)


def test_a_click_follows_the_unit_that_the_tooltip_names(app, visit):
    page = visit(f"{app.url}/inside?model=lstm")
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
    choose(page, "Model", "Shipped LSTM")
    go_to(page, "Inside")
    pick(page, "Experiments")
    expect(text(page, "Untouched, it says 2 .* Now it says 2")).to_be_visible()
    page.get_by_role("radiogroup", name="Input gate").get_by_role("radio", name="Shut").click()
    expect(
        text(page, r"9\d\.\d% untouched, 1?\d\.\d% now|100.0% untouched, 1?\d\.\d% now")
    ).to_be_visible()


def test_a_stored_run_with_columns_a_delay_and_one_unit_can_be_looked_into(app, visit):
    page = visit(
        f"{app.url}/train?cell=lstm&units=1&order=columns&delay=5&projection=4&loss_at=last&steps=20"
    )
    button(page, "Train").click()
    button(page, "Draw for this model").click()
    expect(page.locator(".sm-readout")).to_have_text("Extra 5 of 5")
    expect(text(page, "graded only at the last row")).to_be_visible()
    go_to(page, "Inside")
    expect(page.locator(".sm-readout")).to_have_text(re.compile("^Column 14"))
    pick(page, "Gradient flow")
    assert until(lambda: plotted(page, "data.map(line => line.y.length)")) == [28] * 5 + [33]
    tour(page)
