"""Who is in the class, and the code that lets them in.

A browser holds two cookies. `seat` is its own random secret, which says whose runs are
whose and outlasts a restart. `pass` is this launch's signature on the seat, given for
the code. Neither is ever in an address, so a copied link hands over nothing.
"""

import hashlib
import hmac
import ipaddress
import secrets
import socket
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

import psutil

from seqmnist.runs.run import TEACHER

SEAT_COOKIE, PASS_COOKIE = "seqmnist_seat", "seqmnist_pass"
MAX_SEATS = 200
GUESS_SECONDS = 60
GUESSES_EACH, GUESSES_IN_ALL = 10, 100  # wrong codes allowed in that time
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look alike from the back row


def _same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(), wanted.encode())


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_hosts(bound_to: str) -> list[str]:
    """Where others can reach this machine, likeliest first, from its interfaces alone."""
    if bound_to not in ("0.0.0.0", "::"):
        return [f"[{bound_to}]" if ":" in bound_to else bound_to]
    states = psutil.net_if_stats()
    found = [
        ipaddress.IPv4Address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # 172.x is most often a container bridge, which no student can reach.
    return sorted(usable, key=lambda one: one.startswith("172.")) or ["localhost"]


def seat_name(owner: str) -> str:
    return "Teacher" if owner == TEACHER else f"Seat {owner[:4].upper()}"


class Classroom:
    def __init__(self) -> None:
        self.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))
        self.teacher_code = secrets.token_hex(16).upper()
        self.seats: set[str] = set()
        self.drawings: dict[str, dict[str, Any]] = {}  # by owner, to outlast a refresh
        self._key = secrets.token_bytes(32)
        self._wrong_guesses: deque[tuple[float, str]] = deque()

    def owner_of(self, cookies: Mapping[str, str]) -> str | None:
        seat, given = cookies.get(SEAT_COOKIE, ""), cookies.get(PASS_COOKIE, "")
        if _same(given, self._signed("teacher", seat)):
            return TEACHER
        if _same(given, self._signed("student", seat)):
            return hashlib.sha256(seat.encode()).hexdigest()[:24]
        return None

    def must_wait(self, client: str) -> bool:
        while self._wrong_guesses and self._wrong_guesses[0][0] < time.monotonic() - GUESS_SECONDS:
            self._wrong_guesses.popleft()
        own = sum(guesser == client for _, guesser in self._wrong_guesses)
        return own >= GUESSES_EACH or len(self._wrong_guesses) >= GUESSES_IN_ALL

    def admit(self, code: str, client: str, cookies: Mapping[str, str]) -> dict[str, str] | None:
        """The cookies that a right code earns. A teacher who opens the class link stays one."""
        typed = "".join(filter(str.isalnum, code)).upper()
        seat = cookies.get(SEAT_COOKIE) or secrets.token_urlsafe(24)
        if _same(typed, self.teacher_code) or self.owner_of(cookies) == TEACHER:
            return {SEAT_COOKIE: seat, PASS_COOKIE: self._signed("teacher", seat)}
        if _same(typed, self.code) and not self.must_wait(client):
            if seat not in self.seats and len(self.seats) >= MAX_SEATS:
                return None
            self.seats.add(seat)
            return {SEAT_COOKIE: seat, PASS_COOKIE: self._signed("student", seat)}
        if not self.must_wait(client):
            self._wrong_guesses.append((time.monotonic(), client))
        return None

    def _signed(self, role: str, seat: str) -> str:
        return hmac.new(self._key, f"{role}:{seat}".encode(), "sha256").hexdigest()
