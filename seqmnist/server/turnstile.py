"""Lets a class's pages run one after another.

Python runs one thread at a time anyway. But a reading gives up its turn at each of its hundreds
of multiplies, and among many threads it then waits every time, so that all finish late.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_SECONDS = 0.3  # a page that takes longer is waiting for something, and holds nobody up


class Turnstile:
    def __init__(self, longest: float = _LONGEST_SECONDS) -> None:
        self._longest, self._line = longest, threading.Lock()
        self._done, self._due = threading.Event(), 0.0  # of the page that went through last

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._line:
            self._done.wait(self._due - time.monotonic())
            self._done = done = threading.Event()
            self._due = time.monotonic() + self._longest
        try:
            yield
        finally:
            done.set()
