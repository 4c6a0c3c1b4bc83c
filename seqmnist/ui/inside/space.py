"""State space: this digit's path among those of other digits."""

from functools import lru_cache

import numpy as np
import streamlit as st

from seqmnist.arrays import Array
from seqmnist.network.units import StateSpace, sample, sample_states
from seqmnist.network.weights import Network
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.widgets.component import packed
from seqmnist.ui.widgets.player import player


@lru_cache(maxsize=8)
def _space(network: Network, layer: int) -> tuple[StateSpace, Array]:
    states = sample_states(network)[layer]
    space = StateSpace.of(states[-1])  # over all rows, the first component is mere time
    return space, space.place(states)


def show(subject: Subject) -> None:
    task, examples = subject.task, sample(subject.task)
    space, others = _space(subject.network, subject.layer)
    own = space.place(np.nan_to_num(subject.steps.hidden))
    paths = np.concatenate([others, own], axis=1)
    names = [f"Component {n} ({share:.0%} of variance)" for n, share in enumerate(space.shares, 1)]
    maps = [
        {
            "kind": "space",
            "title": title,
            "axes": names[first : first + 2],
            "paths": packed(paths[..., first : first + 2]),
            "labels": examples.labels.tolist(),
        }
        for first, title in ((0, "The two main directions"), (2, "The next two"))
        if first < subject.recipe.units
    ]
    panels = [*subject.image_panels(), *maps]
    player("inside", [panels], reading=subject.image, recipe=subject.recipe, size="small")
    st.caption(
        f"The hidden state is a point in {subject.recipe.units} dimensions. These are the "
        "directions in which it ends up most varied, its **principal components**. "
        f"{len(examples)} test {task.nouns} start together and fan out by class as the rows go by. "
        f"The bold path is this {task.noun}'s."
    )
