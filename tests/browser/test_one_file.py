import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from seqmnist.export.page import model_page
from seqmnist.runs.shipped import shipped
from tests.browser.driver import (
    PHONE,
    STROKES,
    button,
    download,
    draw,
    expect_digit,
    inked,
    number_strokes,
    position,
    text,
    touch,
    verdict,
)
from tests.sets.making import NAMES, strokes

CROSS = [[[60, 60], [220, 220]], [[220, 60], [60, 220]]]


@pytest.fixture
def open_file(visit, tmp_path):
    def opened(content, *device):
        (file := tmp_path / "page.html").write_text(content, "utf-8")
        page = visit(file.as_uri(), *device)
        page.emulate_media(reduced_motion="reduce")
        return page

    return opened


def without_figures(words):
    """The two preparations differ a little, and so do the figures."""
    return re.sub(r"(over |under )?[\d.]+%|(?<=row )\d+", "…", words)


def test_draws_download_answers_as_the_app_does(app, visit, open_file):
    served = visit(app.url)
    page = open_file(download(served, "Download as a page").read_text("utf-8"))
    expect(verdict(page)).to_have_text(verdict(served).text_content())
    signs = ["It says 4", "may not be a digit", "247.*taken over"]
    for drawn, sign in zip(
        [STROKES[4], CROSS, number_strokes("247", scale=0.45)], signs, strict=True
    ):
        for one in (served, page):
            button(one, "Clear").click()
            draw(one, drawn)
            expect(one.locator(".sm-pad.unread")).to_have_count(0)
            expect(verdict(one)).to_have_text(re.compile(f"{sign}.*Your drawing"))
        assert len({without_figures(verdict(one).text_content()) for one in (served, page)}) == 1
    button(page, "Clear").click()
    expect(verdict(page)).to_have_text("Draw a digit")
    button(page, "Undo").click()
    expect(verdict(page)).to_contain_text("247")
    expect(text(page, "MNIST, by Yann LeCun")).to_be_visible()


def test_on_a_phone_it_unrolls_holds_a_gate_and_saves_a_picture(open_file):
    page = open_file(model_page(shipped("small")), PHONE)
    touch(page, STROKES[2])
    expect_digit(page, 2)
    assert inked(page.locator(".sm-read-out canvas"))
    page.get_by_label("Unrolled").check()
    expect(page.locator(".sm-chain .copy .answer").last).to_have_text("2")
    page.get_by_label("The cell", exact=True).check()
    page.get_by_role("group", name="Update gate").get_by_label("Open").check()
    expect(verdict(page)).to_contain_text("update gate held open. Untouched, it says 2")
    expect(page.locator(".sm-equations code").last).to_have_text(
        re.compile(r"^1.000 × 0.000 .* = 0.000$")
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    with page.expect_download() as started:
        button(page, "Save as a picture").click()
    row = position(page).inner_text().split()[1]
    assert started.value.suggested_filename == f"gru-32-cell-row-{row}.png"
    picture = np.asarray(Image.open(started.value.path()).convert("RGB"))
    assert picture.shape[1] > 1920 > picture.shape[0]
    assert (picture[: len(picture) // 2] == (0x8A, 0x92, 0xA3)).all(axis=-1).sum() > 2000  # wires


def test_the_number_reader_and_the_writer_get_pages_of_their_own(open_file):
    page = open_file(model_page(shipped("numbers")))
    draw(page, number_strokes("304", pitch=130, scale=0.6))
    expect_digit(page, 304)

    page = open_file(model_page(shipped("writer")))
    draw(page, STROKES[0])
    expect(verdict(page)).to_contain_text("It finished your digit")
    endings = page.locator(".sm-endings canvas")
    amber = [inked(one, "red > 150 && blue < 70") for one in endings.all()]
    assert (len(amber), min(amber) > 0, len(set(amber)) > 4) == (8, True, True)
    endings.nth(2).click()
    expect(page.locator('[aria-pressed="true"]')).to_have_text("No. 3")


def test_a_page_of_ones_own_symbols_keeps_their_names_as_text(open_file, own_model):
    page = open_file(model_page(own_model))
    expect(verdict(page)).to_have_text(
        re.compile(f"^ Draw a symbol It knows {re.escape(NAMES[0])}")
    )
    draw(page, strokes(NAMES[0], 30))
    expect(verdict(page)).to_contain_text(f"It says {NAMES[0]}")
    expect(page.locator("footer")).to_contain_text(own_model.run.name)
    expect(page.locator("main b:not(.sm-matrix *), .sm-samples img, .sm-read-out")).to_have_count(0)

    page = open_file(model_page(own_model, with_drawings=True))
    expect(page.locator(".sm-samples img")).to_have_count(3)
    assert inked(page.locator(".sm-read-out canvas"))
