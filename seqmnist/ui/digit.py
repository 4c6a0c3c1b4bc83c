"""The digit and the model in hand, which Draw and Inside share."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import streamlit as st

from seqmnist.arrays import CLASSES, Array
from seqmnist.data.mnist import testing_digits
from seqmnist.errors import UserError
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network
from seqmnist.recipe import CELLS
from seqmnist.runs.models import SHIPPED, Model, default_model, shipped
from seqmnist.runs.run import Run
from seqmnist.ui.frame import attempt, desk, plain

PROMPT = "Draw a digit"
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


def current_digit() -> Digit:
    digit: Digit = st.session_state.get("digit") or example_digit()
    return digit


def digit_or_example() -> tuple[Array, str]:
    digit = current_digit() if current_digit().image is not None else example_digit()
    assert digit.image is not None
    return digit.image, digit.origin


def set_digit(digit: Digit) -> None:
    st.session_state["digit"] = digit


def replace_strokes(shapes: list[dict[str, object]]) -> None:
    """The canvas takes new content only under a new key."""
    st.session_state["shapes"] = shapes
    st.session_state["canvas_number"] = st.session_state.get("canvas_number", 0) + 1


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
    replace_strokes([])
    set_digit(_test_digit(index, f"Test digit no. {index:,}"))


def test_digit_menu() -> None:
    st.menu_button(
        "Test digit",
        [_RANDOM, _MISREAD, *range(CLASSES)],
        key="test_digit",
        on_click=attempt(_take_test_digit),
    )


def run_label(run: Run) -> str:
    standing = f"{run.result.test.accuracy:.2%}" if run.result else run.status
    return f"{run.name} · {standing}" + ("" if run.id in CELLS else f" · {run.id[:4]}")


def choose_model(name: str) -> None:
    st.session_state["chosen_model"] = name


def model_picker(label_visibility: Literal["visible", "collapsed"] = "visible") -> Model:
    runs = [*map(SHIPPED.load, CELLS), *desk().runs()]
    labels = {run.id: run_label(run) for run in runs}
    chosen = st.session_state.get("chosen_model") or st.query_params.get("model")
    st.session_state["model"] = chosen if chosen in labels else default_model()
    name = st.selectbox(
        "Model",
        labels,
        format_func=labels.__getitem__,
        key="model",
        label_visibility=label_visibility,
        on_change=lambda: choose_model(st.session_state["model"]),
    )
    choose_model(name)
    if name != st.query_params.get("model", default_model()):
        st.query_params["model"] = name  # so that it survives a refresh
    try:
        return desk().model(name)
    except UserError as error:
        st.error(plain(f"{error} The shipped model is reading in its place."))
        return shipped(default_model())
