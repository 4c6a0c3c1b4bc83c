import re

import numpy as np
import pytest
from playwright.sync_api import expect

from seqmnist.data import mnist
from tests.browser.driver import (
    PHONE,
    STROKES,
    Link,
    button,
    canvas_corner,
    choose,
    draw,
    expect_digit,
    go_to,
    inked,
    pick,
    position,
    settle,
    stroke_at,
    text,
    touch,
    verdict,
)
from tests.common import until
from tests.ink.sheets import paper, photographed, saved, write


def test_drawing_with_the_mouse_undo_clear_and_another_model(app, visit):
    page = visit(app.url)
    expect_digit(page, 3, "An example")
    draw(page, [[[20, 20]]])
    expect(verdict(page)).to_have_text("Draw a digit")
    draw(page, STROKES[4])
    expect_digit(page, 4)

    choose(page, "Model", "Large LSTM")
    expect(text(page, "Hidden state, layer 2")).to_be_visible()
    expect_digit(page, 4)
    box = page.get_by_test_id("player").bounding_box()
    assert box["y"] + box["height"] <= 768

    go_to(page, "Train")
    go_to(page, "Draw")
    expect_digit(page, 4)
    canvas_corner(page)
    whole = inked(page.locator("canvas.lower-canvas").last)
    button(page, "Undo").click()
    expect(verdict(page)).not_to_have_text(re.compile(r"^4 It says 4, and is over"))
    canvas_corner(page)
    assert 0 < inked(page.locator("canvas.lower-canvas").last) < whole

    button(page, "Clear").click()
    expect(verdict(page)).to_have_text("Draw a digit")
    until(lambda: inked(page.locator(".sm-tape.ink .sm-history")) == 0)
    draw(page, [np.array(stroke) * 0.25 for stroke in STROKES[7]])  # small, in a corner
    expect_digit(page, 7)


def test_it_reads_while_the_pen_moves_and_nothing_jumps_when_the_server_answers(app, visit):
    page = visit("about:blank")
    link = Link(page)
    with page.expect_response(lambda sent: "/later/" in sent.url and "axes" in sent.text()):
        page.goto(app.url)
    corner, (stroke,) = canvas_corner(page), STROKES[3]
    link.cut()
    page.mouse.move(*corner + stroke[0])
    page.mouse.down()
    guesses, pictures = set(), set()
    for point in stroke[1:]:
        page.mouse.move(*corner + point)
        guesses.add(verdict(page).text_content().split()[0])
        pictures.add(inked(page.locator(".sm-read-out canvas")))
    expect(verdict(page)).to_have_text(re.compile("^3 So far.*Provisional"))
    assert (len(guesses) > 2, len(pictures) > 10) == (True, True)
    page.mouse.up()

    def seen():
        panels = page.locator(".sm-panel canvas").all()
        boxes = [one.bounding_box() for one in (verdict(page), *panels)]
        return position(page).inner_text(), boxes, np.array([inked(one) for one in panels])

    expect(page.locator(".sm-pad.unread")).to_have_count(1)
    *before, ink_before = seen()
    link.mend()
    expect_digit(page, 3)
    expect(page.locator("[data-live], [data-playing]")).to_have_count(0)
    *after, ink_after = seen()
    assert after == before
    assert ink_after == pytest.approx(ink_before, rel=0.1)


def test_a_flick_keeps_its_corner_and_leaves_nothing_if_cleared_at_once(app, visit):
    page = visit(app.url)
    corner = canvas_corner(page)

    def flick():
        page.mouse.move(*corner + (70, 56))
        page.mouse.down()
        for point in ((210, 56), (126, 238)):
            page.mouse.move(*corner + point)
        page.mouse.up()

    flick()
    expect_digit(page, 7)
    button(page, "Clear").evaluate(
        "clear => addEventListener('mouseup', () => clear.click(), { once: true })"
    )
    flick()
    stroke_at(page, corner, STROKES[1])
    expect_digit(page, 1)


def ink_on(page):
    return inked(page.locator("canvas.lower-canvas").last)


def test_on_a_slow_link_no_stroke_is_lost_and_the_answer_is_for_the_ink(app, visit):
    page = visit("about:blank")
    link = Link(page, delay_ms=300)
    page.goto(app.url)
    corner = canvas_corner(page)
    for digit in (7, 2, 3):
        button(page, "Clear").click()
        stroke_at(page, corner, STROKES[digit])
        expect_digit(page, digit)

    stroke_at(page, corner, STROKES[0])
    button(page, "Undo").click()
    expect(page.locator(".sm-pad.unread")).to_have_count(0)
    expect_digit(page, 3)
    three = ink_on(page)
    stroke_at(page, corner, STROKES[1])
    button(page, "Clear").click()
    expect(verdict(page)).to_have_text("Draw a digit")
    assert ink_on(page) == 0
    button(page, "Undo").dblclick()  # the Clear, and then the last stroke
    expect_digit(page, 3)
    assert ink_on(page) == three

    link.cut()
    button(page, "Clear").dispatch_event("click")
    stroke_at(page, corner, STROKES[7])
    link.mend()
    expect_digit(page, 7)


def test_a_reload_keeps_the_drawing_and_a_test_digit_can_be_undone(app, visit):
    page = visit(app.url)
    draw(page, STROKES[4])
    expect_digit(page, 4)
    expect(page.locator(".sm-pad.unread")).to_have_count(0)
    four = ink_on(page)
    page.reload()
    expect_digit(page, 4)
    canvas_corner(page)
    assert ink_on(page) == pytest.approx(four, rel=0.02)

    for then, digit in ((button(page, "Undo").click, 4), (lambda: draw(page, STROKES[7]), 7)):
        button(page, "Test digit").click()
        page.get_by_role("menuitem", name="6", exact=True).click()
        expect(page.get_by_role("img", name="A test digit")).to_be_visible()
        then()
        expect_digit(page, digit)


