"""The canvas, with its own Clear and Undo: the library's toolbar never shows on a phone."""

from typing import Any

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.ink.canvas import CANVAS_SIDE, PEN_WIDTH, prepare_canvas
from seqmnist.ink.marks import NoInkError
from seqmnist.runs.models import refuse_touching_digits
from seqmnist.ui.component import mount
from seqmnist.ui.digit import PROMPT, Digit, replace_strokes, set_digit, test_digit_menu


def _read(shapes: list[Any]) -> None:
    st.session_state["shapes"] = shapes
    try:
        image = prepare_canvas(shapes)
        refuse_touching_digits(image)
        set_digit(Digit(image, "Your drawing"))
    except NoInkError:
        set_digit(Digit(origin=PROMPT))
    except UserError as error:
        set_digit(Digit(origin=str(error)))


def _keep(count: int) -> None:
    shapes = st.session_state.get("shapes", [])[:count]
    replace_strokes(shapes)
    _read(shapes)


def return_to_drawing() -> None:
    _read(st.session_state.get("shapes", []))


def drawing_pad(*, with_test_digits: bool = True) -> None:
    from streamlit_drawable_canvas import st_canvas  # it can be imported only in a running app

    state = st.session_state
    key = f"canvas{state.get('canvas_number', 0)}"
    if key not in state:  # a new canvas, or one back from another page
        state["first_shapes"] = state.get("shapes", [])
    with st.container(key="pad", horizontal_alignment="center", gap=None):
        st_canvas(
            stroke_width=PEN_WIDTH,
            stroke_color="#ffffff",
            background_color="#0b0d12",
            width=CANVAS_SIDE,
            height=CANVAS_SIDE,
            initial_drawing={"objects": state["first_shapes"]},
            key=key,
            on_change=lambda: _read(state[key]["drawing"]["raw"]["objects"]),
        )
        mount("pad", "hint", empty=not state.get("shapes"))
    with st.container(horizontal=True, horizontal_alignment="center", gap="xsmall"):
        st.button("Clear", on_click=_keep, args=(0,))
        st.button("Undo", on_click=_keep, args=(-1,), disabled=not state.get("shapes"))
        if with_test_digits:
            test_digit_menu()
