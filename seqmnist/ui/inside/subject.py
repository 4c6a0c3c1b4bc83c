"""What is being looked into: a model reading one digit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import streamlit as st

from seqmnist.arrays import Array
from seqmnist.network.trace import Trace, read
from seqmnist.network.verdict import resting_row
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.scenes.panels import Panel, image_panels
from seqmnist.scenes.scene import scene
from seqmnist.tasks.task import Task
from seqmnist.ui.state.address import at_most
from seqmnist.ui.state.entry import EMBEDDING
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.player import player

PLAYER = "inside"  # one for all the views, so that they stay on the row that was chosen


@dataclass(frozen=True)
class Subject:
    model: Model
    image: Array
    trace: Trace

    @classmethod
    def of(cls, model: Model, image: Array) -> Self:
        return cls(model, image, read(model.network, image))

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
    def rest(self) -> int:
        return resting_row(self.trace, self.recipe.lines)

    def image_panels(self) -> list[Panel]:
        return image_panels(self.trace.rows[:, 0], self.recipe)

    def play(self, *rows_of_panels: Sequence[Panel], **options: Any) -> None:
        options.setdefault("rest", self.rest)
        options["name"] = session.view.value
        player(PLAYER, scene(rows_of_panels, reading=self.image, recipe=self.recipe, **options))


def introduce(words: str) -> None:
    """A lesson that embeds the view has words of its own."""
    if not EMBEDDING.value:
        st.markdown(words)


def layer_picker(recipe: Recipe) -> int:
    """Counted from 1 on screen and from 0 in code."""
    chosen = at_most(session.layer, recipe.layers) or recipe.layers
    if recipe.layers > 1:
        layers = range(1, recipe.layers + 1)
        st.segmented_control("Layer", layers, required=True, **session.layer.chooser(chosen))
    return chosen - 1
