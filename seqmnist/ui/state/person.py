"""Who is at this session: their desk, and what they may do."""

import streamlit as st

from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER
from seqmnist.runs.shelf import Shelf
from seqmnist.server import lifetime


def desk() -> Desk:
    own = lifetime.desk_for(st.context.cookies)
    if own is None:
        st.stop()  # they have left the class, and shell.js is about to ask who is there
    return own


def shelf() -> Shelf:
    return Shelf(desk())


def is_teaching() -> bool:
    room = lifetime.classroom()
    return room is not None and room.owner_of(st.context.cookies) == TEACHER


def upload_limit() -> int | None:
    return None if desk().owner == TEACHER else limits.UPLOAD_MEGABYTES
