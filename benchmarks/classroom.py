"""A class presses Train together, and goes on drawing and voting, each in a tab of its own."""

import argparse
import asyncio
import json
import re
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import psutil

from benchmarks.common import gigabytes
from benchmarks.presets import as_canvas_path
from benchmarks.student import Tab, join
from seqmnist.server.classroom import MAX_SEATS
from tests.browser.driver import CLASS, STROKES, Server, codes

SECONDS_A_STUDENT = 20  # after which it gives up
# Between two of one student's. A hundred students do one or the other ten times a second.
DRAWING_SECONDS, VOTING_SECONDS = 15, 30
QUESTION = "lesson=loop&step=2"


def says(pattern: str, tab: Tab) -> bool:
    return any(re.search(pattern, bar.text) for bar in tab.shown("progress"))


def reads(digit: int, tab: Tab) -> bool:
    return bool(json.loads(tab.component("verdict").json)["answer"] == str(digit))


def has_chosen(guess: str, tab: Tab) -> bool:
    return any(radio.raw_value == guess for radio in tab.shown("radio"))


async def train(tab: Tab) -> list[float]:
    """Seconds until its curve moves or it has a place, until the curve moves, and to its end."""
    moves, pressed = "step [1-9].*validation", time.perf_counter()
    await tab.click("Train")
    signs = (f"{moves}|in the queue", moves, "Finished")
    return [await tab.until(partial(says, sign)) - pressed for sign in signs]


async def draw(tab: Tab, turn: int) -> None:
    digit = (7, 2)[turn % 2]
    await tab.draw([as_canvas_path(np.array(stroke, float)) for stroke in STROKES[digit]])
    await tab.until(partial(reads, digit))


async def vote(tab: Tab, turn: int) -> None:
    await tab.until(partial(has_chosen, await tab.choose(turn % 2)))


async def keep_on(
    act: Callable[[int], Awaitable[None]], offset: float, period: float, waits: list[float]
) -> None:
    """To a timetable: resting after each answer would herd the students into one moment."""
    for turn, due in enumerate(count(time.perf_counter() + offset * period, period)):
        await asyncio.sleep(due - time.perf_counter())
        began = time.perf_counter()
        await act(turn)
        waits.append(time.perf_counter() - began)


async def lesson(server: Server, *, students: int, varied: int, together: bool) -> None:
    code, own_link = codes(server)
    teacher = Tab(
        server.url, join(server.url, own_link.rpartition("=")[2], ""), "lessons", QUESTION
    )
    seats = [join(server.url, code, f"Student {number}") for number in range(students)]
    drawers, voters = ([Tab(server.url, seat, page) for seat in seats] for page in ("", "lessons"))
    sizes = [64 + varied * (number % 30 - 15) for number in range(students)]
    trainers = [
        Tab(server.url, seat, "train", f"units={size}")
        for seat, size in zip(seats, sizes, strict=True)
    ]
    for tab in (teacher, *drawers, *voters):
        await tab.open()
    await asyncio.sleep(15)  # the workers start while a class settles down
    for tab in trainers:  # last, so that there is next to no time to compile ahead
        await tab.open()

    waits: dict[str, list[float]] = {"drawings": [], "votes": []}
    acting = [
        asyncio.create_task(
            keep_on(partial(act, tab), 0 if together else place / students, period, waits[kind])
        )
        for kind, act, tabs, period in (
            ("drawings", draw, drawers, DRAWING_SECONDS),
            ("votes", vote, voters, VOTING_SECONDS),
        )
        for place, tab in enumerate(tabs)
    ]
    training, memory = asyncio.gather(*map(train, trainers)), 0.0
    while not training.done():
        memory = max(memory, gigabytes(psutil.Process(server.process.pid)))
        await asyncio.sleep(1)
    told, moved, finished = np.transpose(training.result())
    for task in acting:
        task.cancel()
    busy = sum(psutil.Process(server.process.pid).cpu_times()[:2])
    for tab in (teacher, *trainers, *drawers, *voters):
        await tab.close()
    print(f"Every curve moved, or had its place in the queue, within {told.max():.1f} s")
    print(f"Every curve moved within {moved.max():.1f} s (median {np.median(moved):.1f} s)")
    half = np.sort(finished)[(students - 1) // 2] / finished.max()
    print(
        f"All {students} runs finished within {finished.max():.0f} s, and half in {half:.0%} of it"
    )
    for kind, times in waits.items():
        usual, slow = np.quantile(times or [np.nan], [0.5, 0.95])
        print(f"{len(times)} {kind}: median {usual:.2f} s, 95th percentile {slow:.2f} s")
    print(f"Memory of the app and its workers: at most {memory:.2f} GB")
    print(f"Processor time of the app itself, since its launch: {busy:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30, metavar="N", help="default: 30")
    parser.add_argument(
        "--varied",
        type=int,
        nargs="?",
        const=1,
        default=0,
        choices=range(5),
        metavar="GAP",
        help="give the students 30 sizes around 64 units, 1 to 4 apart (default: 1)",
    )
    parser.add_argument("--together", action="store_true", help="lift all pens at one moment")
    options = parser.parse_args()
    if not 1 <= options.students <= MAX_SEATS:
        parser.error(f"--students must be from 1 to {MAX_SEATS}")
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), *CLASS) as running,
    ):
        limit = 120 + SECONDS_A_STUDENT * options.students
        asyncio.run(asyncio.wait_for(lesson(running, **vars(options)), limit))
