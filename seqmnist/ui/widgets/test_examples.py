"""Take an example from the test set, and put it back."""

import math

import numpy as np
import streamlit as st

from seqmnist.errors import UserError
from seqmnist.network.trace import probabilities
from seqmnist.runs.model import Model
from seqmnist.tasks.task import Sorting, Task
from seqmnist.ui.state.hand import put_example_back, taken_example
from seqmnist.ui.state.ink import current_ink, pad_for, take_ink
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.text import plain

_SEARCHED_TOGETHER = 200


def put_back_button(task: Task) -> None:
    source = session.source.value
    if taken_example(task) and (source == "picture" or current_ink(pad_for(task)).paths):
        beneath = {"picture": "Back to my picture", "drawing": "Back to my drawing"}
        st.button(beneath[source], on_click=put_example_back)


def _misread(model: Model, rng: np.random.Generator) -> int:
    examples = model.task.testing()
    chunks = math.ceil(len(examples) / _SEARCHED_TOGETHER)
    for chunk in np.array_split(rng.permutation(len(examples)), chunks):
        found = probabilities(model.network, examples[chunk].images)
        if len(wrong := chunk[model.task.marks(found, examples.labels[chunk])[:, 0] == 0]):
            return int(wrong[0])
    raise UserError(f"This model reads every test {model.task.noun} correctly.")


def _take_example(task: Task, reader: Model | None) -> None:
    wanted, rng = session.wanted_example.value, np.random.default_rng()
    if reader and wanted == "misread":
        index = _misread(reader, rng)
    elif wanted == "random":
        index = int(rng.integers(task.test_count))
    else:
        index = int(rng.choice(np.flatnonzero(task.testing().labels == wanted)))
    take_ink()  # any ink that came with this click goes beneath
    pad_for(task).example.set(index)


def example_menu(task: Task, reader: Model | None) -> None:
    labels: dict[str | int, str] = {"random": f"A random {task.noun}"}
    if reader:
        labels["misread"] = "One this model gets wrong"
    if isinstance(task, Sorting):
        labels.update((label, plain(task.classes[label])) for label in task.tested_classes())
    st.menu_button(
        f"Test {task.noun}",
        labels,
        format_func=labels.__getitem__,
        key=session.wanted_example.key,
        on_click=attempt(_take_example, task, reader),
    )
