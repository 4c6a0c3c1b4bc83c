"""Students' seats, which say whose runs are whose. A file each, so they outlast the app."""

import secrets
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from seqmnist.files import replace_file

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look alike from the back row


def new_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(length))


def is_code(typed: str, code: str) -> bool:
    """Case, spaces and dashes do not matter."""
    return secrets.compare_digest(
        "".join(filter(str.isalnum, typed)).upper().encode(), code.encode()
    )


class Seat(BaseModel):
    format: Literal[1] = 1
    owner: str = Field(default_factory=lambda: secrets.token_hex(12))
    name: str = ""  # none yet, if the seat was found through its runs
    key: str = Field(default_factory=lambda: new_code(8))
    browsers: set[str] = set()  # in these, the name is enough to take the seat

    @property
    def title(self) -> str:
        return self.name or f"Seat {self.owner[:4].upper()}"

    @property
    def spoken_key(self) -> str:
        return f"{self.key[:4]}-{self.key[4:]}"


class Roster:
    def __init__(self, folder: Path, owners_of_runs: Iterable[str] = ()) -> None:
        self._folder = folder
        # Before seats had names, a run's owner was the id of the browser that made it.
        self.seats = {
            owner: Seat(owner=owner, browsers={owner})
            for owner in owners_of_runs
            if owner.isalnum()
        }
        for file in folder.glob("*.json"):
            with suppress(OSError, ValidationError):  # its runs are then found as above
                seat = Seat.model_validate_json(file.read_bytes())
                self.seats[seat.owner] = seat

    def named(self, name: str) -> Seat | None:
        def folded(text: str) -> str:
            return unicodedata.normalize("NFKC", text).casefold()

        return next((one for one in self.seats.values() if folded(one.name) == folded(name)), None)

    def with_key(self, key: str) -> Seat | None:
        return next((one for one in self.seats.values() if is_code(key, one.key)), None)

    def last_in(self, browser: str) -> list[Seat]:
        return [one for one in self.seats.values() if browser in one.browsers]

    def save(self, seat: Seat) -> None:
        self.seats = self.seats | {seat.owner: seat}  # a new dict, since pages may be reading it
        with suppress(OSError):  # a full disk keeps nobody from drawing
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            replace_file(self._folder / f"{seat.owner}.json", seat.model_dump_json().encode())
