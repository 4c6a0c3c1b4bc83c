"""The models in hand: one for each of Draw's modes. Inside shares the one for digits."""

from typing import NamedTuple

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.network.score import share_of
from seqmnist.runs.model import Model
from seqmnist.runs.run import Run
from seqmnist.tasks import NUMBERS, WRITING
from seqmnist.ui.state.address import unusable
from seqmnist.ui.state.entry import Linked
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.text import plain


class Mode(NamedTuple):
    title: str
    model: Linked[str]
    opening_model: str


MODES = {
    "digit": Mode("Digit", session.model, "small"),  # few enough units for the eye to follow each
    "number": Mode("Number", session.number_model, "numbers"),
    "write": Mode("Write", session.writing_model, "writer"),
}


def _mode_of(run: Run) -> str:
    return {NUMBERS: "number", WRITING: "write"}.get(run.recipe.task, "digit")


def take_model(run: Run) -> None:
    session.mode.set(_mode_of(run))
    MODES[_mode_of(run)].model.set(run.id)


def follow_linked_model() -> None:
    """A link's `model` may be of any task, and then opens that task's mode."""
    name = session.model.value
    for run in (*desk().shipped_runs(), *desk().runs()) if name else ():
        if run.id == name.lower() and _mode_of(run) != "digit":
            session.model.set("")
            take_model(run)


def run_label(run: Run) -> str:
    test = run.result and run.result.test
    standing = share_of(test.accuracy, test.count) if test else run.status
    if run.result and run.recipe.task == WRITING:
        standing += " of rows exact"
    return f"{run.title} · {standing}" + ("" if desk().is_shipped(run.id) else f" · {run.id[:4]}")


def _runs_of(mode: str) -> list[Run]:
    return [run for run in (*desk().shipped_runs(), *desk().runs()) if _mode_of(run) == mode]


def _chosen_name(mode: str, runs: list[Run]) -> str:
    _, entry, opening = MODES[mode]
    if desk().is_shipped(lowered := entry.value.lower()):
        entry.set(lowered)
    if entry.value not in ("", *(run.id for run in runs)):
        unusable(entry)
    return entry.value or opening


def _model(mode: str, name: str) -> Model:
    try:
        return desk().model(name)
    except UserError as error:
        st.error(plain(f"{error} A ready-made model stands in for it."))
        return desk().model(MODES[mode].opening_model)


def chosen_model(mode: str = "digit") -> Model:
    return _model(mode, _chosen_name(mode, _runs_of(mode)))


def model_picker(mode: str = "digit") -> Model:
    runs = _runs_of(mode)
    name, labels = _chosen_name(mode, runs), {run.id: run_label(run) for run in runs}
    measure = desk().get_any(name).recipe.task.measure
    st.selectbox(
        "Model, and its test accuracy",
        labels,
        format_func=labels.__getitem__,
        help="Ready-made networks, and then any that you have trained. An RNN, an LSTM and a GRU "
        "differ in their **cell**: the sums that are done at each step. Accuracy is the share of "
        f"{measure}.",
        **MODES[mode].model.chooser(name),
    )
    return _model(mode, name)
