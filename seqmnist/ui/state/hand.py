"""The digit in hand, which Draw and Inside share.

It is the drawing or the picture, unless a test digit lies on top. That replaces neither, so
it can always be put back.
"""

from dataclasses import dataclass

import streamlit as st

from seqmnist.arrays import Array
from seqmnist.errors import UserError
from seqmnist.ink.canvas import prepare_canvas
from seqmnist.ink.marks import NoInkError
from seqmnist.runs.judge import refuse_touching_digits
from seqmnist.tasks.task import Task
from seqmnist.ui.state.ink import current_ink


@dataclass(frozen=True)
class Digit:
    image: Array | None = None
    origin: str = ""  # where the image came from, or else why there is none


def _test_digit(task: Task, index: int, called: str) -> Digit:
    example = task.testing()[index : index + 1]
    return Digit(example.images[0], f"{called}, labelled {task.classes[example.labels[0]]}")


def example_digit(task: Task) -> Digit:
    return _test_digit(task, task.first_shown, "An example from the test set")


def _read_drawing() -> Digit:
    try:
        image = prepare_canvas(current_ink().paths)
        refuse_touching_digits(image)
    except NoInkError:
        return Digit(origin="Draw a digit")
    except UserError as error:
        return Digit(origin=str(error))
    return Digit(image, "Your drawing")


def drawn_digit() -> Digit:
    edit = current_ink().edit
    if st.session_state.get("drawn", (None,))[0] != edit:
        st.session_state["drawn"] = edit, _read_drawing()
    digit: Digit = st.session_state["drawn"][1]
    return digit


def taken_digit(task: Task) -> Digit | None:
    index = st.session_state.get("kept_test_digit")
    if not (isinstance(index, int) and 0 <= index < task.test_count):
        return None
    return _test_digit(task, index, f"Test {task.noun} no. {index:,}")


def uses_picture() -> bool:
    return st.session_state.get("source") == "Picture"


def current_digit(task: Task) -> Digit:
    if taken := taken_digit(task):
        return taken
    if uses_picture():
        pictured: Digit = st.session_state.get("pictured", Digit())
        return pictured
    return drawn_digit() if current_ink().edit else example_digit(task)


def digit_or_example(task: Task) -> tuple[Array, str]:
    digit = current_digit(task) if current_digit(task).image is not None else example_digit(task)
    assert digit.image is not None
    return digit.image, digit.origin


def put_test_digit_back() -> None:
    st.session_state["kept_test_digit"] = None
