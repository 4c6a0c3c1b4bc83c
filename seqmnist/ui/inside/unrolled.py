"""The loop unrolled into a chain: forward with the states, and backward with the gradient."""

import math

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.cells.base.recurrent import Classic, Gated
from seqmnist.network.experiments import restarted
from seqmnist.network.gradients import state_gradients
from seqmnist.network.trace import Trace, read
from seqmnist.network.weights import Network, untrained
from seqmnist.ui.inside.subject import Subject, introduce
from seqmnist.ui.state.entry import EMBEDDING
from seqmnist.ui.state.session import KEEP_BIASES, SCALES, session
from seqmnist.ui.widgets.component import packed
from seqmnist.ui.widgets.fields import switch
from seqmnist.ui.widgets.panels import Panel, colour_limit, ink_panel

_DIRECTIONS = {"forward": "Forward", "backward": "Backward"}
_WEIGHTS = {"untrained": "Untrained", "trained": "Trained"}
_VANISHED, _FADED, _EXPLODED = 0.01, 0.1, 10
_BACKPROPAGATION = (  # a lesson says this in its own words
    "To learn, a network sends a correction, the **gradient**, back from its last guess. "
    "Each copy's weights multiply it again"
)
_MOST_DRAWN = 128  # of a matrix's rows or columns


def _names(network: Network, layer: int) -> dict[str, str]:
    """The letters of a layer's matrices, by their names in its weights."""
    number = "₁₂₃₄"[layer] if len(network.layers) > 1 else ""
    letters = {"input": "W", "recurrent": "U"}
    own = network.layers[layer].cell.weights()
    return {name: letter + number for name, letter in letters.items() if name in own}


def _matrix(name: str, title: str, weights: Array, copies: int) -> Panel:
    drawn = weights[tuple(np.s_[:: math.ceil(size / _MOST_DRAWN)] for size in weights.shape)]
    return {
        "kind": "matrix",
        "name": name,
        "title": title,
        "note": f"{weights.size:,} weights, used {copies} times",
        "values": packed(drawn),
        "columns": drawn.shape[1],
        "limit": float(f"{np.quantile(np.abs(drawn), 0.98):.1g}") or 1,
    }


def _matrices(network: Network) -> list[Panel]:
    recipe, panels = network.recipe, []
    for number, layer in enumerate(network.layers):
        line = f"the {'projected ' * bool(recipe.projection)}{recipe.line}"
        titles = {
            "input": f"takes in layer {number}" if number else f"takes in {line}",
            "recurrent": "takes in the old state",
        }
        panels += [
            _matrix(letter, titles[name], getattr(layer.weights, name), recipe.length)
            for name, letter in _names(network, number).items()
        ]
    return [*panels, _matrix("V", "makes the guess", network.head.weights, recipe.length)]


def _play(subject: Subject, network: Network, trace: Trace, gradients: Array | None = None) -> None:
    layers = [
        {
            **_names(network, number),
            "states": packed(steps.hidden[:, 0, subject.model.unit_order[number]]),
            "limit": colour_limit(steps.hidden),
            "gradient": None if gradients is None else packed(gradients[number]),
        }
        for number, steps in enumerate(trace.layers)
    ]
    chain = {
        "kind": "chain",
        "length": len(trace.rows),
        "rows": packed(trace.rows),
        "guesses": packed(trace.probabilities),
        "layers": layers,
        "head": "V",
    }
    below = [ink_panel(trace.rows[:, 0], subject.recipe), *_matrices(network)]
    way = {} if gradients is None else {"backward": True, "rest": 0}
    subject.play([chain], below, size="small", plays=True, **way)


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
        _play(subject, network, trace, gradients)
        if gradients[-1, 0] < _VANISHED and recipe.loss_at == "every":
            st.caption(
                "A network like this can still learn, because training also grades its guess after "
                f"every {recipe.line}. Those gradients have less far to go."
            )
        return
    introduce(
        f"Lay the loop out once for each {recipe.line}, and it becomes a chain. The **hidden "
        "state** is handed along it, and changes. The **weights** do not: all "
        f"{recipe.length} copies share the same ones. Point at a letter to light its copies. "
        "**Backward** shows how it learns."
    )
    _play(subject, network, trace)
    st.caption(
        "A guess's circle grows with its probability. In a picture of weights, each line is for "
        "one number that comes in, and each place along it for one sum that it is added to."
    )
