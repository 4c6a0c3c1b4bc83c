"""The table of runs, what can be done with the chosen ones, and their curves overlaid."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha1
from typing import Any

import streamlit as st

from seqmnist.export.run_file import open_run
from seqmnist.export.tables import curves_csv
from seqmnist.figures.comparing import AGAINST, accuracy_by_row, overlay
from seqmnist.links import SetUp
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import CELLS, SETTINGS
from seqmnist.runs.comparisons import differing
from seqmnist.runs.models import SHIPPED
from seqmnist.runs.run import MAX_NAME, Run
from seqmnist.ui.component import plot
from seqmnist.ui.downloads import download_menu
from seqmnist.ui.frame import attempt, desk, plain
from seqmnist.ui.progress import follow
from seqmnist.ui.settings import choice_name, load_set_up

MOST_OVERLAID = 10
_PERCENT = st.column_config.NumberColumn(format="%.2f%%")


def _row(run: Run) -> dict[str, Any]:
    validation = run.validation_accuracy
    return {
        "Name": run.name,
        "Validation": validation and 100 * validation,
        "Test": run.result and 100 * run.result.test.accuracy,
        "Status": run.status,
        "Network": run.recipe.summary(),
        "Parameters": parameter_count(run.recipe),
        "Steps": run.step,
        "Seconds": run.seconds + run.compile_seconds,
        "Started": run.created.astimezone().replace(tzinfo=None),
        "Id": run.id,
    }


def _pick(runs: Sequence[Run]) -> list[Run]:
    own = len(runs) - len(CELLS)
    table = st.dataframe(
        [_row(run) for run in runs],
        # A selection is a list of positions, so it must not outlive the list.
        key="runs" + sha1(" ".join(run.id for run in runs).encode()).hexdigest(),
        on_select="rerun",
        selection_mode="multi-row",
        selection_default={"selection": {"rows": list(range(min(own, 2) or len(CELLS)))}},
        hide_index=True,
        height=min(35 * len(runs) + 38, 220),
        placeholder="",
        column_config={
            "Validation": _PERCENT,
            "Test": _PERCENT,
            "Parameters": st.column_config.NumberColumn(format="localized"),
            "Steps": st.column_config.NumberColumn(format="localized"),
            "Seconds": st.column_config.NumberColumn(format="%.1f"),
            "Started": st.column_config.DatetimeColumn(format="D MMM, HH:mm"),
        },
    )
    return [runs[index] for index in table["selection"]["rows"]]


@st.dialog("Delete for good?")
def _confirm_deleting(names: dict[str, str]) -> None:
    st.markdown("\n".join(f"- {plain(name)} ({run_id})" for run_id, name in names.items()))
    with st.container(horizontal=True):
        if st.button("Delete them" if len(names) > 1 else "Delete it", type="primary"):
            for run_id in names:
                attempt(desk().delete, run_id)()
            st.rerun()
        if st.button("Keep"):
            st.rerun()


def _open_upload() -> None:
    if file := st.session_state["run_upload"]:
        st.session_state["opened"] = open_run(desk(), file).name


def _actions(chosen: Sequence[Run]) -> None:
    one = chosen[0] if len(chosen) == 1 else None
    own = {run.id: run.name for run in chosen if run.id not in CELLS}
    with st.popover("Rename", disabled=not (one and own)):
        if one:
            with st.form("rename", border=False):
                key = f"name_{one.id}"
                st.text_input("New name", one.name, max_chars=MAX_NAME, key=key)
                rename = attempt(lambda: desk().rename(one.id, st.session_state[key]))
                st.form_submit_button("Save name", on_click=rename)
    if st.button("Clone into Train", disabled=not one) and one:
        load_set_up(SetUp(recipe=one.recipe))
        st.switch_page("pages/train.py")
    if st.button("Delete", disabled=not own):
        _confirm_deleting(own)
    if one:
        download_menu(one)
    else:
        curves = partial(curves_csv, chosen)
        st.download_button("Download curves", curves, "curves.csv", "text/csv", disabled=not chosen)
    with st.popover("Open a run file"):
        st.file_uploader("A .seqmnist file", key="run_upload", on_change=attempt(_open_upload))
    if opened := st.session_state.pop("opened", None):
        st.toast(f"Opened {plain(opened)}")


def _differences(runs: Sequence[Run]) -> None:
    if names := differing(runs):
        st.caption("Only the settings that differ:")
        rows = [
            {"Run": run.name}
            | {SETTINGS[name].title: choice_name(getattr(run.recipe, name)) for name in names}
            for run in runs
        ]
        st.dataframe(rows, hide_index=True, width="content")
    elif len(runs) > 1:
        st.caption("These runs have the same settings.")


def _overlaid(chosen: Sequence[Run], against: str) -> None:
    def show(runs: list[Run]) -> None:
        curves, by_row = st.columns(2)
        with curves:
            plot(overlay(runs, against=against), "overlay")
            st.caption("Which learns sooner, and which ends higher? Drag to zoom.")
        with by_row:
            plot(accuracy_by_row(runs), "by_row")
            st.caption("How early each finished run knows the answer.")

    follow(chosen, show)
    _differences(chosen)


def show() -> None:
    chosen = _pick([*desk().runs(), *map(SHIPPED.load, CELLS)])
    with st.container(horizontal=True, gap="xsmall"):
        _actions(chosen)
        st.space("stretch")
        against = st.segmented_control(
            "Curves against", AGAINST, default="Steps", required=True, label_visibility="collapsed"
        )
    if chosen:
        _overlaid(chosen[:MOST_OVERLAID], against or "Steps")
    if not 0 < len(chosen) <= MOST_OVERLAID:
        st.caption(f"Tick up to {MOST_OVERLAID} runs in the table to overlay their curves.")
    for run_id, message in desk().damaged().items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(plain(message))
            if st.button("Remove it", key=f"remove_{run_id}"):
                _confirm_deleting({run_id: "A damaged run"})
