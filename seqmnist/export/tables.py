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


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(tuple("=+-@＝＋－＠")) else name


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def curves_csv(runs: Sequence[Run]) -> bytes:
    rows = (
        [run.id, _as_text(run.name), point.step * run.recipe.batch_size, *dict(point).values()]
        for run in runs
        for point in run.curve
    )
    columns = [_CURVE_COLUMNS.get(name, name) for name in Point.model_fields]
    return _csv(["run", "name", "digits_seen", *columns], rows)


def results_csv(runs: Sequence[Run]) -> bytes:
    settings = list(dict.fromkeys([*swept_settings(runs), *differing(runs)]))
    rows = (
        [
            *(run.id, _as_text(run.name), *(getattr(run.recipe, name) for name in settings)),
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
    return _csv(["run", "name", *settings, *figures], rows)
