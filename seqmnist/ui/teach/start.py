"""A new set: symbols to draw, or files that are brought."""

from collections.abc import Callable, Sequence
from hashlib import sha256

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from seqmnist.errors import UserError
from seqmnist.runs.run import TEACHER
from seqmnist.sets.gathering import Gathering
from seqmnist.sets.labelled import Labelled
from seqmnist.sets.members import of_bytes
from seqmnist.sets.names import names_in
from seqmnist.sets.reading import read_files, read_path, title_of
from seqmnist.ui.state.person import desk, shelf, upload_limit
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.refusals import attempt, show_refusal


def _start_drawing() -> None:
    names = names_in(session.first_names.value, several=True)
    if len(names) < 2:
        raise UserError("Name two symbols or more, with commas between.")
    session.chosen_set.set(shelf().create(Labelled.empty(names)).id)


def _bring(read: Callable[[Gathering], Labelled], title: str, set_id: str = "") -> None:
    """A click on anything else stops it, at the bar's next move."""
    shelf().check_room()
    with (place := st.empty()):
        gathering = Gathering(
            desk().set_limits, lambda share: st.progress(share, "Reading the set")
        )
        try:
            gathering.reached(0)
            found = read(gathering)
            st.progress(1.0, f"Storing {len(found):,} pictures")
            made = shelf().create(found, title, set_id)
        finally:
            place.empty()
    session.set_notes.set({made.id: gathering.notes})
    session.chosen_set.set(made.id)
    st.rerun()


def _bring_upload(files: Sequence[UploadedFile]) -> None:
    upload = sha256(" ".join(file.file_id for file in files).encode()).hexdigest()[:8]
    if (refused := session.refused_upload.value) and refused[0] == upload:
        raise refused[1]
    members = [of_bytes(file.name, file.getvalue()) for file in files]
    called = "The upload" if files[1:] else str(members[0])
    title = f"{len(files)} files" if files[1:] else title_of(files[0].name)
    try:
        _bring(lambda into: read_files(called, members, into), title, upload)
    except UserError as error:
        session.refused_upload.set((upload, UserError(str(error))))
        raise


def _offer_bringing() -> None:
    limits, path = desk().set_limits, ""
    st.subheader("Or bring a data set", anchor=False)
    st.markdown(
        "A zip with a folder of pictures for each class, a strokes file with labels, an .npz, or "
        f"IDX files such as Fashion-MNIST's. Up to {limits.classes:,} classes and "
        f"{limits.pictures:,} pictures."
    )
    files = st.file_uploader(
        "Its file, or all its files at once",
        accept_multiple_files=True,
        max_upload_size=upload_limit(),
    )
    if desk().owner == TEACHER:
        with (
            st.form("path", border=False),
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            typed = st.text_input("Or its folder or file on the computer that runs seqmnist")
            if st.form_submit_button("Read it"):
                path = typed.strip().strip("\"'")  # Windows copies a path with quotes
    try:
        if path:
            _bring(lambda into: read_path(path, into), title_of(path))
        elif files:
            _bring_upload(files)
    except UserError as error:
        show_refusal(error)


def show_start() -> None:
    drawing, bringing = st.columns(2, gap="large", width=1100)
    with drawing:
        st.subheader("Draw your own", anchor=False)
        st.markdown(
            "Letters, shapes, signs from any script. Draw about five of each, and "
            "a network learns to tell them apart in seconds."
        )
        with st.form("names", border=False):
            st.text_input(
                "Name two symbols or more, with commas between",
                placeholder="sun, moon, star",
                key=session.first_names.key,
            )
            st.form_submit_button("Start drawing", type="primary", on_click=attempt(_start_drawing))
    with bringing:
        _offer_bringing()
