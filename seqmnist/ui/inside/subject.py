"""What is being looked into: a model, a digit, a layer and a unit."""

from dataclasses import dataclass

import streamlit as st

from seqmnist.arrays import Array, Indices
from seqmnist.cells.base.cell import Cell, Steps
from seqmnist.network.trace import Trace
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.tasks.task import Task
from seqmnist.ui.widgets.player import Panel, image_panels


@dataclass(frozen=True)
class Subject:
    model: Model
    image: Array
    trace: Trace
    layer: int
    unit: int

    @property
    def network(self) -> Network:
        return self.model.network

    @property
    def recipe(self) -> Recipe:
        return self.model.run.recipe

    @property
    def task(self) -> Task:
        return self.model.task

    @property
    def cell(self) -> Cell:
        return self.network.layers[self.layer].cell

    @property
    def steps(self) -> Steps:
        return self.trace.layers[self.layer]

    @property
    def order(self) -> Indices:
        return self.model.unit_order[self.layer]

    def image_panels(self, title: str = "What the network sees") -> list[Panel]:
        return image_panels(self.trace.rows[:, 0], self.recipe, title)


def _bounded_picker(label: str, key: str, most: int, first: int, *, shown: bool) -> int:
    """Counted from 1 on screen and from 0 in code. It outlives its widget, and a smaller model."""
    chosen: int = min(st.session_state.get(f"chosen_{key}", first), most)
    if shown:
        st.session_state[key] = chosen

        def remember() -> None:
            st.session_state[f"chosen_{key}"] = st.session_state[key]

        if key == "layer":
            layers = range(1, most + 1)
            st.segmented_control(label, layers, required=True, key=key, on_change=remember)
        else:
            st.number_input(label, 1, most, key=key, on_change=remember, width=130)
    return chosen - 1


def layer_picker(recipe: Recipe, *, shown: bool) -> int:
    top = recipe.layers
    return _bounded_picker("Layer", "layer", top, top, shown=shown and top > 1)


def unit_picker(recipe: Recipe, *, shown: bool) -> int:
    return _bounded_picker("Unit", "unit", recipe.units, 1, shown=shown)


def pick_clicked_unit() -> None:
    if (unit := st.session_state["inside"].get("pick")) is not None:
        st.session_state["chosen_unit"] = max(int(unit), 0) + 1
