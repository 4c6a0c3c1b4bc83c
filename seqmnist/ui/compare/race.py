"""RNN, LSTM and GRU, trained together on one chart."""

import streamlit as st

from seqmnist.figures.comparing import AGAINST, overlay
from seqmnist.network.weights import parameter_count
from seqmnist.runs import comparisons
from seqmnist.runs.run import Group, Run
from seqmnist.ui.compare.base import base_recipe
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.groups import group_progress, scoreboard, stop_or_continue
from seqmnist.ui.widgets.layout import two_panes
from seqmnist.ui.widgets.starting import start_button


def show() -> None:
    controls, stage = two_panes()
    runs = next(iter(comparisons.groups_of(desk().runs(), "race").values()), [])
    with controls:
        equal = st.radio(
            "Give each cell equal",
            ("units", "parameters"),
            horizontal=True,
            key="kept_race_equal",
            persist_state="session",
        )
        entrants = comparisons.race(base_recipe("cell"), equal_parameters=equal == "parameters")
        st.markdown(
            "\n".join(f"- {name}: {parameter_count(r):,} parameters" for name, r in entrants)
        )
        going = any(run.active for run in runs)
        if start_button("Start the race", entrants, Group(kind="race"), disabled=going):
            st.rerun()
        stop_or_continue(runs)
        against = st.selectbox(
            "Curves against", AGAINST, key="kept_race_against", persist_state="session"
        )

    def show_race(now: list[Run]) -> None:
        group_progress(now)
        plot(overlay(now, against=against), "race")
        scoreboard(now)

    with stage:
        if runs:
            follow(runs, show_race)
        st.caption(
            "All three see the same batches at the same learning rate, which may suit one better "
            "than another. An LSTM unit has four blocks of weights and a GRU unit three, where a "
            "simple RNN's has one, so equal units favour the gated cells."
        )
