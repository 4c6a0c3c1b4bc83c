"""The answer for what is in hand."""

import numpy as np

from seqmnist.network.trace import Trace, read
from seqmnist.runs.model import Model
from seqmnist.scenes.answers import Answer, trace_answer
from seqmnist.ui.state.held import InHand
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.live import Live


def trace_of(model: Model, shown: InHand) -> Trace:
    """With no digit, a blank gives the empty player its shape."""
    blank = np.zeros((model.task.height, model.task.width), np.float32)
    return read(model.network, blank if shown.image is None else shown.image)


def show_answer(shown: InHand, answer: Answer | None = None, live: Live = None) -> None:
    if shown.image is None or answer is None:
        answer = Answer("", shown.origin)
    else:
        answer = answer._replace(details=[*answer.details, f"{shown.origin}."])
    mount("verdict", "verdict", None, **answer._asdict(), live=live)


def show_verdict(model: Model, shown: InHand, trace: Trace, live: Live) -> None:
    doubts = {"doubted": shown.may_be_no_digit, "is_drawn": shown.is_drawn}
    show_answer(shown, trace_answer(model.run.recipe, trace, **doubts), live)
