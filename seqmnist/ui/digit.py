"""The digit in hand, which Draw and Inside share.

It is the drawing or the picture, unless a test digit lies on top. That replaces neither, so
it can always be put back.
"""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from seqmnist.arrays import CLASSES, Array
from seqmnist.data.mnist import TEST_DIGITS, testing_digits
from seqmnist.errors import UserError
from seqmnist.ink.canvas import prepare_canvas
from seqmnist.ink.marks import NoInkError
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network
from seqmnist.runs.models import refuse_touching_digits
from seqmnist.ui.frame import attempt, desk
from seqmnist.ui.ink import current_ink, take_ink

_EXAMPLE = 30  # a clear 3, whose top alone could be other digits
_RANDOM, _MISREAD = "A random digit", "One this model gets wrong"
_SEARCHED_TOGETHER = 200


@dataclass(frozen=True)
class Digit:
    image: Array | None = None
    origin: str = ""  # where the image came from, or else why there is none


def _test_digit(index: int, called: str) -> Digit:
    digit = testing_digits()[index : index + 1]
    return Digit(digit.images[0], f"{called}, labelled {digit.labels[0]}")


def example_digit() -> Digit:
    return _test_digit(_EXAMPLE, "An example from the test set")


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


def taken_digit() -> Digit | None:
    index = st.session_state.get("kept_test_digit")
    if not (isinstance(index, int) and 0 <= index < TEST_DIGITS):
        return None
    return _test_digit(index, f"Test digit no. {index:,}")


def _uses_picture() -> bool:
    return st.session_state.get("source") == "Picture"


def current_digit() -> Digit:
    if taken := taken_digit():
        return taken
    if _uses_picture():
        pictured: Digit = st.session_state.get("pictured", Digit())
        return pictured
    return drawn_digit() if current_ink().edit else example_digit()


def digit_or_example() -> tuple[Array, str]:
    digit = current_digit() if current_digit().image is not None else example_digit()
    assert digit.image is not None
    return digit.image, digit.origin


def put_test_digit_back() -> None:
    st.session_state["kept_test_digit"] = None


def put_back_button() -> None:
    if taken_digit() and (_uses_picture() or current_ink().paths):
        label = f"Back to my {'picture' if _uses_picture() else 'drawing'}"
        st.button(label, on_click=put_test_digit_back)


def _misread(network: Network, rng: np.random.Generator) -> int:
    digits = testing_digits()
    for chunk in rng.permutation(len(digits)).reshape(-1, _SEARCHED_TOGETHER):
        guesses = probabilities(network, digits[chunk].images)[-1].argmax(axis=-1)
        if len(wrong := chunk[guesses != digits.labels[chunk]]):
            return int(wrong[0])
    raise UserError("This model reads every test digit correctly.")


def _take_test_digit() -> None:
    wanted, rng = st.session_state["test_digit"], np.random.default_rng()
    labels = testing_digits().labels
    if wanted == _MISREAD:
        index = _misread(desk().model(st.session_state["model"]).network, rng)
    else:
        index = int(rng.choice(np.flatnonzero((labels == wanted) | (wanted == _RANDOM))))
    take_ink()  # any ink that came with this click goes beneath
    st.session_state["kept_test_digit"] = index


def test_digit_menu() -> None:
    st.menu_button(
        "Test digit",
        [_RANDOM, _MISREAD, *range(CLASSES)],
        key="test_digit",
        on_click=attempt(_take_test_digit),
    )
