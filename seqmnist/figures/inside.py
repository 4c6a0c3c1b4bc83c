"""Figures for the look inside a cell."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from plotly.graph_objects import Figure

from seqmnist.arrays import Array
from seqmnist.cells import CELLS
from seqmnist.figures import palette
from seqmnist.figures.base import accuracy_axis, axis, class_axis, figure, line, log_axis
from seqmnist.tasks.task import Task

_NO_LEGEND = {"margin": {"l": 10, "r": 10, "t": 6, "b": 10}, "hovermode": "closest"}


class Curve(NamedTuple):
    name: str
    cell: str | None  # None for a model that stands beside the cells' own
    values: Array


def _lines(curves: Sequence[Curve], first_x: int) -> list[dict[str, object]]:
    return [
        line(
            curve.name,
            range(first_x, first_x + len(curve.values)),
            [value if np.isfinite(value) else None for value in curve.values.tolist()],
            CELLS[curve.cell].colour if curve.cell else palette.NEUTRAL,
            dash=palette.DASHES[index % len(palette.DASHES)],
        )
        for index, curve in enumerate(curves)
    ]


def gradient_flows(groups: Sequence[Sequence[Curve]]) -> list[Figure]:
    """A figure for each group, all on one scale."""
    sizes = np.concatenate([curve.values for curves in groups for curve in curves])
    sizes = np.log10(sizes[np.isfinite(sizes) & (sizes > 0)])
    span = [float(sizes.min(initial=-1)) - 0.2, float(sizes.max(initial=0)) + 0.2]
    y = log_axis("Gradient size (log scale)", range=span)
    y |= {"tickformat": "", "exponentformat": "power", "dtick": max((span[1] - span[0]) // 5, 1)}
    x = axis("Row that the gradient reaches")
    return [figure(_lines(curves, 1), x, y, 360, uirevision=str(span)) for curves in groups]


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
