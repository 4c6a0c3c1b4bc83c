"""seqmnist sweep"""

import argparse
import json
import sys
from typing import Any

from seqmnist.cli.common import (
    AddCommand,
    add_cluster_flag,
    add_json_flag,
    add_recipe_flags,
    given_settings,
    names_a_recipe,
    recipe_from,
    write_file,
)
from seqmnist.cli.train import follow
from seqmnist.errors import UserError
from seqmnist.export.opening import open_desk
from seqmnist.export.tables import results_csv
from seqmnist.recipe import setting_named
from seqmnist.runs import comparisons
from seqmnist.runs.cluster import open_workers
from seqmnist.runs.desk import Desk
from seqmnist.runs.ranking import against_best, conclusion, ranking
from seqmnist.runs.run import Group, Run


def add_commands(add: AddCommand) -> None:
    parser = add("sweep", help="try one or two settings over a few values")
    parser.set_defaults(command=sweep)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "--vary", action="append", metavar="SETTING=A,B,…", help="as in --vary units=16,32,64"
    )
    what.add_argument("--resume", metavar="SWEEP", help="continue a sweep that was stopped")
    parser.add_argument("--seeds", type=int, default=3, metavar="N", help="repeats (default: 3)")
    parser.add_argument("--csv", metavar="FILE", help="also write every run's result here")
    add_cluster_flag(parser, default=argparse.SUPPRESS)
    add_json_flag(parser)
    add_recipe_flags(parser)


def _start(desk: Desk, options: argparse.Namespace) -> str:
    axes: dict[str, list[Any]] = {}
    for given in options.vary:
        name, _, values = given.partition("=")
        setting = setting_named(name)
        axes.setdefault(setting.name, []).extend(setting.read_list(values))
    named = comparisons.sweep(recipe_from(options), axes, options.seeds)
    recipes = [recipe for _, recipe in named]
    seconds = desk.estimated_seconds(recipes)
    group = Group(kind="sweep", varied=tuple(axes))
    print(f"Sweep {group.id}: {len(named)} runs, about {seconds:,.0f} s.", file=sys.stderr)
    desk.start_all(named, group)
    return group.id


def _runs(desk: Desk, sweep_id: str) -> list[Run]:
    sweeps = comparisons.groups_of(desk.runs(), "sweep")
    if sweep_id not in sweeps:
        raise UserError(f"There is no sweep {sweep_id!r}. Stored: {', '.join(sweeps) or 'none'}.")
    return sweeps[sweep_id]


def sweep(options: argparse.Namespace) -> int:
    if options.resume and (names_a_recipe(options) or given_settings(options)):
        raise UserError("A resumed sweep keeps its settings.")
    with open_workers(options.cluster) as workers, open_desk(workers) as desk:
        sweep_id = options.resume or _start(desk, options)
        try:
            desk.resume_all(_runs(desk, sweep_id))
            follow(desk, [run.id for run in _runs(desk, sweep_id)])
        except KeyboardInterrupt:
            print(f"Kept. To go on: seqmnist sweep --resume {sweep_id}", file=sys.stderr)
            return 130
        runs = _runs(desk, sweep_id)

    if flaws := comparisons.flaws(runs):
        print(f"{flaws} The ranking leaves those out.", file=sys.stderr)
    for place, outcome in enumerate(ranking(runs)):
        if options.json:
            facts = {"sweep": sweep_id, "validation_accuracy": outcome.mean} | vars(outcome)
            print(json.dumps(facts | {"within_spread": outcome.within_spread}))
        else:
            mean = "" if outcome.mean is None else f"{outcome.mean:.2%}"
            verdict = f": {against_best(outcome)}" if place or outcome.diverged else ""
            settings = comparisons.describe(outcome.settings)
            print(f"{mean:>7}  {outcome.spread:16}  {settings}{verdict}")
    if not options.json:
        print(conclusion(runs))
    if options.csv:
        write_file(options.csv, results_csv(runs))
    if cut_short := [run for run in runs if run.status == "interrupted"]:
        raise UserError(f"{cut_short[0].message} To go on: seqmnist sweep --resume {sweep_id}")
    return 0
