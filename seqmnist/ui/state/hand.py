"""What is in hand to be read, which Draw and Inside share.

It is the drawing or the picture, unless a test example lies on top. That replaces neither, so
it can always be put back.
"""

from seqmnist.errors import UserError
from seqmnist.ink.canvas import prepare_canvas
from seqmnist.ink.marks import NoInkError
from seqmnist.runs.judge import refuse_touching_digits
from seqmnist.tasks.task import Task
from seqmnist.ui.state.address import unusable
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.ink import current_ink
from seqmnist.ui.state.session import session


def _test_example(task: Task, index: int, called: str) -> InHand:
    example = task.testing()[index : index + 1]
    origin = f"{called}, labelled {task.classes[example.labels[0]]}"
    return InHand(example.images[0], origin, index)


def _first_example(task: Task) -> InHand:
    return _test_example(task, task.first_shown, "An example from the test set")


def _read_drawing() -> InHand:
    try:
        image = prepare_canvas(current_ink().paths)
        refuse_touching_digits(image)
    except NoInkError:
        return InHand(origin="Draw a digit")
    except UserError as error:
        return InHand(origin=str(error))
    return InHand(image, "Your drawing")


def drawn_digit() -> InHand:
    edit, drawn = current_ink().edit, session.drawn.value
    if drawn is None or drawn[0] != edit:
        session.drawn.set(drawn := (edit, _read_drawing()))
    return drawn[1]


def taken_example(task: Task) -> InHand | None:
    index = session.test_example.value
    if index is None:
        return None
    if not (isinstance(index, int) and 0 <= index < task.test_count):
        unusable(session.test_example)
        return None
    return _test_example(task, index, f"Test {task.noun} no. {index:,}")


def in_hand(task: Task) -> InHand:
    if taken := taken_example(task):
        return taken
    if session.source.value == "picture":
        return session.pictured.value or InHand()
    return drawn_digit() if current_ink().edit else _first_example(task)


def in_hand_or_example(task: Task) -> InHand:
    found = in_hand(task)
    return found if found.image is not None else _first_example(task)


def put_example_back() -> None:
    session.test_example.set(None)
