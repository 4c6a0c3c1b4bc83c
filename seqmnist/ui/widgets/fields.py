"""Fields and switches, and what a setting's values are called."""

import re
from collections.abc import Mapping
from typing import Any

import streamlit as st

from seqmnist.cells import CELLS
from seqmnist.sets.versions import ID_PATTERN
from seqmnist.setting import Setting
from seqmnist.tasks import TASKS
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task
from seqmnist.ui.state.entry import Entry

_INCREMENTS = {"units": 8, "batch_size": 16, "steps": 100, "projection": 16, "train_size": 100}
_INCREMENTS_OF_FLOATS = {"learning_rate": 0.001, "weight_decay": 0.01, "noise": 0.05}
_CHOICE_NAMES = {
    **{name: kind.title for name, kind in CELLS.items()},
    **{name: name.capitalize() for name in TASKS},
    OwnData.name: "Yours",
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
    if isinstance(value, Task):
        return value.title
    return "Yours" if re.fullmatch(ID_PATTERN, str(value)) else _CHOICE_NAMES.get(value, str(value))


def number_field(label: str, setting: Setting, **options: Any) -> Any:
    """With no limits of its own: a field that refuses a value goes on reporting the old one."""
    if setting.kind is float:
        options |= {"step": _INCREMENTS_OF_FLOATS.get(setting.name, 0.1), "format": "%g"}
    else:
        options["step"] = _INCREMENTS.get(setting.name, 1)
    return st.number_input(label, **options)


def switch(label: str, titles: Mapping[Any, str], entry: Entry[Any], **options: Any) -> None:
    """A row of buttons that needs no label beside it. The entry holds a key of `titles`."""
    st.segmented_control(
        label,
        titles,
        format_func=titles.__getitem__,
        required=True,
        label_visibility="collapsed",
        **entry.widget(),
        **options,
    )


def switch_in_address(label: str, titles: Mapping[str, str], entry: Entry[str]) -> str:
    """Between the parts of a page, which its link gives as `part`."""
    linked = st.query_params.get("part", "").lower()
    if not entry.is_set and linked in titles:
        entry.set(linked)
    switch(label, titles, entry)
    if entry.value != (linked or entry.default):
        st.query_params["part"] = entry.value
    return entry.value
