"""A run's final figures."""

import streamlit as st

from seqmnist.figures.training import confusion_matrix
from seqmnist.network.score import Mistake
from seqmnist.network.verdict import percent
from seqmnist.runs.run import Run
from seqmnist.sets.names import brief
from seqmnist.tasks.task import Task
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.downloads import download_menu
from seqmnist.ui.widgets.gallery import Tile, gallery
from seqmnist.ui.widgets.model_picker import take_model
from seqmnist.ui.widgets.standing import show_test_figure


def headline(run: Run) -> None:
    show_test_figure(run)
    if run.step and not run.active and st.button("Draw for this model", type="primary"):
        take_model(run)
        st.switch_page("pages/draw.py")
    if run.step and not run.active:
        download_menu(run)


def show_results(run: Run) -> None:
    if run.score is None:
        return
    test, task = run.score, run.recipe.task
    matrix, mistakes = st.columns(2, gap="medium")
    with matrix:
        st.subheader("Confusion matrix", anchor=False)
        st.caption(
            f"Each test {task.noun} counts once. The redder a square, the commoner that mistake."
        )
        plot(confusion_matrix(test, task), "confusion", f"Confusion matrix of {run.title}")
    with mistakes:
        st.subheader("Most confident mistakes", anchor=False)
        key = "The label, what it was read as, and how sure. Would you have read them right?"
        st.caption(key if test.mistakes else f"It made none on these {test.count:,}.")
        gallery([_tile(task, wrong) for wrong in test.mistakes[:18]], "large")


def _tile(task: Task, wrong: Mistake) -> Tile:
    label, guess = task.classes[wrong.label], task.classes[wrong.guess]
    sure = percent(wrong.confidence).replace("over ", ">")
    gap = " " if max(map(len, task.classes)) < 4 else "\n"
    pixels = task.testing().pixels[wrong.index]
    return Tile(
        pixels,
        f"{brief(label, 10)}{gap}as {brief(guess, 8)}\n{sure}",
        f"A {label}, read as {guess}",
    )
