"""The player, on a page of the app."""

from collections.abc import Callable

import streamlit as st

from seqmnist.recipe import Recipe
from seqmnist.scenes.scene import Scene
from seqmnist.ui.state.entry import EMBEDDING
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.live import Live


def player(
    key: str, scene: Scene, on_pick: Callable[[], None] | None = None, live: Live = None
) -> None:
    embedding = EMBEDDING.value and EMBEDDING.value._asdict()
    mount("player", key, on_pick, **scene, embedding=embedding, live=live)


def note_on_early_guesses(recipe: Recipe) -> None:
    if recipe.loss_at == "last":
        st.info(
            f"This model was graded only at the last {recipe.line}, so its earlier guesses mean "
            "little."
        )