def test_a_finger_draws_on_a_phone_without_scrolling_it(app, visit):
    page = visit(app.url, PHONE)
    before = canvas_corner(page)
    touch(page, STROKES[2])
    expect_digit(page, 2)
    assert page.locator("canvas.upper-canvas").bounding_box()["y"] == before[1]
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 375
    expect(button(page, "Clear")).to_be_in_viewport(ratio=1)
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    expect(page.locator(".sm-loop")).to_be_in_viewport(ratio=1)
    widths = {round(panel.bounding_box()["width"]) for panel in page.locator(".sm-panel").all()}
    assert len(widths) == 1

    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Train").tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_the_player_runs_in_the_browser_alone(app, visit):
    page = visit("about:blank")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(app.url)
    row = position(page)
    expect(button(page, "Pause")).to_be_visible()
    expect(button(page, "Play")).to_be_visible()
    rest = row.inner_text()
    assert mnist.testing_digits().images[30][int(rest.split()[1]) - 1].max() > 0.5
    settle(page)
    messages, image = len(sent), page.locator(".sm-tape.ink .sm-history")

    whole = inked(image)
    page.get_by_role("slider", name="Row").fill("10")
    assert inked(image) != whole
    button(page, "Step forward").click()
    page.keyboard.press("ArrowRight")
    expect(row).to_have_text("Row 12 of 28")
    guess = page.locator(".probability .sm-history")
    guess.hover(
        position={
            "x": guess.bounding_box()["width"] * 0.35,
            "y": guess.bounding_box()["height"] - 2,
        }
    )
    expect(page.locator(".sm-tooltip")).to_have_text(re.compile(r"Row 28, digit 3: >?99"))
    page.get_by_label("Speed").select_option("4")
    button(page, "Play").click()
    expect(row).to_have_text("Row 28 of 28")
    expect(button(page, "Play")).to_be_visible()
    expect(row).to_have_text(rest)
    assert len(sent) == messages

    text(page, "All cells side by side").click()
    expect(page.get_by_text("Says 3", exact=True)).to_have_count(5)


def test_the_states_picture_turns_from_amber_to_white_as_the_rows_are_read(app, visit):
    page = visit(f"{app.url}/?model=gru&row=12")
    picture, found = page.locator(".sm-read-out canvas"), []
    until(lambda: inked(picture))
    for row in ("3", "14", "28"):
        page.get_by_role("slider", name="Row").fill(row)
        found.append((inked(picture, "blue > 100"), inked(picture, "red > 100 && blue < 70")))
    assert [(white > 0, amber > 0) for white, amber in found] == [(0, 1), (1, 1), (1, 0)]


def test_the_tour_names_four_parts_and_leaves_the_canvas_free(app, visit):
    page = visit(app.url)
    button(page, "Take the tour").click()
    for part in ("The row", "The hidden state", "The loop"):
        expect(page.locator(".sm-guide strong").first).to_contain_text(part)
        button(page, "Next").click()
    draw(page, STROKES[7])
    expect_digit(page, 7)
    expect(page.locator(".sm-guide")).to_contain_text("The guess")
    expect(page.locator(".sm-tape.ink")).to_have_css("opacity", "0.2")
    button(page, "Done").click()
    expect(page.locator(".sm-tape.ink")).to_have_css("opacity", "1")


def test_test_digits_by_class_or_misread(app, visit):
    page = visit(app.url)
    button(page, "Test digit").click()
    page.get_by_role("menuitem", name="6", exact=True).click()
    expect(verdict(page)).to_contain_text("labelled 6")
    before = verdict(page).text_content()
    button(page, "Test digit").click()
    page.get_by_role("menuitem", name="gets wrong").click()
    expect(verdict(page)).not_to_have_text(before)
    said, label = re.match(r"(\d).*labelled (\d)", verdict(page).text_content()).groups()
    assert said != label


def test_a_picture_is_prepared_step_by_step_or_refused_with_its_cause(app, visit):
    page = visit(app.url)
    pick(page, "Picture")

    def upload(content):
        page.locator("input[type=file]").set_input_files(
            {"name": "IMG.JPG", "mimeType": "image/jpeg", "buffer": content}
        )

    sheet = write(write(paper(size=(500, 800)), 7), 2, at=(110, 400))
    upload(saved(photographed(sheet), "JPEG").read())
    expect_digit(page, 7, "Line 1 of 2")
    expect(page.locator(".steps img")).to_have_count(4)
    pick(page, "Line 2: 2")
    expect_digit(page, 2, "Line 2 of 2")
    text(page, "Prepare it like MNIST").click()
    expect(verdict(page)).to_contain_text("squeezed")
    text(page, "Prepare it like MNIST").click()
    expect_digit(page, 2, "Line 2 of 2")

    go_to(page, "Inside")
    button(page, "Test digit").click()
    page.get_by_role("menuitem", name="6", exact=True).click()
    expect(text(page, "labelled 6")).to_be_visible()
    go_to(page, "Draw")
    expect(verdict(page)).to_contain_text("labelled 6")
    expect(page.locator(".steps img")).to_have_attribute("alt", re.compile("labelled 6"))
    button(page, "Back to my picture").click()
    expect_digit(page, 2, "Line 2 of 2")
    upload(saved(paper()).read())
    expect(verdict(page)).to_have_text("No ink was found.")
    upload(b"<b>no picture</b>")
    expect(verdict(page)).to_contain_text("not a picture")
