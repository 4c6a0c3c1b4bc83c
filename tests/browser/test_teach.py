import re

from playwright.sync_api import expect

from seqmnist.runs.limits import POOLED
from seqmnist.sets.collection import Collection
from tests.browser.driver import (
    CLASS,
    PHONE,
    Link,
    Server,
    button,
    canvas_corner,
    codes,
    download,
    draw,
    join,
    stroke_at,
    text,
    touch,
    verdict,
)
from tests.sets.making import NAMES, strokes

BOX, BARS, THREE = NAMES


def start(page):
    button(page, "New set").or_(button(page, "Start drawing")).wait_for()
    if button(page, "New set").count():
        button(page, "New set").click()
    page.get_by_label("Name two symbols").fill(", ".join(NAMES))
    button(page, "Start drawing").click()


def examples(page, name=""):
    return page.get_by_role("button", name=f"An example of {name}")


def keep(page, name, seed, pen):
    pen(page, strokes(name, seed))
    button(page, f"Keep as {name}").click()


def test_three_symbols_go_from_nothing_to_being_read_on_one_screen_of_a_phone(app, visit):
    page = visit(f"{app.url}/teach", PHONE)
    start(page)
    for seed in range(9):
        keep(page, NAMES[seed % 3], seed, touch)
    corner = canvas_corner(page).tolist()
    expect(button(page, "Train")).to_be_in_viewport(ratio=1)
    button(page, "Train").tap()
    expect(verdict(page)).to_contain_text("it answers")
    for name in NAMES:
        button(page, "Clear").tap()
        touch(page, strokes(name, 30))
        expect(verdict(page)).to_have_text(re.compile(f"^{re.escape(name)} "))
    assert canvas_corner(page).tolist() == corner
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 375
    button(page, f"Keep as {THREE}").tap()
    expect(text(page, "set has changed")).to_be_visible()
    touch(page, strokes(BOX, 31))
    button(page, "Watch it read").tap()
    expect(page.locator(".sm-classes")).to_contain_text(THREE)
    expect(verdict(page)).to_have_text(re.compile(f"^{re.escape(BOX)} .*Your drawing"))


def test_drawings_outlast_a_cut_link_edits_a_reload_and_a_download(app, visit):
    page = visit("about:blank")
    link = Link(page, delay_ms=150)
    page.goto(f"{app.url}/teach")
    start(page)
    corner = canvas_corner(page)
    link.cut()
    for key in "1233":
        stroke_at(page, corner, strokes(NAMES[int(key) - 1], 0))
        page.keyboard.press(key)
    button(page, "Undo the last keep").click()
    page.keyboard.press("1")
    page.keyboard.press("1")  # on a blank canvas
    link.mend()
    expect(examples(page, BOX)).to_have_count(2)
    expect(examples(page)).to_have_count(4)

    examples(page, BOX).last.click()
    page.get_by_label("Relabel as").select_option(label=THREE)
    expect(examples(page, THREE)).to_have_count(2)
    examples(page, BOX).click()
    button(page, "Remove").click()
    expect(examples(page)).to_have_count(3)
    button(page, "Put it back").click()
    examples(page, BOX).click()
    button(page, "Remove").click()
    expect(examples(page)).to_have_count(3)
    button(page, BARS).click()
    page.get_by_label("New name").fill("12 bars")
    page.keyboard.press("Enter")
    expect(button(page, "Keep as 12 bars")).to_be_visible()
    keep(page, BOX, 1, draw)
    expect(examples(page)).to_have_count(4)
    page.reload()
    expect(examples(page)).to_have_count(4)
    button(page, "Undo the last keep").click()
    expect(examples(page)).to_have_count(3)

    file = download(page, "Download the set")
    button(page, "New set").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "sent.npz", "mimeType": "", "buffer": file.read_bytes()}
    )
    expect(examples(page, THREE)).to_have_count(2)
    expect(page.get_by_role("combobox", name="Set")).to_have_value("sent")
    expect(text(page, "Draw a symbol here")).to_be_visible()


def test_a_teacher_trains_on_the_pool_and_is_told_how_it_reads_a_stranger(visit, tmp_path):
    with Server(tmp_path, *CLASS, workers=1) as server:
        code, own_link = codes(server)
        teacher = visit(own_link.replace("/class", "/teach"))
        start(teacher)
        teacher.get_by_text("Let the class draw").click()
        ana = visit(f"{server.url}/teach", PHONE)
        join(ana, "Ana", code)
        expect(text(ana, "goes to your teacher")).to_be_visible()
        (file,) = tmp_path.glob("collections/teacher/*.sqlite")
        for seed in range(6):  # two more students, with no browser to pay for
            theirs = Collection(file, POOLED, writer=f"seat{seed % 2}")
            theirs.keep(str(seed), 1 + seed % 3, strokes(NAMES[seed % 3], seed))
        for symbol in NAMES:
            keep(ana, symbol, 7, touch)
        expect(examples(ana)).to_have_count(3)
        expect(examples(teacher)).to_have_count(9)
        button(teacher, "Train").click()
        expect(text(teacher, "of 3 test drawings, by a writer it never trained on")).to_be_visible()
        touch(ana, strokes(THREE, 40))
        expect(verdict(ana)).to_have_text(re.compile(f"^{THREE} "))

        teacher.get_by_title("Ana").first.click()
        for _ in ("asks", "does it"):
            text(teacher, "Remove all by Ana").click()
        expect(examples(teacher)).to_have_count(6)
        expect(examples(ana)).to_have_count(0)
        teacher.get_by_text("Let the class draw").click()
        expect(text(ana, "the teacher has closed it")).to_be_visible()
    assert "Traceback" not in server.log.read_text()
