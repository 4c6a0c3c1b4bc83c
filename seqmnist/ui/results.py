"""A run's final figures."""

import streamlit as st

from seqmnist.data.mnist import testing_digits
from seqmnist.figures.training import confusion_matrix
from seqmnist.network.verdict import percent
from seqmnist.runs.run import Run
from seqmnist.ui.component import plot
from seqmnist.ui.downloads import download_menu
from seqmnist.ui.gallery import Tile, gallery
from seqmnist.ui.model_picker import choose_model


def headline(run: Run) -> None:
    if run.result:
        test = run.result.test
        st.markdown(f"**{test.accuracy:.2%}** on all {test.count:,} test digits", width="content")
    if run.step and not run.active and st.button("Draw for this model", type="primary"):
        choose_model(run.id)
        st.switch_page("pages/draw.py")
    if run.step and not run.active:
        download_menu(run)


def show_results(run: Run) -> None:
    if run.result is None:
        return
    test = run.result.test
    matrix, mistakes = st.columns(2, gap="medium")
    with matrix:
        st.subheader("Confusion matrix", anchor=False)
        st.caption(
            "Each test digit is counted once. The redder a square, the commoner that mistake."
        )
        plot(confusion_matrix(test), "confusion")
    with mistakes:
        st.subheader("Most confident mistakes", anchor=False)
        st.caption("The label, what it was read as, and how sure. Would you have read them right?")
        gallery(
            [
                Tile(
                    testing_digits().pixels[wrong.index],
                    f"{wrong.label} as {wrong.guess}\n"
                    + percent(wrong.confidence).replace("over ", ">"),
                    f"A {wrong.label}, read as {wrong.guess}",
                )
                for wrong in test.mistakes[:18]
            ],
            "large",
        )
