"""seqmnist export and seqmnist import"""

import argparse
import sys
from functools import partial
from pathlib import Path

from seqmnist.cli.common import AddCommand, expanded, model_names, write_file
from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS, pack_page
from seqmnist.export.opening import open_desk
from seqmnist.export.run_file import contents, pack_run, read_run_file
from seqmnist.runs.workers import Worker
from seqmnist.tasks.own import OwnData


def add_commands(add: AddCommand) -> None:
    exporting = add(
        "export", help="write a model as a web page, for Keras or as a script, or the whole run"
    )
    exporting.set_defaults(command=export)
    exporting.add_argument("name", metavar="NAME", help=model_names())
    exporting.add_argument("out", metavar="OUT", help=f"a file ending in {', '.join(FORMATS)}")
    exporting.add_argument("--author", metavar="NAME", help="sign a .seqmnist file, to hand it in")
    exporting.add_argument(
        "--with-drawings",
        action="store_true",
        help="let a page of your own data hold examples, and the state's picture",
    )
    importing = add("import", help="store runs that were exported as .seqmnist files")
    importing.set_defaults(command=import_runs)
    importing.add_argument("files", nargs="+", metavar="FILE")


def export(options: argparse.Namespace) -> None:
    chosen = FORMATS.get(Path(options.out).suffix.lower())
    if chosen is None:
        raise UserError(f"OUT must end in one of {', '.join(FORMATS)}.")
    is_run = chosen.write is pack_run
    if options.author is not None and not is_run:
        raise UserError("Only a .seqmnist file can name its author.")
    if options.with_drawings and chosen.write is not pack_page:
        raise UserError("--with-drawings is for an .html file.")
    write = partial(pack_run, author=options.author) if is_run else chosen.write
    if options.with_drawings:
        write = partial(pack_page, with_drawings=True)
    with open_desk([Worker()]) as desk:
        write_file(options.out, write(desk, options.name))
        about = f". {contents(desk.get_any(options.name))}" * is_run
    print(f"Wrote {options.out}{about}")


def import_runs(options: argparse.Namespace) -> bool:
    """One bad file does not stop the rest."""
    names, failed = expanded(options.files), False
    with open_desk() as desk:
        for name in names:
            try:
                found = read_run_file(Path(name))
                run = desk.adopt(found.run, found.checkpoint, found.snapshots)
            except UserError as error:
                print(f"seqmnist: {name}: {error}", file=sys.stderr)
                failed = True
                continue
            print(f"{name}: " * (len(names) > 1) + f"Stored as run {run.id}")
            if isinstance(run.recipe.task, OwnData):
                print(contents(run), file=sys.stderr)
    return failed
