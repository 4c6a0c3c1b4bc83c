"""One Streamlit component, which loads any of the JavaScript modules in static/."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from seqmnist.paths import STATIC
from seqmnist.server.static import STATIC_URL


@cache
def _component() -> Callable[..., Any]:
    loader = (STATIC / "loader.js").read_text("utf-8")
    return st.components.v2.component("seqmnist", js=loader, isolate_styles=False)


def _ignore() -> None:
    """A component reports only the values that it has a callback for."""


def mount(module: str, key: str, on_pick: Callable[[], None] | None = None, **data: Any) -> None:
    """With the same key, the module updates what it has drawn and is not mounted again."""
    data["module"] = f"{STATIC_URL}/{module}.js"
    _component()(data=data, key=key, on_pick_change=on_pick or _ignore, on_told_change=_ignore)


def plot(figure: Figure, key: str, title: str) -> None:
    """Unlike st.plotly_chart, this keeps its zoom and never blinks when the figure changes.

    The `title` is for screen readers, and for a picture that is saved of it.
    """
    mount("plot", key, figure=figure.to_json(validate=False), title=title)
