"""Take a model home."""

from functools import partial

import streamlit as st

from seqmnist.export.formats import FORMATS
from seqmnist.runs.run import Run
from seqmnist.ui.frame import desk


def download_menu(run: Run) -> None:
    with st.popover("Download"):
        for ending, form in FORMATS.items():
            st.download_button(
                f"{form.title} ({ending})",
                partial(form.write, desk(), run.id),  # made only when clicked
                f"{run.recipe.cell}_{run.id}{ending}",
                "application/octet-stream",
                on_click="ignore",
                width="stretch",
            )
