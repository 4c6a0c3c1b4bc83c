"""Figures for the look inside a cell."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from plotly.graph_objects import Figure

from seqmnist import palette
from seqmnist.arrays import Array
from seqmnist.figures.base import accuracy_axis, axis, class_axis, figure, line, log_axis
from seqmnist.recipe import Recipe
from seqmnist.tasks.task import Task

_NO_LEGEND = {"margin": {"l": 10, "r": 10, "t": 6, "b": 10}, "hovermode": "closest"}


class Curve(NamedTuple):
    name: str
    colour: str
    values: Array


def _lines(curves: Sequence[Curve], first_x: int) -> list[dict[str, object]]:
    return [
        line(
            curve.name,
            range(first_x, first_x + len(curve.values)),
            [value if np.isfinite(value) else None for value in curve.values.tolist()],
            curve.colour,
            dash=palette.DASHES[index % len(palette.DASHES)],
        )
        for index, curve in enumerate(curves)
    ]


def gradient_flows(groups: Sequence[Sequence[Curve]], recipe: Recipe) -> list[Figure]:
    """A figure for each group, all on one scale. Every curve counts its last row as 1."""
    with np.errstate(divide="ignore", invalid="ignore"):
        groups = [
            [curve._replace(values=curve.values / curve.values[-1]) for curve in curves]
            for curves in groups
        ]
    sizes = np.concatenate([curve.values for curves in groups for curve in curves])
    sizes = np.log10(sizes[np.isfinite(sizes) & (sizes > 0)])
    span = [float(sizes.min(initial=-1)) - 0.2, float(sizes.max(initial=0)) + 0.2]
    y = log_axis("Size, if 1 at the end (log)", range=span)
    y |= {"tickformat": "", "exponentformat": "power", "dtick": max((span[1] - span[0]) // 5, 1)}
    x = axis(f"{recipe.line.capitalize()} that the gradient reaches")
    before_the_delay = {
        **{"type": "rect", "x0": 1, "x1": recipe.lines, "yref": "paper", "y0": 0, "y1": 1},
        **{"fillcolor": "rgba(138,146,163,0.14)", "line": {"width": 0}, "layer": "below"},
        "label": {"text": f"The {recipe.task.noun}", "textposition": "bottom right"},
    }
    more: dict[str, Any] = {
        "uirevision": str(span),
        "shapes": [before_the_delay] * bool(recipe.delay),
    }
    return [figure(_lines(curves, 1), x, y, 360, **more) for curves in groups]


def memory_curves(curves: Sequence[Curve], title: str) -> Figure:
    return figure(_lines(curves, 0), axis(title), accuracy_axis(), 240)


def weight_rows(weights: Mapping[str, Array], across: str) -> Figure:
    rows = np.array(list(weights.values()))
    limit = float(np.abs(rows).max()) or 1.0
    trace = {
        "type": "heatmap",
        "x0": 1,
        "y": list(weights),
        "z": rows.tolist(),
        "zmin": -limit,
        "zmax": limit,
        "colorscale": [
            [0, palette.NEGATIVE],
            [0.5, "rgba(138,146,163,0.1)"],
            [1, palette.POSITIVE],
        ],
        "colorbar": {"thickness": 10, "outlinewidth": 0, "nticks": 4},
        "hovertemplate": f"{across} %{{x}}: %{{z:.3f}}<extra></extra>",
        "ygap": 4,
    }
    y = axis("", autorange="reversed", showgrid=False)
    return figure([trace], axis(across, showgrid=False), y, 200, **_NO_LEGEND)


def vote_bars(votes: Array, task: Task) -> Figure:
    trace = {
        "type": "bar",
        "x": list(range(len(votes))),
        "y": votes.tolist(),
        "marker": {"color": np.where(votes < 0, palette.NEGATIVE, palette.POSITIVE).tolist()},
        "hovertemplate": "%{x}: %{y:+.3f}<extra></extra>",
    }
    return figure(
        [trace],
        class_axis(task.noun.capitalize(), task),
        axis("Change in score"),
        200,
        **_NO_LEGEND,
    )
