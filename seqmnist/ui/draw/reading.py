"""One network reading: its loop, its rows, its state as numbers and as a picture, and its guess."""

from seqmnist.network.verdict import resting_row
from seqmnist.recipe import Recipe
from seqmnist.runs.model import Model
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.answer import show_verdict, trace_of
from seqmnist.ui.widgets.panels import (
    cell_panel,
    guess_panel,
    ink_panel,
    layer_title,
    loop_panel,
    top_state_panel,
)
from seqmnist.ui.widgets.player import note_on_early_guesses, player
from seqmnist.ui.widgets.read_out import read_out_panel
from seqmnist.ui.widgets.text import worded_for


def headline(model: Model) -> str:
    return worded_for(model.run.recipe, model.run.recipe.kind.headline)


def _tour(recipe: Recipe) -> list[dict[str, object]]:
    line, noun = recipe.line, recipe.task.noun
    each = " in each layer" * (recipe.layers > 1)
    words = {
        "row": f"**The {line}.** The network never sees the whole {noun}. It gets one {line} of "
        f"{recipe.row_width} pixels, then the next, and cannot look back.",
        "state": f"**The hidden state** is its memory: {recipe.units} numbers{each}, called "
        f"units. A stripe follows one down the {line}s. The picture shows what they hold.",
        "loop": f"**The loop.** At every {line}, the same sums mix its pixels with the old state "
        "to make the new one. That is what **recurrent** means.",
        "guess": f"**The guess** is made from the state alone, after every {line}. A wider band is "
        f"a likelier {noun}. The last guess is the answer.",
    }
    return [
        {"part": part, "words": text, "plays": part in ("loop", "guess")}
        for part, text in words.items()
    ]


def show(model: Model, shown: InHand) -> None:
    recipe, trace = model.run.recipe, trace_of(model, shown)
    show_verdict(model, shown, trace)
    states = [
        (layer, field, tape._replace(title=layer_title(tape.title, layer, recipe)))
        for layer in range(recipe.layers)
        for field, tape in recipe.kind.states.items()
    ]
    others = states[:-1]
    panels = [ink_panel(trace.rows[:, 0], recipe), top_state_panel(model, trace)]
    guide = {"kind": "guide", "words": worded_for(recipe, recipe.kind.reading_guide), "tour": []}
    lead = [guide]
    if recipe.is_recurrent:
        lead = [loop_panel(model, trace), guide | {"tour": _tour(recipe)}]
        panels[-1]["across"] += ", a stripe each" * (recipe.units > 1)
        note = "Our reconstruction, from the state alone. The network itself draws nothing."
        title = ("All layers" if recipe.layers > 1 else "That state") + ", as a picture"
        panels.append(read_out_panel(title, model.network, trace, note=note))
    rows = [[*panels, guess_panel(trace)]]
    if others and session.every_state.value:
        rows.append([cell_panel(model, trace, *state) for state in others])
    rest = resting_row(trace, recipe.lines)
    player("reading", rows, lead=lead, reading=shown.image, recipe=recipe, rest=rest, plays=True)
    note_on_early_guesses(recipe)
