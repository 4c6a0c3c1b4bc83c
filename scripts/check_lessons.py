"""Check what the lessons claim, over three seeds. The tests check the stored results alone.

python -m scripts.check_lessons [--store] [LESSON ...]
"""

import argparse
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from scripts.lesson_claims import OF_MODELS, OF_RUNS, Claims, claims_of, failing, recipes_of
from seqmnist.lessons.catalogue import load_lessons
from seqmnist.lessons.lesson import Place, Step
from seqmnist.lessons.stored import CHARTS_OF_WEIGHTS, RESULTS, Outcome, weights_file
from seqmnist.runs import arrays_file
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import local_workers

SEEDS = range(3)


def store(desk: Desk, step: Step, run: Run) -> None:
    name = sha256(run.recipe.model_dump_json().encode()).hexdigest()[:12]
    (RESULTS / f"{name}.json").write_text(run.but(id=name, snapshots=()).model_dump_json())
    if CHARTS_OF_WEIGHTS & set(step.charts):
        weights = desk.checkpoint(run.id)[1].weights
        weights_file(name).write_bytes(arrays_file.pack_weights(run.recipe, weights))


def trained(desk: Desk, step: Step, seed: int) -> Outcome:
    started = [desk.start(recipe.changed(seed=seed)) for recipe in recipes_of(step)]
    runs = [desk.scheduler.wait(run.id) for run in started]
    return Outcome(runs, lambda run: desk.model(run.id).network)


def report(place: Place, by_seed: list[Claims]) -> bool:
    print(f"{place.lesson}, step {place.step}")
    for claim in zip(*by_seed, strict=True):
        figures = ", ".join(f"{figure:.4g}" for _, figure, _, _ in claim)
        print(
            f"  {'FAILS' if failing([*claim]) else 'holds'}  {claim[0][0]}: {figures}", flush=True
        )
    return not any(map(failing, by_seed))


def check(desk: Desk, place: Place, step: Step, *, stores: bool) -> bool:
    if place in OF_MODELS:
        return report(place, list(map(OF_MODELS[place], SEEDS)))
    outcomes = [trained(desk, step, seed) for seed in SEEDS]
    for run in outcomes[0].runs if stores else ():
        store(desk, step, run)
    return report(place, [claims_of(place, outcome) for outcome in outcomes])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="default: all")
    parser.add_argument(
        "--store", action="store_true", help="keep the first seed's runs in assets/"
    )
    options, catalogue = parser.parse_args(), load_lessons()
    if unknown := set(options.lessons) - catalogue.lessons.keys():
        parser.error(f"there is no lesson {min(unknown)}")
    places = [
        place
        for place in catalogue.places
        if place in OF_RUNS | OF_MODELS and place.lesson in (options.lessons or catalogue.lessons)
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        Scheduler(Store(Path(folder)), local_workers()) as scheduler,
    ):
        held = [
            check(Desk(scheduler), at, catalogue.step(at), stores=options.store) for at in places
        ]
    sys.exit(not all(held))
