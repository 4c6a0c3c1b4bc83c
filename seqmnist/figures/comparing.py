"""Several runs in one figure."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, Literal

from plotly.graph_objects import Figure

from seqmnist import palette
from seqmnist.cells import CELLS
from seqmnist.figures.base import Trace, accuracy_axis, as_text, axis, figure, line, log_axis
from seqmnist.recipe import SETTINGS
from seqmnist.runs.comparisons import describe
from seqmnist.runs.ranking import Outcome, ranking, swept_settings
from seqmnist.runs.run import Run
from seqmnist.tasks.task import Task
from seqmnist.training.slices import Point

Against = Literal["steps", "examples", "seconds"]
_ACROSS: dict[Against, Callable[[Run, Point], float]] = {
    "steps": lambda run, point: point.step,
    "examples": lambda run, point: point.step * run.recipe.batch_size,
    "seconds": lambda run, point: point.seconds,
}
MEASURES = {
    "validation_accuracy": accuracy_axis("Validation sample accuracy"),
    "accuracy": accuracy_axis("Training accuracy"),
    "validation_loss": log_axis("Validation sample loss (log)"),
    "gradient_norm": log_axis("Gradient norm (log scale)", dtick="D2"),
}
_HEIGHT = 300


def against_titles(task: Task) -> dict[Against, str]:
    seen = f"{task.nouns.capitalize()} seen"
    return {"steps": "Steps", "examples": seen, "seconds": "Seconds of training"}


def colours_of(runs: Sequence[Run]) -> list[str]:
    """Cell types keep their own colours wherever that, and a dash, can tell the runs apart."""
    cells = [run.recipe.cell for run in runs]
    if len(set(cells)) > len(runs) / 2:
        return [CELLS[cell].colour for cell in cells]
    return [palette.SERIES[index % len(palette.SERIES)] for index in range(len(runs))]


def _lines(runs: Sequence[Run], values: Callable[[Run], tuple[Any, Any]]) -> list[Trace]:
    names = [run.title for run in runs]
    return [
        line(
            run.title if names.count(run.title) == 1 else f"{run.title} · {run.id[:4]}",
            *values(run),
            colour,
            dash=palette.DASHES[index % len(palette.DASHES)],
        )
        | {"uid": f"run{run.id}"}
        for index, (run, colour) in enumerate(zip(runs, colours_of(runs), strict=True))
    ]


def overlay(
    runs: Sequence[Run], measure: str = "validation_accuracy", against: Against = "steps"
) -> Figure:
    def values(run: Run) -> tuple[Any, Any]:
        x = [_ACROSS[against](run, point) for point in run.curve]
        return x, [getattr(point, measure) for point in run.curve]

    span = {"range": [0, max(run.plan.steps for run in runs)]} if against == "steps" else {}
    revision = " ".join([measure, against, *(run.id for run in runs)])
    x, y = axis(against_titles(runs[0].recipe.task)[against], **span), MEASURES[measure]
    return figure(_lines(runs, values), x, y, _HEIGHT, uirevision=revision, showlegend=True)


def accuracy_by_row(runs: Sequence[Run]) -> Figure:
    def values(run: Run) -> tuple[Any, Any]:
        accuracy = run.score.row_accuracy if run.score else []
        return range(1, len(accuracy) + 1), accuracy

    x = axis("Rows read", range=[1, max(run.recipe.length for run in runs)])
    return figure(_lines(runs, values), x, accuracy_axis("Test accuracy"), _HEIGHT, showlegend=True)


def _labels(runs: Sequence[Run], name: str) -> list[str]:
    return [str(value) for value in sorted({getattr(run.recipe, name) for run in runs})]


def _category_axis(runs: Sequence[Run], name: str) -> dict[str, Any]:
    labels = _labels(runs, name)
    span = [-0.5, len(labels) - 0.5]
    return axis(
        SETTINGS[name].title, type="category", categoryarray=labels, range=span, showgrid=False
    )


def _square(outcome: Outcome | None) -> str:
    if outcome is None or outcome.mean is None:
        return "diverged" if outcome else ""
    spread = f"{min(outcome.accuracies):.1%}–{max(outcome.accuracies):.1%}"
    note = f"{outcome.diverged} diverged" if outcome.diverged else spread
    return f"<b>{outcome.mean:.1%}</b><br>{note}"


def sweep_figure(runs: Sequence[Run]) -> Figure:
    """A line for one setting, a heatmap for two. Both show the range over seeds."""
    names, outcomes = swept_settings(runs)[:2], ranking(runs)
    x = _category_axis(runs, names[0])
    found = {tuple(str(o.settings[name]) for name in names): o for o in outcomes}
    if len(names) == 1:
        ended = [found[label,] for label in _labels(runs, names[0]) if (label,) in found]
        shown = {str(o.settings[names[0]]): o.accuracies for o in ended if o.accuracies}
        means = list(map(fmean, shown.values()))
        trace = line("Mean, and range over seeds", list(shown), means, palette.VALIDATION)
        # A line would suggest that something lies between two choices.
        mode = "markers" if SETTINGS[names[0]].kind in (str, bool) else "lines+markers"
        trace |= {"mode": mode, "marker": {"size": 9}}
        trace["error_y"] = {
            "array": [max(seeds) - fmean(seeds) for seeds in shown.values()],
            "arrayminus": [fmean(seeds) - min(seeds) for seeds in shown.values()],
        }
        x["tickvals"] = _labels(runs, names[0])
        troubled = {
            str(o.settings[names[0]]): f"<br>{o.diverged} diverged" for o in ended if o.diverged
        }
        x["ticktext"] = [label + troubled.get(label, "") for label in x["tickvals"]]
        y = accuracy_axis("Validation accuracy", autorange=bool(shown))
        return figure([trace], x, y, _HEIGHT, showlegend=True)

    across, down = (_labels(runs, name) for name in names)
    grid = [[found.get((a, b)) for a in across] for b in down]
    heatmap = {
        "type": "heatmap",
        "x": across,
        "y": down,
        "z": [[o and o.mean for o in row] for row in grid],
        "text": [list(map(_square, row)) for row in grid],
        "hovertext": [[as_text(describe(o.settings)) if o else "" for o in row] for row in grid],
        "texttemplate": "%{text}",
        "hovertemplate": "%{hovertext}: %{text}<extra></extra>",
        "hoverongaps": False,
        "colorscale": [[0, "rgba(18,161,130,0.08)"], [1, "rgba(18,161,130,0.75)"]],
        "colorbar": {"thickness": 10, "outlinewidth": 0, "tickformat": ".1~%"},
        "xgap": 3,
        "ygap": 3,
    }
    return figure([heatmap], x, _category_axis(runs, names[1]), _HEIGHT, hovermode="closest")
