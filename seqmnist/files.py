"""Writing a file so that a crash never leaves half of it."""

import os
import time
from contextlib import suppress
from pathlib import Path

_REPLACE_TRIES = 25


def replace_file(path: Path, content: bytes, *, may_wait: bool = True) -> None:
    """All at once, or not at all. To outlast a power cut too, it must wait for the disk."""
    draft = path.with_suffix(".draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            if may_wait:
                os.fsync(file.fileno())
        for _ in range(_REPLACE_TRIES):
            with suppress(PermissionError):  # Windows refuses while someone reads the old file
                draft.replace(path)
                return
            time.sleep(0.02)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
