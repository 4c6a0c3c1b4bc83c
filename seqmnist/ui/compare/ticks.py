"""The table of runs, whose ticks belong to runs and not to rows.

A dataframe's own selection stays at its place on the screen when sorted rows move. A tick in
a cell moves with its row.
"""

from collections.abc import Sequence
from hashlib import sha1
from typing import Any

import streamlit as st

from seqmnist.network.weights import parameter_count
from seqmnist.runs.run import Run
from seqmnist.tasks.own import OwnData
from seqmnist.ui.state.held import Listed
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.following import follow

_TICK = "ticked"
_PERCENT = st.column_config.NumberColumn(format="%.2f%%")
_COLUMNS = {
    _TICK: st.column_config.CheckboxColumn("Show", width=75),
    "Validation": _PERCENT,
    "Test": _PERCENT,
    "Parameters": st.column_config.NumberColumn(format="localized"),
    "Steps": st.column_config.NumberColumn(format="localized"),
    "Seconds of training": st.column_config.NumberColumn(format="%.1f"),
    "Started": st.column_config.DatetimeColumn(format="D MMM, HH:mm"),
}
_REFRESH_SECONDS = 1.0


def _row(run: Run) -> dict[str, Any]:
    task = run.recipe.task
    return {
        "Name": run.title,
        "Validation": run.result and 100 * run.result.validation_accuracy,
        "Test": run.result and 100 * run.result.test.accuracy,
        **({"Tested on": f"{task.test_count:,} {task.nouns}"} if isinstance(task, OwnData) else {}),
        "Status": run.status + " by the teacher" * (run.held and not run.active),
        "Network": run.recipe.summary(),
        "Parameters": parameter_count(run.recipe),
        "Steps": run.step,
        "Seconds of training": run.seconds,
        "Started": run.created.astimezone().replace(tzinfo=None),
        "Id": run.id,
    }


def _ticked(ids: Sequence[str]) -> list[str] | None:
    listed = session.listed.value
    if listed is None or not session.report(listed.key).is_set:  # the list has just been opened
        return [one for one in session.ticked.value if one in ids] or None
    edited = session.report(listed.key).value["edited_rows"]
    edits = {listed.ids[int(row)]: cells[_TICK] for row, cells in edited.items()}
    ticked = [one for one in listed.ids if edits.get(one, one in listed.ticked)]
    if edits:
        session.ticked.set(ticked)
    return ticked


def tick_runs(own: Sequence[Run], shipped: Sequence[Run], also: Run | None = None) -> list[Run]:
    """At first the two newest runs are ticked, or with none of one's own, the shipped ones."""
    runs = [*own, *shipped]
    ids = [run.id for run in runs]
    if (ticked := _ticked(ids)) is None:
        ticked = [run.id for run in own[:2] or shipped]
    if also:
        ticked = [also.id, *ticked]
    listed = session.listed.value
    key = "runs" + sha1(" ".join(ids).encode()).hexdigest()
    if listed is None or not session.report(key).is_set:
        session.listed.set(listed := Listed(key, ids, ticked))

    def show(moving: list[Run]) -> None:
        now = {run.id: run for run in (*runs, *moving)}.values()
        st.data_editor(
            [{_TICK: run.id in listed.ticked} | _row(run) for run in now],
            key=key,
            on_change=st.rerun,  # the whole page, and not only this fragment
            disabled=list(_row(runs[0])),
            hide_index=True,
            height=min(35 * len(runs) + 38, 220),
            placeholder="",
            column_config=_COLUMNS,
        )

    follow([run for run in runs if run.active or run.held], show, _REFRESH_SECONDS)
    return [run for run in runs if run.id in ticked]
