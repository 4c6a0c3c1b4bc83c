"""The cell, live: its diagram, its equations and its gates, at the current row."""

import streamlit as st

from seqmnist.network.units import unit_values
from seqmnist.ui.inside.subject import Subject, pick_clicked_unit
from seqmnist.ui.widgets.component import packed
from seqmnist.ui.widgets.player import cell_panel, cell_settings, player


def show(subject: Subject) -> None:
    cell, layer, unit = subject.cell, subject.layer, subject.unit
    values = unit_values(subject.network, subject.trace, layer, unit)
    packed_values = {name: packed(series) for name, series in values.items()}
    diagram = {
        "kind": "diagram",
        "title": f"Unit {unit + 1} of the {cell.title} cell",
        "cell": subject.recipe.cell,
        "settings": cell_settings(subject.recipe),
        "input": f"Layer {layer}" if layer else "This row",
        "values": packed_values,
    }
    sums = {"kind": "equations", "equations": cell.equations(), "values": packed_values}
    tapes = [
        cell_panel(subject.model, subject.trace, layer, field, shown, note=shown.note, marked=unit)
        for field, shown in cell.tapes().items()
    ]
    player(
        "inside",
        [[diagram, sums], [*subject.image_panels(), *tapes]],
        reading=subject.image,
        recipe=subject.recipe,
        start=subject.recipe.lines // 2 - 1,  # where there is ink, and so something to do
        size="small",
        on_pick=pick_clicked_unit,
    )
    st.caption(f"{cell.inside_guide} Click a heatmap's column to follow that unit.")
