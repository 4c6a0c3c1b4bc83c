"""seqmnist train"""

import argparse
import json
import sys
from collections.abc import Sequence

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from seqmnist.cli.common import (
    AddCommand,
    add_cluster_flag,
    add_json_flag,
    add_recipe_flags,
    given_settings,
    names_a_recipe,
    recipe_from,
)
from seqmnist.cli.listing import facts
from seqmnist.errors import UserError
from seqmnist.export.opening import open_desk
from seqmnist.network.score import how_rough
from seqmnist.runs.cluster import open_workers
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.sets.reading import title_of


def add_commands(add: AddCommand) -> None:
    parser = add("train", help="train a network and store the run")
    parser.set_defaults(command=train)
    parser.add_argument("--name", help="a name for the run")
    parser.add_argument(
        "--resume",
        metavar="RUN",
        help="continue a run. --steps adds that many further steps, and --learning-rate "
        "sets the rate from here on",
    )
    add_cluster_flag(parser, default=argparse.SUPPRESS)
    add_json_flag(parser)
    add_recipe_flags(parser)


def train(options: argparse.Namespace) -> int:
    interrupted = False
    with open_workers(options.cluster) as workers, open_desk(workers) as desk:
        if options.resume:
            run_id = _resume(desk, options)
        else:
            recipe, name = recipe_from(options), options.name
            if name is None and options.data is not None:
                name = recipe.name(title_of(options.data))
            run_id = desk.start(recipe, name).id
        try:
            follow(desk, [run_id])
        except KeyboardInterrupt:
            interrupted = True
    run = desk.get(run_id)  # after closing, which stores an unfinished run as it stands
    if options.json:
        print(json.dumps(facts(run)))
    if run.result:
        if not options.json:
            print(
                f"Run {run.id}: {run.test_figure} {run.recipe.task.of_the_test}, "
                f"after {run.step:,} steps and {run.seconds:.1f} s of training."
            )
            if rough := how_rough(run.result.test.accuracy, run.result.test.count):
                print(rough)
        return 0
    if not interrupted or run.message:
        raise UserError(f"Run {run.id}: {run.message}")
    print(f"Kept at step {run.step:,}. To go on: seqmnist train --resume {run.id}", file=sys.stderr)
    return 130


def _resume(desk: Desk, options: argparse.Namespace) -> str:
    settings = given_settings(options)
    if names_a_recipe(options) or settings.keys() - {"steps", "learning_rate"}:
        raise UserError("A resumed run keeps its recipe. Only --steps and --learning-rate apply.")
    run = desk.get(options.resume)
    wanted = run.recipe.changed(**settings)
    if run.status == "finished" and "steps" not in settings:
        raise UserError(f"Run {run.id} is finished. Add --steps N to train it further.")
    if options.name is not None:
        desk.rename(run.id, options.name)
    if "learning_rate" in settings:
        desk.set_rate(run.id, wanted.learning_rate)
    desk.resume(run.id, further=wanted.steps if "steps" in settings else 0)
    return run.id


def follow(desk: Desk, run_ids: Sequence[str]) -> None:
    """Show one progress bar until none of the runs is active."""
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeRemainingColumn(), console=Console(stderr=True)) as progress:
        task = progress.add_task("Starting TensorFlow")
        while True:
            runs = [desk.get(run_id) for run_id in run_ids]
            active = [run for run in runs if run.active]
            progress.update(
                task,
                description=_doing(runs),
                completed=sum(run.step for run in runs),
                total=sum(run.plan.steps for run in runs),
            )
            if not active:
                return
            desk.wait(active[0].id, timeout=0.2)


def _doing(runs: Sequence[Run]) -> str:
    if len(runs) > 1:
        return f"{sum(not run.active for run in runs)} of {len(runs)} runs done"
    (run,) = runs
    return f"{run.status.capitalize()}, {run.standing}" if run.standing else "Starting TensorFlow"
