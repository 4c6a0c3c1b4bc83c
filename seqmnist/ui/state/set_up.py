"""The recipe that Train shows, which races and sweeps start from too."""

from dataclasses import replace

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.links import LINK_KEYS, SetUp, parse_link
from seqmnist.recipe import PRESETS, SETTINGS, Recipe


def _key(name: str, loads: int | None = None) -> str:
    """New with every preset, so that old values still on their way from the browser are ignored."""
    return f"set_{name}_{loads or st.session_state['loads']}"


def read_settings(*, on_train: bool) -> None:
    """Runs before every page. A session's first settings come from its link, or are those kept.

    A link to Train always counts, even a bare one: that is how the default preset is shared.
    """
    state = st.session_state
    if "set_up" not in state:
        query = st.query_params.to_dict()
        if not (on_train or query.keys() & set(LINK_KEYS)):
            query = state.get("kept_link", {})
        set_up, state["link_problems"] = parse_link(query)
        load_set_up(set_up)
    if state["preset"] != current_set_up().preset:
        load_set_up(SetUp(state["preset"], PRESETS[state["preset"]]))
    try:
        recipe = Recipe().changed(**{name: state[_key(name)] for name in SETTINGS})
        state.update(set_up=replace(current_set_up(), recipe=recipe), bad_setting=None)
    except UserError as error:
        state["bad_setting"] = error
    state["kept_link"] = current_set_up().query()


def current_set_up() -> SetUp:
    """The last valid settings."""
    current: SetUp = st.session_state["set_up"]
    return current


def bad_setting() -> UserError | None:
    """Why the values on Train are not the current ones."""
    error: UserError | None = st.session_state["bad_setting"]
    return error


def load_set_up(set_up: SetUp) -> None:
    state = st.session_state
    loads = state.get("loads", 0) + 1
    state.update({_key(name, loads): value for name, value in set_up.recipe})
    state.update(loads=loads, preset=set_up.preset, set_up=set_up)
