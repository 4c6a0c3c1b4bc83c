"""The recipe that a race or a sweep varies."""

import streamlit as st

from seqmnist.recipe import PRESETS, Recipe
from seqmnist.runs.comparisons import describe
from seqmnist.ui.state.session import session


def base_recipe(*own: str) -> Recipe:
    set_up = session.set_up.value
    differences = set_up.recipe.differences(PRESETS[set_up.preset])
    # Each of a race's entrants uses other settings. A sweep's runs use only those on show.
    left_out = {*own, *(() if "cell" in own else set_up.recipe.lacked)}
    changes = describe({name: value for name, value in differences.items() if name not in left_out})
    but = f", with {changes}" if changes else ""
    which = "the last usable ones" if session.bad_setting.value else "those"
    st.caption(f"The other settings are {which} on Train: the **{set_up.preset}** preset{but}.")
    return set_up.recipe
