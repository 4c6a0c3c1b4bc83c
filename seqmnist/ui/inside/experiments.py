"""Experiments, each shown beside the untouched reading."""

import numpy as np
import streamlit as st

from seqmnist.figures import palette
from seqmnist.figures.inside import memory_curves
from seqmnist.network import experiments
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import Tampering, Trace, read, read_rows
from seqmnist.network.units import sample
from seqmnist.network.verdict import Verdict, percent
from seqmnist.ui.inside.gradients import beside_each_cell
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.inside.view import View, carries_a_state, on_offer
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.player import guess_panel, image_panels, player, state_panel
from seqmnist.ui.widgets.text import plain

_HOLDS = {"free": None, "open": 1.0, "shut": 0.0}
_EXTRA_ROWS = {False: "Blank", True: "Noisy"}


def _answer(subject: Subject, trace: Trace) -> str:
    verdict = Verdict.of(trace.probabilities[:, 0])
    return f"**{plain(subject.task.classes[verdict.best])}** at {percent(verdict.confidence)}"


def _beside_untouched(subject: Subject, changed: Trace, also: str = "") -> None:
    before, after = _answer(subject, subject.trace), _answer(subject, changed)
    st.markdown(f"Untouched, it says {before}. Now it says {after}. {also}")
    panels = image_panels(changed.rows[:, 0], subject.recipe, "What it sees now")
    what = subject.cell.tapes()["hidden"].title.split()[-1].lower()
    sides = (("Untouched", subject.trace, palette.NEUTRAL), ("Changed", changed, palette.WRONG))
    for title, trace, colour in sides:
        state = state_panel(
            f"{title} {what}", trace.layers[subject.layer].hidden[:, 0], subject.order
        )
        pair = [state, guess_panel(trace.probabilities[:, 0], f"{title} guess")]
        panels.append({"kind": "group", "panels": pair, "colour": colour})
    length = subject.recipe.length
    player(
        "inside",
        [panels],
        reading=subject.image,
        recipe=subject.recipe,
        start=length,
        size="medium",
    )


def _tamper(subject: Subject) -> None:
    recipe, network, held = subject.recipe, subject.network, {}
    with st.container(horizontal=True, gap="medium"):
        for gate, (title, _, meaning) in subject.cell.gates.items():
            hold = st.segmented_control(
                title,
                _HOLDS,
                format_func=str.capitalize,
                default="free",
                required=True,
                help=meaning,
            )
            if (value := _HOLDS[hold or "free"]) is not None:
                held[gate] = value
        count = st.slider("Silence the busiest units", 0, recipe.units, width=220)
        picked = st.multiselect("Silence these units", range(1, recipe.units + 1), width=200)
    busiest = experiments.busiest_units(network, subject.layer)[:count].tolist()
    tampering = Tampering(subject.layer, held, busiest + [unit - 1 for unit in picked])
    before = experiments.sample_accuracy(network)
    after = (
        experiments.sample_accuracy(network, tampering) if held or tampering.silenced else before
    )
    tested = f"{len(sample(subject.task))} test {subject.task.nouns}"
    accuracy = f"Accuracy on {tested}: {before:.1%} untouched, **{after:.1%}** now."
    _beside_untouched(subject, read(network, subject.image, tampering), accuracy)


def _blank(subject: Subject) -> None:
    height = subject.task.height
    first, last = st.slider("Rows to blank out", 1, height, (height // 2 + 1, height), width=420)
    _beside_untouched(
        subject, read(subject.network, experiments.blanked(subject.image, first, last))
    )


def _join(subject: Subject) -> None:
    task, examples = subject.task, sample(subject.task)
    with st.container(horizontal=True, gap="medium"):
        other = st.pills(
            "The bottom of a",
            range(len(task.classes)),
            format_func=lambda label: plain(task.classes[label]),
            default=2 % len(task.classes),
            required=True,
        )
        top_rows = st.slider(
            "Rows kept from the top", 1, task.height - 1, task.height // 2, width=300
        )
    bottom = examples.images[np.argmax(examples.labels == other)]
    image = experiments.joined(subject.image, bottom, top_rows)
    _beside_untouched(subject, read(subject.network, image))


def _append(subject: Subject) -> None:
    with st.container(horizontal=True, gap="medium"):
        noisy = st.segmented_control(
            "Extra rows",
            _EXTRA_ROWS,
            format_func=_EXTRA_ROWS.__getitem__,
            default=False,
            required=True,
        )
        count = st.slider("How many", 1, experiments.MEMORY_ROWS, subject.recipe.lines, width=300)
    task, curves, guesses = subject.task, [], []
    for model, curve in beside_each_cell(subject.model):
        if not _APPEND.suits(model):
            continue
        rows = as_sequence(subject.image[None], model.run.recipe)
        trace = read_rows(model.network, experiments.with_extra_rows(rows, count, noisy))
        before, after = (task.classes[guess] for guess in trace.guesses[[len(rows) - 1, -1], 0])
        guesses.append(
            guess_panel(trace.probabilities[:, 0], f"{curve.name}: {before}, then {after}")
        )
        curves.append(curve._replace(values=experiments.memory_curve(model.network, noisy)))
    fed = experiments.with_extra_rows(subject.trace.rows, count, noisy)[:, 0]
    panels = [*image_panels(fed, subject.recipe), *guesses]
    start = len(fed)
    player(
        "inside", [panels], reading=subject.image, recipe=subject.recipe, start=start, size="small"
    )
    plot(memory_curves(curves, f"{_EXTRA_ROWS[noisy]} rows after the {task.noun}"), "memory")
    st.caption(
        f"Accuracy on {len(experiments.memory_sample(task))} test {task.nouns} as the extra rows "
        "go by. The shipped models never saw such rows in training, so this is how long an answer "
        "lasts by itself."
    )


_APPEND = View("Append rows", _append, needs=(carries_a_state,))
_EXPERIMENTS = {
    "tamper": View("Hold gates, silence units", _tamper),
    "blank": View("Blank rows", _blank),
    "join": View("Join two {nouns}", _join),
    "append": _APPEND,
}


def show(subject: Subject) -> None:
    titles = on_offer(_EXPERIMENTS, subject.model, session.experiment)
    if not subject.cell.gates:
        titles["tamper"] = "Silence units"
    st.radio(
        "Experiment",
        titles,
        format_func=lambda name: titles[name].format(nouns=subject.task.nouns),
        horizontal=True,
        label_visibility="collapsed",
        **session.experiment.widget(),
    )
    _EXPERIMENTS[session.experiment.value].show(subject)
