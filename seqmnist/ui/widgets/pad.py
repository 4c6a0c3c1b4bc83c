"""The canvas, with its Clear and Undo. static/pad.js does the rest."""

import streamlit as st

from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES
from seqmnist.runs.model import Model
from seqmnist.tasks.task import Task
from seqmnist.ui.state import kept
from seqmnist.ui.state.hand import taken_example
from seqmnist.ui.state.ink import DIGIT_PAD, Pad, current_ink, pad_for
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.gallery import data_url
from seqmnist.ui.widgets.test_examples import example_menu


def mount_pad(module: str, pad: Pad, **more: object) -> None:
    kept.save()  # now, since the rest of the page may be cut short by a reload
    limits = {"mostPaths": MAX_STROKES, "mostPoints": MAX_POINTS}
    data = {"ink": current_ink(pad).model_dump(), "noun": pad.noun, "sheet": pad.sheet._asdict()}
    mount(module, pad.key, None, **data | limits | more)


def drawing_pad(task: Task | None = None, reader: Model | None = None) -> None:
    """With a task, it offers that task's test examples too."""
    pad, taken = (pad_for(task), taken_example(task)) if task else (DIGIT_PAD, None)
    cover = data_url(taken.image) if taken and taken.image is not None else None
    with st.container(key=f"drawing_{pad.noun}", gap=None):
        noun = task.noun if task else pad.noun
        covering = "A student's" if taken and taken.test_index is None else f"A test {noun}"
        mount_pad("pad", pad, cover=cover, covering=covering, noun=noun)
        if task:
            example_menu(task, reader)
