"""What races, sweeps and lessons share: runs that start, stop and go on together."""

from collections.abc import Sequence

import streamlit as st

from seqmnist.runs.comparisons import flaws
from seqmnist.runs.run import Run
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.following import held_notice
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.text import plain


def stop_or_continue(runs: Sequence[Run]) -> None:
    with st.empty():  # always there, or what follows would show twice for a moment
        if any(run.active for run in runs):
            st.button("Stop", on_click=attempt(desk().stop, *(run.id for run in runs)))
        elif any(run.resumable and not run.held for run in runs):
            st.button("Continue", on_click=attempt(desk().resume_all, runs))


def group_progress(runs: Sequence[Run]) -> None:
    ended = [run for run in runs if run.ended]
    share = sum(1 if run in ended else run.step / run.plan.steps for run in runs) / len(runs)
    counts = {"done": len(ended)}
    counts["training"] = sum(run.status in ("training", "testing") for run in runs)
    counts["waiting"] = sum(run.status == "waiting" for run in runs)
    counts["paused"] = sum(run.status == "paused" for run in runs)
    counts["stopped"] = len(runs) - sum(counts.values())
    parts = [f"{count} {word}" for word, count in counts.items() if count and word != "done"]
    if place := max(map(desk().place_in_queue, runs)):
        parts = [f"no. {place} in the queue"]
    st.progress(min(share, 1.0), " · ".join([f"**{len(ended)} of {len(runs)} runs done**", *parts]))
    with st.empty():
        if trouble := next(
            (r.message for r in runs if r.status == "interrupted" and r.message), ""
        ):
            st.error(plain(trouble))
        elif held := next((run for run in runs if run.held and not run.active), None):
            st.warning(held_notice(held))
        elif spoilt := flaws(runs):
            is_sweep = runs[0].group and runs[0].group.kind == "sweep"
            st.warning(
                f"{spoilt} {'Those are left out.' if is_sweep else 'Start again for a fair race.'}"
            )


def scoreboard(runs: Sequence[Run]) -> None:
    for column, run in zip(st.columns(len(runs), gap="xsmall"), runs, strict=True):
        standing = "Diverged" if run.status == "diverged" else run.standing.capitalize() or "…"
        column.markdown(
            f"**{plain(run.name)}**  \n{standing}",
            help=(run.message and plain(run.message)) or None,
        )
