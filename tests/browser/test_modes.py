"""Draw's Number and Write modes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    LAPTOP,
    PHONE,
    STROKES,
    button,
    canvas_corner,
    draw,
    expect_digit,
    inked,
    number_strokes,
    pick,
    position,
    touch,
    verdict,
)
from tests.common import until
from tests.ink.sheets import saved
from tests.ink.test_lines import several_lines

AMBER = "red > 150 && blue < 90"


@pytest.mark.parametrize(("device", "pen"), [(LAPTOP, draw), (PHONE, touch)])
def test_a_number_is_written_on_the_wide_canvas_and_outlasts_a_reload(app, visit, device, pen):
    page = visit(app.url, device)
    draw(page, STROKES[7])
    pick(page, "Number")
    expect(verdict(page)).to_contain_text("An example")
    canvas_corner(page)
    box = page.locator("canvas.upper-canvas").bounding_box()
    assert box["width"] > (340 if device is PHONE else 400)
    pen(page, number_strokes("40721", scale=box["width"] / 950))
    expect_digit(page, 40721)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    said = page.locator(".sm-lane.said canvas")
    page.get_by_role("slider", name="Column").fill("1")
    expect(position(page)).to_have_text(re.compile("^Column 1 of"))
    early = inked(said, "data[at + 3] > 200")
    page.get_by_role("slider", name="Column").press("End")
    until(lambda: inked(said, "data[at + 3] > 200") > early + 200)

    page.reload()
    expect_digit(page, 40721)
    pick(page, "Digit")
    expect_digit(page, 7)


def test_a_digit_model_hands_a_number_over_and_doubts_a_cross(app, visit):
    page = visit(app.url)
    draw(page, number_strokes("42", scale=0.65))
    expect_digit(page, 42, "the number reader has taken over")
    button(page, "Clear").click()
    draw(page, [[[60, 60], [220, 220]], [[220, 60], [60, 220]]])
    expect(verdict(page)).to_have_text(re.compile(r"^\d Unsure: this may not be a digit"))

    pick(page, "Picture")
    file = {
        "name": "a.png",
        "mimeType": "image/png",
        "buffer": saved(several_lines("123", "70")).read(),
    }
    page.locator("input[type=file]").set_input_files(file)
    expect_digit(page, 123, "Line 1 of 2")
    pick(page, "Line 2: 70")
    expect_digit(page, 70, "Line 2 of 2")


def test_it_finishes_a_drawing_in_several_ways_or_writes_from_nothing(app, visit):
    page = visit(f"{app.url}/?mode=write&keep=16")
    draw(page, STROKES[0])
    expect(verdict(page)).to_contain_text(re.compile("your digit in eight ways.*like a 0"))
    endings = page.locator(".sm-endings button")
    expect(endings.first).to_have_text("a 0")
    amber = [inked(one, AMBER) for one in endings.locator("canvas").all()]
    assert (min(amber) > 0, len(set(amber)) > 4) == (True, True)
    expect(page.locator(".sm-likeliest")).to_contain_text(re.compile(r"row 17.*%.*picked"))
    endings.nth(3).click()
    expect(endings.nth(3)).to_have_attribute("aria-pressed", "true")

    button(page, "Clear").click()
    expect(verdict(page)).to_contain_text("from nothing")
    button(page, "Write again").click()
    expect(page).to_have_url(re.compile("luck=1"))
