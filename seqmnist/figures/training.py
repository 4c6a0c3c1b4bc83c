"""One run's curves and its confusion matrix."""

from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from seqmnist import palette
from seqmnist.figures.base import (
    MOST_NAMED,
    Trace,
    accuracy_axis,
    axis,
    class_axis,
    figure,
    line,
    log_axis,
)
from seqmnist.network.score import Score
from seqmnist.runs.run import Run
from seqmnist.tasks.task import Task


def _series(run: Run, field: str, name: str, colour: str, **style: Any) -> Trace:
    points = [point for point in run.curve if getattr(point, field) is not None]
    steps, values = [p.step for p in points], [getattr(p, field) for p in points]
    mode = "markers" if len(points) == 1 else "lines"
    return line(name, steps, values, colour, **style) | {"uid": field, "mode": mode}


def _over_steps(run: Run, traces: list[Trace], y: dict[str, Any]) -> Figure:
    marks = [(change.step, f"rate {change.rate:g}") for change in run.plan.rate_changes]
    marks += [(end, "further") for end in run.plan.leg_ends[:-1]]
    shapes = [
        {
            "type": "line",
            "x0": step,
            "x1": step,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "line": {"color": palette.NEUTRAL, "width": 1, "dash": "dash"},
            "label": {"text": text, "textposition": "middle", "yanchor": "bottom"},
        }
        for step, text in marks
    ]
    x = axis("Step", range=[0, max(run.step, 10) if run.status == "diverged" else run.plan.steps])
    return figure(traces, x, y, 290, shapes=shapes, uirevision=run.id, showlegend=True)


def _both(run: Run, field: str) -> list[Trace]:
    return [
        _series(run, field, "Training", palette.TRAINING, dash="dot"),
        _series(run, f"validation_{field}", "Validation sample", palette.VALIDATION),
    ]


def accuracy_curve(run: Run) -> Figure:
    traces = _both(run, "accuracy")
    if run.recipe.answer_rows > 1:  # training does not stop to spell out its answers
        del traces[0]
    return _over_steps(run, traces, accuracy_axis())


def loss_curve(run: Run) -> Figure:
    losses = [point.validation_loss for point in run.curve]
    # Ticks at 1, 2 and 5 would leave a narrow range with none.
    ticks: dict[str, Any] = {"dtick": "D2"} if not losses or max(losses) > 3 * min(losses) else {}
    span = {} if losses else {"range": [-2, 0.5]}
    return _over_steps(run, _both(run, "loss"), log_axis("Loss (log scale)", **ticks | span))


def gradient_curve(run: Run) -> Figure:
    traces = [_series(run, "gradient_norm", "Before clipping", palette.VALIDATION)]
    if run.recipe.clip:
        limit = [run.recipe.clip] * 2
        traces.append(line("Clipped at", [0, run.plan.steps], limit, palette.NEUTRAL, dash="dash"))
    return _over_steps(run, traces, log_axis("Gradient norm (log scale)"))


def rate_curve(run: Run) -> Figure:
    trace = _series(run, "rate", "Learning rate", palette.VALIDATION)
    return _over_steps(run, [trace], axis("Learning rate", rangemode="tozero", tickformat=".3~g"))


def confusion_matrix(score: Score, task: Task) -> Figure:
    """Only the mistakes are coloured: beside the diagonal they would all look blank."""
    counts = np.array(score.confusion)
    mistakes = counts * (1 - np.eye(len(counts), dtype=int))
    gap = 2 * (len(counts) <= MOST_NAMED)
    trace = {
        "type": "heatmap",
        "z": mistakes.tolist(),
        "zmin": 0,
        "zmax": int(mistakes.max(initial=1)),
        "text": [[str(count or "") for count in row] for row in score.confusion],
        "customdata": score.confusion,
        "texttemplate": "%{text}" * (len(counts) <= MOST_NAMED),
        "textfont": {"size": 11},
        "hovertemplate": "%{customdata} of the %{y}s were read as %{x}<extra></extra>",
        "colorscale": [[0, "rgba(138,146,163,0.1)"], [1, palette.WRONG]],
        "showscale": False,
        "xgap": gap,
        "ygap": gap,
    }
    still = {"showgrid": False, "fixedrange": True}
    x = class_axis("Read as", task, **still)
    y = class_axis(f"True {task.noun}", task, autorange="reversed", **still)
    return figure(
        [trace], x, y, 340, hovermode="closest", margin={"l": 10, "r": 0, "t": 0, "b": 10}
    )
