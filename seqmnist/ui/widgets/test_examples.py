"""Take an example from the test set, and put it back."""

import math

import numpy as np
import streamlit as st

from seqmnist.errors import UserError
from seqmnist.network.trace import probabilities
from seqmnist.runs.model import Model
from seqmnist.tasks.task import Task
from seqmnist.ui.state.hand import put_example_back, taken_example
from seqmnist.ui.state.ink import current_ink, take_ink
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.text import plain

_SEARCHED_TOGETHER = 200


def put_back_button(task: Task) -> None:
    source = session.source.value
    if taken_example(task) and (source == "picture" or current_ink().paths):
        beneath = {"picture": "Back to my picture", "drawing": "Back to my drawing"}
        st.button(beneath[source], on_click=put_example_back)


def _misread(model: Model, rng: np.random.Generator) -> int:
    examples = model.task.testing()
    chunks = math.ceil(len(examples) / _SEARCHED_TOGETHER)
    for chunk in np.array_split(rng.permutation(len(examples)), chunks):
        guesses = probabilities(model.network, examples[chunk].images)[-1].argmax(axis=-1)
        if len(wrong := chunk[guesses != examples.labels[chunk]]):
            return int(wrong[0])
    raise UserError(f"This model reads every test {model.task.noun} correctly.")


def _take_example(model: Model) -> None:
    task = model.task
    wanted, rng = session.wanted_example.value, np.random.default_rng()
    if wanted == "misread":
        index = _misread(model, rng)
    else:
        suiting = (task.testing().labels == wanted) | (wanted == "random")
        index = int(rng.choice(np.flatnonzero(suiting)))
    take_ink()  # any ink that came with this click goes beneath
    session.test_example.set(index)


def example_menu(model: Model) -> None:
    task = model.task
    labels: dict[str | int, str] = {
        "random": f"A random {task.noun}",
        "misread": "One this model gets wrong",
    }
    labels.update(enumerate(map(plain, task.classes)))
    st.menu_button(
        f"Test {task.noun}",
        labels,
        format_func=labels.__getitem__,
        key=session.wanted_example.key,
        on_click=attempt(_take_example, model),
    )
