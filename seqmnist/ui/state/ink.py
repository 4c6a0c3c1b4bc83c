"""The server's copy of what is on each pad."""

from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from seqmnist.errors import UserError
from seqmnist.ink.canvas import SQUARE, WIDE, Sheet, strokes_of
from seqmnist.ink.strokes import MAX_POINTS, MAX_STROKES
from seqmnist.tasks import NUMBERS
from seqmnist.tasks.task import Task
from seqmnist.ui.state.entry import Entry, Linked
from seqmnist.ui.state.person import shelf
from seqmnist.ui.state.session import session

_At = Annotated[float, Field(ge=-1e5, le=1e5)]
_Command = tuple[Literal["M", "L"], _At, _At] | tuple[Literal["Q"], _At, _At, _At, _At]


def _within_the_limit(paths: list[Any]) -> list[Any]:
    if sum(map(len, paths)) > MAX_POINTS:
        raise ValueError("the pad takes no more points than this")
    return paths


_Paths = Annotated[
    list[Annotated[list[_Command], Field(min_length=1)]],
    Field(max_length=MAX_STROKES),
    AfterValidator(_within_the_limit),
]


class _Example(BaseModel):
    """A drawing that Teach's pad has been told to keep or, with no symbol, to take back."""

    token: str = Field(max_length=40)
    set: str
    symbol: int | None = Field(None, ge=0, lt=2**62)
    paths: _Paths = []


class Ink(BaseModel):
    edit: str = Field("", max_length=40)  # new with every change, so the pad knows what was read
    paths: _Paths = []
    cleared: _Paths = []  # what Undo brings back

    set: str = Field("", max_length=80)  # on Teach, the one that it was drawn for
    last_kept: _Example | None = None  # and the example that `cleared` became
    examples: list[_Example] = Field([], exclude=True)  # since the last edit that was read


class Pad(NamedTuple):
    key: str
    noun: str
    sheet: Sheet
    ink: Entry[Any]
    example: Linked[int | str | None]  # the test example, or the sent drawing, that lies on top


DIGIT_PAD = Pad("pad", "digit", SQUARE, session.ink, session.test_example)
NUMBER_PAD = Pad("wide_pad", "number", WIDE, session.number_ink, session.test_number)
SYMBOL_PAD = Pad("symbol_pad", "symbol", SQUARE, session.symbol_ink, session.test_example)
PADS = (DIGIT_PAD, NUMBER_PAD, SYMBOL_PAD)


def pad_for(task: Task) -> Pad:
    return NUMBER_PAD if task == NUMBERS else DIGIT_PAD


def current_ink(pad: Pad = DIGIT_PAD) -> Ink:
    try:
        return Ink.model_validate(pad.ink.value)
    except ValidationError:
        return Ink()


def _store(examples: list[_Example]) -> None:
    for one in examples:
        try:
            collection = shelf().open(one.set)
            if one.symbol is None:
                collection.take_back(one.token)
            else:
                collection.keep(one.token, one.symbol, strokes_of(one.paths))
        except UserError as error:
            session.refusal.set(
                UserError(f"That drawing was not kept. {error} Undo brings it back.")
            )


def take_ink() -> None:
    """Keep what a pad has sent, if that is new. It puts a test example back."""
    for pad in PADS:
        with suppress(ValidationError):
            sent = Ink.model_validate(session.report(pad.key).value.get("told"))
            if sent.edit != current_ink(pad).edit:
                _store(sent.examples)
                pad.ink.set(sent.model_dump(mode="json"))
                pad.example.set(None)
