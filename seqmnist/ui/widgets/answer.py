"""The answer for what is in hand."""

from collections.abc import Sequence

import numpy as np

from seqmnist.figures import palette
from seqmnist.network.trace import Trace, read
from seqmnist.network.verdict import Verdict, percent
from seqmnist.runs.model import Model
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task
from seqmnist.ui.state.held import DRAWN, InHand
from seqmnist.ui.widgets.component import mount

NO_DIGIT = "Unsure: this may not be a digit. The nearest is {}"


def trace_of(model: Model, shown: InHand) -> Trace:
    """With no digit, a blank gives the empty player its shape."""
    blank = np.zeros((model.task.height, model.task.width), np.float32)
    return read(model.network, blank if shown.image is None else shown.image)


def show_answer(
    shown: InHand, answer: str, headline: str, details: Sequence[str], colour: str = palette.NEUTRAL
) -> None:
    if shown.image is None:
        mount("verdict", "verdict", answer="", headline=shown.origin, details=[])
        return
    details = [*details, f"{shown.origin}."]
    mount("verdict", "verdict", answer=answer, colour=colour, headline=headline, details=details)


def show_class(task: Task, shown: InHand, best: int, headline: str, details: Sequence[str]) -> None:
    name = task.classes[best]
    if shown.may_be_no_digit:
        headline = NO_DIGIT.format(name)
        details = ["A digit model must pick one of the ten, whatever it is given."]
    if isinstance(task, OwnData) and not task.look.is_ink and shown.origin == DRAWN:
        headline = f"Unsure: it learnt from pictures, not drawings. The nearest is {name}"
        details = []
    elif isinstance(task, OwnData):
        details = [
            " ".join(
                [*details, f"It must pick one of its {len(task.classes)}, whatever it is given."]
            )
        ]
    show_answer(shown, name, headline, details, palette.of_class(best))


def show_verdict(model: Model, shown: InHand, trace: Trace) -> None:
    verdict = Verdict.of(trace.probabilities[:, 0])
    best, second = (model.task.classes[one] for one in (verdict.best, verdict.runner_up))
    first_share, second_share = percent(verdict.confidence), percent(verdict.runner_up_confidence)
    if verdict.unsure:
        headline = f"Unsure: {best} or {second}?"
        detail = f"It gives {best} {first_share}, and {second} {second_share}."
    else:
        headline = f"It says {best}, and is {first_share} sure"
        settled = f"by {model.run.recipe.line} {verdict.settled_row}"
        if not trace.rows[: verdict.settled_row].any():  # blank rows are evidence too
            settled = "from the first ink on"
        detail = f"Settled {settled}. Next best: {second}, at {second_share}."
    show_class(model.task, shown, verdict.best, headline, [detail])
