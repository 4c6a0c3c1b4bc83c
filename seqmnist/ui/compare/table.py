"""What can be done with the ticked runs, and their curves overlaid."""

from collections.abc import Sequence

import streamlit as st

from seqmnist.export.run_file import contents, open_run
from seqmnist.figures.comparing import Against, accuracy_by_row, against_titles, overlay
from seqmnist.links import SetUp
from seqmnist.presets import usual_preset
from seqmnist.recipe import SETTINGS
from seqmnist.runs.comparisons import differing, history
from seqmnist.runs.run import MAX_NAME, Run
from seqmnist.tasks import DIGITS, TASKS
from seqmnist.tasks.task import Sorting, Task
from seqmnist.ui.compare.ticks import tick_runs
from seqmnist.ui.state.person import desk, upload_limit
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import load_set_up
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.downloads import download_link, download_menu
from seqmnist.ui.widgets.fields import choice_name, switch
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.layout import settings_box
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.text import plain

MOST_OVERLAID = 10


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
    if file := session.run_file.value:
        session.opened.set(open_run(desk(), file))


def _actions(chosen: Sequence[Run]) -> None:
    one = chosen[0] if len(chosen) == 1 else None
    own = {run.id: run.name for run in chosen if not desk().is_shipped(run.id)}
    with st.popover("Rename", disabled=not (one and own)):
        if one:
            with st.form("rename", border=False):
                typed = session.form_field("name", one)
                st.text_input("New name", one.name, max_chars=MAX_NAME, key=typed.key)
                rename = attempt(lambda: desk().rename(one.id, typed.value))
                st.form_submit_button("Save name", on_click=rename)
    if st.button("Clone into Train", disabled=not one) and one:
        load_set_up(SetUp(usual_preset(one.recipe.task), one.recipe))
        st.switch_page("pages/train.py")
    if st.button("Delete", disabled=not own):
        _confirm_deleting(own)
    if one:
        download_menu(one)
    else:
        download_link("Download curves", "curves.csv", chosen)
    with st.popover("Open a run file"):
        st.file_uploader(
            "A .seqmnist file",
            key=session.run_file.key,
            on_change=attempt(_open_upload),
            max_upload_size=upload_limit(),
        )


def _differences(runs: Sequence[Run]) -> None:
    columns = {
        SETTINGS[name].title: [
            "" if name in run.recipe.lacked else choice_name(getattr(run.recipe, name))
            for run in runs
        ]
        for name in differing(runs)
    }
    if len(set(histories := list(map(history, runs)))) > 1:
        columns["On the way"] = histories
    if columns:
        st.caption("Only what differs:")
        st.dataframe(
            {"Run": [run.title for run in runs]} | columns, hide_index=True, width="content"
        )
    elif len(runs) > 1:
        st.caption("These runs have the same settings.")


def _overlaid(chosen: Sequence[Run], against: Against) -> None:
    def show(runs: list[Run]) -> None:
        curves, beside = st.columns(2)
        with curves:
            plot(overlay(runs, against=against), "overlay", "Accuracy in training")
            st.caption("Which learns sooner, and which ends higher? Drag to zoom.")
        with beside:
            if isinstance(runs[0].recipe.task, Sorting):
                plot(accuracy_by_row(runs), "by_row", "How early each run knows the answer")
                st.caption("How early each finished run knows the answer.")
            else:
                plot(overlay(runs, "validation_loss", against), "losses", "Loss in training")
                st.caption("Its surprise at the right answer. Lower is better.")

    if len({run.recipe.task for run in chosen}) > 1:
        st.warning("These runs have different data, so each is measured on other examples.")
    follow(chosen, show)
    _differences(chosen)


def _task_switch(own: Sequence[Run], opened: Run | None) -> Task:
    """Each task has its own measure, so only one task's runs are listed at a time."""
    tasks = TASKS | {run.recipe.task.name: run.recipe.task for run in reversed(own)}
    if opened or session.compared_task.value not in tasks:
        newest = [opened] if opened else own
        session.compared_task.set((newest[0].recipe.task if newest else DIGITS).name)
    with st.container(horizontal=True, vertical_alignment="center"):
        titles = {name: choice_name(name) for name in tasks}
        switch("Task", titles, session.compared_task, on_change=lambda: session.listed.set(None))
        task = tasks[str(session.compared_task.value)]
        st.caption(f"Accuracy here is the share of {task.measure}.")
    return task


def show() -> None:
    if opened := session.opened.take():
        st.toast(f"Opened {plain(opened.title)}. {contents(opened)}")
    task = _task_switch(desk().runs(), opened)
    chosen = tick_runs(*desk().runs_of(task.name), also=opened)
    with settings_box(horizontal=True):
        _actions(chosen)
        st.space("stretch")
        switch("Curves against", against_titles(task), session.against)
    if chosen:
        _overlaid(chosen[:MOST_OVERLAID], session.against.value)
    if not 0 < len(chosen) <= MOST_OVERLAID:
        st.caption(f"Tick up to {MOST_OVERLAID} runs in the table to overlay their curves.")
    for run_id, message in desk().damaged().items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(plain(message))
            if st.button("Remove it", key=f"remove_{run_id}"):
                _confirm_deleting({run_id: "A damaged run"})
