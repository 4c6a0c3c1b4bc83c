"""The server's copy of what is on the pad."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError, field_validator

from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES
from seqmnist.ui.state.session import session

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
        return Ink.model_validate(session.ink.value)
    except ValidationError:
        return Ink()


def take_ink() -> None:
    """Keep what the pad has sent, if that is new. It puts a test digit back."""
    with suppress(ValidationError):
        sent = Ink.model_validate(session.report(PAD).value.get("told"))
        if sent.edit != current_ink().edit:
            session.ink.set(sent.model_dump(mode="json"))
            session.test_example.set(None)
