"""seqmnist export and seqmnist import"""

import argparse
import sys
from pathlib import Path

from seqmnist.cli.common import AddCommand, model_names, open_desk, write_file
from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS
from seqmnist.export.run_file import contents, open_run, pack_run
from seqmnist.runs.workers import Worker
from seqmnist.tasks.own import OwnData


def add_commands(add: AddCommand) -> None:
    exporting = add(
        "export", help="write a model, its training script, its curves or the whole run"
    )
    exporting.set_defaults(command=export)
    exporting.add_argument("name", metavar="NAME", help=model_names())
    exporting.add_argument("out", metavar="OUT", help=f"a file ending in {', '.join(FORMATS)}")
    importing = add("import", help="store a run that was exported as a .seqmnist file")
    importing.set_defaults(command=import_run)
    importing.add_argument("file", metavar="FILE")


def export(options: argparse.Namespace) -> None:
    chosen = FORMATS.get(Path(options.out).suffix.lower())
    if chosen is None:
        raise UserError(f"OUT must end in one of {', '.join(FORMATS)}.")
    with open_desk([Worker()]) as desk:
        write_file(options.out, chosen.write(desk, options.name))
        about = f". {contents(desk.get_any(options.name))}" * (chosen.write is pack_run)
    print(f"Wrote {options.out}{about}")


def import_run(options: argparse.Namespace) -> None:
    try:
        with open_desk() as desk, Path(options.file).open("rb") as file:
            run = open_run(desk, file)
    except OSError as error:
        raise UserError(f"{options.file}: {error.strerror}.") from None
    print(f"Stored as run {run.id}")
    if isinstance(run.recipe.task, OwnData):
        print(contents(run), file=sys.stderr)
