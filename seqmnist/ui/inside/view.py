"""A way to look inside, and what it needs of a model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from seqmnist.runs.model import Model
from seqmnist.scenes.words import worded_for
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.state.address import unusable
from seqmnist.ui.state.entry import Linked


def carries_a_state(model: Model) -> bool:
    return model.run.recipe.is_recurrent


def has_gates(model: Model) -> bool:
    return bool(model.run.recipe.kind.gates)


@dataclass(frozen=True)
class View:
    title: str
    show: Callable[[Subject], None]
    needs: tuple[Callable[[Model], bool], ...] = ()

    def suits(self, model: Model) -> bool:
        return all(holds(model) for holds in self.needs)


def _chosen_name(views: Mapping[str, View], model: Model, chosen: Linked[str]) -> str:
    """If the chosen one does not suit the model, the first that does takes its place."""
    suiting = [name for name, view in views.items() if view.suits(model)]
    if chosen.value not in ("", *suiting):
        unusable(chosen)
    return chosen.value or suiting[0]


def chosen_view(views: Mapping[str, View], model: Model, chosen: Linked[str]) -> View:
    return views[_chosen_name(views, model, chosen)]


def view_picker(label: str, views: Mapping[str, View], model: Model, chosen: Linked[str]) -> View:
    titles = {
        name: worded_for(model.run.recipe, view.title).format(nouns=model.task.nouns)
        for name, view in views.items()
        if view.suits(model)
    }
    shown = _chosen_name(views, model, chosen)
    st.pills(
        label,
        titles,
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **chosen.chooser(shown),
    )
    return views[shown]
