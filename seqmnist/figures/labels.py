"""Names beside the lines themselves, which the back of a room can match where a legend fails."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from seqmnist.figures.base import Trace

_LINE_HEIGHT, _FRAME_HEIGHT, _LEADER = 21, 70, 34  # in pixels, at the usual size of type


def spread(wanted: Sequence[float], gap: float) -> list[float]:
    """Places from 0 to 1, in the same order and near those wanted, at least `gap` apart."""
    order = np.argsort(wanted, kind="stable")
    room = gap * np.arange(len(wanted))
    crowded = np.clip(wanted, 0, 1)[order] - room
    # Halfway between pushing a crowd up and pushing it down.
    even = (np.maximum.accumulate(crowded) + np.minimum.accumulate(crowded[::-1])[::-1]) / 2
    places = np.empty(len(wanted))
    places[order] = even.clip(0, 1 - room[-1]) + room
    return list(places.tolist())


def _heights(trace: Trace, y: dict[str, Any]) -> list[float]:
    values = [value for value in trace["y"] if value is not None]
    return [float(np.log10(v)) for v in values if v > 0] if y.get("type") == "log" else values


def labelled(
    figure: Figure, height: int, notes: Sequence[str] = (), *, at_start: bool = False
) -> Figure:
    """Each line runs on, in its own dashes, to its name and note. A phone gets a legend."""
    parts = figure.to_plotly_json()
    traces, layout = parts["data"], parts["layout"]
    y = layout["yaxis"]
    heights = [_heights(trace, y) for trace in traces]
    every = [one for line in heights for one in line] or [0]
    low, high = y.setdefault("range", [min(every) - 0.1, max(every) + 0.1])
    ends = [(line[0 if at_start else -1] - low) / (high - low) if line else 0 for line in heights]
    places = spread(ends, _LINE_HEIGHT / (height - _FRAME_HEIGHT))
    for trace, note in zip(traces, notes, strict=False):
        trace |= {"meta": trace["name"], "hovertemplate": "%{meta}: %{y}<extra></extra>"}
        trace["name"] = f"{trace['name']} · {note}" if note else trace["name"]
    way = -1 if at_start else 1
    leaders = [
        {
            **{"type": "line", "name": "leader", "line": trace["line"], "xsizemode": "pixel"},
            **{"xref": "paper", "xanchor": int(not at_start), "x0": 4 * way, "x1": _LEADER * way},
            **{"yref": "paper", "y0": min(max(end, 0), 1), "y1": place},
        }
        for trace, end, place in zip(traces, ends, places, strict=True)
    ]
    names = {
        "overlaying": "y",
        "side": "left" if at_start else "right",
        "range": [0, 1],
        "tickvals": places,
        "ticktext": [
            f"<b style='color:{one['line']['color']}'>{one['name']}</b>" for one in traces
        ],
        "ticklabeloverflow": "allow",
        "ticklabelstandoff": _LEADER + 4,
        **{"automargin": True, "showgrid": False, "zeroline": False, "fixedrange": True},
    }
    y |= {"side": "right" if at_start else "left", "fixedrange": True}
    layout["xaxis"]["fixedrange"] = True  # a zoom would leave the names behind
    layout |= {"height": height, "yaxis2": names, "showlegend": False, "meta": {"labelled": True}}
    layout["shapes"] = [*layout.get("shapes", ()), *leaders]
    layout["margin"]["t"] = 18
    unseen = {"type": "scatter", "yaxis": "y2", "showlegend": False, "x": [None], "y": [None]}
    return Figure({"data": [*traces, unseen], "layout": layout}, _validate=False)
