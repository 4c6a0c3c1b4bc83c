"""How far a run has come, and how well it did."""

import streamlit as st

from seqmnist.network.score import how_rough
from seqmnist.runs.run import Run
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.text import duration


def _standing(run: Run) -> str:
    state, place = run.status.capitalize(), desk().place_in_queue(run)
    if place:
        state = f"No. {place} in the queue"
    elif run.status == "waiting":
        warm = desk().warm
        state = "Waiting for its turn to compile and train" if warm else "Waiting for TensorFlow"
    steps = f"step {run.step:,} of {run.plan.steps:,}"
    if run.status == "diverged":
        steps = f"kept as it was earlier, at step {run.step:,}"
    parts = [
        f"**{state}**",
        steps,
        f"{run.epochs:,.{2 * (run.epochs < 100)}f} epochs",
        run.standing,
    ]
    if run.status == "training" and run.seconds_left is not None and not place:
        parts.append(f"about {duration(run.seconds_left)} left")
    elif run.status == "testing":
        parts.append(f"{run.tested:.0%} of the test done")
    elif not run.active:
        parts.append(f"{duration(run.seconds)} of training")
    return " · ".join(filter(None, parts))


def progress_bar(run: Run | None) -> None:
    if run is None:
        st.progress(0, "Press **Train**, and watch the curve climb.")
    else:
        st.progress(min(run.step / run.plan.steps, 1.0), _standing(run))


def show_test_figure(run: Run) -> None:
    if run.result:
        rough = how_rough(run.result.test.accuracy, run.result.test.count)
        figure = f"**{run.test_figure}** {run.recipe.task.of_the_test}"
        st.markdown(f"It read {figure}. {rough}" if rough else figure, width="content")
