"""One or two settings over a few values, with repeats over seeds."""

from functools import partial

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.export.tables import results_csv
from seqmnist.figures.comparing import sweep_figure
from seqmnist.recipe import SETTINGS
from seqmnist.runs import comparisons
from seqmnist.runs.estimate import estimated_seconds
from seqmnist.runs.run import Group, Run
from seqmnist.ui.compare.groups import base_recipe, group_progress, stop_or_continue
from seqmnist.ui.component import plot
from seqmnist.ui.frame import attempt, desk, plain, two_panes
from seqmnist.ui.progress import duration, follow

_SUGGESTED = {
    "learning_rate": "0.001, 0.01, 0.1",
    "units": "16, 32, 64",
    "batch_size": "16, 64, 256",
    "steps": "100, 300, 1000",
    "layers": "1, 2",
    "clip": "0, 1",
    "dropout": "0, 0.2, 0.5",
    "weight_decay": "0, 0.1",
    "projection": "0, 32",
    "forget_bias": "0, 1, 3",
    "distortion": "0, 0.6, 1.2",
    "delay": "0, 10, 20",
    "train_size": "300, 3000, 55000",
}
_AGAINST_BEST = {True: "within the spread", False: "worse", None: "one seed: cannot tell"}


def _axis(label: str, first: str | None, taken: list[str]) -> dict[str, str]:
    names = [name for name in SETTINGS if name not in ("seed", *taken)]
    name = st.selectbox(
        label,
        names,
        names.index(first) if first else None,
        format_func=lambda name: SETTINGS[name].title,
        placeholder="Nothing else",
        key=label,
        persist_state="session",
    )
    if name is None:
        return {}
    suggested = _SUGGESTED.get(name) or ", ".join(SETTINGS[name].choices or ("false", "true"))
    text = st.text_input(
        f"{SETTINGS[name].title} values", suggested, key=f"values_{name}", persist_state="session"
    )
    return {name: text}


def _set_up() -> None:
    axes = _axis("Vary", "learning_rate", [])
    axes |= _axis("And vary", None, list(axes))
    seeds, steps = st.columns(2, wrap=False)
    repeats = seeds.number_input("Seeds", 1, 10, 3, key="seeds", persist_state="session")
    length = steps.number_input(
        "Steps each",
        1,
        SETTINGS["steps"].high,
        400,
        100,
        key="steps_each",
        persist_state="session",
        disabled="steps" in axes,
    )
    named, history = [], desk().runs()
    try:
        values = {name: comparisons.split_values(text) for name, text in axes.items()}
        named = comparisons.sweep(
            base_recipe("steps", *axes).changed(steps=length), values, repeats
        )
        seconds = estimated_seconds([r for _, r in named], history, len(desk().scheduler.workers))
        st.markdown(f"**{len(named)} runs**, about {duration(seconds)}")
    except UserError as error:
        st.error(plain(error))

    def start() -> None:
        group = Group(kind="sweep")
        desk().start_all(named, group)
        st.session_state["sweep"] = group.id

    st.button(
        "Start the sweep",
        type="primary",
        width="stretch",
        on_click=attempt(start),
        disabled=not named,
    )


def _results(runs: list[Run]) -> None:
    outcomes = comparisons.ranking(runs)
    group_progress(runs)
    plot(sweep_figure(runs), "sweep_figure")
    st.markdown(comparisons.conclusion(outcomes))
    rows = [
        {SETTINGS[name].title: str(value) for name, value in outcome.settings.items()}
        | {
            "Validation, mean": f"{outcome.mean:.2%}",
            "Range over seeds": f"{min(outcome.accuracies):.2%} to {max(outcome.accuracies):.2%}",
            "Seeds": f"{len(outcome.accuracies)}"
            + f", {outcome.diverged} diverged" * bool(outcome.diverged),
            "Against the best": _AGAINST_BEST[comparisons.within_spread(outcomes[0], outcome)]
            if outcome is not outcomes[0]
            else "best",
        }
        for outcome in outcomes
    ]
    if rows:
        st.dataframe(rows, hide_index=True)


def _title(runs: list[Run]) -> str:
    varied = " and ".join(SETTINGS[name].title.lower() for name in comparisons.swept_settings(runs))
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
        if st.session_state.get("sweep") not in sweeps:
            st.session_state["sweep"] = next(iter(sweeps))
        with st.container(horizontal=True, gap="xsmall"):
            titles = {sweep_id: _title(runs) for sweep_id, runs in sweeps.items()}
            shown = st.selectbox(
                "Sweep",
                titles,
                format_func=titles.__getitem__,
                key="sweep",
                label_visibility="collapsed",
                width=380,
            )
            runs = sweeps[shown]
            stop_or_continue(runs)
            table = partial(lambda me: results_csv([me.get(run.id) for run in runs]), desk())
            st.download_button("Download CSV", table, f"sweep-{shown}.csv", "text/csv")
        follow(runs, _results)
