"""Who is in the class, and what lets them in.

A browser holds one cookie, a random secret, which is never in an address. Only this launch
knows who is behind it, so after a restart everyone is asked again. Each joining brings a new
secret, so whoever used the browser before is left with nothing.
"""

import hashlib
import secrets
import time
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from seqmnist.errors import UserError
from seqmnist.runs.run import TEACHER
from seqmnist.server.lecture import Lecture
from seqmnist.server.roster import Roster, Seat, is_code, new_code
from seqmnist.server.turnstile import Turnstile

COOKIE = "seqmnist_seat"
MAX_SEATS, MAX_NAME = 200, 30
AWAY_SECONDS = 15 * 60  # after this long with no tab open, someone else may have sat down
GUESS_SECONDS = 60
GUESSES_EACH, GUESSES_IN_ALL = 10, 100  # wrong codes and keys allowed in that time


def new_cookie() -> str:
    return secrets.token_urlsafe(24)


def browser_of(cookies: Mapping[str, str]) -> str:
    """An id that can be stored or shown without giving the cookie away."""
    return hashlib.sha256(cookies.get(COOKIE, "").encode()).hexdigest()[:24]


class LockedOutError(UserError):
    def __init__(self) -> None:
        super().__init__("Too many wrong tries. Try again in a minute.")


@dataclass(frozen=True)
class Arrival:
    """Who knocks, and what they have typed."""

    browser: str
    address: str
    code: str = ""
    name: str = ""
    key: str = ""
    keeps_earlier_runs: bool = False
    ticket: str = ""  # a secret in the form, by which a second click on Join is known


@dataclass
class _Visit:
    owner: str | None  # nobody, once they have left
    seen_at: float = field(default_factory=time.monotonic)


class Classroom:
    def __init__(self, roster: Roster, lecture: Lecture) -> None:
        self.roster, self.lecture = roster, lecture
        self.turnstile = Turnstile()
        self.code = new_code(6)
        self.teacher_code = secrets.token_hex(16).upper()
        self.joined: list[Seat] = []  # since this launch, in order
        self._visits: dict[str, _Visit] = {}  # by browser
        self._earned: dict[Arrival, str] = {}
        self._wrong_guesses: deque[tuple[float, str]] = deque()

    def owner_of(self, cookies: Mapping[str, str]) -> str | None:
        visit = self._visits.get(browser_of(cookies))
        if visit is None or self.was_away(browser_of(cookies)):
            return None
        visit.seen_at = time.monotonic()
        return visit.owner

    def name_of(self, owner: str) -> str:
        return (
            "The teacher"
            if owner == TEACHER
            else self.roster.seats.get(owner, Seat(owner=owner)).title
        )

    def has_met(self, browser: str) -> bool:
        return browser in self._visits

    def was_away(self, browser: str) -> bool:
        visit = self._visits.get(browser)
        if visit is None or visit.owner in (None, TEACHER):
            return False
        return time.monotonic() - visit.seen_at > AWAY_SECONDS

    def unnamed_seat(self, browser: str) -> Seat | None:
        return next((seat for seat in self.roster.last_in(browser) if not seat.name), None)

    def check_code(self, arrival: Arrival) -> None:
        if self._must_wait(arrival):
            raise LockedOutError
        if not is_code(arrival.code, self.code):
            raise self._wrong(arrival, "That is not the code. Check the board.")

    def join(self, arrival: Arrival) -> str:
        """The new cookie that a right code earns."""
        if self.owner_of({COOKIE: self._earned.get(arrival, "")}) is not None:
            return self._earned[arrival]  # a second click discards the answer to the first
        cookie, seat = new_cookie(), None
        browser = browser_of({COOKIE: cookie})
        if not is_code(arrival.code, self.teacher_code):
            self.check_code(arrival)
            seat = self._seat_for(arrival)
            if seat not in self.joined:
                self.joined.append(seat)
        # All who have sat at this browser can still come back to it by name.
        for known in [*self.roster.last_in(arrival.browser), *([seat] if seat else [])]:
            known.browsers = known.browsers - {arrival.browser} | {browser}
            self.roster.save(known)
        self._visits.pop(arrival.browser, None)
        self._visits[browser] = _Visit(seat.owner if seat else TEACHER)
        if arrival.ticket:
            self._earned[arrival] = cookie
        return cookie

    def leave(self, browser: str) -> None:
        """From now on, that seat needs its key in this browser too."""
        visit = self._visits[browser]
        if seat := self.roster.seats.get(visit.owner or ""):
            seat.browsers = seat.browsers - {browser}
            self.roster.save(seat)
        visit.owner = None

    def _seat_for(self, arrival: Arrival) -> Seat:
        name = " ".join("".join(filter(str.isprintable, arrival.name)).split())
        if not 1 <= len(name) <= MAX_NAME:
            raise UserError(f"Type your name, in up to {MAX_NAME} letters.")
        seat = namesake = self.roster.named(name)
        if arrival.key.strip():
            seat = self.roster.with_key(arrival.key)
            if seat is None:
                raise self._wrong(arrival, "No seat has that key. Your teacher can look yours up.")
        elif namesake and arrival.browser not in namesake.browsers:
            raise UserError(
                "That name has a seat already. If it is yours, give its key, which your teacher "
                "can look up. If not, add a letter of your surname."
            )
        earlier = self.unnamed_seat(arrival.browser) if arrival.keeps_earlier_runs else None
        if seat and earlier and seat is not earlier:
            raise UserError(
                "You have a seat already. Join under another name for the earlier runs."
            )
        seat = seat or earlier or Seat()
        if seat not in self.joined and len(self.joined) >= MAX_SEATS:
            raise UserError(f"This class is full: the limit is {MAX_SEATS}.")
        seat.name = seat.name or ("" if namesake else name)
        return seat

    def _guesser(self, arrival: Arrival) -> str:
        """A whole school may share one address, so a browser that has a seat counts alone."""
        seats = self.roster.last_in(arrival.browser)
        return seats[0].owner if seats else arrival.address

    def _must_wait(self, arrival: Arrival) -> bool:
        while self._wrong_guesses and self._wrong_guesses[0][0] < time.monotonic() - GUESS_SECONDS:
            self._wrong_guesses.popleft()
        guesser = self._guesser(arrival)
        own = sum(guesser == one for _, one in self._wrong_guesses)
        crowded = guesser == arrival.address and len(self._wrong_guesses) >= GUESSES_IN_ALL
        return own >= GUESSES_EACH or crowded

    def _wrong(self, arrival: Arrival, message: str) -> UserError:
        self._wrong_guesses.append((time.monotonic(), self._guesser(arrival)))
        return UserError(message)
