"""seqmnist runs"""

import argparse
import json
import sys
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from seqmnist.cli.common import AddCommand, add_json_flag
from seqmnist.export.opening import open_desk
from seqmnist.network.score import share_of
from seqmnist.runs.run import Run


def add_commands(add: AddCommand) -> None:
    parser = add("runs", help="list stored runs")
    parser.set_defaults(command=list_runs)
    add_json_flag(parser)


def facts(run: Run) -> dict[str, Any]:
    return {
        "run": run.id,
        "name": run.name,
        "author": run.author,
        "status": run.status,
        "message": run.message,
        "created": run.created.isoformat(timespec="seconds"),
        "step": run.step,
        "steps": run.plan.steps,
        "seconds": round(run.seconds + run.compile_seconds, 3),
        "training_seconds": round(run.seconds, 3),
        "validation_accuracy": run.validation_accuracy,
        "test_accuracy": run.result and run.result.test.accuracy,
        "test_count": run.recipe.task.test_count,
        "row_accuracy": run.score and run.score.row_accuracy,
        "recipe": run.recipe.model_dump(),
    }


def list_runs(options: argparse.Namespace) -> None:
    with open_desk() as desk:
        runs, damaged = desk.scheduler.runs()
    for message in damaged.values():
        print(f"seqmnist: {message}", file=sys.stderr)
    if options.json:
        for run in runs:
            print(json.dumps(facts(run)))
        for run_id, message in damaged.items():
            print(json.dumps({"run": run_id, "status": "damaged", "message": message}))
        return
    if not runs:
        print("There are no runs yet. Start one with: seqmnist train")
        return
    table = Table("Run", "Name", "Task", "Status", "Steps", "Validation", "Test", box=None)
    table.columns[0].no_wrap = True
    for run in runs:
        task, validation, test = run.recipe.task, "", ""
        if run.result:
            validation = share_of(run.result.validation_accuracy, task.validation_count)
            test = share_of(run.result.test.accuracy, task.test_count)
        table.add_row(
            run.id,
            Text(run.title),
            task.name,
            run.status,
            f"{run.step:,}",
            validation,
            test,
        )
    Console().print(table)
