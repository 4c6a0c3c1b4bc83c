"""The loop unrolled into a chain: forward with the states, and backward with the gradient."""

import math

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.cells.base.recurrent import Classic, Gated
from seqmnist.network.experiments import restarted
from seqmnist.network.gradients import state_gradients
from seqmnist.network.trace import read
from seqmnist.network.weights import Network, untrained
from seqmnist.scenes.unrolled import introduction, unrolled_scene
from seqmnist.ui.inside.subject import PLAYER, Subject, introduce
from seqmnist.ui.state.entry import EMBEDDING
from seqmnist.ui.state.session import KEEP_BIASES, SCALES, session
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.player import player

_DIRECTIONS = {"forward": "Forward", "backward": "Backward"}
_WEIGHTS = {"untrained": "Untrained", "trained": "Trained"}
_VANISHED, _FADED, _EXPLODED = 0.01, 0.1, 10
_BACKPROPAGATION = (  # a lesson says this in its own words
    "To learn, a network sends a correction, the **gradient**, back from its last guess. "
    "Each copy's weights multiply it again"
)


def _untrained_as_chosen(subject: Subject) -> Network:
    first, bias = untrained(subject.recipe).layers[0], None
    scale = min(SCALES, key=lambda one: abs(one - session.scale.value))
    if isinstance(first.cell, Classic):
        st.select_slider(
            "Scale of U, the recurrent weights",
            SCALES,
            format_func="× {:g}".format,
            width=250,
            **session.scale.chooser(scale),
        )
    if isinstance(first.cell, Gated):
        bias, gate = session.keep_bias.value, first.cell.gates["keep"].title.lower()
        own = round(float(first.cell.keep_biases(first.weights).mean()), 1)
        st.slider(
            "Forget bias" if gate == "forget gate" else f"Forget bias, of the {gate}",
            *map(float, KEEP_BIASES),
            step=0.5,
            format="%g",
            help="The higher it is, the wider this gate starts open, and the more of the old state "
            "is kept. If the units' biases differ, this is their mean.",
            width=250,
            **session.keep_bias.chooser(own if bias is None else bias),
        )
    return restarted(subject.recipe, scale, bias)


def _figure(size: float) -> str:
    if not 1e-9 <= size <= 1e9:
        return "under a billionth of" if size < 1 else "over a billion times"
    rounded = np.format_float_positional(size, 2, fractional=False, trim="-")
    return f"{rounded} of" if size < 1 else f"{float(rounded):,.10g} times"


def _fate(gradients: Array, line: str) -> str:
    """What became of the top layer's gradient, on its way back to the first row."""
    arrived, steps = float(gradients[-1, 0]), gradients.shape[1] - 1
    if arrived < _VANISHED:
        fate = f"It has **vanished**, so the last guess teaches the first {line}s almost nothing."
    elif arrived < _FADED:
        fate = f"It has **faded**, so the last guess teaches the first {line}s less than the last."
    elif arrived > _EXPLODED:
        fate = "It has **exploded**, so one step of training could wreck the weights."
    else:
        fate = f"It **holds**, so the last guess teaches even the first {line}s."
    whose = f"this {session.weights.value} network" + "'s top layer" * (len(gradients) > 1)
    mean = f", in {whose} by **{arrived ** (1 / steps):.2f}** on average"
    how = "Each copy's weights multiply the gradient" if EMBEDDING.value else _BACKPROPAGATION
    how += mean * (0 < arrived < math.inf)
    return f"{how}. At {line} 1 it is {_figure(arrived)} its size. {fate}"


def _advice(subject: Subject, arrived: float) -> str:
    """Untrained, gates fade the gradient faster than a simple RNN, which needs explaining."""
    if session.weights.value == "trained" or arrived >= _FADED or EMBEDDING.value:
        return ""
    if issubclass(subject.recipe.kind, Gated):
        return "Its gate starts part shut: **raise the forget bias** to let the gradient through."
    return "With no gate, only the scale of U can help, and too much makes it explode. Try it."


def show(subject: Subject) -> None:
    recipe, network, trace = subject.recipe, subject.network, subject.trace
    with st.container(horizontal=True, gap="medium"):
        switch("Direction", _DIRECTIONS, session.direction)
        if backward := session.direction.value == "backward":
            switch("Weights", _WEIGHTS, session.weights)
            if session.weights.value == "untrained":
                network = _untrained_as_chosen(subject)
                trace = read(network, subject.image)
    if backward:
        gradients = state_gradients(network, trace)
        st.markdown(f"{_fate(gradients, recipe.line)} {_advice(subject, gradients[-1, 0])}")
        player(PLAYER, unrolled_scene(subject.model, network, subject.image, trace, gradients))
        if gradients[-1, 0] < _VANISHED and recipe.loss_at == "every":
            st.caption(
                "A network like this can still learn, because training also grades its guess after "
                f"every {recipe.line}. Those gradients have less far to go."
            )
        return
    introduce(f"{introduction(recipe)} **Backward** shows how it learns.")
    player(PLAYER, unrolled_scene(subject.model, network, subject.image, trace))
    st.caption(
        "A guess's circle grows with its probability. In a picture of weights, each line is for "
        "one number that comes in, and each place along it for one sum that it is added to."
    )
