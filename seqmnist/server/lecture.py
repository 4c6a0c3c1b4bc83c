"""What a class has done together: where the teacher is, the votes, and the drawings sent.

It is one file, so a restart in the middle of a lecture loses nothing.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from seqmnist.arrays import Pixels
from seqmnist.errors import UserError
from seqmnist.files import replace_file
from seqmnist.ink.field import SIDE
from seqmnist.lessons.catalogue import Catalogue
from seqmnist.lessons.lesson import Place, Step
from seqmnist.runs.run import new_id

MOST_WAITING, MOST_ON_THE_WALL = 5, 24  # of one student's; of everyone's
_Digit = Annotated[int, Field(ge=0, le=9)]


class Poll(BaseModel):
    place: Place
    question: str
    guesses: list[str]
    answer: str | None
    votes: dict[str, str] = {}  # by owner
    counts_shown: bool = False
    revealed: bool = False

    @property
    def counts(self) -> Counter[str]:
        return Counter(self.votes.values())


class Sent(BaseModel):
    """A drawing as the network saw it, and what the student was told of it."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    id: str = Field(default_factory=lambda: f"sent-{new_id()}")
    owner: str
    ink: bytes = Field(min_length=SIDE * SIDE, max_length=SIDE * SIDE)
    meant: _Digit | None  # or no digit at all
    model: str
    said: _Digit
    confidence: float
    unsure: bool
    on_wall: bool = False

    @property
    def pixels(self) -> Pixels:
        return np.frombuffer(self.ink, np.uint8).reshape(SIDE, SIDE)

    @property
    def fooled(self) -> bool:
        return not self.unsure if self.meant is None else self.said != self.meant


class Notes(BaseModel):
    format: Literal[1] = 1
    began: AwareDatetime | None = None  # earlier runs are on no leaderboard
    is_led: bool = True
    place: Place | None = None
    polls: dict[str, Poll] = {}
    drawings: dict[str, Sent] = {}


def _key(place: Place, step: Step) -> str:
    """So votes stay with a question that is moved, and leave one that is reworded."""
    return "\n".join([place.lesson, step.headline, *sorted(step.guesses)]) + "\n" * step.repeat


class Lecture:
    """Pages read `notes` with no lock, so each change replaces what it touches."""

    def __init__(self, file: Path) -> None:
        self._file, self._changing = file, threading.Lock()
        self.notes = Notes()
        self.cues = 0  # how often the teacher has changed what students see
        try:
            self.notes = Notes.model_validate_json(file.read_bytes())
        except ValidationError:  # damaged, or of a later format, and not ours to overwrite
            with suppress(OSError):
                file.rename(file.with_stem(f"{file.stem}-unread-{new_id()}"))
        except OSError:
            pass

    @property
    def led_to(self) -> Place | None:
        return self.notes.place if self.notes.is_led else None

    def lead(self, place: Place | None) -> None:
        """With no place, students go their own way."""
        with self._changed(is_a_cue=True) as notes:
            notes.place, notes.is_led = place, place is not None

    def poll(self, place: Place, step: Step) -> Poll:
        now = {"place": place, "guesses": step.guesses, "answer": step.answer}
        known = self.notes.polls.get(_key(place, step))
        return (
            known.model_copy(update=now)
            if known
            else Poll.model_validate(now | {"question": step.headline})
        )

    def polls(self, catalogue: Catalogue) -> list[Poll]:
        """Each as its lesson now has it or, if it is gone from there, as it was asked."""
        steps = ((place, catalogue.step(place)) for place in catalogue.places)
        now = {_key(place, step): self.poll(place, step) for place, step in steps if step.guesses}
        return [now.get(key, poll) for key, poll in self.notes.polls.items()]

    def vote(self, place: Place, step: Step, owner: str, guess: str) -> None:
        with self._changed_poll(place, step) as poll:
            if poll.revealed:
                raise UserError(
                    "The result was shown before that vote arrived, so it is not counted."
                )
            poll.votes = poll.votes | {owner: guess}

    def show(self, place: Place, step: Step, what: Literal["nothing", "votes", "result"]) -> None:
        with self._changed_poll(place, step, is_a_cue=what != "votes") as poll:
            poll.counts_shown, poll.revealed = what != "nothing", what == "result"

    def send(self, drawing: Sent) -> None:
        """The same ink again replaces it, so a student can mend what it was meant to be."""
        with self._changed() as notes:
            own = [one for one in notes.drawings.values() if one.owner == drawing.owner]
            if same := next((one for one in own if one.ink == drawing.ink), None):
                if same.on_wall:
                    raise UserError("That drawing is on the wall already.")
                drawing = drawing.model_copy(update={"id": same.id})
            elif sum(not one.on_wall for one in own) >= MOST_WAITING:
                raise UserError(
                    f"The teacher has {MOST_WAITING} of yours still to look at, which is the limit."
                )
            notes.drawings = notes.drawings | {drawing.id: drawing}

    def hang(self, drawing_id: str, *, on_wall: bool) -> None:
        with self._changed() as notes:
            others = {key: one for key, one in notes.drawings.items() if key != drawing_id}
            if on_wall and sum(one.on_wall for one in others.values()) >= MOST_ON_THE_WALL:
                raise UserError(f"The wall holds {MOST_ON_THE_WALL}. Take one down first.")
            if drawing := notes.drawings.get(drawing_id):
                notes.drawings = others | {
                    drawing_id: drawing.model_copy(update={"on_wall": on_wall})
                }

    def discard(self, drawing_id: str) -> None:
        with self._changed() as notes:
            notes.drawings = {key: one for key, one in notes.drawings.items() if key != drawing_id}

    def begin_afresh(self) -> None:
        with self._changed(is_a_cue=True) as notes:
            notes.began, notes.place, notes.polls, notes.drawings = datetime.now(UTC), None, {}, {}

    @contextmanager
    def _changed(self, *, is_a_cue: bool = False) -> Iterator[Notes]:
        with self._changing:
            yield (notes := self.notes.model_copy())
            self.notes = notes
            self.cues += is_a_cue
            with suppress(OSError):  # a full disk keeps nobody from voting
                self._file.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self._file, notes.model_dump_json().encode())

    @contextmanager
    def _changed_poll(self, place: Place, step: Step, *, is_a_cue: bool = False) -> Iterator[Poll]:
        with self._changed(is_a_cue=is_a_cue) as notes:
            yield (poll := self.poll(place, step))
            notes.polls = notes.polls | {_key(place, step): poll}
