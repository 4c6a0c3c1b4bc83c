"""A run as it trains: its standing, its curves, and a strip of validation digits."""

import streamlit as st

from seqmnist.figures import training as figures
from seqmnist.runs.run import Run
from seqmnist.tasks import WRITING
from seqmnist.tasks.task import Sorting
from seqmnist.ui.state.session import session
from seqmnist.ui.train.strip import show_strip
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.standing import progress_bar

_CHARTS = {
    "accuracy": {"Accuracy": figures.accuracy_curve, "Loss": figures.loss_curve},
    "gradient": {"Gradient": figures.gradient_curve, "Learning rate": figures.rate_curve},
}
_TITLES = {"accuracy": "Accuracy and loss", "gradient": "Gradient and rate"}


def show_progress(run: Run, *, started: bool) -> None:
    charts = session.charts.value

    def show_curves(now: list[Run]) -> None:
        for column, (title, chart) in zip(st.columns(2), _CHARTS[charts].items(), strict=True):
            with column:
                plot(chart(now[0]), chart.__name__, f"{title} of {now[0].recipe.summary()}")
        show_strip(now[0])

    follow(
        [run if started else run.but(status="paused")],
        lambda now: progress_bar(now[0] if started else None),
        curves=show_curves,
    )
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
    held_out = f"It never trains on the {task.validation_count:,} **validation** {task.nouns}"
    if task.validates_on_the_test:
        held_out += ", which in so small a set are the test too"
    followed = f"a **sample** of {task.sample_count:,}{above}"
    if task.validation_count <= task.sample_count:
        followed = f"them all{above}"
    text = (
        f"{held_out}. The curve follows {followed}. **Loss** is its surprise at the right answer."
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
