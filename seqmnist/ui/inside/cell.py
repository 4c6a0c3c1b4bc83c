"""The cell, live: one unit's diagram and equations, and the gates, at the current row."""

import streamlit as st

from seqmnist.network.units import liveliest_unit
from seqmnist.scenes.cell import cell_scene
from seqmnist.scenes.words import worded_for
from seqmnist.ui.inside.subject import PLAYER, Subject, layer_picker
from seqmnist.ui.inside.unit import show_detail
from seqmnist.ui.state.address import at_most
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.player import player


def _unit_picker(subject: Subject, layer: int) -> int:
    lively = liveliest_unit(subject.trace.layers[layer].hidden[:, 0], subject.rest)
    chosen = at_most(session.unit, subject.recipe.units) or lively + 1
    st.number_input(
        "Unit",
        1,
        subject.recipe.units,
        help="One of the numbers that the layer gives. Or click its stripe below.",
        width=130,
        **session.unit.chooser(chosen),
    )
    return chosen - 1


def _pick_clicked_unit() -> None:
    if (unit := session.report(PLAYER).value.get("pick")) is not None:
        session.unit.set(max(int(unit), 0) + 1)


def show(subject: Subject) -> None:
    recipe = subject.recipe
    with st.container(horizontal=True, vertical_alignment="center", key="cell_guide"):
        st.markdown(worded_for(recipe, recipe.kind.inside_guide))
        layer = layer_picker(recipe)
        unit = _unit_picker(subject, layer)
    scene = cell_scene(subject.model, subject.image, subject.trace, layer, unit)
    player(PLAYER, scene, _pick_clicked_unit)
    label = "What this unit looks for, and what it votes for"
    if recipe.is_recurrent and st.toggle(label, **session.unit_detail.widget()):
        show_detail(subject, layer, unit)
