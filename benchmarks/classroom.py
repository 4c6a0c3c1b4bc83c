"""Thirty students press Train together and go on drawing. On loopback, and over in ten minutes."""

import argparse
import asyncio
import json
import re
import tempfile
import time
from functools import partial
from itertools import count, cycle
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import gigabytes
from benchmarks.presets import as_canvas_path
from benchmarks.student import Tab, join
from tests.browser.driver import STROKES, Server

STUDENTS = 30
LIMIT_SECONDS = 540
SECONDS_BETWEEN_DRAWINGS = 10  # for each student, so three a second in all


def curve_moves(tab: Tab) -> bool:
    return any(re.search(r"step [1-9].*validation", bar.text) for bar in tab.shown("progress"))


def has_finished(tab: Tab) -> bool:
    return any("Finished" in bar.text for bar in tab.shown("progress"))


def says(digit: int, tab: Tab) -> bool:
    verdicts = (one.json for one in tab.shown("bidi_component") if "verdict.js" in one.json[-200:])
    return any(json.loads(text)["digit"] == str(digit) for text in verdicts)


async def train(tab: Tab) -> tuple[float, float]:
    pressed = time.perf_counter()
    await tab.click("Train")
    moved = await tab.until(curve_moves, LIMIT_SECONDS)
    return moved - pressed, await tab.until(has_finished, LIMIT_SECONDS) - pressed


async def keep_drawing(tab: Tab, offset: float, waits: list[float]) -> None:
    """To a timetable: resting after each answer would herd the students into one moment."""
    times = count(time.perf_counter() + offset, SECONDS_BETWEEN_DRAWINGS)
    for due, digit in zip(times, cycle((7, 2))):
        await asyncio.sleep(due - time.perf_counter())
        pen_up = time.perf_counter()
        await tab.draw([as_canvas_path(np.array(stroke, float)) for stroke in STROKES[digit]])
        waits.append(await tab.until(partial(says, digit), LIMIT_SECONDS) - pen_up)


async def lesson(server: Server, *, varied: bool, together: bool) -> None:
    (code,) = re.findall(r"Join code: (\w+)", server.log.read_text())
    seats = [join(server.url, code, f"Student {number}") for number in range(STUDENTS)]
    links = [f"units={49 + n}" * varied for n in range(STUDENTS)]
    trainers = [
        Tab(server.url, seat, "train", link) for seat, link in zip(seats, links, strict=True)
    ]
    drawers = [Tab(server.url, seat, "") for seat in seats]
    for tab in (*trainers, *drawers):
        await tab.open()
    await asyncio.sleep(15)  # the workers start while a class settles down

    waits: list[float] = []
    memory = 0.0
    gap = 0 if together else SECONDS_BETWEEN_DRAWINGS / STUDENTS
    drawing = [asyncio.create_task(keep_drawing(t, n * gap, waits)) for n, t in enumerate(drawers)]
    training = asyncio.gather(*map(train, trainers))
    while not training.done():
        memory = max(memory, gigabytes(psutil.Process(server.process.pid)))
        await asyncio.sleep(1)
    moved, finished = np.transpose(training.result())
    for task in drawing:
        task.cancel()
    for tab in (*trainers, *drawers):
        await tab.close()
    print(f"Every curve moved within {moved.max():.1f} s (median {np.median(moved):.1f} s)")
    print(f"All {len(finished)} runs finished within {finished.max():.0f} s")
    usual, slow = np.quantile(waits, [0.5, 0.95])
    print(f"{len(waits)} drawings: median {usual:.2f} s, 95th percentile {slow:.2f} s")
    print(f"Memory of the app and its workers: at most {memory:.2f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--varied", action="store_true", help="give each student another size")
    parser.add_argument("--together", action="store_true", help="lift all pens at one moment")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), "--class", "--host", "127.0.0.1") as running,
    ):
        asyncio.run(asyncio.wait_for(lesson(running, **vars(options)), LIMIT_SECONDS + 60))
