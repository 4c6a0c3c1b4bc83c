"""seqmnist grade"""

import argparse
import json
import sys
import zipfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

from seqmnist.cli.common import AddCommand, add_json_flag, write_file
from seqmnist.errors import UserError
from seqmnist.export.run_file import read_run_file
from seqmnist.export.tables import as_csv
from seqmnist.lessons.catalogue import challenge_named
from seqmnist.lessons.challenge import Challenge
from seqmnist.network.weights import parameter_count
from seqmnist.runs.store import RECORD
from seqmnist.sets.names import shown, some_of
from seqmnist.tasks import DIGITS
from seqmnist.training.final import final_test

Line = dict[str, Any]
_COLUMNS = ["source", "author", "task", "network", "parameters", "steps", "seed"]
_COLUMNS += ["validation_accuracy", "test_accuracy", "meets_goal", "shortfall", "same_as"]
_COLUMNS += ["copies", "error"]
_NO_PROOF = (
    "The same weights are no proof of copying: one recipe and seed always give the same weights. "
    "A challenge gives each student a seed of their own."
)


def add_commands(add: AddCommand) -> None:
    parser = add("grade", help="score a folder of run files afresh, from their weights")
    parser.set_defaults(command=grade)
    parser.add_argument("folder", metavar="FOLDER", help="with .seqmnist files, at any depth")
    parser.add_argument("--lesson", metavar="NAME", help="check this lesson's goal; or its file")
    parser.add_argument("--csv", metavar="FILE", help="also write the results to this file")
    add_json_flag(parser)


def _is_handed_in(file: Path) -> bool:
    """By its name, or by its content, since mail and course sites rename files."""
    if ".seqmnist" in file.name.lower():
        return True
    try:
        with zipfile.ZipFile(file) as archive:
            return any(name.endswith((RECORD, ".seqmnist")) for name in archive.namelist())
    except (OSError, ValueError, zipfile.BadZipFile):
        return False


def _run_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise UserError(
            f"{folder} is not a folder." + " Unzip it first." * zipfile.is_zipfile(folder)
        )
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]
    handed_in = list(filter(_is_handed_in, files))
    if others := [shown(str(file)) for file in files if file not in handed_in]:
        print(f"Skipped, as no run file: {some_of(others)}.", file=sys.stderr)
    if not handed_in:
        raise UserError(f"{folder} holds no .seqmnist file.")
    return handed_in


def _graded(files: list[Path], challenge: Challenge | None) -> Iterator[Line]:
    first_with: dict[bytes, str] = {}
    for file in files:
        try:
            found = read_run_file(file)
            recipe, weights = found.run.recipe, found.checkpoint.weights
            result = final_test(recipe, weights)  # whatever the file says of itself
        except UserError as error:
            yield {"source": str(file), "error": str(error)}
            continue
        first = first_with.setdefault(sha256(weights.tobytes()).digest(), str(file))
        line: Line = {
            "source": str(file),
            "author": found.run.author,
            "task": recipe.task.name,
            "network": recipe.summary(),
            "parameters": parameter_count(recipe),
            "steps": found.run.step,
            "seed": recipe.seed,
            "validation_accuracy": result.validation_accuracy,
            "test_accuracy": result.test.accuracy,
            "same_as": None if first == str(file) else first,
        }
        if challenge:
            shortfall = challenge.shortfall(found.run.but(result=result))
            line |= {"meets_goal": not shortfall, "shortfall": shortfall}
        yield line


def _in_words(line: Line) -> str:
    if "error" in line:
        return f"{line['source']}: {line['error']}"
    parts = [f"{line['network']}, {line['parameters']:,} parameters"]
    parts += [f"the {line['task']} task"] * (line["task"] != DIGITS.name)
    parts += [f"validation {line['validation_accuracy']:.2%}, test {line['test_accuracy']:.2%}"]
    if "meets_goal" in line:
        parts += [
            "meets the goal" if line["meets_goal"] else f"misses the goal: {line['shortfall']}"
        ]
    parts += [f"the same weights as {line['same_as']}"] * bool(line["same_as"])
    by = f" ({line['author']})" * bool(line["author"])
    return f"{line['source']}{by}: {'; '.join(parts)}"


def _table(lines: list[Line], *, has_goal: bool) -> bytes:
    """Coming first by name makes no file the original, so each counts all its twins."""
    firsts = [line.get("same_as") or line["source"] for line in lines]
    for line, first in zip(lines, firsts, strict=True):
        line["copies"] = firsts.count(first) - 1
    columns = [name for name in _COLUMNS if has_goal or name not in ("meets_goal", "shortfall")]
    return as_csv(columns, (map(line.get, columns) for line in lines))


def grade(options: argparse.Namespace) -> bool:
    challenge = None if options.lesson is None else challenge_named(options.lesson)
    files, lines = _run_files(Path(options.folder)), []
    if challenge and not options.json:
        print(f"Goal: {challenge.goal}, on validation.")
    for line in _graded(files, challenge):
        lines.append(line)
        print(json.dumps(line) if options.json else shown(_in_words(line)), flush=True)
    if any(line.get("same_as") for line in lines):
        print(_NO_PROOF, file=sys.stderr if options.json else sys.stdout)
    if options.csv:
        write_file(options.csv, _table(lines, has_goal=challenge is not None))
    return any("error" in line for line in lines)
