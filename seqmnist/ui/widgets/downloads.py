"""Links that take a model or a table home."""

from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from seqmnist.export.formats import FORMATS
from seqmnist.export.run_file import contents, pack_data
from seqmnist.runs.run import Run
from seqmnist.server.downloads import DOWNLOAD_PATH
from seqmnist.tasks.own import OwnData


def download_link(
    label: str, what: str, runs: Sequence[Run], width: Literal["content", "stretch"] = "content"
) -> None:
    query = urlencode([("run", run.id) for run in runs])
    st.link_button(label, f"{DOWNLOAD_PATH}/{what}?{query}", disabled=not runs, width=width)


def download_menu(run: Run) -> None:
    has_data = isinstance(run.recipe.task, OwnData)
    with st.popover("Download"):
        for ending, form in FORMATS.items():
            if has_data or form.write is not pack_data:
                download_link(f"{form.title} ({ending})", f"model{ending}", [run], "stretch")
        st.caption(f"**The whole run:** {contents(run)}", width=280)
