"""What is in hand to be read, which Draw and Inside share.

It is the drawing or the picture, unless a test example lies on top. That replaces neither, so
it can always be put back.
"""

import numpy as np

from seqmnist.errors import UserError
from seqmnist.ink.canvas import TAP_SIZE, prepare_canvas, strokes_of
from seqmnist.ink.line import trimmed
from seqmnist.ink.look import Look
from seqmnist.ink.marks import NoInkError
from seqmnist.runs.judge import judge
from seqmnist.scenes.answers import say
from seqmnist.tasks import DIGITS
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task
from seqmnist.ui.state.address import unusable
from seqmnist.ui.state.held import DRAWN, InHand, Picture
from seqmnist.ui.state.ink import DIGIT_PAD, PADS, Pad, current_ink, pad_for
from seqmnist.ui.state.person import is_teaching, room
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
        return InHand(origin=say("no_ink", noun=pad.noun))
    except UserError as error:
        return InHand(origin=str(error))
    if more:
        return InHand(origin=say("several_lines") + ", or use a picture")
    return InHand.of(line, judge([line])[0], DRAWN)


def drawing(pad: Pad = DIGIT_PAD) -> InHand:
    edit, drawn = pad.key + current_ink(pad).edit, session.drawn.value
    if drawn is None or drawn[0] != edit:
        session.drawn.set(drawn := (edit, _read_drawing(pad)))
    return drawn[1]


def drawn_symbol(look: Look, pad: Pad = DIGIT_PAD) -> InHand:
    try:
        pixels = look.of_strokes(strokes_of(current_ink(pad).paths), TAP_SIZE)
    except NoInkError:
        return InHand(origin=say("no_ink", noun="symbol"))
    return InHand(pixels / np.float32(255), DRAWN)


def _sent_drawing(task: Task, drawing_id: int | str) -> InHand | None:
    is_theirs = isinstance(drawing_id, str) and task == DIGITS and is_teaching()
    sent = room().lecture.notes.drawings.get(str(drawing_id)) if is_theirs else None
    if sent is None or not sent.on_wall:
        return None
    meant = "no digit" if sent.meant is None else sent.meant
    origin = f"Sent by {room().name_of(sent.owner)}, and meant as {meant}"
    return InHand(sent.pixels / np.float32(255), origin)


def taken_example(task: Task) -> InHand | None:
    entry = pad_for(task).example
    if (index := entry.value) is None:
        return None
    if sent := _sent_drawing(task, index):
        return sent
    if not (isinstance(index, int) and 0 <= index < task.test_count):
        unusable(entry)
        return None
    return _test_example(task, index, f"Test {task.noun} no. {index:,}")


def in_hand(task: Task) -> InHand:
    if taken := taken_example(task):
        return taken
    look = task.look if isinstance(task, OwnData) else None
    if session.source.value == "picture":
        picture = session.picture.value or Picture()
        return picture.as_symbol(look) if look else session.pictured.value or InHand()
    if not current_ink(pad_for(task)).edit:
        return _first_example(task)
    return drawn_symbol(look) if look else drawing(pad_for(task))


def in_hand_or_example(task: Task) -> InHand:
    """One digit, in any case."""
    found = in_hand(task)
    if found.is_number:
        return _test_example(task, task.first_shown, "Yours is a number, so this is a test digit")
    return _first_example(task) if found.image is None else found


def put_example_back() -> None:
    for pad in PADS:
        pad.example.set(None)
