"""A run as it trains: its standing, its curves, and a strip of validation digits."""

import streamlit as st

from seqmnist.figures import training as figures
from seqmnist.runs.run import Run
from seqmnist.tasks import WRITING
from seqmnist.tasks.task import Sorting
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.train.strip import show_strip
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.text import duration

_CHARTS = {
    "accuracy": (figures.accuracy_curve, figures.loss_curve),
    "gradient": (figures.gradient_curve, figures.rate_curve),
}
_TITLES = {"accuracy": "Accuracy and loss", "gradient": "Gradient and rate"}


def _standing(run: Run) -> str:
    state = run.status.capitalize()
    if run.status == "waiting":
        warm = desk().warm
        state = "Waiting for its turn to compile and train" if warm else "Waiting for TensorFlow"
    steps = f"step {run.step:,} of {run.plan.steps:,}"
    if run.status == "diverged":
        steps = f"kept as it was earlier, at step {run.step:,}"
    parts = [f"**{state}**", steps, f"{run.epochs:.2f} epochs", run.standing]
    if run.status == "training" and run.seconds_left is not None:
        parts.append(f"about {duration(run.seconds_left)} left")
    elif run.status == "testing":
        parts.append(f"{run.tested:.0%} of the test done")
    elif not run.active:
        parts.append(f"{duration(run.seconds)} of training")
    return " · ".join(filter(None, parts))


def show_progress(run: Run, *, started: bool) -> None:
    charts = session.charts.value

    def show(runs: list[Run]) -> None:
        (now,) = runs
        text = _standing(now) if started else "Press **Train**, and watch the curve climb."
        st.progress(min(now.step / now.plan.steps, 1.0), text)
        for column, chart in zip(st.columns(2), _CHARTS[charts], strict=True):
            with column:
                plot(chart(now), chart.__name__)
        show_strip(now)

    follow([run if started else run.but(status="paused")], show)
    with st.container(horizontal=True, key="chart_notes"):
        st.caption(_explanation(run, charts), width="stretch")
        switch("Charts", _TITLES, session.charts)


def _explanation(run: Run, charts: str) -> str:
    if charts == "gradient":
        return (
            "The **gradient** says how each weight should change, and its norm is its size. "
            "Spikes are batches that would throw the weights far off; clipping caps them."
        )
    task = run.recipe.task
    above = ", the small ones above among them" * (task != WRITING)
    text = (
        f"It never trains on the {task.validation_count:,} **validation** {task.nouns}. The curve "
        f"follows a **sample** of {len(task.validation_sample()):,}{above}. **Loss** is its "
        "surprise at the right answer."
    )
    if not isinstance(task, Sorting):
        wrote = " It wrote the digits above, from nothing." * (task == WRITING and bool(run.strip))
        harder = "Training loss can be the higher one, as its examples are made harder."
        return f"{task.about}{wrote} **Accuracy** is the share of {task.measure}. {text} {harder}"
    if run.recipe.augment:
        text += (
            " Training accuracy can be the lower one: augmentation distorts the training "
            f"{task.nouns}, and leaves the validation {task.nouns} clean."
        )
    return text
