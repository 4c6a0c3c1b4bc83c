"""The charts that a lesson's header can ask for."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
import streamlit as st
from plotly.graph_objects import Figure

from seqmnist.figures import comparing, lessons
from seqmnist.figures.inside import Curve, gradient_flows
from seqmnist.figures.labels import labelled
from seqmnist.ink.canvas import SQUARE, strokes_of
from seqmnist.ink.pictures import unprepared
from seqmnist.lessons.lesson import Chart, Step
from seqmnist.lessons.stored import Outcome
from seqmnist.network.experiments import drawing_accuracy, mean_gradient_flow
from seqmnist.network.trace import probabilities
from seqmnist.network.verdict import Verdict
from seqmnist.network.weights import Network, untrained
from seqmnist.runs.run import Run
from seqmnist.ui.state.hand import drawing
from seqmnist.ui.state.ink import current_ink
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.gallery import Tile, gallery
from seqmnist.ui.widgets.pad import drawing_pad
from seqmnist.ui.widgets.text import plain

_TITLES: dict[Chart, str] = {
    "accuracy": "On digits that it has not seen",
    "training": "On the digits that it trains on",
    "loss": "Its surprise at the right answer",
    "gradient-norm": "The gradient's size, before clipping",
    "by-row": "When it knows",
    "gradient-flow": "The gradient's way back",
    "sample-sizes": "Three ways to quote one network",
    "drawings": "On drawings, once trained",
}
_MEASURES = {
    "accuracy": "validation_accuracy",
    "training": "accuracy",
    "loss": "validation_loss",
    "gradient-norm": "gradient_norm",
}
_HEIGHT = 420  # which two charts share


def _last_figure(run: Run, measure: str) -> str:
    if run.status == "diverged":
        return "diverged"
    last = getattr(run.curve[-1], measure) if run.curve and "accuracy" in measure else None
    return "" if last is None else f"{last:.1%}"


def lesson_figures(chart: Chart, outcome: Outcome, height: int) -> dict[str, Figure]:
    """By their titles."""
    runs, title, colours = outcome.runs, _TITLES[chart], comparing.colours_of(outcome.runs)
    if measure := _MEASURES.get(chart):
        notes = [_last_figure(run, measure) for run in runs]
        return {title: labelled(comparing.overlay(runs, measure), height, notes)}
    if chart == "by-row":
        return {title: labelled(comparing.accuracy_by_row(runs), height)}
    if chart == "sample-sizes":
        return {title: lessons.sample_sizes(runs).update_layout(height=height)}
    if chart == "drawings":
        found = [
            (run.name, drawing_accuracy(outcome.network_of(run)) if run.result else {})
            for run in runs
        ]
        return {title: lessons.drawing_bars(found, colours).update_layout(height=height)}

    def flows(network_of: Callable[[Run], Network]) -> list[Curve]:
        return [
            Curve(run.name, colour, mean_gradient_flow(network_of(run)))
            for run, colour in zip(runs, colours, strict=True)
        ]

    both = [flows(lambda run: untrained(run.recipe)), flows(outcome.network_of)]
    return {
        f"{title}, {when}": labelled(figure, height, at_start=True)
        for when, figure in zip(
            ("untrained", "as trained"), gradient_flows(both, runs[0].recipe), strict=True
        )
    }


def _count(charts: Sequence[Chart]) -> int:
    return len(charts) + ("gradient-flow" in charts)


def chart_switch(step: Step) -> list[Chart]:
    """Those to show. More than two at once could not be read from the back."""
    if _count(step.charts) <= 2:
        return step.charts
    chosen = (
        session.lesson_chart.value if session.lesson_chart.value in step.charts else step.charts[0]
    )
    st.segmented_control(
        "Chart",
        step.charts,
        format_func=lambda chart: chart.replace("-", " ").capitalize(),
        required=True,
        label_visibility="collapsed",
        **session.lesson_chart.chooser(chosen),
    )
    return [chosen]


def show_charts(charts: Sequence[Chart], outcome: Outcome, badge: str = "") -> None:
    for chart in charts:
        figures = lesson_figures(chart, outcome, _HEIGHT // _count(charts))
        for number, (title, figure) in enumerate(figures.items()):
            st.markdown(f"**{title}** " + f":blue-badge[{badge}]" * bool(badge))
            badge = ""
            plot(figure, f"lesson_{chart}_{number}", title)


def try_your_own(outcome: Outcome) -> None:
    pad, answers = st.columns(2)
    with pad:
        drawing_pad()
    prepared = None if drawing().is_number else drawing().image
    with answers:
        if prepared is None:
            st.markdown(
                "**Try it.** Draw one digit small, in a corner, and see how each network fares."
            )
            return
        sheet = np.zeros((SQUARE.height, SQUARE.width, 3), np.uint8)
        lines = [stroke.round().astype(np.int32) for stroke in strokes_of(current_ink().paths)]
        cv2.polylines(sheet, lines, isClosed=False, color=(255, 255, 255), thickness=SQUARE.pen)
        for run in outcome.runs:
            st.markdown(f"**{plain(run.name)}**")
            tiles = []
            for way, image in (("Squeezed", unprepared(sheet)), ("Prepared", prepared)):
                verdict = Verdict.of(probabilities(outcome.network_of(run), image[None])[:, 0])
                tiles.append(Tile(image, f"{way}: {run.recipe.task.classes[verdict.best]}", way))
            gallery(tiles, "steps")
