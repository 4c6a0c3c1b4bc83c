"""A question: a guess, the result, stored or trained live, and the reason."""

import streamlit as st

from seqmnist.lessons.stored import Outcome
from seqmnist.runs.run import Group, Run
from seqmnist.ui.lessons.ballot import show_ballot, show_reason
from seqmnist.ui.lessons.charts import chart_switch, show_charts, try_your_own
from seqmnist.ui.lessons.embedded import show_view
from seqmnist.ui.lessons.sitting import Sitting, WithTheClass
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.following import follow, redo_on_change
from seqmnist.ui.widgets.groups import group_progress, stop_or_continue
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.starting import start_button


def _show_stored(sitting: Sitting) -> None:
    sitting.drop_runs()
    sitting.show()


def _buttons(sitting: Sitting) -> None:
    step, runs, shown = sitting.step, sitting.runs, sitting.is_shown
    going = any(run.active for run in runs)
    if isinstance(sitting, WithTheClass) and not (shown or sitting.poll.counts_shown):
        st.button("Show the votes", on_click=sitting.show_votes)
    if not shown and sitting.has_a_result:
        st.button("Show the result", type="primary", on_click=sitting.show)
    elif shown and not sitting.is_settled and sitting.stored:
        st.button("Show the stored result", on_click=attempt(_show_stored, sitting))
    if step.runs and not going and not (shown and sitting.is_live):
        label = "Train it live" if sitting.stored else "Run the experiment"
        group, is_main = Group(kind="lesson", lesson=sitting.place.key), not sitting.has_a_result
        if start_button(label, step.runs, group, is_main=is_main, width="content"):
            sitting.go_live()
            st.rerun()
        desk().rehearse(step.runs[0][1])
    if going or sitting.is_live:
        stop_or_continue(runs)
    if sitting.is_locked and not going:
        st.button("Hide the result", on_click=attempt(sitting.hide))


def _show_runs(sitting: Sitting) -> None:
    step, trainer = sitting.step, sitting.trainer
    if not (sitting.is_in_charge or sitting.is_settled):  # a whole class's charts would slow it
        st.info("Your teacher is training these now. Watch the projector.")
        redo_on_change(False, lambda: Sitting.of(sitting.place, step).is_settled)
        return

    def live(runs: list[Run]) -> Outcome:
        return Outcome.of(step, runs, lambda run: trainer.model(run.id).network)

    charts = chart_switch(step)

    def show_live(now: list[Run]) -> None:
        group_progress(now)
        show_charts(charts, live(now))

    outcome = live(sitting.runs) if sitting.is_live else sitting.stored
    assert outcome
    if sitting.is_settled:
        show_charts(
            charts,
            outcome,
            "Trained live" if sitting.is_live else "Stored result, trained beforehand",
        )
        if "drawings" in step.charts:
            try_your_own(outcome)
    else:
        follow(sitting.runs, show_live)


def show_question(sitting: Sitting) -> None:
    step, shown = sitting.step, sitting.is_shown
    view = (step.result_view or step.view) if shown else step.view
    side = st.container(key="lesson_side")
    with side:
        show_ballot(sitting)
        if sitting.is_settled:
            show_reason(sitting)
        if sitting.is_in_charge:
            with st.container(horizontal=True, gap="xsmall", key="lesson_buttons"):
                _buttons(sitting)
        if sitting.is_in_charge and sitting.runs and not sitting.is_live:
            st.warning("The last result is withdrawn: the lesson or its runs have changed since.")
        if sitting.is_in_charge and not (shown and sitting.is_live):
            follow(sitting.runs, lambda _: None)  # so that the buttons come back when those end
    if shown and step.runs:
        with st.container(key="lesson_stage"):
            _show_runs(sitting)
    elif view:
        owner = f"{sitting.place.key} {view is step.view}"
        show_view(view, owner, side, st.container(key="lesson_stage"))
