"""What is in hand to be read, which Draw and Inside share.

It is the drawing or the picture, unless a test example lies on top. That replaces neither, so
it can always be put back.
"""

from seqmnist.errors import UserError
from seqmnist.ink.canvas import prepare_canvas
from seqmnist.ink.line import trimmed
from seqmnist.ink.marks import NoInkError
from seqmnist.runs.judge import judge
from seqmnist.tasks.task import Task
from seqmnist.ui.state.address import unusable
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.ink import DIGIT_PAD, PADS, Pad, current_ink, pad_for
from seqmnist.ui.state.session import session


def _test_example(task: Task, index: int, called: str) -> InHand:
    example = task.testing()[index : index + 1]
    (image,), (labels,) = example.images, example.labels
    as_number = trimmed(image) if task.any_length else None
    return InHand(image, f"{called}, labelled {task.label_text(labels)}", index, as_number)


def _first_example(task: Task) -> InHand:
    return _test_example(task, task.first_shown, "An example from the test set")


def _read_drawing(pad: Pad) -> InHand:
    try:
        line, *more = prepare_canvas(current_ink(pad).paths, pad.sheet)
    except NoInkError:
        return InHand(origin=f"Draw a {pad.noun}")
    except UserError as error:
        return InHand(origin=str(error))
    if more:
        return InHand(origin="That looks like several lines. Write on one, or use a picture")
    return InHand.of(line, judge([line])[0], "Your drawing")


def drawing(pad: Pad = DIGIT_PAD) -> InHand:
    edit, drawn = pad.key + current_ink(pad).edit, session.drawn.value
    if drawn is None or drawn[0] != edit:
        session.drawn.set(drawn := (edit, _read_drawing(pad)))
    return drawn[1]


def taken_example(task: Task) -> InHand | None:
    entry = pad_for(task).example
    if (index := entry.value) is None:
        return None
    if not (isinstance(index, int) and 0 <= index < task.test_count):
        unusable(entry)
        return None
    return _test_example(task, index, f"Test {task.noun} no. {index:,}")


def in_hand(task: Task) -> InHand:
    if taken := taken_example(task):
        return taken
    if session.source.value == "picture":
        return session.pictured.value or InHand()
    return drawing(pad_for(task)) if current_ink(pad_for(task)).edit else _first_example(task)


def in_hand_or_example(task: Task) -> InHand:
    """One digit, in any case."""
    found = in_hand(task)
    if found.is_number:
        return _test_example(task, task.first_shown, "Yours is a number, so this is a test digit")
    return _first_example(task) if found.image is None else found


def put_example_back() -> None:
    for pad in PADS:
        pad.example.set(None)
