"""Curves and results as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from seqmnist.runs.comparisons import differing, history
from seqmnist.runs.ranking import swept_settings
from seqmnist.runs.run import Run
from seqmnist.training.slices import Point

_CURVE_COLUMNS = {
    "seconds": "training_seconds",
    "validation_accuracy": "validation_sample_accuracy",
    "validation_loss": "validation_sample_loss",
}


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_formula else cell


def as_csv(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_as_text, row) for row in (header, *rows))
    # Excel needs the mark to read UTF-8. A file's name may hold what is no letter at all.
    return text.getvalue().encode("utf-8-sig", "replace")


def curves_csv(runs: Sequence[Run]) -> bytes:
    rows = (
        [run.id, run.name, point.step * run.recipe.batch_size, *dict(point).values()]
        for run in runs
        for point in run.curve
    )
    columns = [_CURVE_COLUMNS.get(name, name) for name in Point.model_fields]
    return as_csv(["run", "name", "digits_seen", *columns], rows)


def results_csv(runs: Sequence[Run]) -> bytes:
    settings = list(dict.fromkeys([*swept_settings(runs), *differing(runs)]))
    rows = (
        [
            *(run.id, run.name, *(getattr(run.recipe, name) for name in settings)),
            *(run.status, run.step, run.seconds, run.validation_accuracy),
            *(run.result and run.result.test.accuracy, history(run)),
        ]
        for run in runs
    )
    figures = [
        "status",
        "step",
        "training_seconds",
        "validation_accuracy",
        "test_accuracy",
        "history",
    ]
    return as_csv(["run", "name", *settings, *figures], rows)
