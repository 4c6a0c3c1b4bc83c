"""An uploaded picture or a camera shot, and its way to what the network sees."""

from dataclasses import replace
from urllib.parse import urlsplit

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from seqmnist.errors import UserError
from seqmnist.ink.decode import PICTURE_READER, decode
from seqmnist.ink.paper import shrink
from seqmnist.ink.pictures import prepare_picture, unprepared
from seqmnist.network.number import Number
from seqmnist.runs.judge import check_legible, judge
from seqmnist.server.addresses import is_loopback
from seqmnist.tasks import NUMBERS
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.task import Task
from seqmnist.ui.state.hand import put_example_back, taken_example
from seqmnist.ui.state.held import InHand, Picture
from seqmnist.ui.state.person import upload_limit
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.gallery import Tile, gallery
from seqmnist.ui.widgets.test_examples import put_back_button

_KEPT_SIDE = 1200


def _read(file: UploadedFile) -> Picture:
    picture = Picture(file.file_id)
    try:
        rgb = decode(file)
        picture = replace(picture, original=shrink(rgb, 160), squeezed=unprepared(rgb))
        picture = replace(picture, whole=shrink(rgb, _KEPT_SIDE))
        prepared = prepare_picture(rgb)
        check_legible(judged := judge(prepared.lines))
    except UserError as error:
        return replace(picture, problem=str(error))
    return replace(picture, prepared=prepared, judged=judged)


def _forget() -> None:
    session.picture.set(None)
    session.which_line.set(0)
    put_example_back()


def _in_hand(picture: Picture, prepare: bool) -> InHand:
    if picture.squeezed is not None and not prepare:
        return InHand(picture.squeezed, "Your picture, only made grey and squeezed")
    if picture.prepared is None:
        return InHand(origin=picture.problem)
    lines, which = picture.prepared.lines, session.which_line.value
    several = f"Line {which + 1} of {len(lines)} in your picture"
    return InHand.of(lines[which], picture.judged[which], several if lines[1:] else "Your picture")


def picture_input(task: Task) -> None:
    # Browsers give the camera only to secure pages. A phone's file picker offers it anyway.
    address = urlsplit(st.context.url or "")
    secure = address.scheme == "https" or is_loopback(address.hostname or "")
    if secure and st.toggle("Use the camera"):
        file = st.camera_input("Writing on paper", on_change=_forget)
    else:
        label = "A picture" if isinstance(task, OwnData) else "A picture of a digit or of numbers"
        file = st.file_uploader(
            label, key="upload", on_change=_forget, max_upload_size=upload_limit()
        )
    picture = session.picture.value or Picture()
    if file and file.file_id != picture.file_id:
        with st.spinner("Reading the picture"):
            session.which_line.set(0)
            session.picture.set(picture := PICTURE_READER.submit(_read, file).result())
    if (taken := taken_example(task)) and taken.image is not None:
        gallery([Tile(taken.image, f"Test {task.noun}", taken.origin)], "steps")
        put_back_button(task)
        return
    if isinstance(task, OwnData):
        session.pictured.set(_in_hand(picture, prepare=True))  # for a digit model on Inside
        if (
            seen := picture.as_symbol(task.look).image
        ) is not None and picture.original is not None:
            steps = {"Original": picture.original, "28 × 28": seen}
            gallery([Tile(pixels, name, name) for name, pixels in steps.items()], "steps")
        return
    prepare = task == NUMBERS or st.toggle(
        "Prepare it like MNIST",
        **session.prepare_picture.widget(),
        help="Off, the picture is only made grey and squeezed to 28 × 28, as in most demos.",
    )
    _show_steps(picture, prepare, task)
    session.pictured.set(_in_hand(picture, prepare))


def _show_steps(picture: Picture, prepare: bool, task: Task) -> None:
    if picture.original is None or picture.squeezed is None:
        return
    steps = {"Original": picture.original}
    if not prepare:
        steps["Squeezed"] = picture.squeezed
    elif found := picture.prepared:
        if len(found.lines) > 1:
            st.pills(
                "Which line to follow",
                range(len(found.lines)),
                format_func=lambda index: _line_name(index, picture.judged[index]),
                required=True,
                **session.which_line.widget(),
            )
        which = session.which_line.value
        steps |= {"Ink only": found.ink, "Cropped": found.crops[which]}
        if task == NUMBERS or picture.judged[which].is_several:
            steps["28 high"] = found.lines[which].as_number
        else:
            steps["28 × 28"] = found.lines[which].as_digit
    gallery([Tile(pixels, name, name) for name, pixels in steps.items()], "steps")


def _line_name(index: int, number: Number) -> str:
    return f"Line {index + 1}: **{number.text or '?'}**" + ", unsure" * number.unsure
