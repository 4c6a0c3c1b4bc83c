"""Two views of the gradient: what an answer depended on, and how far back it reaches."""

import numpy as np
import streamlit as st

from seqmnist.figures.inside import Curve, gradient_flows
from seqmnist.network.gradients import gradient_flow, influence
from seqmnist.network.trace import read
from seqmnist.network.weights import Network
from seqmnist.runs.model import Model
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.player import (
    activity_panel,
    guess_panel,
    influence_panel,
    note_on_early_guesses,
    player,
)


def show_what_mattered(subject: Subject) -> None:
    recipe, rows = subject.recipe, subject.trace.rows[:, 0]
    moved = np.nan_to_num(influence(subject.network, subject.trace))
    by_row = np.abs(moved * rows).sum(axis=-1)
    panels = [
        influence_panel("The ink that counted", moved * rows, rows, recipe),
        influence_panel("Where more ink would count", moved, rows, recipe),
        activity_panel("How much each row counted", by_row, "This row"),
        guess_panel(subject.trace.probabilities[:, 0]),
    ]
    player("inside", [panels], reading=subject.image, recipe=recipe, start=len(rows), size="medium")
    st.caption(
        "Move the scrubber to ask about the guess at any row. **Orange** pixels support that guess "
        "and **blue** ones oppose it. The second picture is the gradient of the guess's log-odds: "
        "what a little more ink would do. The first is that times the ink that is there, "
        "and the bars add up its size along each row."
    )
    note_on_early_guesses(recipe)


def beside_each_cell(chosen: Model) -> list[tuple[Model, Curve]]:
    """Each cell's model, and this one if it is another, each with a curve yet to be filled."""
    models = [
        (model, Curve(model.run.recipe.kind.title, model.run.recipe.cell, np.empty(0)))
        for model in desk().model_of_each_cell(chosen.task)
    ]
    if all(model is not chosen for model, _ in models):
        models.append((chosen, Curve(chosen.run.name, None, np.empty(0))))
    return models


def show_gradient_flow(subject: Subject) -> None:
    def flow(network: Network, curve: Curve) -> Curve:
        return curve._replace(values=gradient_flow(network, read(network, subject.image)))

    models = beside_each_cell(subject.model)
    figures = gradient_flows(
        [
            [flow(model.at_step(0), curve) for model, curve in models],
            [flow(model.network, curve) for model, curve in models],
        ]
    )
    for number, column in enumerate(st.columns(2)):
        with column:
            st.subheader(("Untrained", "Trained")[number], anchor=False)
            plot(figures[number], f"flow_{number}")
    st.caption(
        "The gradient starts at the final answer, on the right, and travels left through this "
        f"{subject.task.noun}'s rows. A row that it barely reaches can teach the network little: "
        "that is the **vanishing gradient**. A straight slope means that it shrinks by the same "
        "factor at every row. Gates do not prevent that from the start; they can *learn* to stay "
        "open. Attention reaches every row directly, so its line does not fade with distance."
    )
