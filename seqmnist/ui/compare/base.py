"""The recipe that a race or a sweep varies."""

import streamlit as st

from seqmnist.recipe import PRESETS, Recipe
from seqmnist.runs.comparisons import describe
from seqmnist.ui.state.session import session


def base_recipe(*own: str) -> Recipe:
    set_up = session.set_up.value
    differences = set_up.recipe.differences(PRESETS[set_up.preset])
    changes = describe({name: value for name, value in differences.items() if name not in own})
    but = f", with {changes}" if changes else ""
    which = "the last usable ones" if session.bad_setting.value else "those"
    st.caption(f"The other settings are {which} on the Train page: **{set_up.preset}**{but}.")
    return set_up.recipe
