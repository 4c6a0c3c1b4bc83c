"""Writing a file so that a crash never leaves half of it."""

import os
import time
from contextlib import suppress
from pathlib import Path

_REPLACE_TRIES = 25


def replace_file(path: Path, content: bytes) -> None:
    """All at once, or not at all."""
    draft = path.with_suffix(".draft")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        for _ in range(_REPLACE_TRIES):
            with suppress(PermissionError):  # Windows refuses while someone reads the old file
                draft.replace(path)
                return
            time.sleep(0.02)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
