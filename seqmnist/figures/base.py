"""The layout that all figures share. Text and grid colours are added by the browser's theme."""

from collections.abc import Sequence
from html import escape
from typing import Any

from plotly.graph_objects import Figure

from seqmnist.sets.names import brief
from seqmnist.tasks.task import Task

Trace = dict[str, Any]
MOST_NAMED = 26  # classes along an axis


def as_text(name: str) -> str:
    """Plotly reads a little HTML in labels, links included."""
    return escape(name, quote=False)


def line(name: str, x: Sequence[Any], y: Sequence[Any], colour: str, **style: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": as_text(name),
        "x": list(x),
        "y": list(y),
        "line": {"color": colour, "width": 2.5} | style,
    }


def axis(title: str, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title, "standoff": 8}, "automargin": True, "zeroline": False} | more


def class_axis(title: str, task: Task, **more: Any) -> dict[str, Any]:
    """With too many names to print, hovering gives them."""
    names = [as_text(brief(name, 15)) for name in task.classes]
    ticks = {"tickvals": list(range(len(names))), "ticktext": names}
    return axis(title, showticklabels=len(names) <= MOST_NAMED, ticks="", **ticks, **more)


def accuracy_axis(title: str = "Accuracy", **more: Any) -> dict[str, Any]:
    """From 0 to 100%, unless `autorange` fits it to the data."""
    span = {} if more.get("autorange") else {"range": [0, 1.02]}
    return axis(title, tickformat=".1~%", hoverformat=".2%", **span | more)


def log_axis(title: str, **more: Any) -> dict[str, Any]:
    return axis(title, type="log", hoverformat=".3~g", tickformat=".4~g", **more)


def figure(
    traces: Sequence[Trace], x: dict[str, Any], y: dict[str, Any], height: int = 300, **more: Any
) -> Figure:
    layout = {
        "template": {},
        "height": height,
        "margin": {"l": 10, "r": 14, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hovermode": "x unified",
        "uirevision": "kept",
        "xaxis": x,
        "yaxis": y,
    }
    # Validating costs more than all the rest of a poll, so tests do it instead.
    return Figure({"data": list(traces), "layout": layout | more}, _validate=False)
