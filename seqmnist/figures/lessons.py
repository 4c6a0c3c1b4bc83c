"""Figures that only the lessons use."""

from collections.abc import Mapping, Sequence

from plotly.graph_objects import Figure

from seqmnist import palette
from seqmnist.figures.base import accuracy_axis, as_text, axis, figure
from seqmnist.network.score import accuracy_interval
from seqmnist.runs.run import Run
from seqmnist.training.final import FIRST_FEW

_SYMBOLS = ("circle", "square", "diamond")


def sample_figures(run: Run) -> dict[str, tuple[float, int]]:
    """Three ways to quote one run: each accuracy, and how many examples it rests on."""
    if run.result is None or run.last_batch_accuracy is None:
        return {}
    nouns, few = run.recipe.task.nouns, min(FIRST_FEW, run.result.test.count)
    return {
        "Last training batch": (run.last_batch_accuracy, run.recipe.batch_size),
        f"First {few} test {nouns}": (run.result.first_few_accuracy, few),
        f"All test {nouns}": (run.result.test.accuracy, run.result.test.count),
    }


def sample_sizes(runs: Sequence[Run]) -> Figure:
    quoted = [sample_figures(run) for run in runs]
    traces = []
    for index, way in enumerate(next(filter(None, quoted), {})):
        places = [place for place, figures in enumerate(quoted) if figures]
        found = [quoted[place][way] for place in places]
        ends = [accuracy_interval(*one) for one in found]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers+text",
                "name": way,
                "x": [place + 0.3 * (index - 1) for place in places],
                "y": [accuracy for accuracy, _ in found],
                "texttemplate": "%{y:.1%}",
                "textposition": "middle right",
                "cliponaxis": False,
                "marker": {"color": palette.SERIES[index], "size": 10, "symbol": _SYMBOLS[index]},
                "error_y": {
                    "array": [high - a for (a, _), (_, high) in zip(found, ends, strict=True)],
                    "arrayminus": [a - low for (a, _), (low, _) in zip(found, ends, strict=True)],
                },
                "hovertemplate": "%{y:.2%}",
            }
        )
    names = [as_text(run.name) for run in runs]
    x = axis("", tickvals=list(range(len(runs))), ticktext=names, showgrid=False)
    x["range"] = [-0.5, len(runs) - 0.3]
    y = accuracy_axis("Accuracy, with 95% interval", autorange=bool(traces))
    return figure(traces, x, y, 340, hovermode="closest")


def drawing_bars(
    accuracies: Sequence[tuple[str, Mapping[str, float]]], colours: Sequence[str]
) -> Figure:
    traces = [
        {
            "type": "bar",
            "name": as_text(name),
            "x": [way.capitalize() for way in by_way],
            "y": list(by_way.values()),
            "texttemplate": "%{y:.0%}",
            "textposition": "outside",
            "cliponaxis": False,
            "marker": {"color": colour},
        }
        for (name, by_way), colour in zip(accuracies, colours, strict=True)
    ]
    y = accuracy_axis("Accuracy on simulated drawings", range=[0, 1.1])
    return figure(traces, axis("How the drawing became 28 × 28", type="category"), y, 340)
