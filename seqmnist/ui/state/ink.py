"""The server's copy of what is on the pad."""

from contextlib import suppress
from typing import Annotated, Any, Literal

import streamlit as st
from pydantic import BaseModel, Field, ValidationError, field_validator

from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES

PAD = "pad"
_At = Annotated[float, Field(ge=-1e5, le=1e5)]
_Command = tuple[Literal["M", "L"], _At, _At] | tuple[Literal["Q"], _At, _At, _At, _At]
_Paths = Annotated[
    list[Annotated[list[_Command], Field(min_length=1)]], Field(max_length=MAX_STROKES)
]


class Ink(BaseModel):
    edit: str = Field("", max_length=40)  # new with every change, so the pad knows what was read
    paths: _Paths = []
    cleared: _Paths = []  # what Undo brings back

    @field_validator("paths", "cleared")
    @classmethod
    def _within_the_limit(cls, paths: _Paths) -> _Paths:
        if sum(map(len, paths)) > MAX_POINTS:
            raise ValueError("the pad takes no more points than this")
        return paths


def current_ink() -> Ink:
    try:
        return Ink.model_validate(st.session_state.get("kept_ink", {}))
    except ValidationError:
        return Ink()


def take_ink() -> None:
    """Keep what the pad has sent, if that is new. It puts a test digit back."""
    with suppress(ValidationError):
        sent = Ink.model_validate(told(PAD))
        if sent.edit != current_ink().edit:
            st.session_state.update(kept_test_digit=None, kept_ink=sent.model_dump(mode="json"))


def told(key: str) -> Any:
    """The value that a module last told, if it is on the page."""
    return st.session_state.get(key, {}).get("told")
