"""How closely a reading follows the pen, in the app and in one file, on a slowed processor."""

import argparse
import asyncio
import tempfile
from pathlib import Path

import numpy as np
from playwright.async_api import Browser, Page, async_playwright

from benchmarks.browser import PROBES
from seqmnist.export.page import model_page
from seqmnist.runs.shipped import shipped
from tests.browser.driver import LAPTOP, STROKES, Server, chromium_options

MOVES_A_SECOND, MOVES_A_STROKE = 60, 60


async def opened(browser: Browser, address: str) -> Page:
    page = await (await browser.new_context(**LAPTOP)).new_page()
    await page.add_init_script(PROBES)
    await page.goto(address, wait_until="commit")
    await page.get_by_text("It says").wait_for()
    return page


async def lags(page: Page, slowed: int, hurried: bool) -> str:
    await page.wait_for_timeout(6000)  # the example plays
    screen = await page.context.new_cdp_session(page)
    await screen.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    await page.evaluate("watchThePen()")
    box = await page.locator("canvas.upper-canvas").bounding_box()
    assert box
    for digit in (0, 2, 3, 7) * 2:
        corners = np.array(STROKES[digit][0]) + (box["x"], box["y"])
        along = np.linspace(0, len(corners) - 1, MOVES_A_STROKE)
        first, *rest = np.transpose(
            [np.interp(along, range(len(corners)), one) for one in corners.T]
        )
        await page.mouse.move(*first.tolist())
        await page.mouse.down()
        async with asyncio.TaskGroup() as moves:
            for point in rest:
                move = moves.create_task(page.mouse.move(*point.tolist()))
                await asyncio.gather(asyncio.sleep(1 / MOVES_A_SECOND), *[move] * (not hurried))
        await page.mouse.up()
        await page.get_by_text("Your drawing.").wait_for()
        await page.get_by_role("button", name="Clear").click()
        await page.wait_for_timeout(1500)
    found = await page.evaluate("lags")
    await page.close()
    usual, slow = np.quantile(found, [0.5, 0.95], axis=0)
    return (
        f"median {usual[0]:.0f} ms, 95th percentile {slow[0]:.0f} ms; "
        f"painted, {usual[1]:.0f} and {slow[1]:.0f} ms; of {len(found)} moves"
    )


async def main(folder: Path, model: str, slowed: int, hurried: bool) -> None:
    (file := folder / "page.html").write_text(model_page(shipped(model)), "utf-8")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**chromium_options())
        page = await opened(browser, file.as_uri())
        waited = await page.evaluate("performance.now()") / 1000
        print(f"One file: {file.stat().st_size / 1e6:.2f} MB, and reading after {waited:.2f} s")
        print(f"Pen to guess in it: {await lags(page, slowed, hurried)}")
        with Server(folder) as server:
            await asyncio.sleep(10)  # its worker starts
            page = await opened(browser, f"{server.url}/?model={model}")
            print(f"Pen to guess on Draw: {await lags(page, slowed, hurried)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="small", help="a shipped digit model (default: small)")
    parser.add_argument("--slowed", type=int, default=4, metavar="TIMES", help="default: 4")
    parser.add_argument(
        "--hurried", action="store_true", help="send each move on time, taken in or not"
    )
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(main(Path(home), **vars(parser.parse_args())))
