"""The recipe as widgets, kept in step with the page's address."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Literal
from urllib.parse import urlencode, urlsplit

import streamlit as st

from seqmnist.cells import CELLS
from seqmnist.links import LINK_KEYS, SetUp
from seqmnist.network.weights import parameter_count
from seqmnist.presets import PRESETS
from seqmnist.recipe import SETTINGS, settings_lacked, suiting_cells
from seqmnist.runs.comparisons import changes_to_preset
from seqmnist.scenes.words import with_noun_of, worded_for
from seqmnist.server import lifetime
from seqmnist.server.addresses import is_loopback
from seqmnist.tasks.own import OwnData
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import load_set_up
from seqmnist.ui.widgets.fields import choice_name, number_field
from seqmnist.ui.widgets.text import depth_advice, plain

UP_FRONT = ("task", "cell", "units", "learning_rate", "batch_size", "steps")


def _drop_link_problems() -> None:
    session.link_problems.set([])


def _widget(name: str) -> None:
    task = session.set_up.value.recipe.task
    title, help_text = (
        with_noun_of(task, text) for text in (SETTINGS[name].title, SETTINGS[name].help)
    )
    setting = replace(
        SETTINGS[name], title=title, help=SETTINGS[name].help if name == "task" else help_text
    )
    if name in settings_lacked(session.setting("cell").value, task):
        return
    if name == "seed" and session.set_up.value.challenge:
        return
    common: dict[str, Any] = session.setting(name).widget() | {
        "help": setting.help,
        "on_change": _drop_link_problems,
    }
    in_a_row: dict[str, Any] = common | {
        "format_func": choice_name,
        "required": True,
        "width": "stretch",
    }
    if name == "task":
        st.segmented_control(
            setting.title, dict.fromkeys([*setting.choices, str(task)]), **in_a_row
        )
        if isinstance(task, OwnData):
            st.caption(plain(task.title))
    elif name == "cell":
        cell = st.segmented_control(setting.title, suiting_cells(task), **in_a_row)
        st.caption(worded_for(session.set_up.value.recipe, CELLS[cell].about))
    elif setting.choices:
        st.selectbox(setting.title, setting.choices, format_func=choice_name, **common)
    elif setting.kind is bool:
        st.toggle(setting.title, **common)
    else:
        idle = name in session.set_up.value.recipe.ignored
        number_field(setting.title, setting, disabled=idle, **common)


def _lay_out(names: Sequence[str], abreast: int) -> None:
    for first in range(0, len(names), abreast):
        row = names[first : first + abreast]
        for column, name in zip(st.columns(len(row), wrap=False), row, strict=True):
            with column:
                _widget(name)


def main_settings() -> None:
    """The few controls that matter."""
    set_up = session.set_up.value
    with st.empty():
        if problems := session.link_problems.value:
            st.warning("\n\n".join(map(plain, problems)))
    others = {key: value for key, value in st.query_params.items() if key not in LINK_KEYS}
    if st.query_params.to_dict() != set_up.query() | others:
        st.query_params.from_dict(set_up.query() | others)

    if set_up.shown:
        for is_number, names in groupby(
            set_up.shown, lambda name: SETTINGS[name].kind in (int, float)
        ):
            _lay_out(list(names), abreast=1 + is_number)
    else:
        _widget("task")
        st.selectbox("Preset", PRESETS, on_change=_drop_link_problems, **session.preset.widget())
        _widget("cell")
        _lay_out(UP_FRONT[2:], abreast=2)


def size_caption() -> None:
    recipe = session.set_up.value.recipe
    epochs = recipe.epochs(recipe.steps)
    size = f"{recipe.summary()} · **{parameter_count(recipe):,}** parameters · {epochs:,.1f} epochs"
    st.caption("A setting needs mending." if session.bad_setting.value else size)


def _shareable_address() -> str:
    """The teacher's browser is on localhost, which is another machine for every student."""
    address = urlsplit(st.context.url or "")
    if lifetime.classroom() and is_loopback(address.hostname or ""):
        return lifetime.class_addresses()[0] + address.path
    return address.geturl()


def _out_of_sight(set_up: SetUp) -> str:
    """How the settings that are folded away differ from the preset's."""
    left_out = {
        *(set_up.shown or UP_FRONT),
        *set_up.recipe.lacked,
        *["seed"] * bool(set_up.challenge),
    }
    changes = changes_to_preset(set_up, left_out)
    return changes and f"Also set: {changes}."


def more_settings() -> None:
    set_up = session.set_up.value
    with st.empty():  # below the Train button, which must not move as it is clicked
        if notes := f"{_out_of_sight(set_up)} {depth_advice([set_up.recipe])}".strip():
            st.caption(notes)
    if set_up.shown and set_up.challenge:
        return
    if set_up.shown:
        st.button(
            "Show all controls",
            type="tertiary",
            on_click=load_set_up,
            args=(replace(set_up, shown=()),),
        )
        return
    # Their widgets are a third of what this page costs, so in a class they wait to be opened.
    when: Literal["rerun", "ignore"] = "rerun" if lifetime.classroom() else "ignore"
    with (more := st.expander("More settings", key="more_settings", on_change=when)):
        for name in SETTINGS:
            if name not in UP_FRONT and more.open is not False:
                _widget(name)
    with (share := st.expander("Share these settings", key="share", on_change=when)):
        if share.open is False:
            return
        shown = st.multiselect(
            "Show only these controls",
            SETTINGS,
            format_func=lambda name: SETTINGS[name].title,
            placeholder="All controls",
        )
        query = urlencode(replace(set_up, shown=tuple(shown)).query(), safe=",")
        st.code(f"{_shareable_address()}?{query}".rstrip("?"), language=None, wrap_lines=True)
        private = " Your data is not in it: others get digits." * isinstance(
            set_up.recipe.task, OwnData
        )
        st.caption(
            f"The link sets up this experiment. It never starts training by itself.{private}"
        )
