"""The recipe that a race or a sweep varies."""

import streamlit as st

from seqmnist.recipe import Recipe
from seqmnist.runs.comparisons import changes_to_preset
from seqmnist.tasks.own import OwnData
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.text import plain


def base_recipe(*own: str) -> Recipe:
    set_up = session.set_up.value
    # Each of a race's entrants uses other settings. A sweep's runs use only those on show.
    left_out = {*own, *(() if "cell" in own else set_up.recipe.lacked)}
    changes = changes_to_preset(set_up, left_out)
    but = f", with {changes}" if changes else ""
    which = "the last usable ones" if session.bad_setting.value else "those"
    task = set_up.recipe.task
    on = f" The data is {plain(task.title)}." * isinstance(task, OwnData)
    st.caption(f"The other settings are {which} on Train: the **{set_up.preset}** preset{but}.{on}")
    return set_up.recipe
