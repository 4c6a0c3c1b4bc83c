"""Links that take a model or a table home."""

from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlencode

import streamlit as st

from seqmnist.export.formats import FORMATS, pack_page
from seqmnist.export.run_file import contents, pack_data, pack_run
from seqmnist.runs.run import MAX_NAME, Run
from seqmnist.server.downloads import DOWNLOAD_PATH
from seqmnist.tasks.own import OwnData
from seqmnist.ui.state.person import seat_name
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import mount

_SIGNED = "signed_link"


def download_link(
    label: str, what: str, runs: Sequence[Run], width: Literal["content", "stretch"] = "content"
) -> None:
    query = urlencode([("run", run.id) for run in runs])
    st.link_button(label, f"{DOWNLOAD_PATH}/{what}?{query}", disabled=not runs, width=width)


def _run_file_link(run: Run, label: str) -> None:
    """The browser puts the name in the link, so that one typed just before the click counts."""
    if isinstance(typed := session.report(_SIGNED).value.get("told"), str):
        session.author.set(typed[:MAX_NAME])
    remembered = session.author.value
    mount(
        "signed-link",
        _SIGNED,
        run=run.id,
        label=label,
        address=f"{DOWNLOAD_PATH}/model.seqmnist?{urlencode({'run': run.id})}",
        author=run.author or (seat_name() if remembered is None else remembered),
        longest=MAX_NAME,
        remembers=not run.author,
    )


def download_menu(run: Run) -> None:
    has_data = isinstance(run.recipe.task, OwnData)
    with st.popover("Download"):
        for ending, form in FORMATS.items():
            label = f"{form.title} ({ending})"
            if form.write is pack_run:
                _run_file_link(run, label)
            elif has_data or form.write is not pack_data:
                download_link(label, f"model{ending}", [run], "stretch")
            if has_data and form.write is pack_page:
                query = urlencode({"run": run.id, "drawings": 1})
                address = f"{DOWNLOAD_PATH}/model{ending}?{query}"
                st.link_button(
                    f"That page, with your {run.recipe.task.nouns}", address, width="stretch"
                )
        st.caption(contents(run), width=280)


def page_link(run: Run) -> None:
    st.link_button(
        "Download as a page",
        f"{DOWNLOAD_PATH}/model.html?{urlencode({'run': run.id})}",
        type="tertiary",
        icon=":material/download:",
        help="One file, in which this model reads with no seqmnist and no network. "
        "It holds none of your drawings.",
    )
