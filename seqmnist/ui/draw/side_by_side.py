"""Each cell's ready-made model, reading on one clock."""

from collections import Counter
from collections.abc import Sequence

from seqmnist.errors import listed
from seqmnist.network.verdict import resting_row
from seqmnist.runs.model import Model
from seqmnist.scenes.answers import Answer, class_answer
from seqmnist.scenes.panels import group, guess_panel, ink_panel, top_state_panel
from seqmnist.scenes.scene import guide, scene
from seqmnist.ui.state.held import InHand
from seqmnist.ui.widgets.answer import show_answer, trace_of
from seqmnist.ui.widgets.player import player

HEADLINE = "Each kind of cell reads the same rows, and remembers in its own way"
_GUIDE = (
    "Each shows its top layer. A simple RNN works out its whole state anew at every row. The next "
    "three have **gates**, which choose how much of it to keep. Attention has no state: its bars "
    "show which rows it looks back at."
)


def _show_votes(models: Sequence[Model], answers: Sequence[int], shown: InHand) -> None:
    task, (best, votes) = models[0].task, Counter(answers).most_common(1)[0]
    how_many = f"All {votes}" if votes == len(models) else f"{votes} of {len(models)}"
    others = [
        f"{model.run.recipe.kind.title} says {task.classes[answer]}"
        for model, answer in zip(models, answers, strict=True)
        if answer != best
    ]
    details = [f"{listed(others, 'and')}."] if others else []
    doubts = {"doubted": shown.may_be_no_digit, "is_drawn": shown.is_drawn}
    plain = Answer(task.classes[best], f"{how_many} say {task.classes[best]}", details)
    show_answer(shown, class_answer(task, best, plain, **doubts))


def show(models: Sequence[Model], shown: InHand) -> None:
    recipe, traces = models[0].run.recipe, [trace_of(model, shown) for model in models]
    answers = [int(trace.guesses[-1, 0]) for trace in traces]
    _show_votes(models, answers, shown)
    panels = [ink_panel(traces[0].rows[:, 0], recipe)]
    for model, trace, answer in zip(models, traces, answers, strict=True):
        kind = model.run.recipe.kind
        says = "Its guess" if shown.image is None else f"Says {model.task.classes[answer]}"
        state = top_state_panel(model, trace, kind.title)
        panels.append(group([state, guess_panel(trace, says)], kind.colour))
    together = scene(
        [panels],
        name="beside the other cells",
        lead=[guide(_GUIDE)],
        reading=shown.image,
        recipe=recipe,
        rest=max(resting_row(trace, recipe.lines) for trace in traces),
        plays=True,
        size="grid",
    )
    player("reading", together)
