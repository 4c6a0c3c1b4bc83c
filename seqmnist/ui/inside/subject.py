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
from seqmnist.ui.state.session import session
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


def layer_picker(recipe: Recipe, *, shown: bool) -> int:
    """Counted from 1 on screen and from 0 in code. The choice outlives a smaller model."""
    chosen = min(session.layer.value or recipe.layers, recipe.layers)
    if shown and recipe.layers > 1:
        layers = range(1, recipe.layers + 1)
        st.segmented_control("Layer", layers, required=True, **session.layer.chooser(chosen))
    return chosen - 1


def unit_picker(recipe: Recipe, *, shown: bool) -> int:
    chosen = min(session.unit.value, recipe.units)
    if shown:
        st.number_input("Unit", 1, recipe.units, width=130, **session.unit.chooser(chosen))
    return chosen - 1


def pick_clicked_unit() -> None:
    if (unit := session.report("inside").value.get("pick")) is not None:
        session.unit.set(max(int(unit), 0) + 1)
