"""A number read from left to right: its columns, the state, and the digits as they come out."""

import math

import numpy as np

from seqmnist.network.number import Number
from seqmnist.network.trace import Trace, read_rows
from seqmnist.network.verdict import percent
from seqmnist.runs.model import Model
from seqmnist.ui.state.held import InHand
from seqmnist.ui.widgets.answer import NO_DIGIT, show_answer
from seqmnist.ui.widgets.panels import Panel, loop_panel, tape_panel, top_state_panel
from seqmnist.ui.widgets.player import player

HEADLINE = "A recurrent network can read a number of any length, one column at a time"
_GUIDE = (
    "The number is never cut into digits. The **hidden state** gathers each digit as its columns "
    "go by. Once a digit has passed, the network names it, and is ready for the next."
)
_HANDED_OVER = "That is more than one mark, so the number reader has taken over."
_OTHER_MARKS = "A ? is a mark that is no digit. It knows no points, signs or letters."
_PACE = 2.5


def _show_verdict(number: Number, shown: InHand, notes: list[str]) -> None:
    text = number.text if number.digits else str(number.nearest.best)
    if not number.digits:
        headline = NO_DIGIT.format(text)
    elif number.may_be_no_digit:
        headline = f"Unsure: {text}, but some of this may not be digits"
        notes = [*notes, *[_OTHER_MARKS] * bool(number.other_marks)]
    elif number.unsure:
        headline = f"Unsure: perhaps {text}"
        place, least = min(enumerate(number.digits, 1), key=lambda one: one[1].confidence)
        notes = [
            *notes,
            f"It gives digit no. {place}, the {least.best}, {percent(least.confidence)}.",
        ]
    else:
        sure = percent(math.prod(digit.confidence for digit in number.digits))
        headline = f"It says {text}, and is {sure} sure"
    show_answer(shown, text, headline, notes)


def _lanes(model: Model, trace: Trace, number: Number) -> list[Panel]:
    """Time runs across these, as it does across the writing."""
    pairs = zip(number.columns, number.digits, strict=True)
    calls = [{"column": at, "label": one.best} for at, one in pairs]
    calls += [{"column": at, "label": model.task.classes.index("?")} for at in number.other_marks]
    lanes = [
        tape_panel("ink", "The columns", trace.rows[:, 0]),
        top_state_panel(model, trace),
        tape_panel("said", "What it says", trace.probabilities[:, 0], calls=calls),
    ]
    return [one | {"kind": "lane"} for one in lanes]


def show(model: Model, shown: InHand, *, handed_over: bool) -> None:
    blank = np.zeros((model.task.height, model.task.width), np.float32)
    image = blank if shown.as_number is None else shown.as_number
    trace = read_rows(model.network, image.T[:, None])
    number = Number.of(trace.probabilities[:, 0])
    _show_verdict(number, shown, [_HANDED_OVER] * handed_over)
    player(
        "reading",
        [_lanes(model, trace, number)],
        lead=[loop_panel(model, trace, "It says"), {"kind": "guide", "words": _GUIDE, "tour": []}],
        reading=shown.as_number,
        recipe=model.run.recipe,
        rest=max(number.columns, default=len(trace.rows) - 1),
        plays=True,
        pace=_PACE,
    )
