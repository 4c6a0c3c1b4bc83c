"""How soon Stop frees the processor, and how long one person's work can hold up another's."""

import time

import psutil

from benchmarks.common import scratch_desk
from seqmnist.recipe import Recipe
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Group
from seqmnist.runs.workers import local_workers

QUICK = Recipe(steps=20_000)
LARGE = Recipe(cell="lstm", units=160, delay=100, steps=2)  # near a student's limits
LARGEST = Recipe(cell="lstm", units=512, layers=4, projection=512, batch_size=512)
_LOOK_SECONDS = 0.1


def _processor_seconds() -> float:
    """Of this process and its workers, the ended ones included."""
    own = psutil.Process()
    return sum(sum(one.cpu_times()[:4]) for one in (own, *own.children()))


def stop(name: str, recipe: Recipe, after: float) -> None:
    with scratch_desk(local_workers()[:1]) as desk:
        run = desk.start(recipe)
        time.sleep(after)
        pressed = time.perf_counter()
        desk.stop(run.id)
        busy_until = time.perf_counter()
        while time.perf_counter() < busy_until + 2:
            before = _processor_seconds()
            time.sleep(_LOOK_SECONDS)
            if _processor_seconds() - before > _LOOK_SECONDS / 4:
                busy_until = time.perf_counter()
        run = desk.get(run.id)
    outcome = f"{run.status} at step {run.step}, {'tested' if run.result else 'untested'}"
    print(f"Stop on {name}: idle within {busy_until - pressed:.1f} s; {outcome}", flush=True)


def held_up(name: str, recipes: list[Recipe]) -> None:
    with scratch_desk(local_workers()) as teacher:
        first, second = (Desk(teacher.scheduler, owner) for owner in ("first", "second"))
        watched = first.start(QUICK)
        while not first.get(watched.id).step:
            time.sleep(_LOOK_SECONDS)
        others = second.start_all([("run", recipe) for recipe in recipes], Group(kind="sweep"))
        step, moved_at, longest = 0, time.perf_counter(), 0.0
        while first.get(watched.id).active and any(second.get(run.id).active for run in others):
            time.sleep(_LOOK_SECONDS / 5)
            longest = max(longest, time.perf_counter() - moved_at)
            if step != (step := first.get(watched.id).step):
                moved_at = time.perf_counter()
    print(f"Beside {name}, a curve stood still for at most {longest:.1f} s", flush=True)


if __name__ == "__main__":
    stop("quick", QUICK, 6)
    stop("the largest network, compiling", LARGEST, 1)
    stop("the largest network, training", LARGEST, 45)
    held_up("13 large two-step runs", [LARGE.changed(seed=seed) for seed in range(13)])
    held_up("13 such runs of 13 shapes", [LARGE.changed(delay=88 + n) for n in range(13)])
