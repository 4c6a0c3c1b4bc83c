"""What the state holds, before training and after any amount of it."""

from functools import lru_cache

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.network.samples import sample, sample_states
from seqmnist.network.trace import Trace, read
from seqmnist.network.units import StateMap
from seqmnist.network.weights import Network
from seqmnist.scenes.packing import packed
from seqmnist.scenes.panels import Panel, ink_panel
from seqmnist.scenes.read_out import read_out_panel
from seqmnist.ui.inside.subject import Subject, introduce
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.read_out import now_or_later


@lru_cache(maxsize=16)
def _map(network: Network) -> tuple[StateMap, Array]:
    states = sample_states(network)[-1]
    found = StateMap.of(states[-1])  # over all rows, the first component is mere time
    return found, found.place(states)


def _map_panel(network: Network, trace: Trace, title: str) -> Panel:
    (found, others), examples = _map(network), sample(network.recipe)
    own = found.place(np.nan_to_num(trace.layers[-1].hidden))
    names = ("Main direction", "Second")
    return {
        "kind": "map",
        "title": title,
        "axes": [
            f"{n}: {share:.0%} of the spread" for n, share in zip(names, found.shares, strict=True)
        ],
        "paths": packed(np.concatenate([others, own], axis=1)),
        "labels": examples.labels.tolist(),
    }


def _step_picker(subject: Subject) -> int:
    run = subject.model.run
    steps, wanted = sorted({0, *run.snapshots, run.step}), session.training_step.value
    step = run.step if wanted is None else min(steps, key=lambda one: abs(one - wanted))
    if len(steps) > 1:
        st.select_slider(
            "Steps of training",
            steps,
            format_func="{:,}".format,
            width=420,
            **session.training_step.chooser(step),
        )
    return step


def _picture(title: str, network: Network, trace: Trace) -> Panel:
    return read_out_panel(title, network.recipe, now_or_later(network, trace), with_meters=True)


def show(subject: Subject) -> None:
    task, line = subject.task, subject.recipe.line
    introduce(
        "**Training teaches a network what to forget.** A state has room for only so much. "
        f"Untrained, it holds whatever came last, useful or not. Trained, it holds on to *which* "
        f"{task.noun} this is, and most networks let some of the handwriting go to make room."
    )
    step = _step_picker(subject)
    start, later = subject.model.at_step(0), subject.model.at_step(step)
    trace, when = read(later, subject.image), f"After {step:,} steps"
    others = f"{len(sample(subject.recipe))} {task.nouns}"
    panels = [
        ink_panel(trace.rows[:, 0], subject.recipe),
        _picture("Untrained", start, read(start, subject.image)),
        _picture(when, later, trace),
        _map_panel(later, trace, f"{when}: this one's path among {others}"),
    ]
    subject.play(panels, size="medium")
    st.caption(
        "The pictures and bars show what a separate, linear fit can read back out of the hidden "
        f"state. The bars are measured on other {task.nouns}: how often it names the right one, "
        f"and how much it recovers of the way that the {line}s so far differ from a typical one's. "
        "The map shows the top layer's state along its two principal components."
    )
