"""Who is at this session: their desk, and what they may do."""

import streamlit as st

from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import TEACHER
from seqmnist.runs.shelf import Shelf
from seqmnist.server import lifetime
from seqmnist.server.classroom import Classroom
from seqmnist.server.lecture import Lecture


def desk() -> Desk:
    own = lifetime.desk_for(st.context.cookies)
    if own is None:
        st.stop()  # they have left the class, and shell.js is about to ask who is there
    return own


def shelf() -> Shelf:
    return Shelf(desk())


def room() -> Classroom:
    """For what is shown only in a class."""
    found = lifetime.classroom()
    assert found is not None
    return found


def lecture() -> Lecture | None:
    return room().lecture if lifetime.classroom() else None


def class_size() -> int:
    return len(room().joined) if lifetime.classroom() else 0


def is_teaching() -> bool:
    return lifetime.classroom() is not None and room().owner_of(st.context.cookies) == TEACHER


def seat_name() -> str:
    seat = room().roster.seats.get(desk().owner) if lifetime.classroom() else None
    return seat.name if seat else ""


def upload_limit() -> int | None:
    return None if desk().owner == TEACHER else limits.UPLOAD_MEGABYTES
