"""Make the pictures in docs/ from the real app: python -m scripts.screenshots"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect

from tests.browser import driver

PICTURES = driver.ROOT / "docs" / "pictures"


def shot(page: Page) -> Image.Image:
    driver.settle(page)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save_reading(page: Page) -> None:
    driver.draw(page, driver.STROKES[3])
    driver.expect_digit(page, 3)
    page.mouse.move(0, 700)
    expect(driver.button(page, "Play")).to_be_visible()
    at_rest, frames = shot(page), []
    for row in range(1, 29):
        page.get_by_role("slider", name="Row").fill(str(row))
        frames.append(shot(page))
    # The row of rest comes first, for viewers that do not animate.
    durations = [1500] + [160] * 27 + [1000]
    at_rest.save(PICTURES / "draw.webp", append_images=frames, duration=durations, quality=75)


def main(home: Path) -> None:
    PICTURES.mkdir(exist_ok=True)
    with driver.Server(home) as server, driver.chromium() as browser:
        page = browser.new_context(**driver.LAPTOP).new_page()
        page.goto(server.url)
        save_reading(page)
        driver.go_to(page, "Train")
        driver.button(page, "Train").click()
        expect(driver.text(page, "^Finished")).to_be_visible()
        page.wait_for_timeout(1000)
        shot(page).save(PICTURES / "train.webp", lossless=True)
        page.goto(f"{server.url}/inside?row=22")
        expect(driver.text(page, "One cell, looped")).to_be_visible()
        page.wait_for_timeout(1500)  # it unfolds
        shot(page).save(PICTURES / "inside.webp", lossless=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
