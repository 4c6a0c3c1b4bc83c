"""The recipe as widgets, kept in step with the page's address."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from seqmnist.cells import CELLS
from seqmnist.errors import UserError
from seqmnist.links import LINK_KEYS, SetUp, parse_link
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import PRESETS, SETTINGS, Recipe
from seqmnist.server import lifetime
from seqmnist.server.addresses import is_loopback
from seqmnist.setting import Setting
from seqmnist.ui.frame import plain

UP_FRONT = ("cell", "units", "learning_rate", "batch_size", "steps")
_INCREMENTS = {"units": 8, "batch_size": 16, "steps": 100, "projection": 16, "train_size": 100}
_INCREMENTS_OF_FLOATS = {"learning_rate": 0.001, "weight_decay": 0.01}
_CHOICE_NAMES = {
    **{name: kind.title for name, kind in CELLS.items()},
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


def _drop_link_problems() -> None:
    st.session_state.pop("link_problems", None)


def number_field(label: str, setting: Setting, **options: Any) -> Any:
    """With no limits of its own: a field that refuses a value goes on reporting the old one."""
    if setting.kind is float:
        options |= {"step": _INCREMENTS_OF_FLOATS.get(setting.name, 0.1), "format": "%g"}
    else:
        options["step"] = _INCREMENTS.get(setting.name, 1)
    return st.number_input(label, **options)


def _widget(name: str) -> None:
    setting = SETTINGS[name]
    common: dict[str, Any] = {"key": _key(name), "help": setting.help}
    common |= {"on_change": _drop_link_problems, "persist_state": "session"}
    if name == "cell":
        common |= {"format_func": choice_name, "required": True, "width": "stretch"}
        st.segmented_control(setting.title, setting.choices, **common)
    elif setting.choices:
        st.selectbox(setting.title, setting.choices, format_func=choice_name, **common)
    elif setting.kind is bool:
        st.toggle(setting.title, **common)
    else:
        idle = name in current_set_up().recipe.ignored
        number_field(setting.title, setting, disabled=idle, **common)


def main_settings() -> None:
    """The few controls that matter."""
    set_up = current_set_up()
    with st.empty():
        if problems := st.session_state.get("link_problems"):
            st.warning("\n\n".join(map(plain, problems)))
    others = {key: value for key, value in st.query_params.items() if key not in LINK_KEYS}
    if st.query_params.to_dict() != set_up.query() | others:
        st.query_params.from_dict(set_up.query() | others)

    if set_up.shown:
        for name in set_up.shown:
            _widget(name)
    else:
        st.selectbox(
            "Preset", PRESETS, key="preset", on_change=_drop_link_problems, persist_state="session"
        )
        _widget("cell")
        for pair in (UP_FRONT[1:3], UP_FRONT[3:]):
            for column, name in zip(st.columns(2, wrap=False), pair, strict=True):
                with column:
                    _widget(name)
    recipe = set_up.recipe
    epochs = recipe.epochs(recipe.steps)
    size = f"**{parameter_count(recipe):,}** parameters · {epochs:,.1f} epochs"
    st.caption("A setting needs mending." if bad_setting() else size)


def _shareable_address() -> str:
    """The teacher's browser is on localhost, which is another machine for every student."""
    address = urlsplit(st.context.url or "")
    if lifetime.classroom() and is_loopback(address.hostname or ""):
        return lifetime.class_addresses()[0] + address.path
    return address.geturl()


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
        st.code(f"{_shareable_address()}?{query}".rstrip("?"), language=None, wrap_lines=True)
        st.caption("The link sets up this experiment. It never starts training by itself.")
