import re

from playwright.sync_api import expect

from seqmnist.runs.store import Store
from tests.browser.driver import (
    STROKES,
    Link,
    button,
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


def step_of(page):
    return int(
        re.search(r"step ([\d,]+) of", text(page, r"step [\d,]+ of").inner_text())[1].replace(
            ",", ""
        )
    )


def test_train_refresh_steer_stop_and_draw_for_the_new_model(app, visit):
    page = visit(f"{app.url}/train")
    enter(page, "Steps", 100_000)
    button(page, "Train").click()
    until(lambda: len(plotted(page, "data[1].y")) > 2)

    # Zoom in and hide a trace. Neither is lost as it grows, and the chart is never made anew.
    chart = page.locator(".js-plotly-plot").first
    chart.evaluate("chart => chart.dataset.first = 'yes'")
    area = chart.locator(".nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 2, area["y"] + 4)
    page.mouse.down()
    page.mouse.move(area["x"] + 90, area["y"] + 90, steps=4)
    page.mouse.up()
    until(lambda: plotted(page, "layout.xaxis.range[1]") < 50_000)
    chart.locator(".legendtoggle").first.click()
    until(lambda: plotted(page, "data[0].visible") == "legendonly")
    zoom, points = plotted(page, "layout.xaxis.range"), len(plotted(page, "data[1].y"))
    enter(page, "Units", 32)  # a click elsewhere disturbs neither the chart nor the run
    until(lambda: len(plotted(page, "data[1].y")) > points + 1)
    kept = [
        plotted(page, what) for what in ("layout.xaxis.range", "data[0].visible", "dataset.first")
    ]
    assert kept == [zoom, "legendonly", "yes"]

    before = step_of(page)
    go_to(page, "Draw")
    go_to(page, "Train")
    page.reload()
    until(lambda: step_of(page) > before)
    expect(page.get_by_role("spinbutton", name="Units")).to_have_value("32")

    button(page, "Pause").click()
    expect(text(page, "^Paused")).to_be_visible()
    paused = step_of(page)
    button(page, "Step").click()
    until(lambda: step_of(page) == paused + 1)
    expect(button(page, "Resume")).to_be_visible()
    button(page, "Change rate").click()
    page.get_by_role("spinbutton", name="New learning rate").fill("0.003")
    button(page, "Set rate").click()
    until(lambda: plotted(page, "layout.shapes.map(mark => mark.label.text)") == ["rate 0.003"])
    page.keyboard.press("Escape")
    button(page, "Resume").click()
    until(lambda: step_of(page) > paused + 500)
    pick(page, "Gradient and rate")
    until(lambda: plotted(page, "data[0].y.at(-1)", index=1) == 0.003)

    button(page, "Stop").click()
    expect(text(page, "^Stopped")).to_be_visible()
    settle(page)
    assert plotted(page, "data[0].x.at(-1)") == step_of(page)
    if button(page, "Test").count():  # a busy machine cannot test it within the second
        button(page, "Test").click()
    expect(text(page, r"9\d\.\d\d% of 10,000 test digits")).to_be_visible()
    expect(text(page, "Most confident mistakes")).to_be_visible()
    button(page, "Draw for this model").click()
    expect(page.get_by_role("combobox", name="Model")).to_have_value(re.compile("^GRU 64"))
    draw(page, STROKES[3])
    expect_digit(page, 3)


def test_two_tabs_train_apart_and_a_finished_run_goes_further(app, visit):
    first, second = (visit(f"{app.url}/train?steps={steps}") for steps in (100_000, 60))
    for page in (first, second):
        button(page, "Train").click()
        settle(page)
    button(second, "Train further").click()
    button(second, "Go on").click()
    expect(text(second, "^Finished · step 120 of 120")).to_be_visible()
    expect(text(first, "^Training · .* of 100,000")).to_be_visible()
    button(first, "Stop").click()
    expect(text(first, "^Stopped")).to_be_visible()


def test_a_click_acts_once_on_what_has_just_been_typed(app, visit):
    page, store = visit(f"{app.url}/train?steps=20"), Store(app.log.parent / "runs")
    units, before = page.get_by_role("spinbutton", name="Units"), set(store.ids())
    units.fill("1000")
    button(page, "Train").click()
    expect(text(page, "Units must be a whole number from 1 to 512")).to_be_visible()
    units.fill("16")
    button(page, "Train").dblclick(delay=120)
    expect(text(page, "^Finished")).to_be_visible()
    assert [store.load(new).name for new in set(store.ids()) - before] == ["GRU 16"]

    go_to(page, "Draw")
    page.reload()
    go_to(page, "Train")
    expect(units).to_have_value("16")
    go_to(page, "Compare")
    pick(page, "Race")
    page.reload()
    expect(text(page, "GRU 16: ")).to_be_visible()


def test_on_a_slow_link_a_preset_counts_at_once_and_numbers_are_typed_as_at_home(app, visit):
    page = visit("about:blank")
    Link(page, delay_ms=300)
    page.goto(f"{app.url}/inside")
    go_to(page, "Train")
    page.get_by_role("combobox", name="Preset").click()
    page.get_by_role("option", name="tutorial-rnn").click()
    page.wait_for_timeout(150)
    button(page, "Train").click()
    expect(page.get_by_role("combobox", name="Run")).to_have_value(re.compile("^RNN 75"))
    expect(text(page, "^Finished")).to_be_visible()

    for label, typed in (("Learning rate", "0,01"), ("Steps", "1.000")):
        page.get_by_role("spinbutton", name=label, exact=True).select_text()
        page.keyboard.type(f"{typed}\n")
    expect(page).to_have_url(re.compile("learning_rate=0.01&steps=1000"))
    page.go_back()
    expect(text(page, "One cell, looped")).to_be_visible()


def test_a_link_sets_up_an_experiment_and_never_starts_it(app, visit):
    query = "cell=rnn&units=16&activation=relu&learning_rate=10&clip=0&steps=lots&show=units"
    page = visit(f"{app.url}/train?{query}")
    expect(text(page, "steps must be a whole number .* not lots")).to_be_visible()
    expect(page.get_by_role("spinbutton")).to_have_count(1)
    expect(page.get_by_role("spinbutton", name="Units")).to_have_value("16")
    expect(text(page, "and watch the curve climb")).to_be_visible()
    button(page, "Train").click()
    expect(text(page, r"Diverged at step \d+: .* Try a learning rate")).to_be_visible()
