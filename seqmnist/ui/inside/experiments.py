"""Experiments, each shown beside the untouched reading."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from seqmnist import palette
from seqmnist.arrays import Array
from seqmnist.errors import listed
from seqmnist.figures.inside import Curve, memory_curves
from seqmnist.network import experiments
from seqmnist.network.samples import sample
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import UNTOUCHED, Tampering, Trace, read_rows
from seqmnist.network.verdict import Verdict, percent
from seqmnist.recipe import Recipe
from seqmnist.scenes.panels import Panel, group, guess_panel, ink_panel, top_state_panel
from seqmnist.scenes.read_out import read_out_panel
from seqmnist.tasks.task import as_sorting
from seqmnist.ui.inside.subject import Subject, layer_picker
from seqmnist.ui.inside.view import View, carries_a_state, chosen_view, has_gates, view_picker
from seqmnist.ui.state.address import at_most
from seqmnist.ui.state.entry import EMBEDDING
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.read_out import now_or_later
from seqmnist.ui.widgets.text import plain

_HOLDS = {"free": None, "open": 1.0, "shut": 0.0}
_EXTRA_ROWS = {False: "Blank", True: "Noisy"}
_FINISH, _MOST_PILLS = "Finish it as a", 12


def _controls() -> DeltaGenerator:
    return st.container(horizontal=True, gap="medium")


def _say_what_changed(subject: Subject, change: str, changed: Trace, also: str = "") -> None:
    def answer(trace: Trace) -> str:
        verdict = Verdict.of(trace.probabilities[:, 0])
        return f"**{plain(subject.task.classes[verdict.best])}** at {percent(verdict.confidence)}"

    st.markdown(
        f"Untouched, it says {answer(subject.trace)}. With {change}, it says {answer(changed)}. "
        + also
    )


def _compare(subject: Subject, change: str, rows: Array, tampering: Tampering = UNTOUCHED) -> None:
    network, recipe, also = subject.network, subject.recipe, ""
    changed = read_rows(network, rows, tampering)
    if tampering != UNTOUCHED:
        before, after = (
            experiments.sample_accuracy(network, one) for one in (UNTOUCHED, tampering)
        )
        tested = f"{len(sample(recipe))} test {subject.task.nouns}"
        also = f"Of {tested} it gets **{after:.1%}** right, against {before:.1%} untouched."
    _say_what_changed(subject, change, changed, also)

    def side(title: str, trace: Trace, how: Tampering, colour: str) -> Panel:
        if recipe.is_recurrent:
            state = read_out_panel(
                f"{title}: its memory", recipe, now_or_later(network, trace, how)
            )
        else:
            state = top_state_panel(subject.model, trace, title)
        return group([state, guess_panel(trace, "Its guess")], colour)

    panels = [
        ink_panel(rows[:, 0], recipe),
        side("Untouched", subject.trace, UNTOUCHED, palette.NEUTRAL),
        side("Changed", changed, tampering, palette.WRONG),
    ]
    subject.play(panels, rest=len(rows) - 1, size="medium")
    if recipe.is_recurrent:
        st.caption(
            "Each picture is what a separate, linear fit can read back out of the hidden state. "
            "What the state has lost, it fills in with a blur or a wrong shape. What it still "
            "shows may be of no use to the network, which learned to look elsewhere."
            + " It draws on all layers, changed or not."
            * (recipe.layers > 1)
        )


def _of_layer(subject: Subject, layer: int | None) -> str:
    which = "every layer" if layer is None else f"layer {layer + 1}"
    return f" of {which}" * (subject.recipe.layers > 1)


def _layer_or_all(recipe: Recipe) -> int | None:
    chosen = at_most(session.layer, recipe.layers) or 0
    if recipe.layers > 1:
        st.segmented_control(
            "Layer",
            range(recipe.layers + 1),
            format_func=lambda number: str(number or "All"),
            required=True,
            **session.layer.chooser(chosen),
        )
    return chosen - 1 if chosen else None


def _hold_gates(subject: Subject) -> None:
    held, changes = {}, []
    with _controls():
        layer = _layer_or_all(subject.recipe)
        for gate, (title, _, meaning) in subject.recipe.kind.gates.items():
            hold = st.segmented_control(
                title,
                _HOLDS,
                format_func=str.capitalize,
                required=True,
                help=meaning,
                **session.holds[gate].widget(),
            )
            if (value := _HOLDS[hold]) is not None:
                held[gate] = value
                changes.append(f"the {title.lower()}{_of_layer(subject, layer)} held {hold}")
    tampering = Tampering(layer, held) if held else UNTOUCHED
    change = listed(changes, "and") if held else "every gate free"
    _compare(subject, change, subject.trace.rows, tampering)


def _silence(subject: Subject) -> None:
    units, wanted = subject.recipe.units, session.busiest.value
    count = units // 4 if wanted is None else min(wanted, units)
    picked = [unit for unit in dict.fromkeys(session.silenced.value) if unit <= units]
    with _controls():
        layer = layer_picker(subject.recipe)
        st.slider("The busiest units", 0, units, width=260, **session.busiest.chooser(count))
        st.multiselect(
            "Also these units", range(1, units + 1), width=260, **session.silenced.chooser(picked)
        )
    busiest = experiments.busiest_units(subject.network, layer)[:count].tolist()
    silenced = sorted({*busiest, *(unit - 1 for unit in picked)})
    change = f"{len(silenced)} of the {units} units{_of_layer(subject, layer)} held at zero"
    tampering = Tampering(layer, silenced=silenced) if silenced else UNTOUCHED
    _compare(subject, change, subject.trace.rows, tampering)


def _blank(subject: Subject) -> None:
    lines, line = subject.recipe.lines, subject.recipe.line
    first, last = sorted(
        min(end, lines) for end in session.blanked.value or (lines // 2 + 1, lines)
    )
    label = f"{line.capitalize()}s to blank out"
    st.slider(label, 1, lines, (first, last), width=420, **session.blanked.chooser((first, last)))
    rows = experiments.blanked(subject.trace.rows, first, last)
    _compare(subject, f"{line}s {first} to {last} blank", rows)


def _join(subject: Subject) -> None:
    task, recipe = subject.task, subject.recipe
    offered = as_sorting(task).tested_classes()
    other = min(offered, key=lambda label: abs(label - session.joined_class.value))
    kept = min(session.rows_kept.value or recipe.lines // 2, recipe.lines - 1)
    with _controls():
        choice = session.joined_class.chooser(other)
        if len(offered) > _MOST_PILLS:
            st.selectbox(
                _FINISH, offered, format_func=task.classes.__getitem__, width=200, **choice
            )
        else:
            names = {label: plain(task.classes[label]) for label in offered}
            st.pills(_FINISH, offered, format_func=names.__getitem__, required=True, **choice)
        label = f"After {recipe.line}"
        st.slider(label, 1, recipe.lines - 1, width=300, **session.rows_kept.chooser(kept))
    ending = task.testing()[np.flatnonzero(task.testing().labels == other)[:1]].images
    rows = experiments.joined(subject.trace.rows, as_sequence(ending, recipe), kept)
    change = f"the rest of a {plain(task.classes[other])} after {recipe.line} {kept}"
    _compare(subject, change, rows)


def _show_lasting(subject: Subject, noisy: bool) -> None:
    """How long an answer lasts, in this model and in each cell's ready-made one."""
    task, count = subject.task, experiments.memory_count(subject.recipe)
    each_cell = [model for model in desk().model_of_each_cell(task) if carries_a_state(model)]
    curves = [
        Curve(
            model.run.name,
            model.run.recipe.kind.colour if model in each_cell else palette.NEUTRAL,
            experiments.memory_curve(model.network, noisy, count),
        )
        for model in dict.fromkeys([subject.model, *each_cell])
    ]
    st.markdown(
        f"**How long an answer lasts by itself**, on {count} test {task.nouns}."
        + " The ready-made models were never trained to wait." * bool(each_cell)
    )
    across = f"{_EXTRA_ROWS[noisy]} {subject.recipe.line}s after the {task.noun}"
    plot(memory_curves(curves, across), "lasting", "How long an answer lasts")


