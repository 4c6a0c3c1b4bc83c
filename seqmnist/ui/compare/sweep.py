"""One or two settings over a few values, with repeats over seeds."""

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.figures.comparing import sweep_figure
from seqmnist.recipe import SETTINGS
from seqmnist.runs import comparisons
from seqmnist.runs.ranking import against_best, conclusion, ranking, swept_settings
from seqmnist.runs.run import Group, Run
from seqmnist.setting import Setting
from seqmnist.ui.compare.base import base_recipe
from seqmnist.ui.state.entry import Entry
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.downloads import download_link
from seqmnist.ui.widgets.fields import number_field
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.groups import group_progress, stop_or_continue
from seqmnist.ui.widgets.layout import settings_box, two_panes
from seqmnist.ui.widgets.refusals import show_refusal
from seqmnist.ui.widgets.starting import start_button
from seqmnist.ui.widgets.text import duration

_SEEDS = Setting("seeds", "Seeds", "", int, low=1, high=10)


def _axis(label: str, entry: Entry[str | None], taken: list[str]) -> dict[str, str]:
    left_out = {"seed", "task", *taken, *session.set_up.value.recipe.lacked}
    names = [name for name in SETTINGS if name not in left_out]
    if entry.value not in (*names, entry.default):
        entry.set(entry.default)
    name = st.selectbox(
        label,
        names,
        0 if entry.default else None,  # only the second can be emptied
        format_func=lambda name: SETTINGS[name].title,
        placeholder="Nothing else",
        **entry.widget(),
    )
    if name is None:
        return {}
    typed = session.sweep_values(name, SETTINGS[name].suggested)
    st.text_input(f"{SETTINGS[name].title} values", **typed.widget())
    return {name: typed.value}


def _set_up() -> None:
    with settings_box():
        axes = _axis("Vary", session.first_axis, [])
        axes |= _axis("And vary", session.second_axis, list(axes))
        left, right = st.columns(2, wrap=False)
        with left:
            seeds = number_field("Seeds", _SEEDS, **session.seeds.widget())
        with right:
            steps = number_field(
                "Steps each",
                SETTINGS["steps"],
                disabled="steps" in axes,
                **session.steps_each.widget(),
            )
        recipe, named, problem = base_recipe("steps", *axes), [], None
    try:
        values = {name: SETTINGS[name].read_list(text) for name, text in axes.items()}
        recipe = recipe if "steps" in axes else recipe.changed(steps=steps)
        named = comparisons.sweep(recipe, values, _SEEDS.read(seeds))
        seconds = desk().estimated_seconds([recipe for _, recipe in named])
        st.markdown(f"**{len(named)} runs**, about {duration(seconds)}")
    except UserError as error:
        problem = error
        st.markdown("**No runs**")  # in the same place, so that the button never moves
    started = start_button("Start the sweep", named, Group(kind="sweep", varied=tuple(axes)))
    if started and started[0].group:
        session.sweep.set(started[0].group.id)
    if problem:
        show_refusal(problem)


def _results(runs: list[Run]) -> None:
    group_progress(runs)
    plot(sweep_figure(runs), "sweep_figure", "Accuracy for each value of the sweep")
    st.markdown(conclusion(runs))
    rows = [
        {SETTINGS[name].title: str(value) for name, value in outcome.settings.items()}
        | {
            "Against the best": against_best(outcome) if place or outcome.diverged else "best",
            "Validation, mean": "" if outcome.mean is None else f"{outcome.mean:.2%}",
            "Range over seeds": outcome.spread,
            "Seeds": str(len(outcome.accuracies) + outcome.diverged),
        }
        for place, outcome in enumerate(ranking(runs))
    ]
    if rows:
        st.dataframe(rows, hide_index=True)
        st.caption(
            "**p** is how often luck alone would give such a gap, allowing for how many settings "
            "were tried. Below 0.05, a setting is called worse. More seeds can tell smaller gaps."
        )


def _title(runs: list[Run]) -> str:
    varied = " and ".join(SETTINGS[name].title.lower() for name in swept_settings(runs))
    return f"{varied.capitalize()} · {runs[0].created.astimezone():%d %b, %H:%M:%S}"


def show() -> None:
    controls, stage = two_panes()
    with controls:
        _set_up()
    sweeps = comparisons.groups_of(desk().runs(), "sweep")
    with stage:
        if not sweeps:
            st.info(
                "A sweep trains one network for each value and seed, and ranks the values by "
                "validation accuracy. The seeds show how much of a difference is luck."
            )
            return
        if session.sweep.value not in sweeps:
            session.sweep.set(next(iter(sweeps)))
        with st.container(horizontal=True, gap="xsmall"):
            titles = {sweep_id: _title(runs) for sweep_id, runs in sweeps.items()}
            shown = st.selectbox(
                "Sweep",
                titles,
                format_func=titles.__getitem__,
                key=session.sweep.key,
                label_visibility="collapsed",
                width=380,
            )
            runs = sweeps[shown]
            stop_or_continue(runs)
            download_link("Download CSV", "sweep.csv", runs)
        follow(runs, _results)
