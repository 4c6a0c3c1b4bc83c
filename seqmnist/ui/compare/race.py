"""Any of the cells, trained together on one chart."""

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.figures.comparing import against_titles, overlay
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import suiting_cells
from seqmnist.runs import comparisons
from seqmnist.runs.run import Group, Run
from seqmnist.ui.compare.base import base_recipe
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.fields import choice_name
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.groups import group_progress, scoreboard, stop_or_continue
from seqmnist.ui.widgets.layout import settings_box, two_panes
from seqmnist.ui.widgets.refusals import show_refusal
from seqmnist.ui.widgets.starting import start_button
from seqmnist.ui.widgets.text import depth_advice


def show() -> None:
    controls, stage = two_panes()
    runs = next(iter(comparisons.groups_of(desk().runs(), "race").values()), [])
    with controls, settings_box():
        suiting = suiting_cells(session.set_up.value.recipe.task)
        chosen = st.pills(
            "Entrants",
            suiting,
            selection_mode="multi",
            format_func=choice_name,
            **session.entrants.chooser([one for one in session.entrants.value if one in suiting]),
        )
        st.radio(
            "Give each cell equal",
            ("units", "parameters"),
            horizontal=True,
            **session.race_equal.widget(),
        )
        recipe, cells = base_recipe("cell"), [one for one in suiting if one in chosen]
        equal_parameters = session.race_equal.value == "parameters"
        try:
            entrants, problem = (
                comparisons.race(recipe, cells, equal_parameters=equal_parameters),
                None,
            )
        except UserError as error:
            entrants, problem = [], error
    with controls:
        going = any(run.active for run in runs)
        if start_button(
            "Start the race", entrants, Group(kind="race"), disabled=going or not entrants
        ):
            st.rerun()
        stop_or_continue(runs)
        sizes = [f"- {name}: {parameter_count(one):,} parameters" for name, one in entrants]
        if problem:
            show_refusal(problem)
        else:
            st.markdown("\n".join(sizes) or "Pick at least one entrant.")
        with st.empty():
            if advice := depth_advice([one for _, one in entrants]):
                st.info(f"{advice} Set that on Train.")
    with controls, settings_box("more"):
        titles = against_titles(recipe.task)
        st.selectbox(
            "Curves against",
            titles,
            format_func=titles.__getitem__,
            **session.race_against.widget(),
        )
        against = session.race_against.value

    def show_race(now: list[Run]) -> None:
        group_progress(now)
        plot(overlay(now, against=against), "race", "A race between cells")
        scoreboard(now)

    with stage:
        if runs:
            follow(runs, show_race)
        st.caption(
            "The entrants see the same batches at the same learning rate, which may suit one "
            "better than another. Equal units favour the cells with more weights to a unit."
        )