def _append(subject: Subject) -> None:
    line, count = subject.recipe.line, min(session.extra_rows.value, experiments.MEMORY_ROWS)
    with _controls():
        noisy = st.segmented_control(
            f"Extra {line}s",
            _EXTRA_ROWS,
            format_func=_EXTRA_ROWS.__getitem__,
            required=True,
            **session.noisy.widget(),
        )
        most = experiments.MEMORY_ROWS
        st.slider("How many", 1, most, width=300, **session.extra_rows.chooser(count))
    rows = experiments.with_extra_rows(subject.trace.rows, count, noisy)
    trace = read_rows(subject.network, rows)
    _say_what_changed(subject, f"{count} more {line}s", trace)
    panels = [ink_panel(rows[:, 0], subject.recipe), top_state_panel(subject.model, trace)]
    subject.play([*panels, guess_panel(trace)], rest=len(rows) - 1, size="medium")
    _show_lasting(subject, noisy)


_EXPERIMENTS = {
    "gates": View("Hold gates", _hold_gates, needs=(has_gates,)),
    "silence": View("Silence units", _silence),
    "blank": View("Blank rows", _blank),
    "join": View("Join two {nouns}", _join),
    "append": View("Append rows", _append, needs=(carries_a_state,)),
}


def show(subject: Subject) -> None:
    pick = chosen_view if EMBEDDING.value else partial(view_picker, "Experiment")
    pick(_EXPERIMENTS, subject.model, session.experiment).show(subject)
