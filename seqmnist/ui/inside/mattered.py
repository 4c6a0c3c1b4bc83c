"""Which ink a guess depended on."""

import numpy as np
import streamlit as st

from seqmnist.network.gradients import influence
from seqmnist.network.samples import affordable
from seqmnist.network.sequence import as_images
from seqmnist.scenes.packing import packed
from seqmnist.scenes.panels import guess_panel, ink_panel, upright_panel
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.widgets.player import note_on_early_guesses


def show(subject: Subject) -> None:
    recipe, trace, rows = subject.recipe, subject.trace, subject.trace.rows[:, 0]
    st.markdown(
        "**Orange** ink pushed the network towards its guess, and **blue** ink pushed it away. "
        f"Move the slider to ask about the guess after an earlier {recipe.line}."
    )
    count = affordable(recipe, seconds=0.2, least=1, most=len(rows))
    asked = np.linspace(len(rows) - 1, 0, count).round().astype(int)[::-1]
    counted = np.nan_to_num(influence(subject.network, trace, asked)) * rows
    overlay = upright_panel(
        "influence",
        "The ink that counted",
        rows,
        recipe,
        values=packed(as_images(counted.swapaxes(0, 1), recipe)),
        asked=asked.tolist(),
        guesses=[subject.task.classes[guess] for guess in trace.guesses[asked, 0]],
    )
    subject.play([ink_panel(rows, recipe), overlay, guess_panel(trace)], rest=len(rows) - 1)
    st.caption(
        "Each pixel's colour is its ink, times how much a little more ink there would raise the "
        "odds of that guess."
    )
    note_on_early_guesses(recipe)
