"""Time spent working, as opposed to time gone by."""

import time

_LONGEST_WAIT = 0.5


class Stopwatch:
    """Some systems' clocks run on while a laptop sleeps. No system's processor time does."""

    def __init__(self) -> None:
        self._wall, self._processor = time.perf_counter(), time.process_time()

    def __call__(self) -> float:
        worked = time.process_time() - self._processor
        return min(time.perf_counter() - self._wall, worked + _LONGEST_WAIT)
