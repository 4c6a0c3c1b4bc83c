"""Take an example from the test set, and put it back."""

import numpy as np
import streamlit as st

from seqmnist.errors import UserError
from seqmnist.network.trace import probabilities
from seqmnist.network.weights import Network
from seqmnist.tasks.task import Task
from seqmnist.ui.state.hand import put_test_digit_back, taken_digit, uses_picture
from seqmnist.ui.state.ink import current_ink, take_ink
from seqmnist.ui.state.person import desk
from seqmnist.ui.widgets.refusals import attempt

_RANDOM, _MISREAD = "A random digit", "One this model gets wrong"
_SEARCHED_TOGETHER = 200


def put_back_button(task: Task) -> None:
    if taken_digit(task) and (uses_picture() or current_ink().paths):
        label = f"Back to my {'picture' if uses_picture() else 'drawing'}"
        st.button(label, on_click=put_test_digit_back)


def _misread(network: Network, rng: np.random.Generator) -> int:
    digits = network.recipe.task.testing()
    for chunk in np.array_split(
        rng.permutation(len(digits)), len(digits) // _SEARCHED_TOGETHER + 1
    ):
        guesses = probabilities(network, digits[chunk].images)[-1].argmax(axis=-1)
        if len(wrong := chunk[guesses != digits.labels[chunk]]):
            return int(wrong[0])
    raise UserError("This model reads every test digit correctly.")


def _take_test_digit(task: Task) -> None:
    wanted, rng = st.session_state["test_digit"], np.random.default_rng()
    labels = task.testing().labels
    if wanted == _MISREAD:
        index = _misread(desk().model(st.session_state["model"]).network, rng)
    else:
        index = int(rng.choice(np.flatnonzero((labels == wanted) | (wanted == _RANDOM))))
    take_ink()  # any ink that came with this click goes beneath
    st.session_state["kept_test_digit"] = index


def test_digit_menu(task: Task) -> None:
    st.menu_button(
        "Test digit",
        [_RANDOM, _MISREAD, *range(len(task.classes))],
        key="test_digit",
        on_click=attempt(_take_test_digit, task),
    )
