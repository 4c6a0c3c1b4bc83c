"""The cell, live: its diagram, its equations and its gates, at the current row."""

import streamlit as st

from seqmnist.network.arithmetic import unit_arithmetic
from seqmnist.network.cells import KINDS, LstmStep
from seqmnist.recipe import Recipe
from seqmnist.ui.component import packed
from seqmnist.ui.inside.subject import GATES, Subject, block_title, pick_clicked_unit
from seqmnist.ui.player import player, state_panel

MIDDLE_ROW = 13  # where there is ink, so the gates have something to do


def equations(recipe: Recipe) -> list[tuple[str, str, str]]:
    """(name, in words, in numbers). Braces name a value of `unit_arithmetic`."""
    act = "tanh" if recipe.activation == "tanh" else "ReLU"

    def block(name: str, function: str) -> tuple[str, str, str]:
        terms = f"{{{name}_row}} + {{{name}_state}} + {{{name}_bias}}"
        numbers = f"{function}({terms}) = {function}({{{name}_sum}}) = {{{name}}}"
        return block_title(recipe, name), f"{function}(input + state + bias)", numbers

    if recipe.cell == "rnn":
        return [block("hidden", act)]
    if recipe.cell == "lstm":
        return [
            block("keep", "σ"),
            block("write", "σ"),
            block("candidate", act),
            (
                "Cell state",
                "forget × old + input gate × candidate",
                "{keep} × {old_memory} + {write} × {candidate} = {memory}",
            ),
            block("show", "σ"),
            (
                "Hidden state",
                f"output × {act}(cell state)",
                f"{{show}} × {act}({{memory}}) = {{hidden}}",
            ),
        ]
    return [
        block("keep", "σ"),
        block("recall", "σ"),
        (
            "Candidate",
            f"{act}(input + reset × state + bias)",
            act + "({candidate_row} + {recall} × {recalled} + {candidate_bias}) = {candidate}",
        ),
        (
            "Hidden state",
            "update × old + (1 − update) × candidate",
            "{keep} × {old_hidden} + {renew} × {candidate} = {hidden}",
        ),
    ]


def show(subject: Subject) -> None:
    recipe, steps = subject.recipe, subject.steps
    values = unit_arithmetic(subject.network, subject.trace, subject.layer, subject.unit)
    packed_values = {name: packed(series) for name, series in values.items()}
    diagram = {
        "kind": "diagram",
        "title": f"Unit {subject.unit + 1} of the {recipe.cell.upper()} cell",
        "cell": recipe.cell,
        "activation": "tanh" if recipe.activation == "tanh" else "ReLU",
        "input": f"Layer {subject.layer}" if subject.layer else "This row",
        "values": packed_values,
    }
    sums = {"kind": "equations", "equations": equations(recipe), "values": packed_values}

    tapes = subject.image_panels()
    for gate in KINDS[recipe.cell].gates:
        title, note = GATES[recipe.cell, gate]
        opened = getattr(steps, gate)[:, 0]
        tapes.append(
            state_panel(title, opened, subject.order, "gate", note=note, marked=subject.unit)
        )
    states = {"Cell state": steps.memory} if isinstance(steps, LstmStep) else {}
    for title, state in (states | {"Hidden state": steps.hidden}).items():
        tapes.append(state_panel(title, state[:, 0], subject.order, marked=subject.unit))

    player(
        "inside",
        [[diagram, sums], tapes],
        reading=subject.image,
        recipe=recipe,
        start=MIDDLE_ROW,
        size="small",
        on_pick=pick_clicked_unit,
    )
    gates = (
        "A simple RNN has no gates: its whole state is computed anew at every row."
        if recipe.cell == "rnn"
        else "A **gate** is a number from 0 (shut) to 1 (open) that multiplies a signal; "
        "σ squeezes a sum into that range."
    )
    st.caption(
        f"{gates} In the sums, **input** and **state** are weighted totals of what comes in and "
        "of every unit's old hidden state. Click a heatmap's column to follow that unit."
    )
