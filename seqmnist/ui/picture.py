"""An uploaded picture or a camera shot, and its way to 28 × 28."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st

from seqmnist.arrays import Array, Pixels
from seqmnist.errors import UserError
from seqmnist.ink.decode import decode
from seqmnist.ink.paper import shrink
from seqmnist.ink.pictures import Prepared, prepare_picture, unprepared
from seqmnist.runs.models import refuse_touching_digits
from seqmnist.ui.classroom import is_loopback
from seqmnist.ui.digit import Digit, set_digit
from seqmnist.ui.gallery import Tile, gallery


@dataclass(frozen=True)
class _Picture:
    original: Pixels | None = None
    squeezed: Array | None = None
    prepared: Prepared | None = None
    problem: str = "Choose a picture of a digit"


def _take(key: str) -> None:
    picture = _Picture()
    if file := st.session_state[key]:
        try:
            rgb = decode(file)
            picture = _Picture(shrink(rgb, 160), unprepared(rgb))
            prepared = prepare_picture(rgb)
            for image in prepared.images:
                refuse_touching_digits(image)
            picture = _Picture(picture.original, picture.squeezed, prepared)
        except UserError as error:
            picture = _Picture(picture.original, picture.squeezed, problem=str(error))
    st.session_state.update(picture=picture, which_digit=0)
    return_to_picture()


def return_to_picture() -> None:
    state = st.session_state
    picture: _Picture = state.get("picture", _Picture())
    if picture.squeezed is not None and not state.get("prepare", True):
        set_digit(Digit(picture.squeezed, "Your picture, only made grey and squeezed"))
    elif picture.prepared:
        images, which = picture.prepared.images, state.get("which_digit", 0)
        several = f"Digit {which + 1} of {len(images)} in your picture"
        set_digit(Digit(images[which], several if len(images) > 1 else "Your picture"))
    else:
        set_digit(Digit(origin=picture.problem))


def picture_input() -> None:
    # Browsers give the camera only to secure pages. A phone's file picker offers it anyway.
    address = urlsplit(st.context.url or "")
    secure = address.scheme == "https" or is_loopback(address.hostname or "")
    if secure and st.toggle("Use the camera"):
        st.camera_input("A digit on paper", key="shot", on_change=_take, args=("shot",))
    else:
        st.file_uploader("A picture of a digit", key="upload", on_change=_take, args=("upload",))
    prepare = st.toggle(
        "Prepare it like MNIST",
        value=True,
        key="prepare",
        persist_state="session",
        on_change=return_to_picture,
        help="Off, the picture is only made grey and squeezed to 28 × 28, as in most demos.",
    )
    _show_steps(st.session_state.get("picture", _Picture()), prepare)


def _show_steps(picture: _Picture, prepare: bool) -> None:
    if picture.original is None or picture.squeezed is None:
        return
    steps = {"Original": picture.original}
    if not prepare:
        steps["Squeezed"] = picture.squeezed
    elif found := picture.prepared:
        which = 0
        if len(found.images) > 1:
            which = (
                st.pills(
                    "Which digit, from the left",
                    range(len(found.images)),
                    format_func=lambda index: f"no. {index + 1}",
                    required=True,
                    key="which_digit",
                    persist_state="session",
                    on_change=return_to_picture,
                )
                or 0
            )
        steps |= {"Ink only": found.ink, "Cropped": found.digits[which]}
        steps["28 × 28"] = found.images[which]
    gallery([Tile(pixels, name, name) for name, pixels in steps.items()], "steps")
