"""The recipe as widgets, kept in step with the page's address."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.links import LINK_KEYS, SetUp, parse_link
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import PRESETS, SETTINGS, Recipe
from seqmnist.ui.frame import plain

UP_FRONT = ("cell", "units", "learning_rate", "batch_size", "steps")
_INCREMENTS = {"units": 8, "batch_size": 16, "steps": 100, "projection": 16, "train_size": 100}
_INCREMENTS_OF_FLOATS = {"learning_rate": 0.001, "weight_decay": 0.01}
_CHOICE_NAMES = {
    "rnn": "RNN",
    "lstm": "LSTM",
    "gru": "GRU",
    "adam": "Adam",
    "rmsprop": "RMSprop",
    "sgd": "SGD with momentum",
    "relu": "ReLU",
    "every": "every row",
    "last": "the last row",
    "down": "rows down",
    "up": "rows up",
    "shuffled": "rows shuffled",
}


def choice_name(value: Any) -> str:
    return _CHOICE_NAMES.get(value, str(value))


def current_set_up() -> SetUp:
    """The last valid settings. A session's first come from its link."""
    if "set_up" not in st.session_state:
        set_up, st.session_state["link_problems"] = parse_link(st.query_params.to_dict())
        load_set_up(set_up)
    current: SetUp = st.session_state["set_up"]
    return current


def load_set_up(set_up: SetUp) -> None:
    st.session_state.update(set_up=set_up, entered=set_up.recipe.model_dump())


def _enter(name: str) -> None:
    st.session_state.pop("link_problems", None)
    st.session_state["entered"][name] = st.session_state[f"set_{name}"]


def _pick_preset() -> None:
    st.session_state.pop("link_problems", None)
    preset = st.session_state["preset"]
    load_set_up(SetUp(preset, PRESETS[preset]))


def _widget(name: str) -> None:
    setting, entered = SETTINGS[name], st.session_state["entered"]
    st.session_state[f"set_{name}"] = entered[name]
    common: dict[str, Any] = {"key": f"set_{name}", "help": setting.help}
    common |= {"on_change": _enter, "args": (name,)}
    if name == "cell":
        common |= {"format_func": choice_name, "required": True, "width": "stretch"}
        st.segmented_control(setting.title, setting.choices, **common)
    elif setting.choices:
        st.selectbox(setting.title, setting.choices, format_func=choice_name, **common)
    elif setting.kind is bool:
        st.toggle(setting.title, **common)
    else:
        if setting.kind is float:
            common |= {"step": _INCREMENTS_OF_FLOATS.get(name, 0.1), "format": "%g"}
        else:
            common["step"] = _INCREMENTS.get(name, 1)
        idle = (name == "forget_bias" and entered["cell"] != "lstm") or (
            name == "distortion" and not entered["augment"]
        )
        low, high = setting.kind(setting.low), setting.kind(setting.high)
        st.number_input(setting.title, low, high, disabled=idle, **common)


def main_settings() -> Recipe | None:
    """The few controls that matter. Returns None while the settings do not go together."""
    set_up = current_set_up()
    with st.empty():
        if problems := st.session_state.get("link_problems"):
            st.warning("\n\n".join(map(plain, problems)))
    if set_up.shown:
        for name in set_up.shown:
            _widget(name)
    else:
        st.session_state["preset"] = set_up.preset
        st.selectbox("Preset", PRESETS, key="preset", on_change=_pick_preset)
        _widget("cell")
        for pair in (UP_FRONT[1:3], UP_FRONT[3:]):
            for column, name in zip(st.columns(2, wrap=False), pair, strict=True):
                with column:
                    _widget(name)
    try:
        recipe = Recipe().changed(**st.session_state["entered"])
    except UserError as error:
        st.error(plain(error))
        return None
    st.session_state["set_up"] = set_up = replace(set_up, recipe=recipe)
    others = {key: value for key, value in st.query_params.items() if key not in LINK_KEYS}
    if st.query_params.to_dict() != set_up.query() | others:
        st.query_params.from_dict(set_up.query() | others)
    epochs = recipe.steps * recipe.batch_size / recipe.train_size
    st.caption(f"**{parameter_count(recipe):,}** parameters · {epochs:,.1f} epochs")
    return recipe


def more_settings() -> None:
    set_up = current_set_up()
    if set_up.shown:
        st.button(
            "Show all controls",
            type="tertiary",
            on_click=load_set_up,
            args=(replace(set_up, shown=()),),
        )
        return
    with st.expander("More settings"):
        for name in SETTINGS:
            if name not in UP_FRONT:
                _widget(name)
    with st.expander("Share these settings"):
        shown = st.multiselect(
            "Show only these controls",
            SETTINGS,
            format_func=lambda name: SETTINGS[name].title,
            placeholder="All controls",
        )
        query = urlencode(replace(set_up, shown=tuple(shown)).query(), safe=",")
        st.code(f"{st.context.url}?{query}".rstrip("?"), language=None, wrap_lines=True)
        st.caption("The link sets up this experiment. It never starts training by itself.")
